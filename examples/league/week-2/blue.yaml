name: Iron Fist
player: Blue
game: tiny-wars
units: [Titan, Tank, 2x Scout]
