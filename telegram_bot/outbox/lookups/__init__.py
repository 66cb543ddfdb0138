"""Asking Telegram about the people in a group, for a command or press that waits meanwhile."""
