"""The game's words as values: cards, actions, results, events and errors."""
