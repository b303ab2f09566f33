"""What a game is written against: its declaration, records, actions, decks and chance."""
