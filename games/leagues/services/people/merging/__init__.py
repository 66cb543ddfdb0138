"""Two rows that are one person: finding them, merging them and parting them again."""
