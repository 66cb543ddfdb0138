"""The guided first game: its steps, what they explain and hint, and the ways into it."""
