"""Reads YAML, with its positions, into validated catalogs and lists, and edits lists in place."""
