"""Rebuilding a view from what a seat reports that it has seen.

A deal that fits the report is sampled, and the actions are replayed on it through `apply`.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from random import Random

from attrs import evolve, frozen

from spades._core.actions import (
    Action,
    Bid,
    Discard,
    Give,
    Keep,
    Look,
    Play,
    is_blind_number,
    parse_action,
)
from spades._core.bidding import blind_bids
from spades._core.cards import Card, Cards, as_cards, as_hand, spelled
from spades._core.errors import SpadesError, in_order, with_context, wrong_type
from spades._core.game import apply, deal, legal_actions, new_game, under, view
from spades._core.interruptions import with_penalties
from spades._core.legality import IllegalActionError, Reason
from spades._core.paper import checked_penalties
from spades._core.play import lowest_club
from spades._core.results import Score
from spades._core.rules import Rules, check_cards, check_seat, without_narrowing
from spades._core.state import SeenActions, State, View
from spades._core.words import counted
from spades._inference.constraints import Constraints, awaits_lowest_club, dealt_to
from spades._inference.sampling import SampledDeal, determinize

# No round has more actions than this for each card of the deck.
_ACTIONS_PER_CARD = 8


@frozen
class Report:
    """What one seat reports of the round in progress."""

    seat: int | None
    hand: tuple[Card, ...] | None
    actions: SeenActions
    offered: Card | None
    drawn: tuple[Card, ...]
    discarded: tuple[Card, ...]
    # Whose turn it is, where that is known from elsewhere.
    to_act: int | None = None

    @classmethod
    def given(
        cls,
        rules: Rules,
        seat: int | None,
        hand: Cards | None,
        actions: Iterable[tuple[int, Action | str | None]],
        offered: Card | str | None,
        drawn: Cards,
        discarded: Cards,
        to_act: int | None = None,
    ) -> "Report":
        """Take a report in any of the forms that users may give."""
        return cls(
            None if seat is None else check_seat(rules, seat),
            None if hand is None else as_hand("hand", hand),
            as_actions(rules, actions),
            None if offered is None else Card(offered),
            as_cards("drawn", drawn),
            as_cards("discarded", discarded),
            None if to_act is None else check_seat(rules, to_act, "to_act"),
        )


def as_actions(rules: Rules, actions: Iterable[tuple[int, Action | str | None]]) -> SeenActions:
    """Take a round's `(seat, action)` pairs, whose actions may be text."""
    pairs = in_order("actions", actions)
    if len(pairs) > _ACTIONS_PER_CARD * len(rules.deck):
        raise SpadesError(f"{len(pairs)} actions are more than one round can have")
    return tuple(_move(rules, number, pair) for number, pair in enumerate(pairs, 1))


def _move(rules: Rules, number: int, pair: object) -> tuple[int, Action | None]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise wrong_type(f"action {number}", "a (seat, action) pair", pair)
    by, action = check_seat(rules, pair[0], f"the seat of action {number}"), pair[1]
    try:
        action = parse_action(action) if isinstance(action, str) else action
        if isinstance(action, Play | Give):
            check_cards(rules, "the action", [action.card])
        elif not isinstance(action, Action | None):
            raise wrong_type(f"action {number}", "an action, its text or None", action)
        return by, action
    except SpadesError as error:
        raise with_context(error, f"action {number}") from None


def _check_hand(rules: Rules, report: Report) -> None:
    """Refuse a hand that is impossible whatever the others hold."""
    if report.seat is None and (report.hand is not None or report.offered or report.drawn):
        raise SpadesError("a spectator sees no cards: pass hand=None, and no cards of the draw")
    check_cards(rules, "the hand", report.hand or ())
    for index, move in enumerate(report.actions):
        if isinstance(move[1], Play) and move[1].card in (report.hand or ()):
            raise at_action(rules, index, move, SpadesError(f"{move[1].card} is still in the hand"))


def _seen_in_draw(rules: Rules, report: Report) -> list[Card]:
    """List the cards that the seat has seen in the two-player draw, in the stock's order."""
    choices = [a for by, a in report.actions if by == report.seat and isinstance(a, Keep | Discard)]
    if rules.players > 2:
        if report.offered or report.drawn or report.discarded:
            raise SpadesError("offered, drawn and discarded belong to the two-player draw")
        return []
    if len(report.hand or ()) > len(report.drawn):
        raise SpadesError(
            "two players draw their hands: pass each keep and discard among the actions, "
            "and the seat's own cards as drawn and discarded"
        )
    if not len(choices) == len(report.drawn) == len(report.discarded):
        raise SpadesError(
            f"the seat has drawn {counted(len(choices), 'time')}, so drawn and discarded need "
            f"that many cards each, not {len(report.drawn)} and {len(report.discarded)}"
        )
    seen: list[Card] = []
    for choice, taken, dropped in zip(choices, report.drawn, report.discarded, strict=True):
        seen += (taken, dropped) if isinstance(choice, Keep) else (dropped, taken)
    seen += [report.offered] if report.offered else []
    check_cards(rules, "the draw", seen)
    if len(seen) > 2 * rules.hand_size:
        raise SpadesError(f"a seat sees only {2 * rules.hand_size} cards in the draw (rule 2.3)")
    return seen


