"""Figures about games that have ended."""
