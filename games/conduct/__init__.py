"""Bans and reports. A game's core reaches them only through `hooks`."""
