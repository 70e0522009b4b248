"""Rounds of self-play, in compiled code, that show how the policy's weights should change.

At each choice the options are played out on the true deal, and their scores are moved toward
the results. A seat's features hide the other hands, so it learns what is best on average.
"""

from math import exp

import numpy as np
from numba import njit

from spades import _engine as engine
from spades._engine import BLIND, BLIND_ZERO, MOST_CARDS
from spades._engine.bits import any_of, as_int, below, lowest, random
from spades._engine.compiling import compiled, inlined
from spades.bots._search import simulation
from spades.bots._search.features import BAG_COSTS, NIL_STAKES, PARTNERS, POSITION
from spades.bots._search.policy import POINTS, score_bids, score_cards
from tests.fitting.gradient import backpropagate

# The temperatures, in points, of the softmax by which options are chosen and weighted in the loss.
CARD_TEMPERATURE, BID_TEMPERATURE = 3.0, 6.0
# The weight that every option gets for exploration, however poor it looks.
CARD_EXPLORATION, BID_EXPLORATION, NIL_EXPLORATION = 0.03, 0.005, 0.06
# An option with less weight than this is played out only now and then.
WORTH_A_PLAYOUT = 0.15
# The stakes are drawn from these places in `BAG_COSTS` and `NIL_STAKES`, mostly the usual ones.
BAG_LEVELS = (0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 4, 4, 5)
NIL_LEVELS = (1, 2, 2, 2, 2, 2, 2, 2, 2, 3)
# How often a seat goes blind, if that earns the exchange.
BLIND_SHARE = 0.15


@inlined
def uniform(key, index):
    return below(random(key, index), 1 << 14) / (1 << 14)


@inlined
def deal(rules, table, key):
    stock = table.unplayed
    for seat in range(rules.players):
        if rules.players == 2:
            table.hands[seat], stock = simulation.draw(rules, 0, stock, random(key, seat))
        else:
            for index in range(rules.hand_size):
                card = any_of(stock, random(key, MOST_CARDS * seat + index))
                table.hands[seat] |= card
                stock ^= card


@inlined
def draw_stakes(rules, context, table, key):
    """Vary what bags and nils are worth, and who goes blind."""
    for seat in range(rules.players):
        team = seat % 2 if context.kind == PARTNERS else seat
        context.bag_cost[seat] = BAG_LEVELS[below(random(key, team), len(BAG_LEVELS))]
        may_swap = table.may_swap[seat, BLIND_ZERO]
        context.goes_blind[seat] = may_swap and uniform(key, 4 + seat) < BLIND_SHARE
    context.nil_stake[0] = NIL_LEVELS[below(random(key, 8), len(NIL_LEVELS))]
    context.nil_stake[1] = min(context.nil_stake[0] + 1, len(NIL_STAKES) - 1)


@compiled
def reward(rules, context, table, seat):
    """Give what a seat's team gains on the others, by the stakes that the policy was shown."""
    teams, gain = 2 if context.kind == PARTNERS else rules.players, 0.0
    for team in range(teams):
        points = counted = uncounted = 0
        for member in range(team, rules.players, teams):
            points += NIL_STAKES[table.nil[member]] * (-1 if table.won[member] else 1)
            counted += table.won[member] * table.counts[member]
            uncounted += table.won[member] * (1 - table.counts[member])
        over = counted - table.contract[team]
        points += 10 * table.contract[team] * (1 if over >= 0 else -1)
        points -= BAG_COSTS[context.bag_cost[team]] * (max(over, 0) + uncounted)
        gain += points if team == seat % teams else -points / (teams - 1)
    return gain


@inlined
def make(rules, context, table, is_bid, to_give, option):
    if is_bid:
        simulation.make_bid(rules, context, table, as_int(table.to_act), option)
    elif to_give:
        engine.give(rules, table, lowest(option))
    else:
        simulation.play_card(rules, table, lowest(option))


@inlined
def next_choice(rules, context, policy, table):
    """Score the options of the next seat to choose. Say whether it bids, gives or plays."""
    while table.bids_left:
        table.to_act = seat = engine.next_bidder(rules, table)
        if not simulation.goes_blind(rules, context, table, seat):
            bids = engine.legal_bids(rules, table, seat, table.hands[seat])
            return score_bids(rules, context, policy, table, table.hands[seat], bids), True, 0
        simulation.make_bid(rules, context, table, seat, as_int(BLIND))
    to_give = 0
    if table.tricks_left == rules.hand_size and not table.on_table:
        to_give = engine.next_gift(rules, table)
    cards = table.hands[table.to_act] if to_give else engine.legal_cards(rules, table)
    return score_cards(rules, context, policy, table, cards, to_give), False, to_give


@inlined
def softmax(scores, is_bid):
    """Give the chance of choosing each option."""
    odds, top = np.empty(len(scores)), scores.max()
    for index in range(len(scores)):
        odds[index] = exp((scores[index] - top) / (BID_TEMPERATURE if is_bid else CARD_TEMPERATURE))
    return odds / odds.sum()


@inlined
def learn_and_choose(rules, context, policy, tables, count, is_bid, to_give, key, learning):
    """Play out the options just scored, move their scores toward the results, and choose one."""
    table, options, scores = (
        tables[0],
        context.options[:count].copy(),
        context.scores[:count].copy(),
    )
    chances, weight, errors = softmax(scores, is_bid), np.zeros(count), np.zeros(count)
    chosen, luck = 0, uniform(key, 1)
    for index in range(count):
        chosen = index if luck >= 0 else chosen
        luck -= chances[index]
        exploration = BID_EXPLORATION if options[index] else NIL_EXPLORATION
        share = chances[index] + (exploration if is_bid else CARD_EXPLORATION)
        if share > WORTH_A_PLAYOUT * uniform(key, 2 + index):
            tables[1] = table
            make(rules, context, tables[1], is_bid, to_give, options[index])
            simulation.roll_out(rules, context, policy, tables[1])
            weight[index] = max(share, WORTH_A_PLAYOUT)
            errors[index] = reward(rules, context, tables[1], table.to_act) - scores[index]
    # Only the differences between the options matter.
    mean = (weight * errors).sum() / weight.sum()
    for index in range(count):
        if weight[index]:
            error = weight[index] * (errors[index] - mean) / POINTS
            backpropagate(
                rules, context, policy, table, is_bid, to_give, options[index], error, learning
            )
    return options[chosen]


@njit(error_model="numpy")
def self_play(rules, context, policy, start, key, rounds, bids_only, learning):
    """Play rounds. `learning` has the weights, their gradients, and a flag for each row used."""
    tables = np.empty(2, POSITION)
    for _ in range(rounds):
        tables[0] = start
        table, key = tables[0], random(key, 0)
        deal(rules, table, random(key, 1))
        draw_stakes(rules, context, table, random(key, 2))
        while table.tricks_left:
            count, is_bid, to_give = next_choice(rules, context, policy, table)
            if bids_only and not is_bid:
                break
            key, option = random(key, 0), context.options[0]
            if count > 1:
                option = learn_and_choose(
                    rules, context, policy, tables, count, is_bid, to_give, key, learning
                )
            make(rules, context, table, is_bid, to_give, option)
