"""Which Muster this is."""

VERSION = "1.0.0"