def at_action(
    rules: Rules, index: int, move: tuple[int, Action | None], error: SpadesError
) -> SpadesError:
    """Say which of a round's actions an error is about, and any reason that it has."""
    by, action = move
    reason = f" is illegal ({error.reason})" if isinstance(error, IllegalActionError) else ""
    return with_context(
        error, f"action {index + 1} ({rules.seat_name(by)}: {action or 'give'}){reason}"
    )


def from_table(
    rules: Rules,
    *,
    seat: int | None,
    dealer: int,
    hand: Cards | None,
    actions: Iterable[tuple[int, Action | str | None]] = (),
    scores: Iterable[Score | int] | None = None,
    round_number: int = 1,
    offered: Card | str | None = None,
    drawn: Cards = (),
    discarded: Cards = (),
    forfeits: Iterable[int] | None = None,
    adjustments: Iterable[int] | None = None,
) -> View:
    """Make the view of a game that runs elsewhere, such as at a real table.

    The arguments are as in `View`, so `hand` is the cards held now. Cards and actions
    may be text, and a missing `Look` is implied. `forfeits` and `adjustments` are the penalties
    that wait for this round's score, by team. An impossible history raises a
    `SpadesError` that names the action at fault. So does a moment at which the seat
    cannot tell whose turn it is: before another seat leads the lowest club.

    >>> hand = "2C 3C 4C 5C 2D 3D 4D 2H 3H 4H QS KS AS"
    >>> known = View.from_table(Rules(), seat=1, dealer=3, hand=hand, actions=[(0, "4")])
    >>> known.to_act, known.bids
    (1, (Bid(4), None, None, None))
    """
    start = new_game(rules, dealer=dealer, scores=scores, round_number=round_number)
    report = Report.given(rules, seat, hand, actions, offered, drawn, discarded)
    known = view_from(start, report, forfeits, adjustments)
    if known.to_act is not None and without_narrowing(rules) is not rules:
        determinize(known, Random(0))  # Some deal must keep the custom rules for the other seats.
    return known


def view_from(
    start: State,
    report: Report,
    forfeits: Iterable[int] | None = None,
    adjustments: Iterable[int] | None = None,
) -> View:
    """Return the view that a seat describes, in the round that `start` is waiting for.

    Custom rules are checked for that seat alone, since the others' hands are only sampled.
    """
    replayer = _Replayer(start, report, checked_penalties(start.rules, forfeits, adjustments))
    state = replayer.replay()
    if awaits_lowest_club(state):
        state = replayer.replay(replayer.find_leader())
    if report.hand is not None and _awaits_look(state, report.seat):
        state = apply(state, Look())
    known = view(under(state, start.rules), report.seat)
    _confirm(known, report)
    return known


