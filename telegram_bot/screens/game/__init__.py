"""What everyone in a game may read. It takes a spectator's view, never a player's."""
