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
      - {type: gun, name: Mortar, weapon: Light mortar, stats: {figures: 2}}
