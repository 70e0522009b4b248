"""A game as a value, and the pure functions that lead from one state to the next."""
