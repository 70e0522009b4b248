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
from spades.bots._heuristic.win_chance import Stakes, worth_of
from tests.fitting.heuristic.lessons import DEALS

TRAITS = [
    trait
    for module in (card_traits, trick_traits)
    for trait in vars(module).values()
    if inspect.isfunction(trait) and trait.__module__ == module.__name__
]
#: The weights that are kept for each situation. More fit the lessons better, but no others.
KEPT = 48
#: What a weight's square costs.
RIDGE = 0.03

HEADER = '''"""How much each trait counts for a card, or against it, by situation and aim.

`python -m tests.fitting.heuristic` fits the weights, and writes this file.
"""

from . import card_traits as card
from . import trick_traits as trick
from .aims import Aim

'''


class Choices:
    """One situation's positions as arrays, with a row for each card."""

    def __init__(self, positions):
        traits, values, aims = zip(*positions, strict=True)
        self.sizes = np.array([len(each) for each in values])
        self.starts = np.cumsum(self.sizes) - self.sizes
        traits, values, aims = np.concatenate(traits), np.concatenate(values), np.array(aims)
        self.traits = traits - self.spread(self.total(traits) / self.sizes[:, None])
        stakes = aims.sum(axis=1)
        self.aims = self.spread(aims / (stakes[:, None] + 1e-12))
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

    def descend(self, loss, start, is_used):
        """Lower a loss by changing the weights that are in use."""
        scale = 10 * is_used / np.sqrt((self.traits**2).T @ (self.aims**2 * 0.03) + 1)

        def cost(steps):
            weights = start * is_used + steps.reshape(start.shape) * scale
            total, slope = loss(np.einsum("ij,ij->i", self.traits @ weights, self.aims))
            gradient = self.traits.T @ (slope[:, None] * self.aims) + 2 * RIDGE * weights
            return total + RIDGE * (weights**2).sum(), (gradient * scale).ravel()

        found = minimize(
            cost, np.zeros(start.size), jac=True, method="L-BFGS-B", options={"maxiter": 40}
        )
        return start * is_used + found.x.reshape(start.shape) * scale

    def pruned(self, weights, is_used):
        """Drop, one by one, the weight for which the others can best stand in."""
        kept = [*np.flatnonzero(is_used)]
        trait, aim = np.divmod(kept, len(Aim))
        stakes = self.spread(np.sqrt(self.total(self.regrets)) / self.sizes)
        terms = self.traits[:, trait] * self.aims[:, aim] * stakes[:, None]
        values, inverse = (
            weights.ravel()[kept],
            np.linalg.inv(terms.T @ terms + 0.3 * np.eye(len(kept))),
        )
        while len(kept) > KEPT:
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
        turn, rules = Turn(view, view.seat), view.rules
        if len(cards := turn.distinct_cards()) == 1:
            continue
        aims, team = aims_of(turn), rules.team_of(view.seat)
        if len(cards := sensible(turn, aims, cards)) == 1:
            continue
        worth = worth_of(
            Stakes(rules, view.bids, view.scores, view.dealer, view.round_number, team, False)
        )
        after = {play.card: each for play, each in zip(legal_actions(view), endings, strict=True)}
        traits = np.array([[trait(turn, card) for trait in TRAITS] for card in cards], float)
        values = [
            sum(n * worth(tuple(tricks)) for tricks, n in after[card]) / DEALS for card in cards
        ]
        positions[turn.situation].append((traits, values, [*aims.values()]))
    for situation in ("leading", "following", "void"):
        choices = Choices(positions[situation])
        is_used = np.array([[may_serve(trait, aim) for aim in Aim] for trait in TRAITS])
        weights = choices.descend(choices.misordering, np.zeros(is_used.shape), is_used)
        is_used = choices.pruned(weights, is_used)
        weights = choices.descend(choices.misordering, weights, is_used)
        weights = choices.descend(choices.regret, 4 * weights, is_used).round(1)
        table[situation] = {
            aim: {
                TRAITS[i]: float(column[i])
                for i in np.argsort(-abs(column), kind="stable")
                if column[i]
            }
            for aim, column in zip(Aim, weights.T, strict=True)
            if column.any()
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
