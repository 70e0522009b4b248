"""`spades arena`: matches between bots, and the naming of bots."""
