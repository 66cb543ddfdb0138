"""Plot cards in the chat. Nothing here names a card: it goes by occasion, effect and reach."""
