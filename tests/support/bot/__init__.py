"""The bot in this process, talking to the stand-in."""
