"""Unit cards: what goes on each, where it goes, and last of all the drawing."""
