name: Section
game: modern-miniature-combat
defaults: {armour: Western, training: Western}
units:
  - {weapon: M4A1}
  - {weapon: RPK}
  - {weapon: AK47}
  - name: Alpha
    units: [{name: Ann, weapon: M14}, {name: Bo, weapon: RPD}]
