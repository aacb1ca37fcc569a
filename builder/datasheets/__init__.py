"""A dense force as players use it at the table, read by its game's guide."""
