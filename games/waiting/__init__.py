"""Filling tables: who wants to hear of the next game, the waiting list, and second tables."""
