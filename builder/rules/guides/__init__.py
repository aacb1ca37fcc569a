"""Reads the guides that say what a community game's columns and words mean."""
