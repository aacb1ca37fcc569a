"""Turns a Force into cards, sheets, phone pages and terminal tables. Measuring comes first."""
