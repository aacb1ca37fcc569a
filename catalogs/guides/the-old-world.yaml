# Warhammer: The Old World is by Games Workshop. This guide and its colours are ours.
guide: [Warhammer The Old World, sys-31d1-bf57-53ea-ad55]
look: {colour: "#3d2b1f", accent: "#dcb762", motif: stripes}
factions:
  {Empire: "#7a1f22", Bretonnia: "#1f3f85", Dwarfen: "#2f4d55", Wood Elf: "#2c5a2e",
   High Elf: "#2c6384", Dark Elves: "#3a2452", Orc: "#4a5a1c", Tomb Kings: "#80601a",
   Vampire: "#48152a", Chaos: "#26262b", Cathay: "#1c5c4c", Lizardmen: "#12606b"}
counters: {round: 6}
markers: [Fleeing, Disrupted, Charged, Marched]

wounds: W
weapons: AP
weapon-keywords: Special Rules
saves:
  # Always with a star, since shields and barding are not added in.
  Armour: {says: Armour Value X+, limits: armour value}
  Ward:
    says: ["* has * a X+ ward save", "* gives * a X+ ward save", a X+ ward save]
    limits: [caused, during, while, whilst, if, when, within, single]
  Regen: {named: Regeneration (X+)}

timing: [Timing]
phases:
  Deployment: [deployment, deployed]
  Strategy phase:
    [strategy phase, start of turn sub-phase, command sub-phase, conjuration, rally, Enchantment, Hex]
  Movement phase:
    [movement phase, moves sub-phase, declare charges, charge reaction, charge roll, Conveyance]
  Shooting phase: [shooting phase, Magic Missile, Magical Vortex]
  Combat phase: [combat phase, combat sub-phase, combat result, break test, Assailment]
generic: [Rules, Special Rule]
defence: [armour value, "wounds suffered", "targets this", Regeneration, Magic Resistance, Fear, Terror]
bookkeeping: ["MAY_HAVE_*", IMPERIAL_WIZARD, Configuration, "Show *"]
