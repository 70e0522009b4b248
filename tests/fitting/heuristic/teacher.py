"""Training data for the choice of a card.

`HeuristicBot` bids, and the teacher plays. At each choice of a card, `SearchBot`'s policy plays
every legal card out in some likely deals, and the card that does best is played.
"""

from collections import Counter

import numpy as np

from spades import Phase, Play, legal_actions
from spades.bots import HeuristicBot
from spades.bots._heuristic.forecast import value_function
from spades.bots._heuristic.play import Turn
from spades.bots._search.search import Search
from spades.bots._search.simulation import unpack_outcome
from tests.fitting.heuristic import self_play

DEALS = 32
#: The share of cards that are played at random, to reach positions that the teacher would not.
EPSILON = 0.03


def lessons(game):
    """Play a game, and list each view that had a choice of cards, with their values."""
    found = []

    def teacher(seen, rng):
        if seen.phase is not Phase.PLAY or len(Turn(seen, seen.seat).distinct_cards()) == 1:
            return HeuristicBot()(seen, rng)
        found.append((seen, values := card_values(seen, rng)))
        is_random = rng.random() < EPSILON
        return rng.choice(legal_actions(seen)) if is_random else Play(max(values, key=values.get))

    self_play.game(teacher, "lesson", game, extra_nils=game % 5 == 0)
    return found


def card_values(seen, rng):
    search, value, values = Search(seen, rng), value_function(seen, seen.seat, seen), {}
    _, outcomes = search.sample(np.arange(len(search.choices)), DEALS)
    for equals, row in zip(search.choices, outcomes.tolist(), strict=True):
        endings = Counter(row).items()
        total = sum(n * value(unpack_outcome(each, seen.rules.players)[1]) for each, n in endings)
        values |= {play.card: total / DEALS for play in equals}
    return values
