"""The kinds of message about one game."""
