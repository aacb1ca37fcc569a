# The entered values are examples, not the rulebook's.
name: Two Platoon
game: fireteam
limit: 8
defaults: {weapon: Assault rifles, stats: {morale: 3}}
units:
  - type: platoon
    units:
      - {type: hq, stats: {morale: 2, figures: 3}}
      - {name: Four Section, units: [2x Fire Team]}
      - {name: Five Section, units: [2x Fire Team]}
      - type: helicopter
        weapon: Door gun
        stats: {move: 36, armour: Light, range: 24, fire: 3D6}
        units:
          - {type: gun, name: Mortar, weapon: Light mortar, stats: {figures: 2, special: Indirect}}
