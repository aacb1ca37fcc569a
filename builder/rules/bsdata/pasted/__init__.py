"""From a list that was pasted as text to the choices that give the same army."""
