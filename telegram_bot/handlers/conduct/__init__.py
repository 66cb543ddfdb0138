"""Keeping order in a group."""
