"""Leagues, seasons and rounds. A game's core reaches them only through `hooks`."""
