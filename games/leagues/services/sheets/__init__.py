"""What an uploaded roster, column of points or sheet of results does to a season."""
