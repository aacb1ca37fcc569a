id: shanghai-2095
name: Shanghai 2095
version: "2"
credit: Shanghai 2095 is by its original designer, whom our copy does not name. This summary and the house points are ours.
look: {colour: "#3a1455", accent: "#ff7ab8", motif: circuit}

currencies:
  points: {name: house points, short: house pts, round: nearest}
  figures:

stats:
  models:
  morale-check-at: {name: Morale check at, short: Check at}
  movement: {short: Move, unit: ″}
  morale: {kind: target}
  to-hit: {name: To hit, kind: target, start: 8}
  range: {unit: ″}
  shots: {name: Shots after moving, short: Shots, kind: dice}
  shots-still: {name: Shots if still, short: If still, kind: dice}
  # For house points, in hundredths. docs/house-points.md says where the factors come from.
  firepower:
    hidden: true
    start: >-
      = lookup(average(shots) + 2 * average(shots_still), 0, 42, 72, 100, 126, 150, 174, 179, 183, 187, 191, 194, 197, 200, 203, 205, 208, 210, 212, 214, 216, 218) / 100
      * lookup((range + movement) / 2 - 7, 100, 119, 141, 168, 199, 237, 281, 326, 377, 437, 505, 585, 677, 784, 908, 921, 934, 947, 960, 974, 987, 1001, 1015, 1030) / 100

default-type: figure
default-group: squad
types:
  figure:
    stats: [movement, morale, to-hit]
    slots: [troops, weapon, skills, role, mount]
    cost:
      points: >-
        = 2.7 + 1.1 * first(best(firepower), 0)
        * lookup(to_hit - 5, 206, 168, 126, 87) / 100
        * (1 + 0.1 * (4 - morale))
      figures: 1
  vehicle: &vehicle
    stats: {movement: 12, morale: , to-hit: }
    slots: [troops, weapon, skills]
    holds: figure
    cost:
      # A figure's price, with every weapon counted and 5 for the vehicle itself.
      points: >-
        = 5 + 2.7 + 1.1 * sum(firepower)
        * lookup(to_hit - 5, 206, 168, 126, 87) / 100
        * (1 + 0.1 * (4 - morale))
      figures: 1
  hover-vehicle:
    <<: *vehicle
    stats: {movement: 14, morale: , to-hit: }
  squad:
    group: true
    holds: [figure, vehicle, hover-vehicle]
    stats:
      models: = count()
      morale-check-at: = ceil(count() / 2)
      morale: = commonest(morale)
    rules: losses

slots:
  troops:
    min: 1
    default: everyone-else
    choices:
      Everyone Else:
        aliases: Everyone
        set: {morale: 4}
        rules: shaken-by-charges
        modifiers: &walks {when: has('figure'), set: {movement: 5}}
      Trained Infantry:
        aliases: [Trained, Trained Troops]
        set: {morale: 3}
        rules: trained
        modifiers:
          - *walks
          - &steady {to: magazine-rifle, add: {shots-still: 1}}
      Militia: {set: {morale: 3}, rules: shaken-by-charges, modifiers: *walks}
      Police: {set: {morale: 4}, rules: shaken-by-charges, modifiers: *walks}
      Corporation:
        aliases: Corporation Troops
        set: {morale: 3}
        modifiers:
          - {when: has('figure'), set: {movement: 8}}
          - &trained {when: not ruling('only-infantry-trained'), rules: trained}
          - &drilled {<<: *steady, when: not ruling('only-infantry-trained')}
          - &untrained {when: ruling('only-infantry-trained'), rules: shaken-by-charges}
      Mercs:
        aliases: [Merc, Mercenaries]
        set: {morale: 2}
        modifiers: [{when: has('figure'), set: {movement: 9}}, *trained, *drilled, *untrained]
  weapon:
    max: 2
    repeats: true
    choices:
      Bow: {profile: {range: 15, shots: 0, shots-still: 1, firepower: }}
      Crossbow: {profile: {range: 20, shots: 0, shots-still: 1, firepower: }}
      Pistol: {profile: {range: 10, shots: 2, shots-still: 2, firepower: }, rules: split-fire}
      SMG: {profile: {range: 10, shots: 1, shots-still: 1, firepower: }}
      Las Pistol: {profile: {range: 15, shots: 2, shots-still: 2, firepower: }, rules: split-fire}
      Rifle: {profile: {range: 20, shots: 1, shots-still: 1, firepower: }, tags: magazine-rifle}
      Las Rifle: {profile: {range: 35, shots: 1, shots-still: 1, firepower: }, tags: magazine-rifle}
      Flamer: {profile: {range: 40, shots: 1, shots-still: 1, firepower: }, tags: flame, rules: flame}
      Heavy MG:
        aliases: [Heavy Machine Gun, HMG]
        profile: {range: 50, shots: 2D6, shots-still: 2D6, firepower: }
        rules: sweeping-fire
      Plasma Cannon: {profile: {range: 60, shots: 1, shots-still: 1, firepower: }}
      Las Cannon: {profile: {range: 80, shots: 1, shots-still: 1, firepower: }, tags: flame, rules: flame}
  skills:
    max: 2
    choices:
      Veteran: {improve: {to-hit: 1}}
      Sniper: {aliases: Sharpshooter, improve: {to-hit: 2}}
  role:
    choices:
      Officer: {rules: officer}
      Standard Bearer: {rules: flag}
  mount:
    choices:
      Horse: &mount {set: {movement: 10}, rules: mounted}
      Camel: *mount
      Animal: *mount

