"""Fit the weights of the play, so that the chosen cards give away the least chance of winning."""

import inspect
from collections import defaultdict

import numpy as np
from scipy.optimize import minimize

from spades import legal_actions
from spades.bots._heuristic import card_traits, trick_traits
from spades.bots._heuristic.aims import Aim, aims_of
from spades.bots._heuristic.maxims import sensible
from spades.bots._heuristic.turn import Turn
from spades.bots._heuristic.win_chance import stakes_of, worth_of
from tests.fitting.heuristic.lessons import DEALS

TRAITS = [
    trait
    for module in (card_traits, trick_traits)
    for trait in vars(module).values()
    if inspect.isfunction(trait) and trait.__module__ == module.__name__
]
#: The pairs of a trait and an aim that are kept, by situation.
KEPT = {"leading": 60, "second of four": 36, "last but one": 36, "last": 28, "void": 60}
#: What it costs, squared, to move a weight from where a descent starts.
RIDGE = 0.08
#: The steps of a descent.
STEPS = 25
#: How much sharper the choice is made for the last descent.
SHARPER = 4

HEADER = '''"""How much each trait counts for a card, or against it, by situation and aim.

Of each pair, the first weight is for the start of a round and the second for its end.
`python -m tests.fitting.heuristic` fits the weights, and writes this file.
"""

from . import card_traits as card
from . import trick_traits as trick
from .aims import Aim

'''


