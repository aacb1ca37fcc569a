# The entered values are examples, not the rulebook's.
name: River Crossing
game: phoenix-command
defaults: {weapon: Rifle, stats: {troop-quality: 4, armour-pf: 3, pen: 9}}
units:
  - type: formation
    name: A Company
    units:
      - name: Point Team
        units:
          - {type: leader, name: Corporal, stats: {command-rating: 3, command-distance: 5}}
          - {name: Scout, count: 3}
      - name: Gun Team
        units:
          - {type: leader, name: Sergeant, stats: {command-rating: 4, command-distance: 6}}
          - {name: Gunner, weapon: Machine gun, stats: {pen: 14}}
      - {type: hero, name: Medic, weapon: Pistol}
