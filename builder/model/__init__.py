"""The shared words: a Force, its findings and values, and the Form and Edit of a list."""
