"""The lettering and signs of the grid's picture."""
