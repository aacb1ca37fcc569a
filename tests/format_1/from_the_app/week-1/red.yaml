name: Hammer
player: Red
game: tiny-wars
units: [2x Infantry, Tank]
