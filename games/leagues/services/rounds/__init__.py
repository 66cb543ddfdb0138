"""A round, from check-in to its close."""
