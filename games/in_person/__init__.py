"""Games of which only the result is known, as at a real table."""
