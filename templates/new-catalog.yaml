# A small game that works as it stands. Change it, and run `muster catalog check` on this file.
id: my-game
name: My Game
version: "1"                  # raise it when you change a price: printouts show it
credit: Name the game's author here.
look: {colour: "#5a3a1a", accent: "#f2c14e", motif: chevrons}

currencies: [points]

stats:
  move: {unit: ″}
  fight: {kind: target}       # a score to roll, where lower is better
  wounds:

types:
  Spearman:
    cost: 10
    stats: {move: 6, fight: 4+, wounds: 1}
    slots: [kit]
  Captain:
    cost: 25
    stats: {move: 6, fight: 3+, wounds: 3}
    slots: [kit]
    rules: [inspiring]

slots:
  kit:
    max: 2
    choices:
      Fine Blade: {cost: 3, improve: {fight: 1}}
      Horse: {cost: 5, add: {move: 4}}

rules:
  inspiring: Friends within 6″ may re-roll a missed attack.

limits:
  one-captain: {of: captain, max: 1}

tracks:
  wounds: = wounds            # a tick box for each wound

reference:
  turn-sequence:
    on-back: true
    steps: [Move your models., Fight with any that touch an enemy.]

starter: |
  # `muster games my-game` shows every unit and option.
  name: First Warband
  game: my-game
  limit: 75
  units:
    - {type: Captain, kit: Horse}
    - 4x Spearman
