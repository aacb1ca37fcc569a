id: modern-miniature-combat
name: Modern Miniature Combat
aliases: MMC
version: "1"
credit: Modern Miniature Combat is by Joshua Bradshaw. This summary and the house points are ours.
look: {colour: "#3d4a2a", accent: "#e3b964", motif: chevrons}

currencies:
  points: {name: house points, short: house pts, round: nearest}
  figures:

stats:
  movement: {short: Move, unit: ″}
  range: {unit: ″}
  accuracy: {short: Acc}
  power: {aliases: Damage}
  rate-of-fire: {name: Rate of Fire, short: RoF}
  blast: {unit: ″}
  armour: {start: 0}
  evasion: {start: 0}

default-type: soldier
default-group: fireteam
types:
  soldier:
    stats: [movement, range, accuracy, power, rate-of-fire, blast, armour, evasion]
    slots: [weapon, armour, training, attachments, rank]
    cost:
      # A factor for each stat, in hundredths. docs/house-points.md says where they come from.
      points: >-
        = 0.6 + 3.5
        * lookup(accuracy, 0, 9, 28, 51, 72, 86, 94, 97, 99, 100, 100, 100, 100) / 100
        * lookup(power, 0, 9, 31, 55, 74, 87, 94, 98, 99, 100) / 100
        * lookup(rate_of_fire, 0, 100, 120, 133, 143, 152, 159) / 100
        * lookup(evasion, 100, 100, 100, 101, 103, 107, 113, 122, 135) / 100
        * lookup(armour, 100, 102, 107, 114, 124, 137, 156) / 100
        * lookup(range - 9, 100, 112, 125, 140, 156, 175, 195, 218, 244, 273) / 100
        * lookup(movement - 5, 100, 106, 112, 119, 126, 134, 142, 150, 159, 169, 179, 190) / 100
        * lookup(blast, 100, 114, 130, 148, 169, 193, 219, 250, 285, 325, 371) / 100
      figures: 1
  fireteam: &group
    group: true
    holds: soldier
    stats:
      movement: = first(lowest(movement, sergeant), lowest(movement, corporal))
    modifiers: {when: known(movement), rules: move-as-one}
  squad: {<<: *group, holds: [soldier, fireteam]}

slots:
  weapon:
    min: 1
    choices:
      M4A1:
        set: {range: 13, accuracy: 5, power: 2, rate-of-fire: 4, blast: 0, movement: 13}
      M249 Para:
        aliases: M249
        set: {range: 15, accuracy: 7, power: 3, rate-of-fire: 5, blast: 0, movement: 6}
      M203:
        set: {range: 10, accuracy: 2, power: 8, rate-of-fire: 1, blast: 5, movement: 11}
        tags: launcher
        rules: blast
      M14 EBR:
        aliases: M14
        set: {range: 16, accuracy: 8, power: 7, rate-of-fire: 2, blast: 0, movement: 9}
      Javelin:
        set: {range: 17, accuracy: 9, power: 9, rate-of-fire: 1, blast: 10, movement: 5}
        tags: launcher
        rules: blast
      AK47:
        set: {range: 11, accuracy: 3, power: 4, rate-of-fire: 4, blast: 0, movement: 12}
      RPD:
        set: {range: 12, accuracy: 4, power: 5, rate-of-fire: 5, blast: 0, movement: 8}
      RPK:
        set: {range: 14, accuracy: 6, power: 6, rate-of-fire: 5, blast: 0, movement: 10}
      RPG7:
        set: {range: 10, accuracy: 2, power: 8, rate-of-fire: 1, blast: 7, movement: 7}
        tags: launcher
        rules: blast
  armour:
    min: 1
    default: clothes
    choices:
      Clothes: {set: {armour: 1}}
      African and Middle Eastern:
        short: African
        aliases: [Middle Eastern, African and Middle Eastern Quality]
        set: {armour: 2}
        add: {evasion: 1}
      Ghillie Suit: {aliases: Ghillie, set: {armour: 2}, add: {evasion: 2}}
      eastern-european:
        name: Eastern European, East Asian and Latin American
        short: Eastern European
        aliases: [East Asian, Latin American, "Eastern European, East Asian and Latin American Quality"]
        set: {armour: 3}
        add: {evasion: 1}
      Western: {aliases: Western Quality, set: {armour: 4}, add: {evasion: 1}}
      Special Forces:
        stacks: true
        add: {armour: 1}
        modifiers: {when: ruling('special-forces-evasion'), add: {evasion: 1}}
  training:
    min: 1
    default: partisan
    choices:
      Partisan:
      Militia: {add: {movement: 1}}
      Non Western: {add: {movement: 1, accuracy: 1, evasion: 1}}
      Western: {add: {movement: 2, accuracy: 2, evasion: 2}}
      Elite: {stacks: true, add: {movement: 1, accuracy: 1, evasion: 1}}
  attachments:
    max: any
    choices:
      Red Dot Sight: {short: Red Dot, tags: optic, add: {accuracy: 1}}
      Small Magnification Scope: {short: Small Scope, tags: optic, add: {accuracy: 2}}
      Sniper Scope: {tags: optic, add: {accuracy: 3}}
      Foregrip: {add: {accuracy: 1, range: 1}}
      Silencer: {add: {range: -1, power: -1, evasion: 1}}
  rank:
    choices: [Corporal, Sergeant]

