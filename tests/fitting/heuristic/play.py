"""Fit the weights of the play, so that the chosen cards give away the least chance of winning."""

from collections import defaultdict

import numpy as np
from scipy.optimize import minimize

from spades.bots._heuristic.play import Features, Goal, filtered, weigh_goals

FEATURES = [name for name in vars(Features) if not name.startswith("_")]
#: The pairs of a feature and a goal that are kept, by situation.
KEPT = {"leading": 40, "second of four": 20, "last but one": 20, "last": 14, "void": 36}
#: The ridge penalty for moving a weight from where a descent starts.
RIDGE = 0.08
#: The steps of a descent.
STEPS = 25
#: The inverse temperature of the softmax in the last descent.
SHARPNESS = 4


class Choices:
    """One situation's positions as arrays, with a row for each card."""

    def __init__(self, positions):
        features, values, goals, progress = zip(*positions, strict=True)
        self.sizes = np.array([len(each) for each in values])
        self.starts = np.cumsum(self.sizes) - self.sizes
        features, values, goals = np.concatenate(features), np.concatenate(values), np.array(goals)
        self.features = features - self.spread(self.total(features) / self.sizes[:, None])
        stakes = goals.sum(axis=1)
        self.goals = self.spread(goals / (stakes[:, None] + 1e-12))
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

    def ranking_loss(self, scores):
        """A convex loss, for pairs of cards in the wrong order; and its derivative."""
        margins = scores[self.better] - scores[self.worse]
        pulls, cards = self.gaps / (1 + np.exp(np.minimum(margins, 30))), len(scores)
        derivative = np.bincount(self.worse, pulls, cards) - np.bincount(self.better, pulls, cards)
        return self.gaps @ np.logaddexp(0, -margins), derivative

    def regret(self, scores):
        """The expected regret of a softmax choice; and its derivative."""
        odds = np.exp(scores - self.most(scores))
        chances = odds / self.spread(self.total(odds))
        expected = self.total(chances * self.regrets)
        return expected.sum(), chances * (self.regrets - self.spread(expected))

    def descend(self, loss, goals, start, is_used):
        """Lower a loss by changing the weights in use. They go by feature, and column of `goals`."""
        scale = 10 * is_used / np.sqrt((self.features**2).T @ (goals**2 * 0.03) + 1)

        def cost(steps):
            moves = steps.reshape(start.shape) * scale
            total, derivative = loss(np.einsum("ij,ij->i", self.features @ (start + moves), goals))
            gradient = self.features.T @ (derivative[:, None] * goals) + 2 * RIDGE * moves
            return total + RIDGE * (moves**2).sum(), (gradient * scale).ravel()

        steps = np.zeros(start.size)
        steps = minimize(cost, steps, jac=True, method="L-BFGS-B", options={"maxiter": STEPS}).x
        return start + steps.reshape(start.shape) * scale

    def weights(self, kept):
        """Choose the features that serve each goal. Give their early weights, and their late ones."""
        is_used = np.array([[may_serve(feature, goal) for goal in Goal] for feature in FEATURES])
        none = np.zeros(is_used.shape)
        is_used = self.pruned(
            self.descend(self.ranking_loss, self.goals, none, is_used), is_used, kept
        )
        steady = self.descend(self.ranking_loss, self.goals, none, is_used)
        timed = np.hstack([self.goals * (1 - self.progress), self.goals * self.progress])
        is_used = np.tile(is_used, 2)
        weights = self.descend(self.ranking_loss, timed, np.tile(steady, 2), is_used)
        return np.hsplit(self.descend(self.regret, timed, SHARPNESS * weights, is_used), 2)

    def pruned(self, weights, is_used, count):
        """Prune the weights one by one, each time the one that the others can best replace."""
        kept = [*np.flatnonzero(is_used)]
        feature, goal = np.divmod(kept, len(Goal))
        stakes = self.spread(np.sqrt(self.total(self.regrets)) / self.sizes)
        terms = self.features[:, feature] * self.goals[:, goal] * stakes[:, None]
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


def may_serve(feature, goal):
    """A feature about another seat's nil serves only the goal that concerns that nil."""
    only = {"partner": Goal.COVER, "opponent": Goal.ATTACK}
    return only.get(feature.split("_")[-1], goal) is goal


def positions_in(lessons):
    """By situation, list the features and values of the cards that the filters leave."""
    positions = defaultdict(list)
    for view, by_card in lessons:
        turn = Features(view, view.seat)
        goals = weigh_goals(turn)
        if len(cards := filtered(turn, goals, turn.distinct_cards())) == 1:
            continue
        features = np.array(
            [[getattr(turn, feature)(card) for feature in FEATURES] for card in cards], float
        )
        values = [by_card[card] for card in cards]
        positions[turn.situation].append((features, values, [*goals.values()], turn.progress))
    return positions


def fit(lessons):
    """Give the weights by situation, goal and feature."""
    positions, table = positions_in(lessons), {}
    for situation, kept in KEPT.items():
        pairs = np.dstack(Choices(positions[situation]).weights(kept)).round().astype(int)
        table[situation] = {
            goal.value: {
                feature: tuple(pair)
                for feature, pair in zip(FEATURES, column, strict=True)
                if any(pair)
            }
            for goal, column in zip(Goal, pairs.swapaxes(0, 1).tolist(), strict=True)
            if np.any(column)
        }
    return table


def source(table):
    """Write the weights as Python, with the trailing commas that make Ruff give each a line."""
    if not isinstance(table, dict):
        return repr(table)
    return "{" + "".join(f"{key!r}: {source(value)}," for key, value in table.items()) + "}"
