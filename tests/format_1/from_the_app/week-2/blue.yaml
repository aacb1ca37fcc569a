name: Fist
player: Blue
game: tiny-wars
units: [Titan]
