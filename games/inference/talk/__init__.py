"""What computer players say during a game, and what they were thinking.

Nothing is imported here: reasons are drawn with every step, and only `thoughts` loads NumPy.
"""
