"""A game's rules, behind Rules and Workbook. An engine does no I/O, and imports no other."""
