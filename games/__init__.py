"""Avalon itself, and its web pages. It knows nothing of Telegram."""
