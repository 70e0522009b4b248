"""A seat's choices through a game, each beside the advice at that moment."""

from collections.abc import Callable, Iterator

from attrs import field, frozen

from spades import Action, State, View, view
from spades._core.errors import instance, wrong_type
from spades._core.history import replay
from spades._core.rules import check_seat
from spades._core.state import dealt_rounds
from spades.analysis._advice import Advice, advise, generator
from spades.bots._search import DEFAULT_EFFORT, checked_effort


@frozen
class Decision:
    """One action of a seat, beside the best that it could have taken."""

    #: What the seat knew, with the `round_number`, the `tricks` so far and its `hand`.
    view: View
    #: The advice for the action that it took.
    chosen: Advice
    #: The advice for every legal action, best first.
    advice: tuple[Advice, ...] = field(repr=False)

    @property
    def action(self) -> Action:
        """The action that the seat took."""
        return self.chosen.action

    @property
    def best(self) -> Advice:
        """The best advice."""
        return self.advice[0]

    @property
    def loss(self) -> float:
        """The chance of winning that the action gave away: 0 for the best, and for a tie."""
        return self.best.win_chance - self.chosen.win_chance

    @property
    def is_forced(self) -> bool:
        """Whether no other action was legal."""
        return len(self.advice) == 1


def review(
    state: State,
    seat: int,
    *,
    effort: int = DEFAULT_EFFORT,
    seed: int | str = 0,
    progress: Callable[[int, int], object] | None = None,
) -> tuple[Decision, ...]:
    """Set each of a seat's actions, in order, beside what `advise` says of its view at the time.

    The game need not be over. `progress(done, total)` is called after each action.

    >>> from spades import Bid, apply, deal, new_game
    >>> state = apply(deal(new_game(dealer=3), seed=1), Bid(13))
    >>> (decision,) = review(state, 0)
    >>> str(decision.action), decision.is_forced, decision.loss > 0.1
    ('bid 13', False, True)

    A `View` raises `TypeError`, and a seat that is not at the table `SpadesError`.
    """
    seat = check_seat(instance("state", state, State).rules, seat)
    effort, _ = checked_effort(effort), generator(seed)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    turns, decisions = list(_turns(state, seat)), []
    for seen, action in turns:
        advice = advise(seen, effort=effort, seed=seed)
        chosen = next(each for each in advice if each.action == action)
        decisions.append(Decision(seen, chosen, advice))
        if progress is not None:
            progress(len(decisions), len(turns))
    return tuple(decisions)


def _turns(state: State, seat: int) -> Iterator[tuple[View, Action]]:
    """Give the seat's view before each of its actions, with the action."""
    for latest in dealt_rounds(state):
        _, *states = replay(latest)
        for before, (by, action) in zip(states, latest._moves(), strict=False):
            if by == seat:
                yield view(before, seat), action
