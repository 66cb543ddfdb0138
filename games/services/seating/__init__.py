"""Who sits in a game: the lobby, substitutes and removals."""
