"""The coach's words."""
