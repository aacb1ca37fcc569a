"""From a saved roster to an army, and back."""
