"""The engine for Muster's own YAML catalogs."""
