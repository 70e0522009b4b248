"""Rounds of self-play, in compiled code, that show how the policy's weights should change.

At each choice the options are played out on the true deal, and their merits are pulled toward
the results. A seat's features hide the other hands, so it learns what is best on average.
"""

from math import exp

import numpy as np
from numba import njit

from spades.bots._search import bid_features as bidding
from spades.bots._search import card_features as playing
from spades.bots._search import playouts
from spades.bots._search.layout import BAG_COSTS, BLIND, NIL_STAKES, PARTNERS, POSITION
from spades.bots._search.network import CELLS, POINTS
from spades.bots._search.policy import (
    BID_GATE,
    CALL,
    CARD,
    GATE,
    HOLDING,
    SUIT,
    bid_network,
    card_network,
    weigh_bids,
    weigh_cards,
)
from spades.fast._bits import any_of, below, compiled, lowest, random, shared
from spades.fast._kernel import legal, suit_of
from spades.fast._tables import MOST_CARDS, NO_BID

# An option this many points behind another is chosen, and attended to, e times less.
CARD_TEMPERATURE, BID_TEMPERATURE = 3.0, 6.0
# The attention that every option gets, however poor it looks.
CARD_CURIOSITY, BID_CURIOSITY, NIL_CURIOSITY = 0.03, 0.005, 0.06
# An option with less attention than this is played out only now and then.
WORTH_A_PLAYOUT = 0.15
MOST_ROWS = 48


@compiled
def chance(key, index):
    return below(random(key, index), 1 << 14) / (1 << 14)


@compiled
def deal(laws, table, key):
    stock = table.unplayed
    for seat in range(laws.players):
        if laws.players == 2:
            table.hands[seat], stock = playouts.draw(laws, 0, stock, random(key, seat))
        else:
            for index in range(laws.hand_size):
                card = any_of(stock, random(key, MOST_CARDS * seat + index))
                table.hands[seat] |= card
                stock ^= card


@compiled
def draw_stakes(laws, scene, key):
    """Vary what bags and nils are worth, mostly around the usual game, and who goes blind."""
    for seat in range(laws.players):
        team = seat % 2 if scene.kind == PARTNERS else seat
        scene.bag_cost[seat] = (0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5)[
            below(random(key, team), 16)
        ]
        scene.goes_blind[seat] = scene.may_swap[seat, -1] and chance(key, 4 + seat) < 0.15
    scene.nil_stake[0] = (1, 2, 2, 2, 2, 2, 2, 2, 2, 3)[below(random(key, 8), 10)]
    scene.nil_stake[1] = min(scene.nil_stake[0] + 1, 3)


@shared
def reward(laws, scene, table, seat):
    """Give what a seat's team gains on the others, by the stakes that the policy was shown."""
    teams, gain = 2 if scene.kind == PARTNERS else laws.players, 0.0
    for team in range(teams):
        points = counted = uncounted = 0
        for member in range(team, laws.players, teams):
            points += NIL_STAKES[table.nil[member]] * (-1 if table.won[member] else 1)
            counted += table.won[member] * table.counts[member]
            uncounted += table.won[member] * (1 - table.counts[member])
        over = counted - table.contract[team]
        points += 10 * table.contract[team] * (1 if over >= 0 else -1)
        points -= BAG_COSTS[scene.bag_cost[team]] * (max(over, 0) + uncounted)
        gain += points if team == seat % teams else -points / (teams - 1)
    return gain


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
        turn, suit = playing.turn_of(scene, table, later), suit_of(laws, lowest(option))
        situation = playing.situation(laws, scene, table, turn)
        note(rows, network, situation)
        note(gates, network + GATE, situation)
        note(rows, network + SUIT, playing.suit_features(laws, scene, table, turn, suit))
        note(rows, network + CARD, playing.card_features(laws, table, turn, suit, option))


@compiled
def add_up(weights, rows, total):
    for unit in range(len(total)):
        total[unit] = 0
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        for unit in range(len(total)):
            total[unit] += weights[row, unit]


@compiled
def spread(slopes, met, rows, slope):
    for index in range(1, rows[0] + 1):
        row = np.uint64(rows[index])
        met[row] = True
        for unit in range(len(slope)):
            slopes[row, unit] += slope[unit]


