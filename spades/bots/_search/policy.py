"""The policy: a quick judge of bids and cards, learned in self-play by `tests.fitting.policy`.

It plays out the imagined deals, and says how well a deal explains what the other seats did.
"""

from functools import cache
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np

from spades.bots._search.bid_features import (
    FULL_HAND,
    Auction,
    BidFeatures,
    Holding,
    auction,
    bid_features,
    holding,
    share_of,
)
from spades.bots._search.card_features import (
    CardFeatures,
    SuitFeatures,
    card_features,
    equals,
    suit_features,
)
from spades.bots._search.layout import Position, Scene
from spades.bots._search.network import CELLS, WIDTH, merit, plus, rows
from spades.bots._search.table_features import Situation, situation, turn_of
from spades.fast._bits import lowest, place
from spades.fast._compiling import compiled, shared
from spades.fast._kernel import suit_of
from spades.fast._tables import Laws

Policy: TypeAlias = Any

_Parts: TypeAlias = dict[str, Any]
_OF_CARDS: _Parts = {
    "situation": Situation,
    "gate": Situation,
    "suit": SuitFeatures,
    "card": CardFeatures,
}
_OF_BIDS: _Parts = {"auction": Auction, "gate": Auction, "holding": Holding, "bid": BidFeatures}
_NETWORKS = {
    **dict.fromkeys(("lead", "follow", "give"), _OF_CARDS),
    **dict.fromkeys(("bid", "short_bid"), _OF_BIDS),
}
#: The name of each table of weights, such as `follow.card.cards_over`.
FEATURES = [
    f"{network}.{part}.{name}"
    for network, parts in _NETWORKS.items()
    for part, features in parts.items()
    for name in features._fields
]


def _first(prefix: str) -> int:
    return next(index for index, name in enumerate(FEATURES) if name.startswith(prefix))


#: Where each network's tables begin, and where each part's do within a network.
LEAD, FOLLOW, GIVE, BID, SHORT_BID = map(_first, _NETWORKS)
_, GATE, SUIT, CARD = (_first(f"lead.{part}") - LEAD for part in _OF_CARDS)
_, BID_GATE, HOLDING, CALL = (_first(f"bid.{part}") - BID for part in _OF_BIDS)

# The cost of each trick by which a team bids under its hint, which self-play never shows.
_BELOW_HINT = 15

POLICY = np.dtype([("weights", "i2", (len(FEATURES), CELLS, WIDTH))])


@cache
def learned_policy() -> Policy:
    """Load the weights."""
    policy = np.zeros(1, POLICY)[0]
    with files(__package__).joinpath("policy.npz").open("rb") as file, np.load(file) as tables:
        policy["weights"] = [tables[name] for name in FEATURES]
    return policy


@compiled
def bid_network(laws: Laws) -> int:
    """Give the network for a bid. A hand from a stripped deck is counted in another way."""
    return SHORT_BID if laws.hand_size < FULL_HAND else BID


@compiled
def card_network(laws: Laws, table: Position, to_give: int) -> tuple[int, int]:
    """Give the network for the next card, and how many more will follow in this trick or gift."""
    if to_give:
        return GIVE, min(to_give - 1, 3)
    return FOLLOW if table.on_table else LEAD, laws.players - 1 - table.on_table


@shared
def weigh_cards(
    laws: Laws, scene: Scene, policy: Policy, table: Position, cards: int, to_give: int
) -> int:
    """Put each run of equal cards in `scene.options`, with its merit, and count them."""
    network, later = card_network(laws, table, to_give)
    turn, weights = turn_of(scene, table, later), policy.weights
    suit = suit_of(laws, lowest(cards))
    if not cards & ~equals(laws, turn, suit, lowest(cards)):
        scene.options[0], scene.merits[0] = cards, 0.0
        return 1
    features, options = situation(laws, scene, table, turn), 0
    of_table, gate = rows(weights, network, features), rows(weights, network + GATE, features)
    while cards:
        suit = suit_of(laws, lowest(cards))
        of_suit = rows(weights, network + SUIT, suit_features(laws, scene, table, turn, suit))
        while cards & laws.suits[suit]:
            run = equals(laws, turn, suit, lowest(cards))
            of_card = rows(weights, network + CARD, card_features(laws, table, turn, suit, run))
            scene.options[options] = run
            scene.merits[options] = merit(plus(plus(of_table, of_suit), of_card), gate)
            options += 1
            cards &= ~run
    return options


@shared
def weigh_bids(
    laws: Laws, scene: Scene, policy: Policy, table: Position, seat: int, hand: int, bids: int
) -> int:
    """Put each of these bids, given as bits, in `scene.options` with its merit, and count them."""
    features, weights, options = auction(laws, scene, table, seat), policy.weights, 0
    network = bid_network(laws)
    sums, gate = rows(weights, network, features), rows(weights, network + BID_GATE, features)
    for suit in range(4):
        sums = plus(sums, rows(weights, network + HOLDING, holding(laws, hand, suit)))
    while bids:
        bid = place(bids)
        of_bid = rows(weights, network + CALL, bid_features(scene, table, seat, bid))
        below_hint = max(-share_of(scene, table, seat, bid), 0)
        scene.options[options] = bid
        scene.merits[options] = merit(plus(sums, of_bid), gate) - _BELOW_HINT * below_hint
        options += 1
        bids &= bids - 1
    return options


@compiled
def favourite(scene: Scene, options: int) -> int:
    """Give the best of the options that were last weighed."""
    choice: int = scene.options[0]
    most = scene.merits[0]
    for index in range(1, options):
        choice = scene.options[index] if scene.merits[index] > most else choice
        most = max(most, scene.merits[index])
    return choice
