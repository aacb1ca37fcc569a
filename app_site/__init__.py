"""Builds the app: Muster as a static site. `make app` runs it."""
