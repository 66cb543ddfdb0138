"""Playing a game: judging moves and timeouts. Nothing that shows a stored game imports it."""
