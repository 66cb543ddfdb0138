"""The words of computer players: their reasons, and their thoughts."""
