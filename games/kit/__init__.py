"""A whole game to print, for playing in person."""
