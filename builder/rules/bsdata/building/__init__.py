"""What an editor needs of a list: its forms, its edits, and what could be added to it."""
