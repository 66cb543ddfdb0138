"""The game's terms in the reader's language, as plain text, for the bot and the site alike."""