rules:
  trained: Stands when charged. Has +2 on morale checks when rallying to a flag or an officer.
  shaken-by-charges: {name: Untrained, text: Checks morale when charged by greater numbers.}
  officer: Friends within 6″ have +1 on morale checks. Losing the commander gives −2.
  flag: {name: The flag, text: "Trained troops who rally to it have +2 on morale checks, or −2 once its bearer is killed."}
  mounted: +2 in close combat against infantry.
  split-fire: {name: Split fire, text: A pistol's two shots may go at two targets.}
  flame: {name: Flame template, text: "Fires with a flame template. The book gives no size, so agree on one."}
  sweeping-fire: {name: Sweeping fire, text: "Roll 2D6 for the number of targets, then roll once to hit each."}
  losses: {text: Check morale once casualties reach half the squad.}

tracks:
  casualty: 1
  squad-losses:
    name: Losses
    of: squad
    boxes: = count()
    marked: {Morale check: = morale_check_at}

rulings:
  hits: The book does not say what a hit does. It is a casualty.
  long-range: The book gives −2 at long range and never defines it. Agree on it before play.
  only-infantry-trained:
    name: Trained troops
    switch: false
    touches: [corporation, mercs]
    text: Corporation and Mercs count as trained, and as the book's “military”.
    otherwise: Only Trained Infantry count as trained.
  passengers:
    touches: [vehicle, hover-vehicle]
    text: The book has no rule for them. A vehicle may carry figures, so agree on how many.
  squad-morale: {text: "A squad has the morale of most of its models; on a tie, the worse.", touches: squad}

reference:
  moving-and-shooting:
    on-back: true
    text: A model may move and fire; 1″ is 1 metre. For each shot, roll its To hit or more on 2D6. Skills are already counted.
    table:
      - [Target, Roll]
      - [In partial cover, −1]
      - [In hard cover, −2]
      - [At long range, −2]
      - [Prone, −3]
  close-combat:
    on-back: true
    text: Each side rolls a D6, and the higher wins. After a tie, fight on next round.
    table:
      - [Fighter, Roll]
      - [Breaking away, −1]
      - [In cover, "+1"]
      - [Attacking from the rear, "+1"]
      - [Several attackers, "+1 each, to +3"]
      - [Mounted against infantry, "+2"]
  morale:
    text: Roll Morale or more on a D6. Check at half casualties, after three artillery attacks in a row, and when untrained troops are charged by greater numbers.
    table:
      - [Situation, Roll]
      - [Officer within 6″, "+1"]
      - [Behind cover, "+1"]
      - [Military rallying to flag or officer, "+2"]
      - [Standard bearer killed, −2]
      - [Commander lost, −2]
      - [Charged by vehicles, −1]
      - ["Charged by military, Corporation or Mercs", −1]
      - [Attacked from the rear, −3]
      - [Under half strength, "0"]

attack:
  weapon: weapon
  hit: {roll: 2D6, at-least: = to_hit}
  kill: []
  shots: = 1 if has('heavy-mg') else (shots if situation('moved') else shots_still)
  situations:
    partial-cover: -1
    hard-cover: {modifier: -2, excludes: partial-cover}
    long-range: -2
    prone: -3
    moved: {name: Firing after moving}
  targets:
    Open:
    Partial cover: {situations: partial-cover}
    Hard cover: {situations: hard-cover}
    Long range: {situations: long-range}
    Prone: {situations: prone}
  note: A hit is a casualty. A Heavy MG rolls once at any one target.

starter: |
  # `muster games shanghai-2095` shows every kind of troops, weapon and skill.
  name: Tower Security
  game: shanghai-2095
  limit: {figures: 8}             # or a plain number, for house points
  units:
    - name: Response Team         # an entry with `units` is a squad
      defaults: {troops: Corporation}
      units:
        - name: Supervisor
          role: Officer
          skills: Veteran
          weapon: Las Pistol
        - name: Guard
          count: 4
          weapon: [Las Rifle, Pistol]   # up to two weapons
    - name: Patrol Skimmer
      type: hover-vehicle
      troops: Police
      weapon: Heavy MG
