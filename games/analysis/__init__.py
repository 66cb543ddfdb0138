"""Looking back on a finished game.

games.analysis.review has what the model makes of it. games.analysis.awards has plain facts, and
loads no NumPy; that is why nothing is imported here.
"""
