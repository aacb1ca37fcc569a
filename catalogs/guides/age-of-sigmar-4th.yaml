# Warhammer Age of Sigmar is by Games Workshop. This guide, its colours and its targets are ours.
guide: [Age of Sigmar 4.0, e51d-b1a3-75fc-dc3g]
look: {colour: "#233a5c", accent: "#e6be5a", motif: rings}
factions:
  {Stormcast: "#1c3f7c", Cities: "#7a2a22", Lumineth: "#2c6384", Sylvaneth: "#2c5a2e",
   Khaine: "#6b1530", Seraphon: "#12606b", Idoneth: "#174c66", Flesh-eater: "#5e2226",
   Nighthaunt: "#22575a", Soulblight: "#48152a", Ossiarch: "#44315e", Slaves: "#26262b",
   Khorne: "#7c1417", Nurgle: "#55602b", Tzeentch: "#1e4f8f", Slaanesh: "#632a6b",
   Skaven: "#4d4420", Gloomspite: "#35305e", Ironjawz: "#6b5a10", Kruleboyz: "#485423"}
counters: {round: 5, victory-points: , command-points: }
markers: [Ran, Retreated, Charged, Strike-first, Strike-last, In reserve]

wounds: Health
ranged: Rng
melee: Atk
weapon-keywords: Ability
saves:
  Ward: {beside: Save, named: [Ward (X+), Ward Save]}

phases:
  Deployment: [deployment]
  Start of the round: ["start of * round"]
  Start of the turn: ["start of * turn"]
  Hero phase:
  Movement phase:
  Shooting phase:
  Charge phase:
  Combat phase:
  End of the turn: ["end of * turn", "end of * round"]
  Reactions: [reaction]
phase-colours:
  {Hero phase: "#c9a227", Movement phase: "#8b9096", Shooting phase: "#128a9c",
   Charge phase: "#e07020", Combat phase: "#c0262c", End of the turn: "#7d45b5", Reactions: "#3c9a4e"}
passive: [Ability (Passive), Rules, Battle Tactic Card]
generic:
  [Ward Save, Fly, Champion, Musician, Standard Bearer, Guarded Hero, Beast, "Crit *", Companion,
   "Anti *", Charge (+1 Damage), Shoot in Combat]
defence: [attacks that target, target this, save rolls, ward, Guarded Hero, Strike-first]
bookkeeping:
  [Configuration, Reference, Army Composition, Illegal Units, Regimental Option, Regimental Hero,
   Command Model, Undersize Unit, Allow Legends, "Show *"]

attack:
  keywords:
    crit-hits: Crit (X Hits)
    crit-auto-wound: Crit (Auto-wound)
    crit-mortal: Crit (Mortal)
    anti-charge: Anti-charge (+X Rend)
    anti: Anti-KEYWORD (+X Rend)
    charge: Charge (+X Damage)
    companion:
  situations:
    charged: {name: Charged}
    target-charged: {name: Target charged}
    all-out-attack: {name: All-out Attack}
    all-out-defence: {name: All-out Defence}
    cover: {name: Target in cover}
  shots: = atk
  hit:
    roll: >
      = dice(1, 6) + (situation('all-out-attack') and not has('companion'))
      - (situation('cover') and not target.has('fly') and not situation('target-charged'))
    at-least: = hit
    critical: 6
    fumble: 1
    on-critical:
      - {when: has('crit-hits'), extra-hits: = crit_hits - 1}
      - {when: has('crit-auto-wound'), skips: kill}
      - {when: has('crit-mortal'), skips: [kill, save]}
  kill: {roll: D6, at-least: = wnd, fumble: 1}
  save:
    roll: = dice(1, 6) + situation('all-out-defence')
    at-least: >
      = target.save + first(rnd, 0) + first(total('anti'), 0)
      + (first(anti_charge, 0) if situation('target-charged') else 0)
    fumble: 1
  damage: = dmg + (first(charge, 0) if situation('charged') else 0)
  damage-save: {roll: D6, at-least: = target.ward}
  spills: true
  targets:
    Light infantry: {models: 20, stats: {save: 5+, wounds: 1}, tags: infantry}
    Heavy infantry: {models: 5, stats: {save: 3+, wounds: 2}, tags: infantry}
    Cavalry: {models: 5, stats: {save: 4+, wounds: 3}, tags: cavalry}
    Hero: {stats: {save: 3+, ward: 6+, wounds: 6}, tags: [hero, infantry]}
    Monster: {stats: {save: 4+, wounds: 14}, tags: monster}
  note: Unless it says otherwise, with no charge, no command and no cover.
