"""Commands and buttons about one game."""
