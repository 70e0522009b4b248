"""A game laid out for people: the score sheet and the picture."""
