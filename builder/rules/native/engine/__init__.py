"""Pure functions from a list and a catalog to a Force. No I/O, and no game's name."""
