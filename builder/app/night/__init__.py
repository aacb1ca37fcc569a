"""An organiser's work: entries, players and rounds, and printing them all."""
