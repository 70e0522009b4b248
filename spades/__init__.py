"""The reference implementation of the card game Spades.

A game is an immutable `State`, a move is a function from one state to the next, and house
rules are data. Start with `new_game`, or with `play_game` for a whole game between bots.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from spades import _extras, _pickling  # noqa: F401 (importing `_pickling` registers it)
from spades._core.actions import (
    BLIND_NIL,
    NIL,
    Action,
    Bid,
    Decline,
    Discard,
    Exchange,
    Give,
    Keep,
    Look,
    Play,
    parse_action,
)
from spades._core.cards import Card, Rank, Suit, parse_cards
from spades._core.custom import CustomRule
from spades._core.deal import first_dealer

# Callers catch these three by their public bases, but a pickle of one looks for it here.
from spades._core.errors import CustomRuleError as CustomRuleError
from spades._core.errors import InvalidRulesError, ParseError, SpadesError
from spades._core.errors import UnknownOptionError as UnknownOptionError
from spades._core.events import (
    Acted,
    CardSeen,
    CardsReceived,
    Claimed,
    Dealt,
    Event,
    GameOver,
    HandShown,
    Penalized,
    Redealt,
    Resigned,
    RoundScored,
    TrickWon,
)
from spades._core.game import apply, deal, legal_actions, new_game, stack_deck, view
from spades._core.history import events, undo
from spades._core.interruptions import can_claim, claim, penalize, redeal, resign
from spades._core.legality import IllegalActionError, Reason
from spades._core.paper import DealerNeededError as DealerNeededError
from spades._core.paper import game_winner, score_round
from spades._core.play import trick_winner
from spades._core.refusals import Restriction, restriction
from spades._core.results import Round, Score, ScoreItems, Trick
from spades._core.rules import EAST, NORTH, SOUTH, WEST, Rules
from spades._core.runner import play_game
from spades._core.state import Phase, State, View
from spades._core.state import PublicState as _PublicState
from spades._inference.from_table import from_table as _from_table
from spades._inference.sampling import determinize
from spades._inference.set_up import set_up
from spades._show.explanation import explain
from spades._show.picture import svg as _svg
from spades._show.scoresheet import scoresheet

__version__ = "2.0.0"

__all__ = [
    "BLIND_NIL", "EAST", "NIL", "NORTH", "SOUTH", "WEST", "Acted", "Action", "Bid", "Card",
    "CardSeen", "CardsReceived", "Claimed", "CustomRule", "Dealt", "Decline", "Discard", "Event",
    "Exchange", "GameOver", "Give", "HandShown", "IllegalActionError", "InvalidRulesError", "Keep",
    "Look", "ParseError", "Penalized", "Phase", "Play", "Rank", "Reason", "Redealt", "Resigned",
    "Restriction", "Round", "RoundScored", "Rules", "Score", "ScoreItems", "SpadesError", "State",
    "Suit", "Trick", "TrickWon", "View", "apply", "can_claim", "claim", "deal", "determinize",
    "events", "explain", "first_dealer", "game_winner", "legal_actions", "new_game", "parse_action",
    "parse_cards", "penalize", "play_game", "redeal", "resign", "restriction", "score_round",
    "scoresheet", "set_up", "stack_deck", "trick_winner", "undo", "view",
]  # fmt: skip
_extras.publish(__name__)

# These two methods need code that is itself built on states and views. Adding them here lets
# every import in the package point one way.
View.from_table = staticmethod(_from_table)
_PublicState._repr_svg_ = _svg

if TYPE_CHECKING:
    from spades import analysis as analysis
    from spades import arena as arena
    from spades import bots as bots
    from spades import fast as fast
    from spades import presets as presets
    from spades import records as records
    from spades import rl as rl
    from spades import testing as testing
else:

    def __getattr__(name: str) -> object:
        """Load a public module on first use, so that `spades.bots` needs no import of its own."""
        if name in ("analysis", "arena", "bots", "fast", "presets", "records", "rl", "testing"):
            return _import_module(f"spades.{name}")
        raise AttributeError(f"module 'spades' has no attribute {name!r}")


del TYPE_CHECKING
