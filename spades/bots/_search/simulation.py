"""The compiled part of the search: it samples deals, and plays each choice out in each.

Deals are sampled by Markov chain Monte Carlo. From one determinization, the chain swaps unseen
cards between hands, and accepts a swap by the Metropolis rule. So each deal comes up in proportion
to the likelihood of the bids and cards seen so far, under the rollout policy. No legal choice has
a likelihood of zero, so a player of another style misleads the search only a little.
"""

from functools import cache
from math import exp
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades import Bid
from spades import _engine as engine
from spades._core.cards import SPADES
from spades._engine import BLIND, NO_BID, Position, RuleSet, suit_of
from spades._engine.bits import any_of, as_int, below, count, lowest, random
from spades._engine.compiling import compiled, inlined, kernel, merged
from spades.bots._search.features import POSITION, Context
from spades.bots._search.policy import Policy, best_option, score_bids, score_cards

Ints: TypeAlias = NDArray[np.int64]
#: The position before each seat's bid, in bidding order, and before each card; and then the
#: present one. A hand in these holds only the cards that have since been played from it.
History: TypeAlias = NDArray[Any]

#: The kinds of choice.
DRAWING, BIDDING, ANSWERING, GIVING, PLAYING = range(5)
#: The codes of choices that are no bid or card: look, keep and exchange; discard and decline.
YES, NO = -2, -3

# Players are modelled as a softmax of the policy's scores, with this temperature in points.
_CARD_TEMPERATURE = 2.5
# They are also taken to choose these shares of their cards and bids at random.
_CARD_EPSILON, _BID_EPSILON = 0.12, 0.03
# The deals that the chain discards at its start.
_BURN_IN = 16
# In a packed outcome, each seat has so many bits for its tricks, and then the code of its bid.
_TRICK_BITS, _SEAT_BITS = 5, 11


@kernel
def replay_and_score(
    rules: RuleSet, context: Context, policy: Policy, history: History, hand: int, options: int
) -> int:
    """Fill in the history from its moves, and score the seat's bids or cards, given as bits."""
    for turn in range(len(history) - 1):
        before, table = history[turn], history[turn + 1]
        seat, move = table.to_act, table.move
        history[turn + 1] = before
        if turn >= rules.players:
            play_card(rules, table, before.move)
        elif before.move != NO_BID:
            make_bid(rules, context, table, as_int(before.to_act), before.move)
        table.to_act, table.move = seat, move
    now = history[-1]
    now.hands[context.seat] = hand
    if not options:
        return 0
    if context.choice == BIDDING:
        return score_bids(rules, context, policy, now, hand, options)
    to_give = (rules.exchange_cards - now.given[context.seat]) * (context.choice == GIVING)
    return score_cards(rules, context, policy, now, options, to_give)


@kernel
def simulate(
    rules: RuleSet,
    context: Context,
    policy: Policy,
    history: History,
    choices: Ints,
    key: int,
    deals: Ints,
    outcomes: Ints,
) -> None:
    """Fill `deals` with likely hands, and `outcomes` with how each choice ends in each deal."""
    if context.choice != DRAWING:
        _sample_deals(rules, context, policy, history, key, deals)
    tables = np.empty(1, POSITION)
    for deal in range(len(deals)):
        for choice in range(len(choices)):
            tables[0] = history[-1]
            table = tables[0]
            if context.choice == DRAWING:
                _finish_draw(rules, context, table, choices[choice], random(key, deal))
            else:
                for seat in range(rules.players):
                    table.hands[seat] = deals[deal, seat]
                _choose(rules, context, table, choices[choice])
            roll_out(rules, context, policy, table)
            outcomes[choice, deal] = pack_outcome(rules, table)


# Rollouts


@merged
def _choose(rules: RuleSet, context: Context, table: Position, code: int) -> None:
    """Make a choice. After a look or a yes to the exchange, the policy takes over."""
    if context.choice == PLAYING:
        play_card(rules, table, code)
    elif context.choice == GIVING:
        engine.give(rules, table, code)
    elif code == NO:
        table.swaps[context.seat] = False
    elif code != YES:
        make_bid(rules, context, table, context.seat, code)


