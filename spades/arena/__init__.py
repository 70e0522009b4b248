"""Fair matches and leagues between bots: every deal is played twice, with the sides swapped."""

from spades._values.errors import BotError
from spades.arena._league import League, league
from spades.arena._match import match
from spades.arena._tally import Result, Totals

__all__ = ["BotError", "League", "Result", "Totals", "league", "match"]
