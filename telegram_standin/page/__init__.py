"""The chat page: a messenger in the browser, in which one person acts as every player."""
