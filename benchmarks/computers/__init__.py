"""How well computer players, and what is built on them, do."""