@compiled
def roll_out(rules: RuleSet, context: Context, policy: Policy, table: Position) -> None:
    """Finish the round with the policy in every seat: any bids, any exchange, and the tricks."""
    while table.bids_left:
        table.to_act = seat = engine.next_bidder(rules, table)
        code, hand = BLIND, table.hands[seat]
        if not goes_blind(rules, context, table, seat):
            bids = engine.legal_bids(rules, table, seat, hand)
            if not (rules.bids_for_team or context.is_learning):
                # Leave out bids that take the contract past the hand size, unless all do.
                bids = bids & (2 << rules.hand_size - table.contract[seat]) - 1 or lowest(bids)
            code = best_option(context, score_bids(rules, context, policy, table, hand, bids))
        make_bid(rules, context, table, seat, code)
    if table.tricks_left == rules.hand_size and not table.on_table:
        to_give = engine.next_gift(rules, table)
        while to_give:
            options = score_cards(rules, context, policy, table, table.hands[table.to_act], to_give)
            engine.give(rules, table, lowest(best_option(context, options)))
            to_give = engine.next_gift(rules, table)
    while table.tricks_left:
        cards = engine.legal_cards(rules, table)
        if count(cards) > 1:
            options = score_cards(rules, context, policy, table, cards, as_int(0))
            cards = best_option(context, options)
        play_card(rules, table, lowest(cards))


@inlined
def goes_blind(rules: RuleSet, context: Context, table: Position, seat: int) -> bool:
    """Is a seat expected to bid blind nil? Never beside a nil, which needs its cover."""
    partners_bid = table.bids[rules.partner[seat]]
    nil_is_open = rules.open_bids[partners_bid] & 1
    return bool(context.goes_blind[seat] and partners_bid != 0 and nil_is_open)


