"""Calling people to a table, and their requests to be called."""
