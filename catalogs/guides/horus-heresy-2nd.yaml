# The Horus Heresy is by Games Workshop. This guide is ours.
guide: [(HH V2) Horus Heresy (2022), Horus Heresy (2022), 28d4-bd2e-4858-ece6]
like: Horus Heresy 3rd Edition
counters: {round: {name: Turn, up-to: 6}}
markers: [Pinned, Falling back, In reserve]

ranged: []
melee: []
weapons: Weapon
weapon-keywords: Type
saves:
  Inv:
    beside: Save
    says:
      ["* confers * a X+ invulnerable save", "* gains a X+ invulnerable save",
       "* provides * a X+ invulnerable save", "* grants * a X+ invulnerable save"]
    limits: [against, while, within, until, if, when]

generic: [Rules, Wargear Item]
bookkeeping:
  [Configuration, "Expanded Army *", "* Units On", "* Units Off", "Compulsory *", "* Have Moved *",
   "* Sub-type", "* Unit-type", Unit]
