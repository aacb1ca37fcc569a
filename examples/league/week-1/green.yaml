name: Long Guns
player: Green
game: tiny-wars
units: [2x Artillery, APC]
