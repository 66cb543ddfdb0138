"""Commands and buttons about a person or a chat."""
