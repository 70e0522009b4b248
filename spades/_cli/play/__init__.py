"""`spades play`: one person against bots."""
