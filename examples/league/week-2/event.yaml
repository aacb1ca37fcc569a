# In this folder: muster check . --event event.yaml
name: Winter league, week 2
game: tiny-wars
limit: 16
players: [Red, Blue, Green, Gold]
banned: [Titan]
previous: ../week-1
may-drop: 1
