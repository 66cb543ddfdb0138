"""Pure: who is Evil, computer players, and the review of a game.

Nothing is imported here, so that `awards` loads no NumPy.
"""
