"""Playing out the round that `set_up` invents, and changing it until it keeps the custom rules.

A custom rule can only be asked, not reasoned about. So this is a local search (min-conflicts): it
swaps cards near an illegal action, and keeps each swap that does not add many faults.
"""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from random import Random
from typing import NamedTuple

from spades._core import play
from spades._core.actions import PLAYS, Action, Bid
from spades._core.cards import Card, Suit
from spades._core.errors import SpadesError
from spades._core.game import apply, deal, legal_actions, stack_deck, under, view
from spades._core.refusals import refusal
from spades._core.rules import Rules
from spades._core.state import Phase, State

# How many changes to try: in all, and where more are unlikely to help.
_MOST_TRIES = 10_000
_FEW_TRIES = 500
# How many faults a change may add, on average, and still be kept.
_TEMPERATURE = 0.25
# The tries between two shake-ups, for each pair of finished tricks.
_PATIENCE = 25


class Position(NamedTuple):
    """The cards of a position, as they lay when the trick on the table began."""

    rules: Rules
    #: By seat, with any card that it has on the table.
    held: Sequence[Sequence[Card]]
    leader: int
    trick: tuple[Card, ...]
    tricks_won: tuple[int, ...] | None

    @property
    def tricks_played(self) -> int:
        """How many tricks are finished."""
        return self.rules.hand_size - len(self.held[0])

    @property
    def gone(self) -> list[list[Card]]:
        """By suit, the cards that nobody holds, in deck order."""
        rules, held = self.rules, {card for hand in self.held for card in hand}
        cards = [card for card in rules.deck if card not in held]
        return [[card for card in cards if rules.suit_of(card) is suit] for suit in Suit]


class Move(NamedTuple):
    """An action, and the state in which it was made."""

    state: State
    action: Action


class InventedRound(NamedTuple):
    """One way in which a position may have come about."""

    position: Position
    bids: tuple[Bid | None, ...]
    #: The game before the deal, under rules in which no custom rule narrows anything.
    start: State
    #: The cards that are gone: trick by trick and by seat, and then any discards of the draw.
    gone: list[Card]

    def played_out(self) -> tuple[list[Move], State]:
        """Give the moves and the state that they lead to. The finished tricks are not checked."""
        position, players = self.position, self.start.rules.players
        played = self.gone[: players * position.tricks_played]
        hands = [[*hand, *played[seat::players]] for seat, hand in enumerate(position.held)]
        state = deal(self.start, deck=stack_deck(self.start, hands))
        moves, table = list[Move](), iter(position.trick)
        while True:
            seat = state.to_act
            assert seat is not None
            if state.phase is not Phase.PLAY:
                # The first legal action keeps a drawn card, looks, or declines to swap.
                bid, legal = self.bids[seat], legal_actions(state)
                action = bid if bid and bid in legal else legal[0]
                after = apply(state, action)
            elif len(state.tricks) < position.tricks_played:
                action = PLAYS[played[players * len(state.tricks) + seat]]
                after = play.act(state, seat, action)
            elif card := next(table, None):
                after = apply(state, action := PLAYS[card], by=seat)
            else:
                return moves, state
            moves.append(Move(state, action))
            state = after

    def changed(
        self, trick: int, seat: int, starts: Sequence[State], rng: Random
    ) -> "InventedRound":
        """Change the dealer, move a trick, or swap a card that bears on a seat's play to it."""
        players, tricks, gone = self.start.rules.players, self.position.tricks_played, [*self.gone]
        if not tricks or (len(starts) > 1 and rng.random() < 0.05):
            return self._replace(start=rng.choice(starts))
        first = players * trick
        if rng.random() < 0.2:
            cards, place = gone[first : first + players], players * rng.randrange(tricks)
            del gone[first : first + players]
            gone[place:place] = cards
        else:
            in_trick = rng.randrange(players)
            in_hand = seat + players * rng.randrange(tricks - trick)
            one, other = first + rng.choice([seat, in_trick, in_hand]), rng.randrange(len(gone))
            gone[one], gone[other] = gone[other], gone[one]
        return self._replace(gone=gone)


