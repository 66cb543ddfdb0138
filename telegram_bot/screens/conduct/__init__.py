"""Bans and reports."""
