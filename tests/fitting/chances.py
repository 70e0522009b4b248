"""Fit the chances of winning to games of self-play: `python -m tests.fitting.chances`.

The policy plays every seat, with no search. Fit again whenever the policy changes.
"""

import argparse
import json
from collections import defaultdict
from itertools import count
from pathlib import Path
from random import Random

import numpy as np
from numba import njit
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import log_softmax

from spades import Rules, Score, presets
from spades._engine import compile_rules
from spades.bots._search import chances
from spades.bots._search.chances import ROUNDS
from spades.bots._search.features import POSITION
from spades.bots._search.policy import learned_policy
from spades.bots._search.search import score_outcome, start_of_round
from spades.bots._search.simulation import pack_outcome, roll_out
from tests.fitting.self_play import deal

# Rules, and their share of the games.
TABLES = [
    (presets.STANDARD, 8),
    (presets.BASIC, 4),
    (presets.INTERNET, 2),
    (presets.STANDARD.replace(exchange_bid="nil", blind_nil=False), 1),
    (Rules(zero_bid="forbidden"), 2),
    (Rules(max_rounds=4), 1),
    (presets.TOURNAMENT, 2),
    (Rules(set_limit=4, set_streak_limit=2), 1),
    (presets.SUICIDE, 1),
    (presets.MIRROR, 1),
    (presets.SOLO, 1),
    (Rules(solo=True), 1),
    (presets.THREE_PLAYERS, 1),
    (presets.TWO_PLAYERS, 1),
]
GAMES_IN_A_SHARE, ROUND_LIMIT = 1000, 60
# Where the games say little, these pull a weight toward 0 and toward its neighbours.
RIDGE, SMOOTHING = 2.0, 30.0
# A game with so many rounds to come has hardly begun.
EARLY = 5
# The least that being a swing behind takes from a team's strength.
LEAST_SLOPE = 0.15


@njit
def play_round(rules, context, policy, start, key):
    tables = np.empty(1, POSITION)
    tables[0] = start
    deal(rules, tables[0], key)
    roll_out(rules, context, policy, tables[0])
    return pack_outcome(rules, tables[0])


def play(rules, rng):
    """Give a game's standings after each round that left it undecided, and its winner."""
    scores, standings = (Score(0, 0),) * len(rules.teams), []
    first = rng.randrange(rules.players)
    for number in range(1, ROUND_LIMIT):
        dealer = (first + number) % rules.players
        context, start = start_of_round(rules, dealer, scores, number)
        key = rng.getrandbits(63)
        outcome = play_round(compile_rules(rules), context, learned_policy(), start, key)
        played = score_outcome(rules, dealer, scores, number, outcome)
        if played.winner is not None:
            return standings, played.winner
        scores = played.scores
        standings.append((scores, number))
    return [], None


def samples(rules, games, rng, names):
    """Give the terms of each standing, with a row for each team and the winner's first."""
    terms, places = [], []
    for _ in range(games):
        standings, winner = play(rules, rng)
        for scores, number in standings:
            rounds = chances.rounds_left(rules, scores, number)
            teams = chances.standing_features(rules, scores, rounds)
            for sizes in teams[winner:] + teams[:winner]:
                places.append(len(terms))
                terms += [
                    (size * share, names[name] * len(ROUNDS) + ROUNDS.index(mark))
                    for name, size in sizes.items()
                    for mark, share in chances.interpolation(ROUNDS, rounds)
                    if size
                ]
    sizes, columns = zip(*terms, strict=True)
    return csr_array((sizes, columns, [*places, len(terms)])), len(rules.teams)


def loss_and_gradient(weights, tables):
    """Give the negative log likelihood of the winners, with the penalties, and its gradient."""
    steps = np.diff(weights.reshape(-1, len(ROUNDS)))
    loss = (RIDGE * weights @ weights + SMOOTHING * (steps**2).sum()) / 2
    gradient = RIDGE * weights - SMOOTHING * np.diff(steps, prepend=0, append=0).ravel()
    for terms, teams in tables:
        logs = log_softmax((terms @ weights[: terms.shape[1]]).reshape(-1, teams), axis=1)
        loss -= logs[:, 0].sum()
        gradient[: terms.shape[1]] += (np.exp(logs) - np.eye(teams)[0]).ravel() @ terms
    return loss, gradient


def bounds(name, rounds):
    """Keep a weight to what a player would recognise, where a bot might chase a small quirk."""
    if name.startswith("may swap"):
        # Early in a game, falling behind to earn a swap gains little and looks absurd.
        return (0, 0) if rounds >= EARLY else (None, None)
    return None, -LEAST_SLOPE if name.startswith("behind") else 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES_IN_A_SHARE, help="in each share")
    parser.add_argument("--output", type=Path, default=Path(chances.__file__).with_suffix(".json"))
    options, rng = parser.parse_args(), Random("chances")
    names = defaultdict(count().__next__)
    tables = [samples(rules, share * options.games, rng, names) for rules, share in TABLES]
    limits = [bounds(name, rounds) for name in names for rounds in ROUNDS]
    fit = minimize(loss_and_gradient, np.zeros(len(limits)), (tables,), jac=True, bounds=limits)
    pairs = sorted(zip(names, fit.x.round(2).reshape(len(names), -1).tolist(), strict=True))
    lines = ",\n".join(f"  {json.dumps(name)}: {weights}" for name, weights in pairs)
    options.output.write_text(f"{{\n{lines}\n}}\n", "utf-8", newline="\n")
    print(f"wrote {options.output}")


if __name__ == "__main__":
    main()
