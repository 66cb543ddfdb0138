"""A game that is over, shown again: the page, the grid and its picture."""
