"""The reference implementation of the card game Spades.

A game is an immutable `State`, a move is a function from one state to the next, and house
rules are data. Start with `new_game`, or with `play_game` for a whole game between bots.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from spades import _pickling  # noqa: F401 (it names the modules that stored pickles ask for)
from spades._game.phases.play import trick_winner
from spades._game.public import Phase
from spades._game.refusals import Restriction, restriction
from spades._game.seeds import first_dealer
from spades._game.state import State
from spades._game.transitions import apply, deal, legal_actions, new_game, stack_deck, undo
from spades._game.view import View
from spades._game.visibility import view
from spades._knowledge.events import events
from spades._knowledge.position import set_up
from spades._knowledge.sampling import determinize
from spades._rules import Rules
from spades._rules.base import EAST, NORTH, SOUTH, WEST
from spades._rules.explanation import explain
from spades._runner import play_game
from spades._scoring.paper import game_winner, score_round
from spades._show.scoresheet import scoresheet
from spades._values.actions import (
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
from spades._values.cards import Card, Rank, Suit, parse_cards
from spades._values.errors import (
    IllegalActionError,
    InvalidRulesError,
    ParseError,
    Reason,
    SpadesError,
)
from spades._values.events import (
    Acted,
    CardSeen,
    CardsReceived,
    Dealt,
    Event,
    GameOver,
    HandShown,
    RoundScored,
    TrickWon,
)
from spades._values.results import Round, Score, ScoreItems, Trick

__version__ = "1.1.0"

__all__ = [
    "BLIND_NIL", "EAST", "NIL", "NORTH", "SOUTH", "WEST", "Acted", "Action", "Bid", "Card",
    "CardSeen", "CardsReceived", "Dealt", "Decline", "Discard", "Event", "Exchange", "GameOver",
    "Give", "HandShown", "IllegalActionError", "InvalidRulesError", "Keep", "Look", "ParseError",
    "Phase", "Play", "Rank", "Reason", "Restriction", "Round", "RoundScored", "Rules", "Score",
    "ScoreItems", "SpadesError", "State", "Suit", "Trick", "TrickWon", "View", "apply", "deal",
    "determinize", "events", "explain", "first_dealer", "game_winner", "legal_actions", "new_game",
    "parse_action", "parse_cards", "play_game", "restriction", "score_round", "scoresheet",
    "set_up", "stack_deck", "trick_winner", "undo", "view",
]  # fmt: skip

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
