# An organiser's terms: muster check examples/lists --event examples/club-night.yaml
game: tiny-wars
limit: 20
rulings: {four-units-required: true}
