name: Dawn Raid
player: Red
game: Harbour Wars
limit: 150
force: Crew
data: 6cmyeyvnjt
units:
  - {type: Guild, with: [Salt]}
  - {type: Foreman, name: Big Ann, joins: Night Shift, with: [Boss Hat, Sea Boots]}
  - type: Gang
    name: Night Shift
    notes: They owe her money.
    with: [{type: Docker, count: 4, with: [Maul]}, Lookout]
  - type: Gang
    fielded: false
