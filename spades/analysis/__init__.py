"""What a position and each move in it are worth. Needs the `fast` extra."""

from spades._extras import needs

with needs("fast", "spades.analysis"):
    from spades.analysis._advice import Advice, advise
    from spades.analysis._review import Decision, review
    from spades.analysis._solver import solve

__all__ = ["Advice", "Decision", "advise", "review", "solve"]
