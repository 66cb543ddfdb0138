"""Which games count, and what they are worth."""
