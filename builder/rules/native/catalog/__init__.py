"""Reads a catalog, checks it, and describes it."""
