id: ridge
name: Ridge War
version: "3"
credit: Ridge War is an invented game.
look: {colour: "#17445c", accent: "#f2b84b", motif: hexes, chart: true}
currencies: {marks: {short: mk}, slots: }
stats:
  move: {unit: ″}
  aim: {kind: target}
  shots: {kind: dice}
  nerve: {entered: true, min: 1, max: 6}
factions:
  North: {rules: stubborn}
  South:
default-type: scout
default-group: band
types:
  Scout: {cost: {marks: 10, slots: 1}, stats: {move: 6, aim: 4+, nerve: }, slots: [gun, kit, motto]}
  Chief: {cost: 25, stats: {move: 5, aim: 3+, nerve: }, slots: [gun], rules: stubborn}
  Band: {group: true}
slots:
  gun:
    min: 1
    default: rifle
    choices:
      Rifle: {profile: {shots: 1}}
      Repeater: {cost: 4, profile: {shots: D3}}
  kit:
    max: 3
    repeats: true
    choices:
      Scope: {cost: 3, improve: {aim: 1}}
      Pack: {cost: 1, add: {move: -1}}
  motto: {free-text: true, write-in: [Won]}
rules:
  stubborn: Never runs.
limits:
  chiefs: {of: chief, max: 1}
rulings:
  night: {text: Games are played by day., otherwise: Games are played by night., switch: false}
tracks:
  wounds: 2
tallies:
  Heads: = count()
reference:
  turn: {text: Sides alternate., steps: [Move., Shoot.], table: [[Roll, Result], [1, Miss]], on-back: true}
attack:
  weapon: gun
  hit: {roll: D6, at-least: = aim}
  kill: []
  shots: = shots
  situations: {cover: -1}
  targets: [Anyone]
  note: Hits kill.
