"""Every change to a league."""
