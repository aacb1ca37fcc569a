# Warhammer 40,000 is by Games Workshop. This guide, its colours and its typical targets are ours.
guide: ["Warhammer 40,000 10th Edition", sys-352e-adc2-7639-d6a9]
look: {colour: "#2b3440", accent: "#e3b552", motif: chevrons}
factions:
  {Necrons: "#14503a", Orks: "#4a5a1c", Tyranids: "#4d2a66", Genestealer: "#5b2a5e",
   Aeldari: "#175a66", Drukhari: "#1d3f4a", "T'au": "#8a4b16", Votann: "#2f5d58",
   Death Guard: "#55602b", Thousand Sons: "#0f5470", World Eaters: "#701518", Chaos: "#42202c",
   Blood Angels: "#8c1519", Dark Angels: "#17391f", Space Wolves: "#456072",
   Black Templars: "#1b1c1f", Custodes: "#6f5215", Sororitas: "#63141f", Mechanicus: "#7d2418",
   Militarum: "#3d4f33", Astartes: "#1a3f78"}
counters: {round: 5, victory-points: , command-points: }
markers: [Battle-shocked, Advanced, Fell back, Charged, In reserve]

wounds: W
ranged: BS
melee: WS
saves:
  Inv:
    beside: SV
    column: InSv
    named: "Invulnerable Save *"
    says:
      [the bearer has a X+ invulnerable save, this model has a X+ invulnerable save,
       "while this unit * a X+ invulnerable save", "while this model is leading * a X+ invulnerable save"]
    limits: [against, while, until, if, once, ranged, melee]
    cases: {inv-ranged: [against ranged, ranged], inv-melee: [against melee, melee]}
  FNP:
    beside: SV
    named: "Feel No Pain *"
    says:
      [the bearer has the Feel No Pain X+, this model has the Feel No Pain X+,
       "while this unit * the Feel No Pain X+", "while this model is leading * the Feel No Pain X+"]
    limits: [against, while, until, if, once]

phases:
  Before the battle: [battle formations, deployment, deployed their armies]
  Start of the round: ["start of * battle round"]
  Command phase:
  Movement phase: [movement phase, advances, falls back, normal move, advance move]
  Shooting phase: [shooting phase, ranged attack, selected to shoot, has shot, eligible to shoot]
  Charge phase: [charge phase, charge move, declare a charge, declares a charge, charge rolls]
  Fight phase: [fight phase, melee attack, selected to fight, has fought, shoot or fight]
  End of the turn: [end of your turn, end of your opponent's turn]
phase-colours:
  {Command phase: "#c9a227", Movement phase: "#8b9096", Shooting phase: "#128a9c",
   Charge phase: "#e07020", Fight phase: "#c0262c"}
passive: [Leader, Support, Attached Unit, Transport, "Damaged *"]
generic: Rules
defence:
  ["attack targets a model", "attack is made against", would lose a wound, Stealth, Lone Operative,
   Feel No Pain, Deadly Demise, Fights First, Reanimation Protocols, "model * is destroyed"]
off-the-table: Sir Hekhtur
bookkeeping: ["Show *", Configuration, Unit, Allied Units, "* are visible", "* Weapon Swap"]

attack:
  keywords:
    torrent:
    lethal-hits:
    sustained-hits: Sustained Hits X
    devastating-wounds:
    twin-linked:
    anti: Anti-KEYWORD X+
    blast: [Blast, Blast X]
    cleave: Cleave X
    rapid-fire: Rapid Fire X
    melta: Melta X
    heavy:
    lance:
    ignores-cover:
  situations:
    half-range: {name: Within half range}
    stationary: {name: Stood still}
    charged: {name: Charged}
    cover: {name: Target in cover}
  shots: >
    = a + (first(rapid_fire, 0) if situation('half-range') else 0)
    + target.models // 5 * (first(blast, 1) if has('blast') else first(cleave, 0))
  hit:
    when: not has('torrent')
    roll: >
      = dice(1, 6) + (has('heavy') and situation('stationary'))
      - (has('ranged') and target.has('stealth'))
    at-least: = first(bs, ws)
    critical: 6
    fumble: 1
    on-critical:
      - {when: has('lethal-hits'), skips: kill}
      - {when: has('sustained-hits'), extra-hits: = sustained_hits}
  kill:
    roll: = dice(1, 6) + (has('lance') and situation('charged'))
    at-least: >
      = 2 if s >= 2 * target.t else 3 if s > target.t else 4 if s == target.t
      else 5 if 2 * s > target.t else 6
    critical: = first(lowest('anti'), 6)
    fumble: 1
    reroll: = 'failed' if has('twin-linked') else none
    on-critical: {when: has('devastating-wounds'), skips: save}
  # One roll, on the better of the two saves. Cover cannot better a 3+ against no AP.
  save:
    roll: D6
    at-least: >
      = min(first(target.sv, 7) - first(ap, 0)
      - (has('ranged') and situation('cover') and not has('ignores-cover')
      and (first(target.sv, 7) > 3 or first(ap, 0) < 0)),
      first(target.inv, 7), first(target.inv_ranged if has('ranged') else target.inv_melee, 7))
    fumble: 1
  damage: = d + (first(melta, 0) if situation('half-range') else 0)
  damage-save: {roll: D6, at-least: = target.fnp}
  targets:
    Light infantry: {models: 10, stats: {t: 3, sv: 5+, wounds: 1}, tags: infantry}
    Heavy infantry: {models: 5, stats: {t: 4, sv: 3+, wounds: 2}, tags: infantry}
    Elite infantry: {models: 5, stats: {t: 5, sv: 2+, inv: 4+, wounds: 3}, tags: infantry}
    Monster: {stats: {t: 9, sv: 3+, wounds: 10}, tags: monster}
    Tank: {stats: {t: 11, sv: 2+, wounds: 14}, tags: vehicle}
  note: Unless it says otherwise, at over half range, after moving, with no charge and no cover.
