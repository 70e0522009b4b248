"""What each legal action is worth, from what the seat knows."""

import json
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np
from attrs import frozen

from spades import Action, Rules, SpadesError, View, legal_actions
from spades._core.deal import seeded_bytes
from spades._core.errors import instance
from spades.bots._search import DEFAULT_EFFORT, checked_effort
from spades.bots._search.chances import kind_of_game
from spades.bots._search.search import Search
from spades.bots._search.standings import CHANCE, POINTS, Numbers

# However soon the race ends, each action gets this share of the effort, or so many deals.
_FAIR_SHARE, _FAIR_DEALS = 8, 200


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


def advise(view: View, *, effort: int = DEFAULT_EFFORT, seed: int | str = 0) -> tuple[Advice, ...]:
    """Value each legal action from what the seat knows, and give the best first.

    The first is what `SearchBot(effort=effort)` plays when given `Random(seed)`. A forced move
    is the only advice. Actions that tie have the same `win_chance`, and so has one whose edge
    is too slight to outweigh good habits. `effort` is as for `SearchBot`; an action that falls
    behind early is tried in more deals afterwards, so that its figures too are of use.

    >>> from spades import Rules, View
    >>> hand = "3C 4C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S"
    >>> best, second, *_ = advise(View.from_table(Rules(), seat=0, dealer=3, hand=hand))
    >>> str(best.action), best.win_chance - second.win_chance > 0.05
    ('nil', True)

    A `State` raises `TypeError`, and the view of a seat that is not to act `SpadesError`.
    """
    effort, rng = checked_effort(effort), generator(seed)
    if not legal_actions(instance("view", view, View)):
        raise SpadesError("advice needs the view of the seat whose turn it is")
    search = Search(view, rng)
    best, standings = search.race(effort), search.standings
    fair = min(max(effort // _FAIR_SHARE, _FAIR_DEALS), effort)
    while len(short := np.flatnonzero(standings.deals < fair)):
        search.try_out(np.union1d(short, [best]), fair - standings.deals.min())

    values, errors = standings.estimates(best)
    others = np.argsort(-standings.ratings(best)[0], kind="stable")
    order = [best, *others[others != best]]
    found, spread = values[order, CHANCE], errors[order, CHANCE]
    low, chances, high = _tempered(view.rules, found + np.outer([-1, 0, 1], spread))
    columns = order, np.minimum.accumulate(chances), (high - low) / 2, values[order, POINTS]
    return tuple(
        Advice(action, *map(float, figures))
        for place, *figures in zip(*columns, strict=True)
        for action in search.choices[place]
    )


@cache
def tempers() -> dict[str, float]:
    """Give the power to which each kind of game's odds are raised, from `tests.fitting.advice`."""
    powers: dict[str, float] = json.loads((files(__package__) / "tempers.json").read_bytes())
    return powers


def _tempered(rules: Rules, chances: Numbers) -> Numbers:
    """Shorten the search's odds. Its playouts ignore the score, but real losers fight back."""
    power, chances = tempers().get(kind_of_game(rules), 1), chances.clip(0, 1)
    return chances**power / (chances**power + (1 - chances) ** power)


def generator(seed: int | str) -> Random:
    """Give `Random(seed)`, if the seed is one that the rest of the library would take."""
    seeded_bytes("advice", seed, 0)
    return Random(seed if isinstance(seed, str) else int(seed))
