"""The engine for community games, whose rules are BattleScribe catalogues."""
