"""Fair matches and leagues between bots: every deal is played twice, with the sides swapped."""

from spades._core.errors import BotError
from spades._extras import publish
from spades.arena._match import league, match
from spades.arena._results import League, Result, Totals

__all__ = ["BotError", "League", "Result", "Totals", "league", "match"]
publish(__name__)
