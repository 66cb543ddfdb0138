"""Avalon itself: no Django, Telegram, clock or global randomness."""
