"""Rounds of self-play, in compiled code, that show how the policy's weights should change.

At each choice the options are played out on the true deal, and their merits are pulled toward
the results. A seat's features hide the other hands, so it learns what is best on average.
"""

from math import exp

import numpy as np
from numba import njit

from spades.bots._search import playouts
from spades.bots._search.layout import BAG_COSTS, BLIND, NIL_STAKES, PARTNERS, POSITION
from spades.bots._search.network import POINTS
from spades.bots._search.policy import (
    weigh_bids,
    weigh_cards,
)
from spades.fast._bits import any_of, below, lowest, random
from spades.fast._compiling import compiled, shared
from spades.fast._kernel import legal
from spades.fast._tables import MOST_CARDS, NO_BID
from tests.fitting.gradient import pull

# An option this many points behind another is chosen, and attended to, e times less.
CARD_TEMPERATURE, BID_TEMPERATURE = 3.0, 6.0
# The attention that every option gets, however poor it looks.
CARD_CURIOSITY, BID_CURIOSITY, NIL_CURIOSITY = 0.03, 0.005, 0.06
# An option with less attention than this is played out only now and then.
WORTH_A_PLAYOUT = 0.15
# The stakes are drawn from these places in `BAG_COSTS` and `NIL_STAKES`, mostly the usual ones.
BAG_LEVELS = (0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5)
NIL_LEVELS = (1, 2, 2, 2, 2, 2, 2, 2, 2, 3)
# How often a seat goes blind, if that earns the exchange.
BLIND_SHARE = 0.15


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
    """Vary what bags and nils are worth, and who goes blind."""
    for seat in range(laws.players):
        team = seat % 2 if scene.kind == PARTNERS else seat
        scene.bag_cost[seat] = BAG_LEVELS[below(random(key, team), len(BAG_LEVELS))]
        scene.goes_blind[seat] = scene.may_swap[seat, -1] and chance(key, 4 + seat) < BLIND_SHARE
    scene.nil_stake[0] = NIL_LEVELS[below(random(key, 8), len(NIL_LEVELS))]
    scene.nil_stake[1] = min(scene.nil_stake[0] + 1, len(NIL_STAKES) - 1)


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


@compiled
def preferences(merits, is_bid):
    """Give the chance of choosing each option."""
    odds, top = np.empty(len(merits)), merits.max()
    for index in range(len(merits)):
        odds[index] = exp((merits[index] - top) / (BID_TEMPERATURE if is_bid else CARD_TEMPERATURE))
    return odds / odds.sum()


@compiled
def study(laws, scene, policy, tables, count, is_bid, to_give, key, weights, slopes, met):
    """Play out the options just weighed, pull their merits toward the results, and choose one."""
    table, options, merits = tables[0], scene.options[:count].copy(), scene.merits[:count].copy()
    chances, attention, surprise = preferences(merits, is_bid), np.zeros(count), np.zeros(count)
    chosen, luck = 0, chance(key, 1)
    for index in range(count):
        chosen = index if luck >= 0 else chosen
        luck -= chances[index]
        curiosity = BID_CURIOSITY if options[index] else NIL_CURIOSITY
        share = chances[index] + (curiosity if is_bid else CARD_CURIOSITY)
        if share > WORTH_A_PLAYOUT * chance(key, 2 + index):
            tables[1] = table
            make(laws, scene, tables[1], is_bid, to_give, options[index])
            playouts.finish(laws, scene, policy, tables[1], is_bid)
            attention[index] = max(share, WORTH_A_PLAYOUT)
            surprise[index] = reward(laws, scene, tables[1], table.to_act) - merits[index]
    # Only the differences between the options matter.
    mean = (attention * surprise).sum() / attention.sum()
    for index in range(count):
        if attention[index]:
            force = attention[index] * (surprise[index] - mean) / POINTS
            pull(laws, scene, table, is_bid, to_give, options[index], force, weights, slopes, met)
    return options[chosen]


@njit(error_model="numpy")
def practise(laws, scene, policy, start, key, rounds, bids_only, weights, slopes, met):
    """Play rounds, add to `slopes` the way that each weight should move, and mark rows as `met`."""
    tables = np.empty(2, POSITION)
    for _ in range(rounds):
        tables[0] = start
        table, key = tables[0], random(key, 0)
        deal(laws, table, random(key, 1))
        draw_stakes(laws, scene, random(key, 2))
        while table.tricks_left:
            count, is_bid, to_give = next_choice(laws, scene, policy, table)
            if bids_only and not is_bid:
                break
            key, option = random(key, 0), scene.options[0]
            if count > 1:
                option = study(
                    laws, scene, policy, tables, count, is_bid, to_give, key, weights, slopes, met
                )
            make(laws, scene, table, is_bid, to_give, option)
