"""From a list file to an army, and back."""
