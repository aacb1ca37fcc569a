game: ridge
faction: South
limit: 40
units:
  - 2x Chief
  - {gun: Repeeter}
