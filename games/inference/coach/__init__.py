"""Judging one player's decisions on what they knew. docs/coach.md explains.

Nothing is imported here, so that `judgement` loads no NumPy.
"""
