"""`spades score`: the score of a game with real cards."""
