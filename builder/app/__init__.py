"""Whole tasks, the store of lists and the library of games. All of users' files are read here."""
