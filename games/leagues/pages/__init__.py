"""What a league's pages show."""
