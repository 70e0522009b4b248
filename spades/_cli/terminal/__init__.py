"""Showing a game to a person, and asking them questions."""
