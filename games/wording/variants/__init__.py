"""The words for games.rules.variants, row for row."""