class _Replayer:
    """Checks a report against the rules."""

    def __init__(self, start: State, report: Report, penalties: tuple[Sequence[int], ...]) -> None:
        self.start, self.report, self.rules, self.penalties = start, report, start.rules, penalties
        _check_hand(self.rules, report)
        self.seen = _seen_in_draw(self.rules, report)
        if self.rules.players == 2:
            self.dealt = set(report.drawn)
            return
        self.dealt = dealt_to(report.seat, report.hand, report.actions)
        if report.hand is not None and len(self.dealt) != self.rules.hand_size:
            # The wrong count may be caused by an illegal public action, so report that first.
            public = tuple((by, None if type(a) is Give else a) for by, a in report.actions)
            spectator = evolve(report, seat=None, hand=None, actions=public)
            _Replayer(start, spectator, penalties).replay()
            raise SpadesError(
                f"the hand and the seat's actions account for {counted(len(self.dealt), 'card')} "
                f"dealt, but the hand size is {self.rules.hand_size}"
            )

    def replay(self, leader: int | None = None) -> State:
        """Play the actions on a deal that fits them, and raise an error for the first that is
        impossible.
        """
        actions = self.report.actions
        count, fault = self._longest_consistent_prefix()
        constraints = self._constraints(actions[:count])
        if leader is not None:
            constraints.holds(leader, lowest_club(self.rules))
        # Any deal that fits gives the same view.
        sample = SampledDeal(constraints, self.start.dealer, actions[:count], self.seen, Random(0))
        state = deal(under(self.start, without_narrowing(self.rules)), deck=sample.deck)
        state = with_penalties(state, *self.penalties)
        for index, (by, action) in enumerate(sample.filled(actions[:count])):
            with self._at_action(index):
                if actions[index][1] is None and not any(
                    type(a) is Give for a in legal_actions(state)
                ):
                    # The usual message would name the sampled card.
                    raise IllegalActionError(Reason.WRONG_PHASE, "no card can be given now")
                state = _looked(state, action)
                if self.rules is not state.rules and by == self.report.seat == state.to_act:
                    apply(under(state, self.rules), action, by=by)
                state = apply(state, action, by=by)
        if fault:
            with self._at_action(count):
                _check_turn_and_phase(state, *actions[count])
                raise fault
        return state

    def find_leader(self) -> int:
        """Name the seat that holds the lowest club, if only one can."""
        club, seats = lowest_club(self.rules), []
        for seat in range(self.rules.players):
            constraints = self._constraints(self.report.actions)
            try:
                constraints.holds(seat, club)
            except SpadesError:
                continue
            if constraints.deals().is_possible():
                seats.append(seat)
        if self.report.to_act in seats:
            return self.report.to_act
        if len(seats) > 1:
            raise SpadesError(
                f"nobody can tell whose turn it is until {club} is led: add that card"
            )
        return seats[0]

    def _constraints(self, actions: SeenActions) -> Constraints:
        constraints = Constraints(self.rules, self.report.seat, self.dealt, self.seen)
        constraints.learn(actions)
        return constraints

    def _longest_consistent_prefix(self) -> tuple[int, SpadesError | None]:
        """Count the actions that some deal fits, and say what is wrong with the next."""
        constraints = self._constraints(())
        for count, move in enumerate(self.report.actions):
            try:
                constraints.learn((move,))
            except SpadesError as fault:
                return count, fault
            if not constraints.deals().is_possible():
                return count, SpadesError("no deal of the unseen cards fits this and all before it")
        return len(self.report.actions), None

    @contextmanager
    def _at_action(self, index: int) -> Iterator[None]:
        try:
            yield
        except SpadesError as error:
            report = self.report
            if isinstance(error, IllegalActionError) and (
                error.seat != report.seat or not report.hand
            ):
                error.allowed = ()  # They are those of a sampled hand.
            raise at_action(self.rules, index, report.actions[index], error) from None


def _awaits_look(state: State, seat: int | None) -> bool:
    """Would a look show this seat its hand: its own, or that of its team's first bidder?"""
    return (
        Look() in legal_actions(state)
        and view(state, seat).hand is None
        and view(apply(state, Look()), seat).hand is not None
    )


def after_any_look(state: State, by: int, action: Action) -> State:
    """Apply an action, after the look that an ordinary bid implies."""
    return apply(_looked(state, action), action, by=by)


def _looked(state: State, action: Action) -> State:
    implies_look = isinstance(action, Bid) and not action.blind and Look() in legal_actions(state)
    return apply(state, Look()) if implies_look else state


def _check_turn_and_phase(state: State, by: int, action: Action | None) -> None:
    """Raise the refusal of an action out of its turn or phase, which no sampled card affects."""
    try:
        if action and not awaits_lowest_club(state):
            apply(state, action, by=by)
    except IllegalActionError as error:
        if error.reason in (Reason.GAME_OVER, Reason.WRONG_PHASE, Reason.NOT_YOUR_TURN):
            raise


def _confirm(known: View, report: Report) -> None:
    """Refuse a report whose actions lead to other cards than it gives. Name no sampled card."""
    if known.seat is None or (known.hand is None and report.hand is None):
        pass
    elif report.hand is None:
        raise SpadesError("the hand is not hidden now: pass the cards that it holds, even if none")
    elif known.hand is None:
        rule = "3.11" if any(map(is_blind_number, blind_bids(known, known.seat))) else "3.8"
        raise SpadesError(f"the hand is still hidden from the seat (rule {rule}): pass hand=None")
    elif odd := sorted(set(known.hand) ^ set(report.hand), key=known.rules.deck.index):
        raise SpadesError(f"the hand and the actions disagree about {spelled(odd)}")
    if known.offered is not report.offered:
        need = (
            "is not deciding on a card" if report.offered else "is deciding on a card: pass offered"
        )
        raise SpadesError(f"the seat {need}")
    if report.to_act is not None and report.to_act != known.to_act:
        raise SpadesError(f"it cannot be {known.rules.seat_name(report.to_act)}'s turn")
