# Kill Team is by Games Workshop. This guide and its colours are ours.
guide: ["Warhammer 40,000: Kill Team (2024)", c521-ad27-44df-f959]
look: {colour: "#26292d", accent: "#f2793b", motif: stripes}
counters: {round: {name: Turning point, up-to: 4}, victory-points: , command-points: , kills: }
markers: [Conceal, Engage, Injured]

wounds: Wounds
weapons: ATK
weapon-keywords: WR

phases:
  Before the battle: [select operatives step, set up operatives step, before the battle]
  Strategy phase: [strategy phase, strategic gambit, ready step]
  Activation: [activation, activated, X AP, 0AP, 1AP, 2AP, 3AP, counteract]
  Shooting: [is shooting, shoot action]
  Fighting: [is fighting, retaliating, fight action]
defence: [shooting this, "shooting a friendly", defence dice, valid target, "damage on this", incapacitated]
bookkeeping: [Configuration, Reference]