rules:
  blast: On a hit, roll Power against everything within the blast radius.
  move-as-one:
    name: Move as one
    text: While all its soldiers are touching, the group may move at its leader's rate, but only one of them may fire.

tracks:
  casualty: 1

limits:
  one-optic:
    of: optic
    in: entry
    max: 1
    when: ruling('one-optic')
    message: "{name} has {used} optics, {which}, and a weapon takes only {allowed}."
    hint: Keep one, or agree to set the one-optic ruling aside.
  silenced-launcher:
    of: silencer
    in: entry
    max: 0
    when: has('launcher')
    severity: warning
    message: "{name} has a Silencer on a launcher. The book allows it, though it makes little sense."
    hint: Remove it, or check that your opponent is content.

rulings:
  move-and-shoot: The book says both “move or shoot” and that the two mix freely. A soldier may do both.
  dice: The book names no die and is silent on ties. Dice are D6, and the defender wins ties.
  power: The book's Damage and Power are one stat.
  initiative: The book is silent on tied initiative. Roll again.
  passing: A player with no miniature left to activate passes.
  line-of-sight: A target must be visible from the shooter's head.
  special-forces-evasion:
    name: Special Forces armour
    switch: false
    touches: special-forces
    text: It adds 1 Armour to a base armour, and no Evasion.
    otherwise: It adds 1 Armour and 1 Evasion to a base armour.
  one-optic:
    switch: true
    touches: optic
    text: A weapon takes one sight or scope.
    otherwise: Different sights and scopes may be combined.
  group-movement:
    touches: rank
    text: A group moves as its sergeant does, or else its corporal; with several, the slowest. Moving as a group activates each member that moves.

reference:
  turn-sequence:
    on-back: true
    steps:
      - Each player rolls a die. The highest starts.
      - Going clockwise, activate one soldier each, and mark it.
      - It moves and fires in any order, splitting both as you like.
      - When all have acted, start a new turn.
  shooting:
    on-back: true
    text: Fire up to Rate of Fire shots at targets in Range. For each, roll as many D6 as the stat, and compare totals.
    table:
      - [To, Roll, And beat]
      - [Hit, Accuracy dice, Evasion dice]
      - [Kill, Power dice, Armour dice]
  ending-the-game:
    text: Play until time is up, the objective is met, one side is left, or you agree to stop.

attack:
  weapon: weapon
  hit: {roll: "= dice(accuracy, 6)", beats: "= dice(target.evasion, 6)"}
  kill: {roll: "= dice(power, 6)", beats: "= dice(target.armour, 6)"}
  shots: = rate_of_fire
  targets:
    Partisan: {stats: {evasion: 0, armour: 1}}
    Regular: {stats: {evasion: 2, armour: 3}}
    Western: {stats: {evasion: 3, armour: 4}}
    Elite: {stats: {evasion: 4, armour: 5}}

starter: |
  # `muster games modern-miniature-combat` shows every weapon, armour and attachment.
  name: Recon Team
  game: modern-miniature-combat
  limit: 60                       # house points: agree on this with your opponent
  defaults: {armour: Western, training: Western}   # for each soldier who does not say
  units:
    - name: Fireteam One          # an entry with `units` is a group
      units:
        - name: Team Leader
          rank: Corporal
          weapon: M4A1
          attachments: [Red Dot Sight, Foregrip]
        - name: Rifleman
          count: 2
          weapon: M4A1
        - name: Grenadier
          weapon: M203
    - name: Marksman
      weapon: M14 EBR
      armour: Ghillie Suit
      training: [Western, Elite]  # Elite goes on top of a base training
      attachments: Sniper Scope
