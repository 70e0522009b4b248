"""`spades arena`: matches and leagues between bots, and the naming of bots."""
