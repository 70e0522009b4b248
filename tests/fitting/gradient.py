"""Backpropagation through the policy: the gradient of one option's score."""

import numpy as np

from spades._engine import suit_of
from spades._engine.bits import as_int, lowest
from spades._engine.compiling import compiled, inlined
from spades.bots._search import features
from spades.bots._search.policy import CELLS, WIDTH, bid_network, card_network

MOST_ROWS = 48


@inlined
def append(rows, policy, tables, cells):
    """Add a row of each table to a list, whose first entry is its length.

    Rows are numbered through the whole policy, as if it were one array.
    """
    first = as_int(tables.ctypes.data - policy.lead.situation.ctypes.data) // tables.strides[1]
    for index in range(len(cells)):
        rows[0] += 1
        rows[rows[0]] = first + index * CELLS + cells[index]


@compiled
def list_rows(rules, context, policy, table, is_bid, to_give, option, rows, gates):
    """List the rows of weights behind an option's score."""
    rows[0] = gates[0] = 0
    seat = as_int(table.to_act)
    if is_bid:
        for_bids, auction = (
            bid_network(rules, policy),
            features.auction(rules, context, table, seat),
        )
        append(rows, policy, for_bids.auction, auction)
        append(gates, policy, for_bids.gate, auction)
        for suit in range(4):
            append(rows, policy, for_bids.holding, features.holding(rules, table.hands[seat], suit))
        append(rows, policy, for_bids.bid, features.of_bid(rules, context, table, seat, option))
    else:
        for_cards, suit = card_network(policy, table, to_give), suit_of(rules, lowest(option))
        turn = features.turn_of(rules, context, table, to_give)
        situation = features.situation(rules, context, table, turn)
        append(rows, policy, for_cards.situation, situation)
        append(gates, policy, for_cards.gate, situation)
        append(rows, policy, for_cards.suit, features.of_suit(rules, context, table, turn, suit))
        append(rows, policy, for_cards.run, features.of_run(rules, table, turn, suit, option))


@inlined
def add_up(weights, rows, total):
    """Put the sum of the listed rows in `total`."""
    for unit in range(len(total)):
        total[unit] = 0
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        for unit in range(len(total)):
            total[unit] += weights[row, unit]


@inlined
def accumulate(gradients, used, rows, gradient):
    """Add a gradient to each of the listed rows, and mark them as used."""
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        used[row] = True
        for unit in range(len(gradient)):
            gradients[row, unit] += gradient[unit]


@inlined
def backpropagate(rules, context, policy, table, is_bid, to_give, option, error, learning):
    """Add the gradient of an option's score, times an error, to those of `learning`."""
    weights, gradients, used = learning
    rows, gates = np.empty(MOST_ROWS, np.int64), np.empty(MOST_ROWS, np.int64)
    sums, gate = np.empty(WIDTH, np.float32), np.empty(WIDTH, np.float32)
    list_rows(rules, context, policy, table, is_bid, to_give, option, rows, gates)
    add_up(weights, rows, sums)
    add_up(weights, gates, gate)
    # The score is the product of the two, so each is the gradient for the other.
    for unit in range(len(sums)):
        gate[unit] *= error * (sums[unit] > 0)
        sums[unit] = error * max(sums[unit], 0)
    accumulate(gradients, used, rows, gate)
    accumulate(gradients, used, gates, sums)
