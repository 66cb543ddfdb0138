"""From a view of a game to text and buttons, in the active language."""
