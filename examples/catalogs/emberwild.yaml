# An invented points game. It shows factions, heroes, upgrades and limits.
id: emberwild
name: Emberwild
version: "1"
credit: Emberwild is an example game, made up for Muster's manual.
look: {colour: "#5b2a12", accent: "#ffc46b", motif: rings}

stats:
  move: {unit: ″}
  skill: {kind: target}
  save: {kind: target, min: 2}
  wounds:
  range: {unit: ″}
  attacks: {kind: dice}
  damage: {kind: dice}

factions:
  Hearthguard: {rules: shieldwall}
  Thornkin: {rules: woodwise, colour: "#1f4a33"}

types:
  Marshal:
    factions: hearthguard
    cost: 70
    tags: hero
    stats: {move: 5, skill: 3+, save: 4+, wounds: 4}
    slots: [weapon, mount, relic]
    rules: [inspiring, Tough (1)]
  Lamplighter:
    factions: hearthguard
    cost: 55
    tags: hero
    stats: {move: 5, skill: 4+, save: none, wounds: 3}
    slots: relic
    profiles:
      Ember Bolt: {kind: weapon, stats: {range: 18, attacks: D3, damage: 2}}
  Spear Company:
    factions: hearthguard
    models: 10
    cost-per-model: 6
    tags: core
    stats: {move: 5, skill: 4+, save: none, wounds: 1}
    gear: spear
    slots: upgrades
  Crossbow Company:
    factions: hearthguard
    models: 5
    cost-per-model: 9
    tags: core
    stats: {move: 5, skill: 4+, save: none, wounds: 1}
    gear: crossbow
    slots: upgrades
  Outriders:
    factions: hearthguard
    models: 3
    cost-per-model: 22
    stats: {move: 10, skill: 3+, save: 4+, wounds: 2}
    gear: spear
    slots: upgrades
  Fire Wagon:
    factions: hearthguard
    cost: 95
    tags: monster
    stats: {move: 4, skill: 4+, save: 3+, wounds: 6}
    rules: Tough (2)
    profiles:
      Pitch Thrower: {kind: weapon, stats: {range: 24, attacks: D6, damage: 2}}
  Briar Queen:
    factions: thornkin
    cost: 85
    tags: hero
    stats: {move: 7, skill: 2+, save: 5+, wounds: 4}
    slots: [weapon, mount, relic]
    rules: inspiring
  Moss Speaker:
    factions: thornkin
    cost: 50
    tags: hero
    stats: {move: 6, skill: 4+, save: none, wounds: 3}
    gear: sword
    slots: relic
  Thorn Pack:
    factions: thornkin
    models: 8
    cost-per-model: 6.5
    tags: core
    stats: {move: 7, skill: 4+, save: none, wounds: 1}
    gear: sword
    slots: upgrades
  Stalkers:
    factions: thornkin
    models: 5
    cost-per-model: 11
    tags: core
    stats: {move: 7, skill: 3+, save: none, wounds: 1}
    gear: longbow
    slots: upgrades
  Old Oak:
    factions: thornkin
    cost: 120
    tags: monster
    stats: {move: 5, skill: 3+, save: 3+, wounds: 8}
    rules: Tough (3)
    profiles:
      Boughs: {kind: weapon, stats: {range: 2, attacks: D6+1, damage: D3}}
  Sellswords:
    models: 5
    cost-per-model: 8
    stats: {move: 5, skill: 3+, save: 6+, wounds: 1}
    gear: sword
    slots: upgrades

slots:
  weapon:
    min: 1
    max: 2
    default: sword
    choices:
      Sword: {profile: {range: 1, attacks: 2, damage: 1}}
      Spear: {profile: {range: 2, attacks: 1, damage: 1}}
      Great Axe: {cost: 8, profile: {range: 1, attacks: 2, damage: D3}}
      Crossbow: {cost: 5, profile: {range: 24, attacks: 1, damage: 2}}
      Longbow: {cost: 6, profile: {range: 30, attacks: 2, damage: 1}}
  mount:
    choices:
      Warhorse: {cost: 15, set: {move: 10}, rules: Tough (1)}
      Great Stag: {cost: 25, factions: thornkin, set: {move: 12}, add: {wounds: 1}}
  relic:
    choices:
      Ember Crown: {cost: 20, improve: {skill: 1}}
      Oathstone: {cost: 15, rules: Tough (2)}
  upgrades:
    max: any
    choices:
      Shields: {cost-per-model: 1, set: {save: 5+}}
      Plate: {cost-per-model: 2, requires: shields, improve: {save: 1}, add: {move: -1}}
      Champion: {cost: 10, one-model: true, improve: {skill: 1}}
      Banner: {cost: 10, one-model: true, rules: inspiring}

rules:
  inspiring: Friends within 6″ re-roll failed nerve tests.
  tough: Ignore the first {rating} damage in each round.
  shieldwall: A unit that did not move re-rolls saves of 1.
  woodwise: Woods never slow this army.

limits:
  a-hero: {of: hero, min: 1}
  heroes: {of: hero, max: 1, per: 250 points, round: up}
  core: {of: core, min: 25%}
  monsters: {of: monster, max: 30%}
  one-crown: {of: ember-crown, max: 1}

tracks:
  wounds: = wounds * models

reference:
  a-round:
    on-back: true
    steps: [Roll off for the first move., "Take turns to activate one unit: move, then attack.", Test nerve for each unit that lost half its models.]
  attacking:
    on-back: true
    text: Roll a D6 for each attack, and hit on Skill or more. The target avoids each hit on its Save or more.

attack:
  weapon: weapon
  hit: {roll: D6, at-least: = skill}
  situations: {cover: -1}
  targets:
    In the open:
    In cover: {situations: cover}

starter: |
  # `muster games emberwild` shows every unit and upgrade.
  name: Watch of the Low Bridge
  game: emberwild
  faction: Hearthguard
  limit: 500
  units:
    - {type: Marshal, weapon: Great Axe, mount: Warhorse, relic: Oathstone}
    - Lamplighter
    - {type: Spear Company, upgrades: [Shields, Banner, Champion]}
    - 2x Crossbow Company
    - Fire Wagon
