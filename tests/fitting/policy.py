"""Learn `SearchBot`'s policy from nothing, in self-play: `python -m tests.fitting.policy`."""

import argparse
import time
from pathlib import Path

import numpy as np

from spades import Rules, presets
from spades.bots import _search
from spades.bots._search.layout import BLIND_ZERO, NUMBER, ZERO
from spades.bots._search.network import CELLS, ONE, WIDTH
from spades.bots._search.policy import FEATURES, POLICY
from spades.bots._search.scene import empty_scene, empty_table
from spades.fast._tables import laws_of
from tests.fitting.self_play import practise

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
# RMSProp: its first rate, which falls to nothing, its memory, and what steadies rare rows.
RATE, MEMORY, STEADYING = 0.004, 0.99, 0.3
# How fast a weight falls back toward 0, as a share of the rate.
DECAY = 0.02


def setting(rules, swapping, rounds):
    scene = empty_scene(rules, dealer=0)
    if swapping is not None:
        scene["may_swap"][:, swapping:] = True
    return laws_of(rules), scene, empty_table(rules), rounds


def randomize(weights, networks, rng):
    """Start some networks near 0, with enough chance to set their units apart."""
    for table, name in zip(weights, FEATURES, strict=True):
        if not name.startswith(networks):
            continue
        if name.endswith(".table"):
            table[:] = rng.normal(0, 0.3, WIDTH) if ".gate." in name else 0.1
        elif ".gate." not in name:
            table[:] = rng.normal(0, 0.02, (CELLS, WIDTH))


def learn(policy, networks, tables, steps):
    """Teach a policy these new networks. The rows that it already has stay as they are."""
    rng, settings = np.random.default_rng(0), [setting(*table) for table in tables]
    weights, rounded = policy["weights"] / np.float32(ONE), policy["weights"].reshape(-1, WIDTH)
    randomize(weights, networks, rng)
    weights, is_new, bids_only = (
        weights.reshape(-1, WIDTH),
        ~rounded.any(axis=1),
        "lead" not in networks,
    )
    slopes, squares = np.zeros_like(weights), np.zeros(len(weights), np.float32)
    for step in range(steps):
        met = np.zeros(len(weights), bool)
        for laws, scene, start, rounds in settings:
            key = int(rng.integers(2**63))
            practise(laws, scene, policy, start, key, rounds, bids_only, weights, slopes, met)
        rows, rate = np.flatnonzero(met & is_new), RATE * (1 - step / steps)
        slope = slopes[rows]
        square = (slope**2).mean(axis=1)
        # No step is more than three times the rate.
        squares[rows] = np.maximum(MEMORY * squares[rows] + (1 - MEMORY) * square, square / 9)
        moved = weights[rows] * (1 - rate * DECAY)
        moved += slope * (rate / (np.sqrt(squares[rows]) + STEADYING))[:, None]
        weights[rows], rounded[rows], slopes[rows] = moved, np.rint(ONE * moved), 0


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of steps")
    parser.add_argument("--output", default=Path(_search.__file__).with_name("policy.npz"))
    options, policy = parser.parse_args(), np.zeros(1, POLICY)[0]
    learn(policy, ("lead", "follow", "give", "bid"), TABLES, int(options.share * STEPS))
    learn(policy, ("short_bid",), OTHER_DECKS, int(options.share * OTHER_STEPS))
    np.savez_compressed(options.output, **dict(zip(FEATURES, policy["weights"], strict=True)))
    print(f"wrote {options.output} after {time.process_time():.0f} s")


if __name__ == "__main__":
    main()
