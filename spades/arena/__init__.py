"""Fair matches and leagues between bots: every deal is played twice, with the sides swapped."""

from spades._values.errors import BotError
from spades.arena._match import league, match
from spades.arena._results import League, Result, Totals

__all__ = ["BotError", "League", "Result", "Totals", "league", "match"]

# Pickles name this module, so that they still load if a class moves.
for _public in League, Result, Totals, league, match:
    _public.__module__ = __name__
