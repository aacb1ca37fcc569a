"""The quick-reference sheet."""
