id: fireteam
name: Fireteam
version: "1"
credit: Fireteam, version 1.0, is by Rory Crabb. This summary is ours, and the entered values are the player's.
look: {colour: "#27343a", accent: "#ff9f43", motif: stripes, chart: true}

currencies:
  elements:
  figures:
  points: {name: declared points, short: declared pts}

# The book stops before its stat tables, so players enter their own values.
stats:
  morale: {entered: true, min: 1, max: 6, round: down, better: low}
  rally-chance: {name: Rally chance, short: Rally, unit: "%", start: = (6 - morale) * 100 / 6}
  figures: {entered: true, min: 0, round: down}
  move: {entered: true, kind: any}
  armour: {entered: true, kind: any}
  range: {name: Weapon range, short: Range, entered: true, kind: any}
  fire: {name: Weapon fire, short: Fire, entered: true, kind: any}
  special: {name: Weapon special, short: Special, entered: true, kind: any}
  points: {name: Declared points, short: Points, entered: true, min: 0, hidden: true}
  activations: {start: = count('element')}

default-type: fire-team
default-group: section
types:
  hq: &element
    name: HQ
    tags: element
    slots: weapon
    stats: [morale, rally-chance, figures, move, armour, range, fire, special, points]
    cost: {elements: 1, figures: = figures, points: = points}
  fire-team:
    <<: *element
    name: Fire Team
    stats: {morale: , rally-chance: , figures: 4, move: , armour: , range: , fire: , special: , points: }
  gun:
    <<: *element
    name: Gun
  vehicle: &vehicle
    <<: *element
    name: Vehicle
    stats: {morale: , rally-chance: , figures: 0, move: , armour: , range: , fire: , special: , points: }
    holds: element
  helicopter:
    <<: *vehicle
    name: Helicopter
  section: {aliases: Squad, group: true, holds: element, stats: [activations]}
  platoon: {group: true, holds: [section, element], stats: [activations]}

slots:
  weapon: {free-text: true, max: any, write-in: [Range, Fire, Special]}

tracks:
  casualties: = figures
  destroyed: {boxes: = 1 if figures == 0 else 0, of: [vehicle, helicopter]}
  suppressed: {boxes: 1, removes: false}

limits:
  two-fire-teams:
    of: fire-team
    in: section
    min: 2
    max: 2
    severity: warning
    message: "In most forces a section is two fire teams, and {name} has {used}."
    hint: Make it two, unless your force is organised otherwise.
  platoon-hq:
    of: hq
    in: platoon
    min: 1
    severity: warning
    message: "In most forces a platoon has an HQ, and {name} has none."
    hint: Add an HQ to it.
  hopeless-morale:
    of: element
    in: entry
    max: 0
    when: morale == 6
    severity: warning
    message: "{name} has morale 6, which no D6 beats: once suppressed, it never activates."
    hint: Enter a morale from 1 to 5. Lower is better.

rulings:
  entered-values: The book we have stops before its stat tables. Values are the player's own, and an empty box is for writing one in.
  organisation: {text: "The book describes “most forces”, so other organisations are legal.", touches: [section, platoon]}

reference:
  turn-sequence:
    on-back: true
    steps:
      - "Initiative: each rolls a D6. The higher takes it or hands it over."
      - "Activation: take turns to activate one element, until all have acted."
  suppression:
    on-back: true
    text: A suppressed element activates only if a D6 beats its Morale. Rally is the chance of that.
  actions:
    on-back: true
    text: |
      An element takes two, in any order:
      move; fire (once a turn); try to spot a hidden element; mark a target for indirect fire; communicate; board or leave a vehicle or helicopter; enter a building; change floor; go on overwatch.

starter: |
  # The book gives no stat tables, so these values are only examples: enter your own.
  # Any that you leave out print as boxes to write in.
  name: Rifle Platoon
  game: fireteam
  limit: 6                        # elements
  defaults: {weapon: Rifles, stats: {morale: 3}}
  units:
    - name: One Platoon
      type: platoon
      units:
        - type: hq
          stats: {morale: 2, figures: 2}
        - name: Rifle Section     # an entry with `units` is a section
          count: 2
          units: [2x Fire Team]
        - name: Machine Gun
          type: gun
          weapon: Medium machine gun
          stats: {figures: 2}
