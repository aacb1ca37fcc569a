"""Pages to play from on a phone."""
