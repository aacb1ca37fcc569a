# Tidefall is an invented game. examples/rosters/brinewatch.json is a roster for it.
guide: Tidefall
look: {colour: "#12465a", accent: "#f0b95a", motif: rings}
counters: {round: 5, wrecks: 6}
markers: [Soaked, Routing]

wounds: Grit
ranged: Missile weapons
melee: Hand weapons
weapon-keywords: Traits
saves:
  Charm: {beside: Armour, named: Charm (X+)}

phases: [Tide phase, Movement phase, Shooting phase, Melee phase]
phase-colours: {Tide phase: teal, Movement phase: grey, Shooting phase: orange, Melee phase: red}
bookkeeping: "MAY_CARRY_*"

attack:
  keywords: {keen: Keen, volley: Volley X}
  situations: {still: {name: Stood still}}
  shots: = dice + (first(volley, 0) if situation('still') else 0)
  hit:
    roll: D6
    at-least: = hit
    critical: 6
    on-critical: {when: has('keen'), skips: save}
  save: {roll: D6, at-least: = target.armour + pierce}
  damage: = harm
  damage-save: {roll: D6, at-least: = target.charm}
  targets:
    Deckhands: {models: 10, stats: {armour: 5+, wounds: 1}}
    Engine: {stats: {armour: 2+, wounds: 14}}
