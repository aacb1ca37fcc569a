name: Iron Fist
player: Blue
game: tiny-wars
units: [3x Tank, Scout]