@compiled
def make_bid(rules: RuleSet, context: Context, table: Position, seat: int, code: int) -> None:
    """Make a bid, and note what it tells later bidders, and what a nil stakes."""
    engine.make_bid(rules, table, seat, code)
    average = rules.hand_size // rules.players
    for each in range(rules.players):
        # A blind bid promises no more than an average hand.
        most = average if table.blind[each] else context.most_believed[each]
        table.believed[each] = min(table.share[each], most)
    if rules.zero_is_nil and table.bids[seat] == 0:
        table.nil[seat], table.counts[seat] = context.nil_stake[code // BLIND], context.nil_helps


@inlined
def play_card(rules: RuleSet, table: Position, card: int) -> None:
    """Play a card, and note any void that it shows."""
    shows_void = (table.on_table > 0) & (suit_of(rules, card) != table.led)
    table.void[table.led] |= shows_void << table.to_act
    table.unplayed &= ~card
    engine.play(rules, table, card)


@merged
def _finish_draw(rules: RuleSet, context: Context, table: Position, code: int, key: int) -> None:
    """Keep or discard the card on offer, and fill both hands."""
    seat, following = context.seat, any_of(context.unseen, random(key, 0))
    hand = table.hands[seat] | (context.offered if code == YES else following)
    table.hands[seat], stock = draw(rules, hand, context.unseen ^ following, random(key, 1))
    table.hands[1 - seat], _ = draw(rules, as_int(0), stock, random(key, 2))


@inlined
def draw(rules: RuleSet, hand: int, stock: int, key: int) -> tuple[int, int]:
    """Fill a hand as two players do, keeping spades, aces and kings. Give it, and the stock."""
    while count(hand) < rules.hand_size:
        key = random(key, 0)
        offered = any_of(stock, random(key, 1))
        following = any_of(stock ^ offered, random(key, 2))
        suit = suit_of(rules, offered)
        hand |= offered if suit == SPADES or count(rules.suits[suit] & -offered) <= 2 else following
        stock ^= offered | following
    return hand, stock


@inlined
def pack_outcome(rules: RuleSet, table: Position) -> int:
    """Pack a finished round's bids and tricks into one number, for the core to score.

    Partners with no nil are pooled, which changes no score and leaves far fewer outcomes.
    """
    outcome = 0
    for seat in range(rules.players):
        partner, bid, won = rules.partner[seat], max(table.bids[seat], 0), table.won[seat]
        if partner != seat and bid and table.bids[partner]:
            won = (won + table.won[partner]) * (seat < partner)
            if rules.bids_for_team or table.blind[seat]:
                bid = table.contract[seat]
            else:
                bid = (table.contract[seat] + (seat < partner)) // 2
        outcome |= ((bid + BLIND * table.blind[seat]) << _TRICK_BITS | won) << _SEAT_BITS * seat
    return outcome


def unpack_outcome(outcome: int, players: int) -> tuple[tuple[Bid, ...], tuple[int, ...]]:
    """Give the bids and the tricks, by seat."""
    seats = [outcome >> _SEAT_BITS * seat & (1 << _SEAT_BITS) - 1 for seat in range(players)]
    codes, won = zip(*[divmod(seat, 1 << _TRICK_BITS) for seat in seats], strict=True)
    return tuple(map(_bid_of, codes)), won


@cache
def _bid_of(code: int) -> Bid:
    return Bid(code % BLIND, blind=code >= BLIND)


# Sampling deals


@merged
def _sample_deals(
    rules: RuleSet, context: Context, policy: Policy, history: History, key: int, deals: Ints
) -> None:
    """Fill `deals` from a Markov chain that starts at `context.hands`."""
    hands, likelihoods = context.hands, np.ones(4)
    for seat in range(4):
        if hands[seat] & context.unseen:
            likelihoods[seat] = _likelihood(rules, context, policy, history, seat, hands[seat])
    thinning, now = 1 + count(context.unseen) // 5, history[-1]
    for step in range(-_BURN_IN * thinning, thinning * len(deals)):
        stream = random(key, step)
        card = any_of(context.unseen, random(stream, 0))
        one = _holder(hands, card)
        swap = any_of(context.unseen & ~hands[one], random(stream, 1))
        other = _holder(hands, swap)
        if swap and not (_is_void(rules, now, other, card) or _is_void(rules, now, one, swap)):
            ones, others = hands[one] ^ card ^ swap, hands[other] ^ card ^ swap
            uniform = below(random(stream, 2), 1 << 14) / (1 << 14)
            needed = uniform * likelihoods[one] * likelihoods[other]
            first = _likelihood(rules, context, policy, history, one, ones)
            if first > needed:
                second = _likelihood(rules, context, policy, history, other, others)
                if first * second > needed:
                    hands[one], hands[other] = ones, others
                    likelihoods[one], likelihoods[other] = first, second
        if step >= 0:
            for seat in range(4):
                deals[step // thinning, seat] = hands[seat]


@compiled
def _likelihood(
    rules: RuleSet, context: Context, policy: Policy, history: History, seat: int, held: int
) -> float:
    """Give the chance that a seat which now holds these cards would have acted as it did."""
    if seat == rules.players:  # The discards of a game for two.
        return 1.0
    chance = 1.0
    if context.bid_temperature[seat]:
        chance = _bid_likelihood(rules, context, policy, history[context.turn[seat]], held)
    for turn in range(rules.players, len(history) - 1):
        table = history[turn]
        if table.to_act == seat and chance:
            table.hands[seat] |= held
            chance *= _card_likelihood(rules, context, policy, table)
            table.hands[seat] ^= held
    return chance


@merged
def _bid_likelihood(
    rules: RuleSet, context: Context, policy: Policy, table: Position, held: int
) -> float:
    seat = as_int(table.to_act)
    hand, bid = held | table.hands[seat], table.move % BLIND
    bids = engine.legal_bids(rules, table, seat, hand)
    if not bids >> bid & 1:
        return 1.0 if table.move >= BLIND else 0.0  # Rule 3.12 exempts a blind nil.
    options = score_bids(rules, context, policy, table, hand, bids)
    index = count(bids & ((1 << bid) - 1))
    return _chance_of(context, index, options, context.bid_temperature[seat], _BID_EPSILON)


@merged
def _card_likelihood(rules: RuleSet, context: Context, policy: Policy, table: Position) -> float:
    cards = engine.legal_cards(rules, table)
    if cards == table.move or not cards & table.move:
        return 1.0 if cards == table.move else 0.0
    options, index = score_cards(rules, context, policy, table, cards, as_int(0)), 0
    while not context.options[index] & table.move:
        index += 1
    # Of equal cards, some players take the lowest and others any.
    run = context.options[index]
    share: float = 0.5 / count(run) + 0.5 * (lowest(run) == table.move)
    return share * _chance_of(context, index, options, _CARD_TEMPERATURE, _CARD_EPSILON)


@inlined
def _chance_of(
    context: Context, index: int, options: int, temperature: float, epsilon: float
) -> float:
    """Give the chance that a player picks one of the options that were just scored."""
    total = 0.0
    for other in range(options):
        total += exp((context.scores[other] - context.scores[index]) / temperature)
    return (1 - epsilon) / total + epsilon / options


@inlined
def _holder(hands: Ints, card: int) -> int:
    seat = 0
    while seat < 3 and not hands[seat] & card:
        seat += 1
    return seat


@inlined
def _is_void(rules: RuleSet, table: Position, seat: int, card: int) -> bool:
    return bool(table.void[suit_of(rules, card)] >> seat & 1)
