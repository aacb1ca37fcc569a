"""Reads catalogues, and only as much of them as a list touches."""
