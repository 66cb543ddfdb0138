"""Results of games at a real table: entering them, correcting them and sending them in."""
