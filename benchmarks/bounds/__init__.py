"""Tries each bound in docs/limits.md from both sides. `case.py` says how to add one."""
