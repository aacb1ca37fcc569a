name: Iron Column
game: tiny-wars
player: Red side
limit: 20
units:
  - type: APC
    units: [2x Infantry]
  - Artillery
  - {type: Titan, name: Old Thunder}
