"""Puts what the engine found into a player's words."""
