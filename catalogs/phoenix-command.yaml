id: phoenix-command
name: Phoenix Command Miniatures
version: "1"
credit: Phoenix Command Miniatures v.001 is based on games by Leading Edge Games; our copy names no author. This summary is ours, and the base values are the player's.
look: {colour: "#7a2318", accent: "#f6c177", motif: rings, chart: true}

currencies:
  figures:
  points: {name: declared points, short: declared pts}

# The book stops after its definitions, so players enter the base values.
stats:
  troop-quality: {name: Troop quality, short: Quality, entered: true, min: 0}
  command-rating: {name: Command rating, short: Rating, entered: true, min: 0}
  command-distance: {name: Command distance, short: Distance, entered: true, min: 0}
  max-cp: {name: Max CP, start: = command_rating}
  brevets: {start: = command_rating - 1, min: 0}
  command-check: {name: Command check, short: Check, start: = troop_quality + leader.command_rating}
  command-chance: {name: Command chance, short: Chance, unit: "%", start: = (command_check + 1) * 10, max: 100}
  armour-pf: {name: Armour PF, aliases: PF, entered: true, min: 0}
  glanced-from: {name: Glanced from PEN, short: Glanced from, start: = armour_pf}
  pierced-from: {name: Pierced from PEN, short: Pierced from, start: = armour_pf + 4}
  pen: {name: PEN, entered: true, min: 0}
  glances-up-to: {name: Glances up to PF, short: Glances up to, start: = pen}
  pierces-up-to: {name: Pierces up to PF, short: Pierces up to, start: = pen - 4 if pen >= 4 else none}
  points: {name: Declared points, short: Points, entered: true, min: 0, hidden: true}

default-type: combatant
default-group: unit
types:
  combatant: &figure
    tags: figure
    within: unit
    slots: weapon
    stats: [troop-quality, command-check, command-chance, armour-pf, glanced-from, pierced-from, pen, glances-up-to, pierces-up-to, points]
    cost: &price {figures: 1, points: = points}
  leader:
    <<: *figure
    stats: [troop-quality, command-rating, command-distance, max-cp, brevets, armour-pf, glanced-from, pierced-from, pen, glances-up-to, pierces-up-to, points]
    rules: breveting
  hero:
    tags: figure
    slots: weapon
    stats: [troop-quality, command-rating, command-distance, max-cp, armour-pf, glanced-from, pierced-from, pen, glances-up-to, pierces-up-to, points]
    cost: *price
    rules: hero
  vehicle:
    tags: figure
    slots: weapon
    stats: [troop-quality, armour-pf, glanced-from, pierced-from, pen, glances-up-to, pierces-up-to, points]
    cost: *price
  unit: {group: true, holds: [leader, combatant, vehicle]}
  formation: {group: true, holds: [unit, hero, vehicle, formation]}

slots:
  weapon: {free-text: true, max: any}

rules:
  breveting: When the leader falls, another member takes over at 1 less rating and spends CP to reorganise. At 0 the unit breaks.
  hero: Acts alone, as part of no unit.

tracks:
  command-points: {name: CP, boxes: = max_cp, of: [leader, hero], removes: false}
  casualty: 1
  morale-marker: {name: Morale, states: [Fanatical, Bold, Shaken, Panicked], of: [unit, hero, vehicle]}

limits:
  one-leader:
    of: leader
    in: unit
    min: 1
    max: 1
    message: "{name} has {used} leaders, and a unit has exactly one."
    hint: Give it exactly one Leader.

rulings:
  entered-values: The book we have gives no stat tables. Base values are the player's own, and an empty box is for writing one in.

reference:
  dice-and-scale:
    text: Roll a ten-sided die, read 0–9. One inch is 2 metres.
  activation:
    on-back: true
    text: Once a turn, a unit either spends command points (CP) on actions or gains 1 CP, up to its leader's rating. Only troops within the leader's command distance can use them.
  command-check:
    on-back: true
    text: Roll for each figure but the leader. It passes on its Check or less.
  penetration:
    on-back: true
    table:
      - [PEN against PF, Result]
      - [4 or more over, Penetrates]
      - [0 to 3 over, "Glances: less chance of injury"]
      - [Under, Stopped]
  under-fire:
    text: "A unit that is attacked may spend 1 CP to fire back normally. With none, its fire is ragged: −2, at full rate of fire."
  interrupts:
    text: An interrupt succeeds if it leaves the unit Shaken, or if the unit is Shaken already. The unit stops, and loses its CP. Strategic movement costs no CP, but can be interrupted.
  broken-units:
    text: A broken unit is panicked, and falls back to its forming-up point. Stragglers are removed from play.

attack:
  weapon: weapon
  verdicts:
    penetrates: pen >= target.armour_pf + 4
    glances: pen >= target.armour_pf
    stopped: pen < target.armour_pf
  note: The book we have gives no roll to hit, so there are no chances to show.

starter: |
  # The book gives no stat tables, so these values are only examples: enter your own.
  # Any that you leave out print as boxes to write in.
  name: Checkpoint Detail
  game: phoenix-command
  limit: 8                        # figures
  units:
    - name: Red Team              # an entry with `units` is a unit, with exactly one leader
      defaults: {weapon: Rifle, stats: {troop-quality: 4, armour-pf: 4, pen: 10}}
      units:
        - name: Corporal
          type: leader
          stats: {command-rating: 3, command-distance: 6}
        - name: Trooper
          count: 3
    - name: Liaison Officer
      type: hero
      weapon: Pistol
      stats: {command-rating: 2}
