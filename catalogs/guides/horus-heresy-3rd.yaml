# The Horus Heresy is by Games Workshop. This guide and its colours are ours.
guide: [Horus Heresy 3rd Edition, sys-9fe4-1dc3-b7c2-73cf]
look: {colour: "#33302e", accent: "#d9a441", motif: hexes}
factions:
  {Dark Angels: "#1b2420", Blood Angels: "#8c1519", Ultramarines: "#1a3f78", Salamanders: "#22633a",
   Sons of Horus: "#24574f", Night Lords: "#171f4a", Word Bearers: "#5a1520", Daemons: "#42202c",
   Mechanicum: "#7d2418", "Emperor's Children": "#55298a", Imperial Fists: "#e0b41c"}
counters: {round: {name: Turn, up-to: 4}, reaction-points: }
markers: [Pinned, Suppressed, Stunned, Routed, In reserve]

wounds: [W, HP]
ranged: FP
melee: IM
weapon-keywords: [Special Rules, Traits]

phases:
  Before the battle: [start of the battle, deployment]
  Start phase:
  Movement phase: [movement phase, reserves sub-phase, move sub-phase]
  Shooting phase: [shooting phase, shooting attack, morale sub-phase]
  Assault phase:
    [assault phase, charge sub-phase, challenge sub-phase, fight sub-phase, resolution sub-phase,
     gambit, locked in combat]
  End phase: [end phase, statuses sub-phase, victory sub-phase]
passive: ["* Type"]
generic: [Rules, Wargear, Traits]
defence: [damage mitigation, Eternal Warrior, Shrouded, Feel No Pain, Explodes]
bookkeeping:
  [Configuration, Army Configuration, Illegal Units, Open Beta Release, "Prime *", "* Only",
   "* Unlock", "EotL *", "+1 * from *", "No default *", "has *", "* Model Type", "* Model Sub-Type"]
