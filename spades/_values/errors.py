"""What can go wrong. Every error is safe to send to the seat that acted."""

from __future__ import annotations

from copy import copy
from enum import Enum, StrEnum
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from spades._values.actions import Action


class SpadesError(ValueError):
    """A value, a file or a move that cannot be right."""


class InvalidRulesError(SpadesError):
    """An option that is unknown, out of range, or at odds with another.

    >>> try:
    ...     Rules(players=3, exchange=True)
    ... except InvalidRulesError as error:
    ...     print(error.options)
    ('exchange', 'players')
    """

    def __init__(self, *args: object, options: tuple[str, ...] = ()) -> None:
        super().__init__(*args)
        #: The names of the options at fault.
        self.options = options


class UnknownOptionError(InvalidRulesError, TypeError):
    """A misspelt option, which in a call is also a bad keyword argument."""


class ParseError(SpadesError):
    """Text that is malformed."""


class Reason(StrEnum):
    """Why an action was refused. When several apply, the first listed is given."""

    #: A team has won, so nothing more can happen.
    GAME_OVER = "game_over"
    #: The seat named by `by` is not the one to act.
    NOT_YOUR_TURN = "not_your_turn"
    #: The game is waiting for another kind of action, or for the deal.
    WRONG_PHASE = "wrong_phase"
    #: The seat must look at its hand before it makes an ordinary bid (rules 3.8 and 3.11).
    HAND_HIDDEN = "hand_hidden"
    #: The seat has seen its hand, so it can neither look nor bid blind.
    HAND_NOT_HIDDEN = "hand_not_hidden"
    #: A rule of the bidding forbids this bid. The error's `rule` says which.
    BID_NOT_ALLOWED = "bid_not_allowed"
    #: The card is not in the seat's hand.
    CARD_NOT_HELD = "card_not_held"
    #: The round opens with the lowest club (rule 5.1).
    MUST_LEAD_LOWEST_CLUB = "must_lead_lowest_club"
    #: The seat holds a card of the suit led (rule 5.2).
    MUST_FOLLOW_SUIT = "must_follow_suit"
    #: No spade may be led until one has been played (rule 5.4).
    SPADES_NOT_BROKEN = "spades_not_broken"
    #: No spade may go on the first trick from a seat that has another legal card (rule 5.5).
    SPADE_ON_FIRST_TRICK = "spade_on_first_trick"

    __repr__ = Enum.__str__


class IllegalActionError(SpadesError):
    """An action that is well formed, but not allowed now.

    The fields are enough to word the refusal in any language.

    >>> try:
    ...     apply(deal(new_game(), seed=7), Bid(14))
    ... except IllegalActionError as error:
    ...     print(error.reason, error.rule, error.seat, error.allowed[-1])
    bid_not_allowed 3.1 1 bid 13
    """

    def __init__(
        self,
        reason: Reason,
        message: str,
        *,
        rule: str | None = None,
        seat: int | None = None,
        allowed: tuple[Action, ...] = (),
    ) -> None:
        super().__init__(reason, message)
        #: What kind of mistake it was.
        self.reason = reason
        #: The number of the rule that was broken, such as `"3.3"`. It is `None` for a move at
        #: the wrong moment, and for a card that is not held.
        self.rule = rule
        #: The seat that acted, or `None` if that is not known.
        self.seat = seat
        #: The actions open to that seat: none, if it is not its turn.
        self.allowed = allowed

    def __str__(self) -> str:
        return str(self.args[1])


class BotError(SpadesError):
    """A bot failed in a match, or its program crashed, was silent or wrote nonsense."""

    def __init__(self, message: str, seed: str = "", record: str = "") -> None:
        super().__init__(message)  # The record stays out of `args`, and so out of logs.
        #: The seed of that game, for `play_game`. Empty outside a match.
        self.seed = seed
        #: The game up to the bot's turn, for `records.loads`. It shows every hand. Empty outside
        #: a match.
        self.record = record


_E = TypeVar("_E", bound=SpadesError)


def placed(error: _E, where: str) -> _E:
    """Make the same error again, with all its fields, saying where it arose."""
    again = copy(error)
    again.args = (*error.args[:-1], f"{where}: {error}")
    return again
