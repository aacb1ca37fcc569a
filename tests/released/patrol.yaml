name: Patrol
game: ridge
player: Blue side
faction: North
limit: 80
units:
  - {type: Chief, name: Old Crow, id: crow, notes: Limps.}
  - name: Left
    units:
      - {count: 2, gun: Repeater, kit: Scope, stats: {nerve: 3}}
      - {motto: Onward}
