"""The one mechanism behind legal actions and refusals.

Each rule that narrows a seat's choices is a function in a `Rulebook`. The legal actions are what
the rules in force leave, and a refusal names the rule that took the action away.
"""

from collections.abc import Callable, Iterable
from enum import Enum, StrEnum
from functools import partial
from typing import Generic, NamedTuple, Protocol, TypeVar

from spades._core.actions import Action, Bid, Play
from spades._core.custom import CustomRule, allows
from spades._core.errors import SpadesError
from spades._core.rules import Rules
from spades._core.state import Hand, State, View, view_for_custom_rule, view_of, with_turn


class Reason(StrEnum):
    """Why an action was refused. When several apply, the first listed is given.

    Before the deal, though, every action is `WRONG_PHASE`.
    """

    #: A team has won, so nothing more can happen.
    GAME_OVER = "game_over"
    #: The seat named by `by` is not the one to act, or `by` is `None`, a spectator.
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
    #: The seat is not on lead after the first trick, or not sure of every trick (rule 9.1).
    CLAIM_NOT_SURE = "claim_not_sure"
    #: A custom rule forbids this bid or card. The error's `rule` is its name (rule 10.1).
    CUSTOM_RULE = "custom_rule"

    __repr__ = Enum.__str__


class IllegalActionError(SpadesError):
    """An action that is well formed, but not allowed now.

    The fields are enough to word the refusal in any language. The message lists the seat's choices
    only if `apply` was given `by`. `allowed` always does, so it is for that seat alone.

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
        #: The number of the rule that was broken, such as `"3.3"`, or a custom rule's name. It is
        #: `None` for a move at the wrong moment, and for a card that is not held.
        self.rule = rule
        #: The seat that acted, or `None` if that is not known.
        self.seat = seat
        #: The actions open to that seat: none, if it is not its turn.
        self.allowed = allowed

    def __str__(self) -> str:
        return str(self.args[1])


class Objection(NamedTuple):
    """Why an action is not legal."""

    reason: Reason
    #: The number of the rule that forbids it.
    rule: str
    #: What that rule says, as part of a sentence.
    words: str

    def __str__(self) -> str:
        return f"{self.words} (rule {self.rule})"


class _HasRules(Protocol):
    @property
    def rules(self) -> Rules: ...


# The context that a rulebook's rules read, and the type of action that they filter.
_Facts = TypeVar("_Facts", bound=_HasRules)
_A = TypeVar("_A", bound=Action)
_Narrow = Callable[[_Facts, tuple[_A, ...]], tuple[_A, ...]]


class _Rule(NamedTuple, Generic[_Facts, _A]):
    narrow: _Narrow[_Facts, _A]
    number: str
    reason: Reason
    words: str | Callable[[_Facts], str]


class Rulebook(Generic[_Facts, _A]):
    """Rules that narrow one kind of choice. They apply in the order in which they are declared."""

    def __init__(self) -> None:
        self._rules: list[tuple[Callable[[Rules], object], _Rule[_Facts, _A]]] = []

    def rule(
        self,
        number: str,
        reason: Reason,
        words: str | Callable[[_Facts], str],
        when: Callable[[Rules], object] = lambda rules: True,
    ) -> Callable[[_Narrow[_Facts, _A]], _Narrow[_Facts, _A]]:
        """Register a rule: a function that takes the facts and some choices, and returns those that
        it allows.

        `when` says under which options the rule is in force. Under others it is never called.
        """

        def declare(narrow: _Narrow[_Facts, _A]) -> _Narrow[_Facts, _A]:
            self._rules.append((when, _Rule(narrow, number, reason, words)))
            return narrow

        return declare

    def allowed(self, facts: _Facts, choices: tuple[_A, ...]) -> tuple[_A, ...]:
        """List the choices that the rules in force leave."""
        try:
            in_force = facts.rules._cache[self]
        except KeyError:
            in_force = facts.rules._cache[self] = [r.narrow for r in self._in_force(facts.rules)]
        for narrow in in_force:
            choices = narrow(facts, choices)
        return choices

    def objections(self, facts: _Facts, choices: Iterable[_A]) -> dict[_A, Objection]:
        """For each choice that is not allowed, give the rule that takes it away."""
        found: dict[_A, Objection] = {}
        before = tuple(choices)
        for narrow, number, reason, words in self._in_force(facts.rules):
            after = narrow(facts, before)
            if removed := [choice for choice in before if choice not in after]:
                objection = Objection(reason, number, words(facts) if callable(words) else words)
                found |= dict.fromkeys(removed, objection)
            before = after
        return found

    def _in_force(self, rules: Rules) -> list[_Rule[_Facts, _A]]:
        return [rule for when, rule in self._rules if when(rules)]


class _CustomRulebook(Rulebook[View, Action]):
    """A table's own rules, which apply after all others, in their order (rule 10.1)."""

    def _in_force(self, rules: Rules) -> list[_Rule[View, Action]]:
        return [
            _Rule(
                partial(narrow_by_custom_rule, each), each.name, Reason.CUSTOM_RULE, each.sentence
            )
            for each in rules.custom
            if each.allows_bid or each.allows_card
        ]


CUSTOM_RULES = _CustomRulebook()


def narrow_by_custom_rule(
    rule: CustomRule, view: View, choices: tuple[Action, ...]
) -> tuple[Action, ...]:
    """A custom rule judges each choice, and is passed over if it would leave none (rule 10.1)."""
    shown = view_for_custom_rule(view, choices)
    allowed = [
        choice
        for choice in choices
        if not isinstance(choice, Bid | Play)
        or allows(rule, shown, choice.card if isinstance(choice, Play) else choice)
    ]
    return tuple(allowed) or choices


def with_custom_rules(state: State, seat: int, hand: Hand | None) -> State:
    """Narrow the legal actions of the seat to act, which sees this much of its hand."""
    known = view_of(state, seat, hand, state._secrets.seen[seat], state._legal)
    return with_turn(state, state.phase, seat, CUSTOM_RULES.allowed(known, state._legal))
