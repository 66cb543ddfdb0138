"""The side that the bot calls: the methods, and the ways in which it gets updates."""
