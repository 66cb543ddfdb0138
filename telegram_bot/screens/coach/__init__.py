"""Teaching the game: the review of one that has ended."""
