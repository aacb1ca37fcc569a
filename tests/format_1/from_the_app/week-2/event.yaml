name: Week 2
game: tiny-wars
limit: 12
players: [Red, Blue, Green]
banned: [Titan]
may-drop: 1
previous: "../week-1"
