# A house catalog: Tiny Wars, with a dearer Tank and one more unit.
id: club-tiny-wars
name: Tiny Wars, club rules
extends: tiny-wars
types:
  tank: 5
  Walker:
    cost: 3
    tags: [unit, combat-unit]
    stats: {movement: 3, health: 3, range: 3, damage: 1}
