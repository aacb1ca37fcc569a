"""YAML with its positions, the list file, and changes to it that keep its comments."""
