"""Messages about one player's seat: its prompt, its standing, and its review."""
