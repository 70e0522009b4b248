"""`spades rules`: the presets, and house rules in words and in files."""