@compiled
def make(laws, scene, table, is_bid, to_give, option):
    if is_bid:
        playouts.enter_bid(scene, table, np.int64(table.to_act), option)
    elif to_give:
        playouts.give(scene, table, lowest(option))
    else:
        playouts.advance(laws, table, lowest(option))


@compiled
def next_choice(laws, scene, policy, table):
    """Weigh the options of the next seat to choose. Say whether it bids, gives or plays."""
    for turn in range(laws.players):
        seat = np.int64(scene.order[turn])
        if table.bids[seat] == NO_BID and playouts.goes_blind(laws, scene, table, seat):
            playouts.enter_bid(scene, table, seat, np.int64(BLIND))
        if table.bids[seat] == NO_BID:
            table.to_act, hand = seat, table.hands[seat]
            bids = playouts.open_bids(laws, scene, table, seat, hand)
            return weigh_bids(laws, scene, policy, table, seat, hand, bids), True, 0
    to_give = 0
    if table.tricks_left == laws.hand_size and not table.on_table:
        to_give = playouts.next_gift(laws, scene, table)
    cards = table.hands[table.to_act] if to_give else legal(laws, table)
    return weigh_cards(laws, scene, policy, table, cards, to_give), False, to_give


@njit(error_model="numpy")
def practise(laws, scene, policy, start, key, rounds, bids_only, weights, slopes, met):
    """Play rounds, add to `slopes` the way that each weight should move, and mark rows as `met`."""
    tables = np.empty(2, POSITION)
    options = np.empty(MOST_CARDS + 1, np.int64)
    merits, attention, surprise = (
        np.empty(len(options)),
        np.empty(len(options)),
        np.empty(len(options)),
    )
    rows, gates = np.empty(MOST_ROWS, np.int64), np.empty(MOST_ROWS, np.int64)
    sums, gate = np.empty(weights.shape[1], np.float32), np.empty(weights.shape[1], np.float32)
    for _ in range(rounds):
        tables[0] = start
        table, key = tables[0], random(key, 0)
        deal(laws, table, random(key, 1))
        draw_stakes(laws, scene, random(key, 2))
        while table.tricks_left:
            count, is_bid, to_give = next_choice(laws, scene, policy, table)
            if bids_only and not is_bid:
                break
            key, top, total = random(key, 0), -np.inf, 0.0
            for index in range(count):
                options[index], merits[index] = scene.options[index], scene.merits[index]
                top = max(top, merits[index])
            for index in range(count):
                attention[index] = exp(
                    (merits[index] - top) / (BID_TEMPERATURE if is_bid else CARD_TEMPERATURE)
                )
                total += attention[index]
            chosen, luck, mean, mass = 0, chance(key, 1), 0.0, 0.0
            for index in range(count if count > 1 else 0):
                chosen = index if luck >= 0 else chosen
                luck -= attention[index] / total
                curiosity = BID_CURIOSITY if options[index] else NIL_CURIOSITY
                share = attention[index] / total + (curiosity if is_bid else CARD_CURIOSITY)
                attention[index] = 0
                if share > WORTH_A_PLAYOUT * chance(key, 2 + index):
                    tables[1] = table
                    make(laws, scene, tables[1], is_bid, to_give, options[index])
                    playouts.finish(laws, scene, policy, tables[1], is_bid)
                    attention[index] = max(share, WORTH_A_PLAYOUT)
                    surprise[index] = reward(laws, scene, tables[1], table.to_act) - merits[index]
                    mean += attention[index] * surprise[index]
                    mass += attention[index]
            for index in range(count if count > 1 else 0):
                if attention[index]:
                    pull = attention[index] * (surprise[index] - mean / mass) / POINTS
                    note_rows(laws, scene, table, is_bid, to_give, options[index], rows, gates)
                    add_up(weights, rows, sums)
                    add_up(weights, gates, gate)
                    for unit in range(len(sums)):
                        gate[unit] *= pull * (sums[unit] > 0)
                        sums[unit] = pull * max(sums[unit], 0)
                    spread(slopes, met, rows, gate)
                    spread(slopes, met, gates, sums)
            make(laws, scene, table, is_bid, to_give, options[chosen])
