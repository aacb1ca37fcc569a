format: 1
name: House List
game: club-tiny-wars
limit: 20
units: [2x Tank, 2x Walker]
