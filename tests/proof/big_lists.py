"""Lists of about 2,000 points, by their games' repositories and their factions."""

STRIKE_FORCE = '  - {type: Battle Size, with: ["2. Strike Force (2000 Point limit)"]}\n'
LISTS = {
    ("wh40k-10e", "Xenos - Necrons"): STRIKE_FORCE
    + """\
  - {type: Detachment, with: [Awakened Dynasty]}
  - {type: Overlord, with: [Warlord, Voidscythe, Resurrection orb, Veil of Darkness]}
  - 2x Technomancer
  - Chronomancer
  - {type: Necron Warriors, count: 2, with: [20x Warrior w/ gauss flayer]}
  - {type: Immortals, count: 2, with: [{type: Immortal, count: 10, with: [Tesla carbine]}]}
  - {type: Skorpekh Destroyers, with: [6x Skorpekh Destroyer, 2x Plasmacyte]}
  - 2x Doomsday Ark
  - Canoptek Doomstalker
  - Lychguard
  - 3x Canoptek Scarab Swarms
""",
    ("wh40k-10e", "Imperium - Adeptus Astartes - Space Marines"): STRIKE_FORCE
    + """\
  - {type: Detachment, with: [Gladius Task Force]}
  - {type: Captain, with: [Warlord]}
  - Librarian
  - Lieutenant
  - 3x Intercessor Squad
  - 2x Assault Intercessor Squad
  - 2x Terminator Squad
  - 2x Infernus Squad
  - 2x Redemptor Dreadnought
  - Repulsor
  - Ballistus Dreadnought
  - Eradicator Squad
""",
    ("age-of-sigmar-4th", "Stormcast Eternals"): """\
  - {type: Battle Tactic Cards, with: [Blazing Onslaught, Siege of Ashes]}
  - type: Regiment
    units:
      - Lord-Commander Bastian Carthalos
      - {type: Liberators, with: [Reinforced]}
      - {type: Vindictors, with: [Reinforced]}
      - Annihilators
  - type: Regiment
    units:
      - {type: "Yndrasta, the Celestial Spear", with: [General]}
      - Vanquishers
      - Reclusians
      - Praetors
      - Stormstrike Palladors
  - type: Regiment
    units: [Lord-Vigilant on Gryph-stalker, Vigilors, Liberators, Vindictors]
""",
}
