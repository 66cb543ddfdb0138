"""How people in each role propose, vote and play cards, as learned from their games."""
