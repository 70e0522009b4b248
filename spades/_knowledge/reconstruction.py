"""Rebuilding a view from what a seat says that it has seen.

A deal that fits the constraints is imagined, and the actions are replayed on it through `apply`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from attrs import evolve

from spades._game.phases.bidding import may_go_blind
from spades._game.phases.play import awaits_lowest_club, lowest_club
from spades._game.public import SeenActions
from spades._game.state import State
from spades._game.transitions import apply, deal
from spades._game.view import View
from spades._game.visibility import view
from spades._knowledge.account import Account, blamed, cards_seen, check_hand
from spades._knowledge.constraints import Constraints, dealt_to
from spades._knowledge.sampling import World
from spades._values.actions import Action, Bid, Give, Look
from spades._values.cards import spelled
from spades._values.errors import IllegalActionError, Reason, SpadesError
from spades._values.words import counted


def view_from(start: State, told: Account) -> View:
    """Give the view that a seat describes, in the round that `start` is waiting for."""
    replayer = _Replayer(start, told)
    state = replayer.replay()
    if awaits_lowest_club(state):
        state = replayer.replay(replayer.find_leader())
    if told.hand is not None and _awaits_look(state, told.seat):
        state = apply(state, Look())
    known = view(state, told.seat)
    _confirm(known, told)
    return known


class _Replayer:
    """Tests an account against the rules."""

    def __init__(self, start: State, told: Account) -> None:
        self.start, self.told, self.rules = start, told, start.rules
        check_hand(self.rules, told)
        self.seen = cards_seen(self.rules, told)
        if self.rules.players == 2:
            self.dealt = set(told.drawn)
            return
        self.dealt = dealt_to(told.seat, told.hand, told.actions)
        if told.hand is not None and len(self.dealt) != self.rules.hand_size:
            # The miscount may come from a fault that even a spectator could name.
            public = tuple((by, None if type(a) is Give else a) for by, a in told.actions)
            _Replayer(start, evolve(told, seat=None, hand=None, actions=public)).replay()
            raise SpadesError(
                f"the hand and the seat's actions account for {counted(len(self.dealt), 'card')} "
                f"dealt, but the hand size is {self.rules.hand_size}"
            )

    def replay(self, leader: int | None = None) -> State:
        """Play the actions on a deal that fits them, and blame the first that is impossible."""
        actions = self.told.actions
        count, fault = self._fitting()
        constraints = self._constraints(actions[:count])
        if leader is not None:
            constraints.holds(leader, lowest_club(self.rules))
        # Any deal that fits gives the same view.
        world = World(constraints, self.start.dealer, actions[:count], self.seen, Random(0))
        state = deal(self.start, deck=world.deck)
        for index, (by, action) in enumerate(world.filled(actions[:count])):
            with self._blaming(index):
                if actions[index][1] is None and not any(type(a) is Give for a in state._legal):
                    # The usual message would name the imagined card.
                    raise IllegalActionError(Reason.WRONG_PHASE, "no card can be given now")
                state = after_any_look(state, by, action)
        if fault:
            with self._blaming(count):
                _check_moment(state, *actions[count])
                raise fault
        return state

    def find_leader(self) -> int:
        """Name the seat that holds the lowest club, if only one can."""
        club, seats = lowest_club(self.rules), []
        for seat in range(self.rules.players):
            constraints = self._constraints(self.told.actions)
            try:
                constraints.holds(seat, club)
            except SpadesError:
                continue
            if constraints.sharing().is_possible():
                seats.append(seat)
        if self.told.to_act in seats:
            return self.told.to_act
        if len(seats) > 1:
            raise SpadesError(
                f"nobody can tell whose turn it is until {club} is led: add that card"
            )
        return seats[0]

    def _constraints(self, actions: SeenActions) -> Constraints:
        constraints = Constraints(self.rules, self.told.seat, self.dealt, self.seen)
        constraints.learn(actions)
        return constraints

    def _fitting(self) -> tuple[int, SpadesError | None]:
        """Count the actions that some deal fits, and say what is wrong with the next."""
        constraints = self._constraints(())
        for count, move in enumerate(self.told.actions):
            try:
                constraints.learn((move,))
            except SpadesError as fault:
                return count, fault
            if not constraints.sharing().is_possible():
                return count, SpadesError("no deal of the unseen cards fits this and all before it")
        return len(self.told.actions), None

    @contextmanager
    def _blaming(self, index: int) -> Iterator[None]:
        try:
            yield
        except SpadesError as error:
            told = self.told
            if isinstance(error, IllegalActionError) and (error.seat != told.seat or not told.hand):
                error.allowed = ()  # They are those of an imagined hand.
            raise blamed(self.rules, index, told.actions[index], error) from None


def _awaits_look(state: State, seat: int | None) -> bool:
    """Would a look show this seat its hand: its own, or that of its team's first bidder?"""
    return (
        Look() in state._legal
        and view(state, seat).hand is None
        and view(apply(state, Look()), seat).hand is not None
    )


def after_any_look(state: State, by: int, action: Action) -> State:
    """Apply an action, after the look that an ordinary bid implies."""
    if isinstance(action, Bid) and not action.blind and Look() in state._legal:
        state = apply(state, Look())
    return apply(state, action, by=by)


def _check_moment(state: State, by: int, action: Action | None) -> None:
    """Raise the refusal of an action out of its turn or phase, which no imagined card affects."""
    try:
        if action and not awaits_lowest_club(state):
            apply(state, action, by=by)
    except IllegalActionError as error:
        if error.reason in (Reason.GAME_OVER, Reason.WRONG_PHASE, Reason.NOT_YOUR_TURN):
            raise


def _confirm(known: View, told: Account) -> None:
    """Refuse an account whose actions lead to other cards than it gives, naming none imagined."""
    if known.seat is None or (known.hand is None and told.hand is None):
        pass
    elif told.hand is None:
        raise SpadesError("the hand is not hidden now: pass the cards that it holds, even if none")
    elif known.hand is None:
        rule = "3.11" if may_go_blind(known, known.seat) else "3.8"
        raise SpadesError(f"the hand is still hidden from the seat (rule {rule}): pass hand=None")
    elif odd := sorted(set(known.hand) ^ set(told.hand), key=known.rules._place.__getitem__):
        raise SpadesError(f"the hand and the actions disagree about {spelled(odd)}")
    if known.offered is not told.offered:
        need = (
            "is not deciding on a card" if told.offered else "is deciding on a card: pass offered"
        )
        raise SpadesError(f"the seat {need}")
    if told.to_act is not None and told.to_act != known.to_act:
        raise SpadesError(f"it cannot be {known.rules.seat_name(told.to_act)}'s turn")
