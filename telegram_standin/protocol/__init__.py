"""The formats and limits of the Bot API, which need no chat to be checked."""
