"""Which way the policy's weights should move, to raise or lower the merit of one option."""

import numpy as np

from spades.bots._search import bid_features as bidding
from spades.bots._search import card_features as playing
from spades.bots._search import table_features
from spades.bots._search.network import CELLS, WIDTH
from spades.bots._search.policy import (
    BID_GATE,
    CALL,
    CARD,
    GATE,
    HOLDING,
    SUIT,
    bid_network,
    card_network,
)
from spades.fast._bits import lowest
from spades.fast._compiling import compiled, shared
from spades.fast._kernel import suit_of

MOST_ROWS = 48


@compiled
def note(rows, first, features):
    """Add to a list of rows, whose first entry is its length."""
    for index in range(len(features)):
        rows[0] += 1
        rows[rows[0]] = (first + index) * CELLS + features[index]


@shared
def note_rows(laws, scene, table, is_bid, to_give, option, rows, gates):
    """List the rows of weights behind an option's merit."""
    rows[0] = gates[0] = 0
    seat = np.int64(table.to_act)
    if is_bid:
        network, auction = bid_network(laws), bidding.auction(laws, scene, table, seat)
        note(rows, network, auction)
        note(gates, network + BID_GATE, auction)
        for suit in range(4):
            note(rows, network + HOLDING, bidding.holding(laws, table.hands[seat], suit))
        note(rows, network + CALL, bidding.bid_features(scene, table, seat, option))
    else:
        network, later = card_network(laws, table, to_give)
        turn, suit = table_features.turn_of(scene, table, later), suit_of(laws, lowest(option))
        situation = table_features.situation(laws, scene, table, turn)
        note(rows, network, situation)
        note(gates, network + GATE, situation)
        note(rows, network + SUIT, playing.suit_features(laws, scene, table, turn, suit))
        note(rows, network + CARD, playing.card_features(laws, table, turn, suit, option))


@compiled
def add_up(weights, rows, total):
    """Put the sum of the listed rows in `total`."""
    for unit in range(len(total)):
        total[unit] = 0
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        for unit in range(len(total)):
            total[unit] += weights[row, unit]


@compiled
def spread(slopes, met, rows, slope):
    """Add a slope to each of the listed rows."""
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        met[row] = True
        for unit in range(len(slope)):
            slopes[row, unit] += slope[unit]


@compiled
def pull(laws, scene, table, is_bid, to_give, option, force, weights, slopes, met):
    """Add to `slopes` the gradient of an option's merit, times a force."""
    rows, gates = np.empty(MOST_ROWS, np.int64), np.empty(MOST_ROWS, np.int64)
    sums, gate = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    note_rows(laws, scene, table, is_bid, to_give, option, rows, gates)
    add_up(weights, rows, sums)
    add_up(weights, gates, gate)
    # The merit is the product of the two, so each is the other's slope.
    for unit in range(len(sums)):
        gate[unit] *= force * (sums[unit] > 0)
        sums[unit] = force * max(sums[unit], 0)
    spread(slopes, met, rows, gate)
    spread(slopes, met, gates, sums)