class Choices:
    """One situation's positions as arrays, with a row for each card."""

    def __init__(self, positions):
        traits, values, aims, progress = zip(*positions, strict=True)
        self.sizes = np.array([len(each) for each in values])
        self.starts = np.cumsum(self.sizes) - self.sizes
        traits, values, aims = np.concatenate(traits), np.concatenate(values), np.array(aims)
        self.traits = traits - self.spread(self.total(traits) / self.sizes[:, None])
        stakes = aims.sum(axis=1)
        self.aims = self.spread(aims / (stakes[:, None] + 1e-12))
        self.progress = self.spread(np.array(progress))[:, None]
        # Positions with little at stake still teach something, so the stakes count by their root.
        self.regrets = (self.most(values) - values) * self.spread(5 / np.sqrt(stakes + 0.002))
        pairs = [
            (start + first, start + second)
            for start, size in zip(self.starts.tolist(), self.sizes.tolist(), strict=True)
            for first in range(size)
            for second in range(size)
        ]
        self.better, self.worse = np.array(pairs).T
        gaps = (self.regrets[self.worse] - self.regrets[self.better]) * 2
        self.better, self.worse = self.better[gaps > 0], self.worse[gaps > 0]
        self.gaps = gaps[gaps > 0] / self.spread(self.sizes)[self.better]

    def spread(self, by_position):
        return np.repeat(by_position, self.sizes, axis=0)

    def total(self, by_card):
        return np.add.reduceat(by_card, self.starts)

    def most(self, by_card):
        return self.spread(np.maximum.reduceat(by_card, self.starts))

    def misordering(self, merits):
        """A convex loss, for pairs of cards in the wrong order; and its slope."""
        margins = merits[self.better] - merits[self.worse]
        pulls, cards = self.gaps / (1 + np.exp(np.minimum(margins, 30))), len(merits)
        slope = np.bincount(self.worse, pulls, cards) - np.bincount(self.better, pulls, cards)
        return self.gaps @ np.logaddexp(0, -margins), slope

    def regret(self, merits):
        """The true loss, with the choice softened; and its slope."""
        odds = np.exp(merits - self.most(merits))
        chances = odds / self.spread(self.total(odds))
        expected = self.total(chances * self.regrets)
        return expected.sum(), chances * (self.regrets - self.spread(expected))

    def descend(self, loss, aims, start, is_used):
        """Lower a loss by changing the weights in use. They go by trait, and column of `aims`."""
        scale = 10 * is_used / np.sqrt((self.traits**2).T @ (aims**2 * 0.03) + 1)

        def cost(steps):
            moves = steps.reshape(start.shape) * scale
            total, slope = loss(np.einsum("ij,ij->i", self.traits @ (start + moves), aims))
            gradient = self.traits.T @ (slope[:, None] * aims) + 2 * RIDGE * moves
            return total + RIDGE * (moves**2).sum(), (gradient * scale).ravel()

        steps = np.zeros(start.size)
        steps = minimize(cost, steps, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
        return start + steps.reshape(start.shape) * scale

    def weights(self, kept):
        """Choose the traits that serve each aim. Give their early weights, and their late ones."""
        is_used = np.array([[may_serve(trait, aim) for aim in Aim] for trait in TRAITS])
        none = np.zeros(is_used.shape)
        is_used = self.pruned(
            self.descend(self.misordering, self.aims, none, is_used), is_used, kept
        )
        steady = self.descend(self.misordering, self.aims, none, is_used)
        timed = np.hstack([self.aims * (1 - self.progress), self.aims * self.progress])
        is_used = np.tile(is_used, 2)
        weights = self.descend(self.misordering, timed, np.tile(steady, 2), is_used)
        return np.hsplit(self.descend(self.regret, timed, SHARPER * weights, is_used), 2)

    def pruned(self, weights, is_used, count):
        """Drop, one by one, the weight for which the others can best stand in."""
        kept = [*np.flatnonzero(is_used)]
        trait, aim = np.divmod(kept, len(Aim))
        stakes = self.spread(np.sqrt(self.total(self.regrets)) / self.sizes)
        terms = self.traits[:, trait] * self.aims[:, aim] * stakes[:, None]
        values, inverse = (
            weights.ravel()[kept],
            np.linalg.inv(terms.T @ terms + 0.3 * np.eye(len(kept))),
        )
        while len(kept) > count:
            least = np.argmin(values**2 / np.diag(inverse))
            shift, rest = inverse[least] / inverse[least, least], np.arange(len(kept)) != least
            values = (values - values[least] * shift)[rest]
            inverse = (inverse - np.outer(inverse[least], shift))[rest][:, rest]
            del kept[least]
        return np.isin(np.arange(weights.size), kept).reshape(weights.shape)


def may_serve(trait, aim):
    """A trait about another seat's nil serves only the aim that concerns that nil."""
    return {"partner": Aim.COVER, "opponent": Aim.ATTACK}.get(
        trait.__name__.split("_")[-1], aim
    ) is aim


def fit(lessons):
    """Give the weights by situation, aim and trait."""
    positions, table = defaultdict(list), {}
    for view, endings in lessons:
        turn = Turn(view, view.seat)
        if len(cards := turn.distinct_cards()) == 1:
            continue
        aims = aims_of(turn)
        if len(cards := sensible(turn, aims, cards)) == 1:
            continue
        worth = worth_of(stakes_of(view, view.seat, view))
        after = {play.card: each for play, each in zip(legal_actions(view), endings, strict=True)}
        traits = np.array([[trait(turn, card) for trait in TRAITS] for card in cards], float)
        values = [
            sum(n * worth(tuple(tricks)) for tricks, n in after[card]) / DEALS for card in cards
        ]
        positions[turn.situation].append((traits, values, [*aims.values()], turn.progress))
    for situation, kept in KEPT.items():
        pairs = np.dstack(Choices(positions[situation]).weights(kept)).round().astype(int)
        table[situation] = {
            aim: {
                trait: tuple(pair) for trait, pair in zip(TRAITS, column, strict=True) if any(pair)
            }
            for aim, column in zip(Aim, pairs.swapaxes(0, 1).tolist(), strict=True)
            if np.any(column)
        }
    return table


def source(table):
    """Write the weights as the text of `play_weights.py`."""

    def block(entries, write):
        return "{" + "".join(write(*entry) + "," for entry in entries.items()) + "}"

    def habit(trait, weight):
        return (
            f"{trait.__module__.split('.')[-1].removesuffix('_traits')}.{trait.__name__}: {weight}"
        )

    def situation(name, aims):
        return f"{name!r}: " + block(aims, lambda aim, habits: f"{aim}: {block(habits, habit)}")

    return f"{HEADER}WEIGHTS = {block(table, situation)}\n"
