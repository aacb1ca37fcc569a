"""Puts phone pages into a static site, beside those that it has already."""
