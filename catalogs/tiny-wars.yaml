id: tiny-wars
name: Tiny Wars
version: "1"
credit: Tiny Wars, Master Protocol 4.16, is from mabafu.com and inspired by Bob Cordery. This summary is ours.
look: {colour: "#14507a", accent: "#ffc233", motif: hexes}

currencies:
  credits: {short: Cr}

stats:
  movement: {short: Move}
  health:
  range:
  min-range: {name: Minimum range, lower-end-of: range, better: low}
  damage:

types:
  infantry:
    cost: 2
    tags: [unit, combat-unit]
    stats: {movement: 2, health: 2, range: 2, damage: 1}
  scout:
    cost: 2
    tags: [unit, combat-unit]
    stats: {movement: 5, health: 2, range: 3, damage: 1}
    rules: slippery
  apc:
    name: APC
    cost: 3
    tags: unit
    stats: {movement: 6, health: 4, range: none, damage: none}
    rules: transport
    holds: infantry
  tank:
    cost: 4
    tags: [unit, combat-unit]
    stats: {movement: 3, health: 5, range: 4, damage: 2}
  artillery:
    cost: 5
    tags: [unit, combat-unit]
    stats: {movement: 1, health: 2, min-range: 4, range: 10, damage: 3}
    rules: battery
  titan:
    cost: 8
    tags: [unit, combat-unit]
    stats: {movement: 2, health: 8, range: 8, damage: 2}
    rules: splash

rules:
  slippery: Zones of control never stop it, and it may move through enemy units.
  transport: Has room for two Infantry. It never holds an objective.
  battery: "Fires only with Focus: Shoot, and never at a target nearer than 4 tiles."
  splash: Each unit next to its target takes 1 damage.

tracks:
  health: = health

tallies:
  Units: = count()
  Activation cap per turn: 4

limits:
  passengers:
    of: infantry
    in: apc
    max: 2
    message: "{name} carries {used} Infantry, and has room for {allowed}."
    hint: Move the others out of it.
  objectives:
    of: combat-unit
    min: 1
    severity: warning
    message: No unit in this force can hold an objective.
    hint: Add any unit but an APC.
  four-units: &four-units
    of: unit
    min: 4
    when: not ruling('four-units-required')
    severity: warning
    message: A rout takes {allowed} kills, and this force fields only {used}.
    hint: Add units. As it stands, losing them all counts as a rout.
  four-units-required:
    <<: *four-units
    when: ruling('four-units-required')
    severity: error
    hint: Add units until there are four.

rulings:
  criticals: Only a natural 6 is a critical, and it deals 1 damage whoever fires. Otherwise a modified 1 or less misses.
  natural-one-misses:
    name: A natural 1
    switch: false
    text: It hits if its modifiers bring it to 2.
    otherwise: It misses, whatever is added to it.
  first-turn: The book does not say who starts. Roll off.
  contested-objectives: An objective that both sides hold scores for neither.
  splash: {text: Splash applies only if the target takes the damage., touches: titan}
  long-range: The book names a Long Range penalty and never defines it, so none applies.
  evasion: The book gives “+2 Evasion” and never defines it. Read it as −2 on the attacker's roll.
  blind-spot:
    text: Artillery's blind spot of 1–2 leaves range 3 open. Its stat line, 4–10, decides.
    touches: artillery
  passengers:
    touches: apc
    text: Infantry in an APC are still paid for. They board or leave an adjacent APC as their move, and are placed beside it unharmed if it is destroyed.
  four-units-required:
    name: Small forces
    switch: false
    text: A force of under four units is legal, and is routed when it is wiped out.
    otherwise: A force must have at least four units.

counters: {victory-points: 8, kills: 4}

reference:
  your-turn:
    on-back: true
    text: Activate up to four units. Each takes one action. Distances are in tiles.
    table:
      - [Action, Effect]
      - [Move & Shoot, "Move, then fire."]
      - ["Focus: Move", "Move, ignoring zones of control. No shot. Attackers roll at −2."]
      - ["Focus: Shoot", "Stay put, and fire at +1."]
  shooting:
    on-back: true
    table:
      - [D6, Result]
      - [1 or less, Miss.]
      - [2 or more, "Hit. The defender takes the damage, or retreats a tile if it can."]
      - [Natural 6, "Critical: 1 damage, with no retreat."]
  modifiers-and-terrain:
    table:
      - [Where, Effect]
      - [Flanking, +1 if another of your units is next to the target.]
      - ["Forest, city", Attacks on a unit there are at −1.]
      - [Hills, "+1 range, and sight over forest."]
      - ["Water, swamp", "The move ends, with no shot this turn."]
  on-the-map:
    text: |
      A normal move ends on any tile next to an enemy: its zone of control.
      Forest, hills and buildings block line of sight.
      A unit that survives an attack from the next tile strikes back at once.
  victory:
    text: You win on reaching 8 victory points or four kills. Each of the two objectives gives 1 point at the end of a round to the side that holds it, with any unit but an APC.

attack:
  when: known(damage)
  hit: {roll: D6, at-least: 2, critical: 6, fumble: "= 1 if ruling('natural-one-misses') else none"}
  situations:
    flanking: 1
    focus: {name: "Focus: Shoot", modifier: 1, always: has('artillery')}
    cover: {name: Forest or city, modifier: -1}
    evading: {name: "Target on Focus: Move", modifier: -2}
  targets:
    In the open:
    In cover: {situations: cover}
    Evading: {situations: evading}
    Flanked: {situations: flanking}
  note: The defender may retreat from a normal hit, so there is no fixed chance to kill.

starter: |
  # The rulebook's starter squad. `muster games tiny-wars` shows every unit.
  name: Starter Squad
  game: tiny-wars
  limit: 13                 # credits: agree on this with your opponent
  units:
    - 2x Infantry           # a count, then a type
    - Scout
    - Tank
    - APC
