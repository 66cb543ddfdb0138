"""Choosing the next delivery, and making its call."""
