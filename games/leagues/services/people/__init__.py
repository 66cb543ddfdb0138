"""Who organises a league, and who is entered in a season."""
