"""What a position and each move in it are worth. Needs the `fast` extra."""

from collections.abc import Callable
from random import Random
from typing import cast

from attrs import field, frozen

from spades import Action, Bid, SpadesError, State, View, legal_actions, undo, view
from spades._core.bidding import bids_itself
from spades._core.deal import seeded_bytes
from spades._core.errors import instance, wrong_type
from spades._core.rules import check_seat
from spades._core.scoring import contracts_of
from spades._extras import needs, publish

with needs("fast", "spades.analysis"):
    import numpy as np

    from spades.analysis._solver import solve
    from spades.bots._search import DEFAULT_EFFORT, checked_effort
    from spades.bots._search.results import CHANCE, MADE, NILS_MADE, POINTS
    from spades.bots._search.search import Search

__all__ = ["Advice", "Decision", "advise", "review", "solve"]

# However soon the search ends, each action is tried in an eighth of the effort, or in 200 deals.
_LEAST_SHARE, _LEAST_DEALS = 8, 200


@frozen
class Advice:
    """What one action is worth to the team of the seat that would take it."""

    action: Action
    #: The chance of winning the game after it, from 0 to 1.
    win_chance: float
    #: The standard error of `win_chance` that comes of trying only so many deals.
    error: float
    #: The team's points to expect from the whole round.
    points: float
    #: The chance that the team makes its contract, with any bid that the partner is yet to make.
    #: `None` if it has none: in a round that bids itself, or with bids that add up to 0.
    make_chance: float | None = None
    #: The chance that all of the team's nils succeed. `None` if, after this action, it has none.
    nil_chance: float | None = None


# A pickle of 1.1.0 lacks the last two fields, and the constructor gives them their defaults.
Advice.__setstate__ = lambda self, stored: self.__init__(**stored)  # type: ignore[attr-defined]


def advise(view: View, *, effort: int = DEFAULT_EFFORT, seed: int | str = 0) -> tuple[Advice, ...]:
    """Value each legal action from what the seat knows, and give the best first.

    The first is what `SearchBot(effort=effort)` plays when given `Random(seed)`. A forced move
    is the only advice. Where chances are nearly level, points decide the order. No action is
    given a higher `win_chance` than one before it. `effort` is as for `SearchBot`. An action that
    the search drops early is tried in more deals afterwards, so that its figures too are of use.

    >>> from spades import Rules, View
    >>> hand = "3C 4C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S"
    >>> best, second, *_ = advise(View.from_table(Rules(), seat=0, dealer=3, hand=hand))
    >>> str(best.action), best.win_chance - second.win_chance > 0.05
    ('nil', True)

    A `State` raises `TypeError`. The view of a seat that is not to act, or a custom rule that
    narrows cards, raises `SpadesError`.
    """
    effort, rng = checked_effort(effort), _generator(seed)
    if not legal_actions(instance("view", view, View)):
        raise SpadesError("advice needs the view of the seat whose turn it is")
    search = Search(view, rng)
    best, results = search.race(effort), search.results
    least = min(max(effort // _LEAST_SHARE, _LEAST_DEALS), effort)
    while len(short := np.flatnonzero(results.deals < least)):
        search.evaluate(np.union1d(short, [best]), least - results.deals.min())

    values, errors = results.estimates(best)
    others = np.argsort(-results.ratings(best)[0], kind="stable")
    order = [best, *others[others != best]]
    chances = np.minimum.accumulate(values[order, CHANCE].clip(0, 1))
    # Deals that all agree have no error, though floating-point sums may leave a trace of one.
    columns = chances, errors[order, CHANCE].round(7), values[order, POINTS]
    rows = np.column_stack([*columns, values[order][:, [MADE, NILS_MADE]].clip(0, 1)]).tolist()
    return tuple(
        _advice_for(view, action, *row)
        for choice, row in zip(order, rows, strict=True)
        for action in search.choices[choice]
    )


def _advice_for(
    view: View, action: Action, chance: float, error: float, points: float, made: float, nils: float
) -> Advice:
    """Leave out the chance of a contract or of a nil, if after this action the team has none."""
    assert view.seat is not None
    rules, bids, team = view.rules, list(view.bids), view.rules.team_of(view.seat)
    if isinstance(action, Bid):
        bids[view.seat] = action
    is_zero = contracts_of(rules, view.dealer, tuple(bids))[team] == 0
    make_chance = None if is_zero or bids_itself(rules, view.round_number) else made
    nil_chance = nils if any(rules.is_nil(bids[seat]) for seat in rules.teams[team]) else None
    return Advice(action, chance, error, points, make_chance, nil_chance)


def _generator(seed: int | str) -> Random:
    """Give `Random(seed)`, if the seed is one that the rest of the library would take."""
    seeded_bytes("advice", seed, 0)
    return Random(seed if isinstance(seed, str) else int(seed))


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
    effort, _ = checked_effort(effort), _generator(seed)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    turns, decisions = _turns(state, seat), []
    for seen, action in turns:
        advice = advise(seen, effort=effort, seed=seed)
        chosen = next(each for each in advice if each.action == action)
        decisions.append(Decision(seen, chosen, advice))
        if progress is not None:
            progress(len(decisions), len(turns))
    return tuple(decisions)


def _turns(state: State, seat: int) -> list[tuple[View, Action]]:
    """List the seat's view before each of its actions, with the action."""
    turns = []
    for entry in reversed(state.history):
        state = undo(state)
        if state.to_act == seat and isinstance(entry, tuple):
            turns.append((view(state, seat), cast(Action, entry[1])))
    return turns[::-1]


publish(__name__)