def keeping_custom_rules(
    invented: InventedRound, starts: Sequence[State], spades_broken: bool | None
) -> State:
    """Search from a round that keeps the built-in rules to one that keeps the custom rules too."""
    given, (_, state) = invented.position.tricks_won, invented.played_out()
    # Tricks that were not given stay as they were shared out, if a short search allows it.
    first = [] if given else [(state.tricks_won, _FEW_TRIES)]
    for tricks_won, tries in [*first, (given, _MOST_TRIES)]:
        search = _Search(invented, tricks_won, spades_broken)
        if found := search.run(starts, tries):
            return found
    rules, (before, action) = invented.position.rules, search.obstacle
    assert before.to_act is not None
    rule = refusal(view(under(before, rules), before.to_act), action, with_choices=False).rule
    raise SpadesError(
        "the search reached its limit without finding play that leads to this position and keeps "
        f"the custom rule {rule!r}"
        + (f": {rules.seat_name(before.to_act)} may not {action}" if search.never_legal else "")
    )


class _Search:
    """Counts a round's faults: illegal moves, and tricks that go to the wrong seat."""

    def __init__(
        self, invented: InventedRound, tricks_won: Sequence[int] | None, broken: bool | None
    ) -> None:
        self._position, self._tricks_won, self._broken = invented.position, tricks_won, broken
        self._faults, self._illegal = 0, list[Move]()
        self._try(invented, inf)
        self._first_illegal, tricks = self._illegal, self._position.tricks_played
        #: The bids and cards on the table that have been illegal in every round so far.
        self.never_legal = [
            move
            for move in self._illegal
            if isinstance(move.action, Bid) or len(move.state.tricks) == tricks
        ]

    @property
    def obstacle(self) -> Move:
        """A move that breaks a custom rule, and no other rule."""
        return (self.never_legal or self._first_illegal)[0]

    def run(self, starts: Sequence[State], most_tries: int) -> State | None:
        """Change the round until it has no fault, or give up."""
        rules, tricks, rng = self._position.rules, self._position.tricks_played, Random(0)
        for tries in range(most_tries):
            if not self._faults:
                return under(self._state, rules)
            if self.never_legal and tries >= _FEW_TRIES:
                break
            places = [(len(state.tricks), state.to_act or 0) for state, _ in self._illegal]
            anywhere = rng.randint(0, tricks), rng.randrange(rules.players)
            trick, seat = rng.choice(places) if places and rng.random() < 0.8 else anywhere
            changed = self._invented.changed(min(trick, tricks - 1), seat, starts, rng)
            # Now and then take any change, to get out of a dead end. Short rounds are soon stuck.
            is_stuck = tries % (1 + _PATIENCE * tricks**2) > _PATIENCE * tricks**2 - 20
            slack = inf if is_stuck else rng.expovariate(1 / _TEMPERATURE)
            with suppress(SpadesError):  # The cards on the table may no longer be playable.
                self._try(changed, self._faults + slack)
            illegal = [(state.to_act, action) for state, action in self._illegal]
            self.never_legal = [m for m in self.never_legal if (m[0].to_act, m[1]) in illegal]
        return None

    def _try(self, invented: InventedRound, most_faults: float) -> None:
        """Move to this round, if it leads to the position with few enough faults."""
        position, (moves, state) = self._position, invented.played_out()
        to_act = (position.leader + len(position.trick)) % position.rules.players
        is_broken = self._broken in (None, state.spades_broken)
        if (state.bids, state.to_act) != (invented.bids, to_act) or not is_broken:
            return
        shares = zip(state.tricks_won, self._tricks_won or state.tricks_won, strict=True)
        misplaced, illegal = sum(max(won - wanted, 0) for won, wanted in shares), list[Move]()
        # Most changes are bad, so look first where the faults are likely to be.
        suspects = {len(move.state.tricks) for move in self._illegal}
        moves.sort(key=lambda move: len(move.state.tricks) not in suspects)
        moves.sort(key=lambda move: move.action in legal_actions(move.state))
        for move in moves:
            if move.action not in legal_actions(under(move.state, position.rules)):
                illegal.append(move)
            if misplaced + len(illegal) > most_faults:
                return
        self._invented, self._state = invented, state
        self._faults, self._illegal = misplaced + len(illegal), illegal
