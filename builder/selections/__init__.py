"""Turns a tree of selections, as BattleScribe has them, into units. It knows no file format."""
