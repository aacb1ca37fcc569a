"""Whole tasks, shared by the command line and the browser builder. All file access is here."""
