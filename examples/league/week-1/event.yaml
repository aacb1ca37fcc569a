name: Winter league, week 1
game: tiny-wars
limit: 16
players: [Red, Blue, Green, Gold]
banned: [Titan]
