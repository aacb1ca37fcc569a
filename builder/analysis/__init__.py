"""Exact odds, and ways to fill a list."""
