"""Learn `SearchBot`'s policy from nothing, in self-play: `python -m tests.fitting.policy`."""

import argparse
import time
from pathlib import Path

import numpy as np

from spades import Rules, Score, presets
from spades._engine import BLIND_ZERO, NUMBER, ZERO, compile_rules
from spades.bots import _search
from spades.bots._search.policy import CELLS, ONE, POLICY, WIDTH
from spades.bots._search.search import start_of_round
from tests.fitting.chances import CHANCES
from tests.fitting.self_play import self_play

# Each table of weights, in the order in which the policy holds them.
FEATURES = [
    (network, part, index)
    for network in POLICY.names
    for part in POLICY[network].names
    for index in range(POLICY[network][part].shape[0])
]
# The rules, the least bid that earns the exchange, and the rounds in each step.
TABLES = [
    (presets.STANDARD, BLIND_ZERO, 50),
    (presets.STANDARD, None, 20),
    (presets.BASIC, None, 16),
    (presets.BASIC, ZERO, 3),
    (presets.BASIC, NUMBER, 2),
    (presets.STANDARD.replace(exchange_cards=4), ZERO, 2),
    (Rules(zero_bid="forbidden"), None, 3),
    (presets.JOKERS, BLIND_ZERO, 4),
    (presets.JOKERS_DEUCES.replace(zero_bid="plain", blind_nil=False, exchange=False), None, 10),
    (presets.SUICIDE, None, 2),
    (presets.MIRROR, None, 3),
    (presets.SOLO, None, 4),
    (Rules(solo=True), None, 4),
    (presets.THREE_PLAYERS, None, 4),
    (presets.TWO_PLAYERS, None, 6),
]


def stripped(ranks, **options):
    return Rules(removed=[rank + suit for rank in ranks for suit in "CDHS"], **options)


# Afterwards it learns to bid with other decks, in weights that the tables above left at 0.
OTHER_DECKS = [
    *((stripped("23456789TJ"[:ranks]), None, 24) for ranks in range(1, 11)),
    *((stripped("23456789TJ"[:ranks], solo=True), None, 8) for ranks in (1, 3, 5, 8)),
    *((stripped("23456789TJ"[:ranks], players=3), None, 8) for ranks in (1, 4, 7)),
    *((stripped("23456789TJ"[:ranks], players=2), None, 8) for ranks in (1, 3, 5, 8)),
    (stripped("23456", zero_bid="plain"), None, 8),
    (Rules(top_trumps=("BJ",)), None, 8),
    (Rules(top_trumps=("BJ", "LJ"), players=3), None, 8),
]
STEPS, OTHER_STEPS = 6000, 1200
# RMSProp: its first learning rate, which falls to 0, its decay, and its epsilon.
RATE, DECAY, EPSILON = 0.004, 0.99, 0.3
# As a share of the rate.
WEIGHT_DECAY = 0.02


def setting(rules, swapping, rounds):
    context, start = start_of_round(rules, 0, [Score(0, 0)] * len(rules.teams), number=2)
    context["is_learning"], start["may_swap"] = True, False
    if swapping is not None:
        start["may_swap"][:, swapping:] = True
    return compile_rules(rules), context, start, rounds


def randomize(weights, networks, rng):
    """Start some networks near 0, with enough noise to set their units apart."""
    for table, (network, part, index) in zip(weights, FEATURES, strict=True):
        if network not in networks:
            continue
        # The first feature of these parts hardly varies, so it serves as a bias.
        if index == 0 and part in ("situation", "auction", "gate"):
            table[:] = rng.normal(0, 0.3, WIDTH) if part == "gate" else 0.1
        elif part != "gate":
            table[:] = rng.normal(0, 0.02, (CELLS, WIDTH))


def learn(learned, networks, tables, steps):
    """Add these networks to the learned weights. The rows that are not 0 stay as they are."""
    rng, settings = np.random.default_rng(0), [setting(*table) for table in tables]
    policy, rounded = learned.ravel().view(POLICY)[0], learned.reshape(-1, WIDTH)
    weights = learned / np.float32(ONE)
    randomize(weights, networks, rng)
    weights, is_new = weights.reshape(-1, WIDTH), ~rounded.any(axis=1)
    gradients, squares = np.zeros_like(weights), np.zeros(len(weights), np.float32)
    for step in range(steps):
        used = np.zeros(len(weights), bool)
        for rules, context, start, rounds in settings:
            key, learning = int(rng.integers(2**63)), (weights, gradients, used)
            self_play(rules, context, policy, start, key, rounds, "lead" not in networks, learning)
        rows, rate = np.flatnonzero(used & is_new), RATE * (1 - step / steps)
        gradient = gradients[rows]
        square = (gradient**2).mean(axis=1)
        # No step is more than three times the rate.
        squares[rows] = np.maximum(DECAY * squares[rows] + (1 - DECAY) * square, square / 9)
        moved = weights[rows] * (1 - rate * WEIGHT_DECAY)
        moved += gradient * (rate / (np.sqrt(squares[rows]) + EPSILON))[:, None]
        weights[rows], rounded[rows], gradients[rows] = moved, np.rint(ONE * moved), 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of steps")
    parser.add_argument("--output", default=Path(_search.__file__).with_name("policy.npz"))
    options, weights = parser.parse_args(), np.zeros((len(FEATURES), CELLS, WIDTH), np.int16)
    CHANCES.reset()  # They price a bag here, and are fitted last.
    learn(weights, ("lead", "follow", "give", "bid"), TABLES, int(options.share * STEPS))
    learn(weights, ("short_bid",), OTHER_DECKS, int(options.share * OTHER_STEPS))
    np.savez_compressed(options.output, weights=weights)
    print(f"wrote {options.output} after {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
