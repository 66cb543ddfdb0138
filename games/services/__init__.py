"""Every change to a live game."""
