name: Hammer
player: Red
game: tiny-wars
units: [Infantry, Tank, Scout]
