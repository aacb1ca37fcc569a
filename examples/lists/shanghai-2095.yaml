name: Pudong Night Watch
game: shanghai-2095
units:
  - name: Pier Nine
    defaults: {troops: Mercs}
    units:
      - {name: Fixer, role: Officer, skills: Veteran, weapon: Las Pistol}
      - {name: Enforcer, count: 3, weapon: [Las Rifle, Pistol]}
      - {name: Torch, weapon: Flamer}
  - {name: Gun Skiff, type: hover-vehicle, troops: Corporation, weapon: Heavy MG}
