name: Kestrel Patrol
game: modern-miniature-combat
player: Blue side
defaults: {armour: Western, training: Western}
units:
  - name: Kestrel One
    units:
      - {name: Sergeant, rank: Sergeant, weapon: M4A1, armour: [Western, Special Forces], attachments: Red Dot}
      - {name: Rifleman, count: 2, weapon: M4A1}
      - {name: Gunner, weapon: M249 Para, attachments: Foregrip}
  - name: Overwatch
    weapon: M14 EBR
    armour: Ghillie Suit
    attachments: Sniper Scope
  - name: Interpreter
    weapon: AK47
    armour: Clothes
    training: Militia
    notes: Must reach the far table edge.
