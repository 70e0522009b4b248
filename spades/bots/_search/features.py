"""The inputs of the rollout policy: what a seat notices when it bids or picks a card.

Every feature uses only what that seat may know. A feature is up to three small counts, which
`cell` turns into the index of a row in that feature's table of weights. After any change here,
run `tests.fitting.policy` to learn the weights again.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from spades import _engine as engine
from spades._core.cards import SPADES
from spades._engine import NO_BID, ZERO, Position, RuleSet, share_of
from spades._engine.bits import as_int, count, highest, lowest
from spades._engine.compiling import inlined

Context: TypeAlias = Any
Cells: TypeAlias = tuple[int, ...]

#: The kinds of table.
PARTNERS, SOLO, THREE, TWO = range(4)
#: The points that a nil may stake and that an overtrick may cost, as the policy knows them.
NIL_STAKES = (0, 50, 100, 200)
BAG_COSTS = (-10, -1, 4, 9, 16, 35)
#: A hand of fewer cards than this is a short one.
FULL_HAND = 12
# The top cards of a suit that are told apart one by one.
_HONOURS = 4
# Rules of thumb for counting tricks: the factor for each higher card that the hand lacks, with and
# without small cards to guard against them; the chance that a side ace wins; and the chance that a
# spare spade ruffs a short suit.
_GUARDED, _UNGUARDED, _SIDE_ACE, _RUFF = 0.75, 0.6, 0.9, 0.5

#: The engine's position, with what the players remember.
POSITION = np.dtype(
    [
        ("unplayed", "i8"),
        ("move", "i8"),  # In an earlier position of the round, the bid or card that came next.
        ("void", "i1", 4),  # By suit, a bit for each seat that has failed to follow it.
        ("nil", "i1", 4),  # By seat, what its nil stakes, as an index of `NIL_STAKES`.
        ("counts", "i1", 4),  # By seat, whether its tricks count toward the contract.
        ("believed", "i1", 4),  # By seat, the tricks that later bidders take its bid to promise.
        *engine.POSITION.descr,
    ],
    align=True,
)
#: What a search shares between all of its deals.
CONTEXT = np.dtype(
    [
        ("seat", "i8"),  # The seat that searches.
        ("choice", "i8"),  # The kind of choice that it has.
        ("hands", "i8", 4),  # One possible deal, from which to sample others.
        ("unseen", "i8"),  # The cards that the seat cannot place.
        ("offered", "i8"),  # The card on offer in the draw.
        ("kind", "i8"),  # The kind of table.
        ("is_learning", "i8"),  # In self-play, rollouts may bid more tricks than there are.
        ("nil_helps", "i8"),  # A nil bidder's tricks count toward the contract (rule 6.3).
        ("nil_stake", "i8", 2),  # By whether the nil is blind, an index of `NIL_STAKES`.
        # By seat. At a table of fewer than four, the seat across is an empty one.
        ("turn", "i8", 4),  # Its place in the bidding order.
        ("left", "u4", 4),
        ("across", "u4", 4),
        ("right", "u4", 4),
        ("bag_cost", "i8", 4),  # Its team's, as an index of `BAG_COSTS`.
        ("most_believed", "i8", 4),  # The most tricks that its bid can make others believe in.
        ("forfeit", "i8", 4),  # The tricks that its team is to forfeit.
        ("bid_temperature", "f8", 4),  # How loosely its bid tells of its hand; 0 if not at all.
        ("goes_blind", "i8", 4),  # Whether it is expected to bid blind nil, if it may.
        # The policy's output: the options that it has last scored, and their scores. In the
        # exchange, a seat may have its partner's whole hand to choose from as well as its own.
        ("options", "i8", 2 * engine.MOST_CARDS),
        ("scores", "f8", 2 * engine.MOST_CARDS),
    ]
)


@inlined
def cell(first: int, second: int, third: int) -> int:
    """Pick a feature's row by three counts, which stop at 15, 7 and 3."""
    # Before Numba 0.66, `max` refuses to compare a bool with an int.
    first, second, third = max(as_int(first), 0), max(as_int(second), 0), max(as_int(third), 0)
    return min(first, 15) + 16 * min(second, 7) + 128 * min(third, 3)


# Bidding


@inlined
def auction(rules: RuleSet, context: Context, table: Position, seat: int) -> Cells:
    """Describe the rules and the bids so far, which are the same for every hand."""
    size, swapped = rules.hand_size, rules.exchange_cards * table.may_swap[seat, ZERO]
    return (
        cell(context.kind, context.turn[seat], 0),
        cell(count(rules.suits[SPADES]) - 10, size // 3, min(size, FULL_HAND) % 3),  # The deck
        _bid_of(context, table, context.left[seat]),
        _bid_of(context, table, context.across[seat]),
        _bid_of(context, table, context.right[seat]),
        cell(_total_believed(table), context.turn[seat], context.kind),
        cell(context.nil_stake[0], min(swapped, 3), context.nil_helps),  # The terms of a nil
        cell(context.bag_cost[seat], 0, 0),
        cell(context.bag_cost[context.left[seat]], 0, 0),
    )


@inlined
def _total_believed(table: Position) -> int:
    total: int = table.believed[0] + table.believed[1] + table.believed[2] + table.believed[3]
    return total


@inlined
def _bid_of(context: Context, table: Position, seat: int) -> int:
    if table.bids[seat] == NO_BID:
        return 0
    sort = (table.nil[seat] > 0) * (1 + 2 * table.blind[seat]) + 4 * table.swaps[seat]
    return cell(min(max(table.believed[seat], 0), 8) + 1, sort, context.kind != PARTNERS)


@inlined
def holding(rules: RuleSet, hand: int, suit: int) -> Cells:
    """Describe one suit of a hand: its length, its honours, and its four lowest cards."""
    cards, is_spade = rules.suits[suit], suit == SPADES
    mine = hand & cards
    honours = mine >> max(count(cards | (cards - 1)) - _HONOURS, 0)
    second = mine & (mine - 1)
    third = second & (second - 1)
    return (
        cell(count(mine), 0, is_spade),
        cell(honours, min(count(mine), 6), is_spade),
        cell(count(cards & -lowest(mine)), 0, is_spade),
        cell(count(cards & -lowest(second)), 0, is_spade),
        cell(count(cards & -lowest(third)), 0, is_spade),
        cell(count(cards & -lowest(third & (third - 1))), 0, is_spade),
    )


@inlined
def of_bid(rules: RuleSet, context: Context, table: Position, seat: int, bid: int) -> Cells:
    """Describe a bid by the tricks that it adds, so that a team's total is read like any other."""
    share = max(share_of(rules, table, seat, bid), 0)
    completes_team = context.kind != PARTNERS or table.bids[rules.partner[seat]] != NO_BID
    return (
        cell(share, 0, rules.zero_is_nil & (bid == 0)),
        cell(table.contract[seat] + share, 0, completes_team),
        cell(_total_believed(table) + share, context.turn[seat], context.kind),
    )


@inlined
def count_tricks(rules: RuleSet, hand: int) -> float:
    """Count a hand's tricks as a player does: its high cards, and its spades that are left over."""
    tricks, spare_spades, ruffs = 0.0, 0.0, 0.0
    for suit in range(4):
        cards, rest = rules.suits[suit], hand & rules.suits[suit]
        # The rounds of the suit that the other seats can be expected to follow.
        length, rounds = count(rest), count(cards & ~hand) / (rules.players - 1)
        while rest:
            card = lowest(rest)
            over, missing = count(cards & -card) - 1, count(cards & ~hand & -card)
            chance = (_GUARDED if length - count(rest) >= missing else _UNGUARDED) ** missing
            if suit == SPADES:
                chance = 1.0 if count(rest) > rounds + 1 else chance
                spare_spades += 1 - chance
            else:
                chance *= min(max(rounds - over, 0.0) / 2, _SIDE_ACE)
            tricks += chance
            rest ^= card
        ruffs += max(rounds - length - 1, 0.0) * (suit != SPADES)
    return tricks + _RUFF * min(ruffs, spare_spades)


# Picking a card


class Turn(NamedTuple):
    """What the seat to act sees, worked out once for several features."""

    hand: int
    unseen: int
    best: int  # The card that is winning the trick, if any.
    later: int  # The seats still to play after this one, or the cards still to pass.
    role: int  # A bit each for a nil to make, a nil to cover and a nil to break.


@inlined
def turn_of(rules: RuleSet, context: Context, table: Position, to_give: int) -> Turn:
    """Look at the table as the seat to act does."""
    seat = table.to_act
    later = min(to_give - 1, 3) if to_give else rules.players - 1 - table.on_table
    hand, across = table.hands[seat], _live_nil(table, context.across[seat]) > 0
    beside = _live_nil(table, context.left[seat]) + _live_nil(table, context.right[seat]) > 0
    covers = across & (context.kind == PARTNERS)
    role = (_live_nil(table, seat) > 0) + 2 * covers + 4 * (beside | (across ^ covers))
    return Turn(hand, table.unplayed & ~hand, table.best * (table.on_table > 0), later, role)


@inlined
def situation(rules: RuleSet, context: Context, table: Position, turn: Turn) -> Cells:
    """Describe the contracts, the nils and the trick. The rivals are the team on the left."""
    seat, tricks, later = table.to_act, table.tricks_left, turn.later
    left, across, right = context.left[seat], context.across[seat], context.right[seat]
    need, theirs = _need(context, table, seat), _need(context, table, left)
    needs, alone = (need > 0) + 2 * (theirs > 0), context.kind != PARTNERS
    own_nil, nil_across = _live_nil(table, seat), _live_nil(table, across)
    left_nil, right_nil = _live_nil(table, left), _live_nil(table, right)
    nils = (own_nil > 0) + 2 * (left_nil > 0) + 4 * (nil_across > 0) + 8 * (right_nil > 0)
    failed = (table.nil[seat] > own_nil) + 2 * (table.nil[across] > nil_across)
    spades, sure, side_masters = rules.suits[SPADES], _masters(rules, turn, SPADES), 0
    for suit in range(SPADES):
        side_masters += _masters(rules, turn, suit)

    on_top = over = under = led = led_voids = 0
    if table.on_table:
        winner, suit = table.winner, rules.suits[table.led]
        ruffed = table.best & suit == 0
        rivals = turn.unseen & (spades if ruffed else suit)
        where = (winner == across) + 2 * (winner == right) + 4 * alone
        on_top = cell(where, later, ruffed + 2 * (_live_nil(table, winner) > 0))
        over = cell(min(count(rivals & -table.best), 5), later, (where == 1) + 2 * ruffed)
        under = cell(min(count(rivals & (table.best - 1)), 7), turn.role, 0)
        led = cell(min(count(turn.unseen & suit), 10), later, table.led == SPADES)
        led_voids = cell(_voids_in(context, table, table.led), later, alone)
    return (
        cell(context.kind, later, 0),
        cell(nils, later, alone),
        cell(max(own_nil, nil_across), max(left_nil, right_nil), failed),
        cell(tricks, 0, 0),
        # The tricks that each side needs, and those that it can afford to lose
        cell(min(need, 8) + 1, 0, table.counts[seat]),
        cell(min(need - sure + 2, 7), turn.role, 0),
        cell(min(tricks - need, 8), 0, need > 0),
        cell(min(theirs, 8) + 1, 0, alone),
        cell(min(tricks - theirs, 8), 0, theirs > 0),
        cell(min(tricks - max(need, 0) - max(theirs, 0) + 3, 9), alone, needs),
        # What is at stake for each side, and what each seat owes its own
        cell(context.bag_cost[seat], table.counts[seat], needs),
        cell(context.bag_cost[left], 0, needs),
        cell(table.contract[seat] // 2, 0, table.blind[seat] * (table.nil[seat] > 0)),
        cell(table.contract[left] // 2, 0, table.blind[left] * (table.nil[left] > 0)),
        cell(_owed(table, seat), _owed(table, across), alone),
        cell(_owed(table, left), _owed(table, right), alone),
        # The spades, and the hand's winners
        cell(min(count(turn.unseen & spades), 11), min(count(turn.hand & spades), 5), 0),
        cell(min(sure, 4), min(side_masters, 4), 0),
        cell(_voids_in(context, table, SPADES), table.broken, alone),
        # The trick so far
        on_top,
        over,
        under,
        led,
        led_voids,
    )


@inlined
def _voids_in(context: Context, table: Position, suit: int) -> int:
    """Give a bit each for the seats to the left, across and to the right that lack a suit."""
    seat, void = table.to_act, table.void[suit]
    left, across = void >> context.left[seat] & 1, void >> context.across[seat] & 1
    voids: int = left + 2 * across + 4 * (void >> context.right[seat] & 1)
    return voids


@inlined
def _live_nil(table: Position, seat: int) -> int:
    """Give the stake of a seat's nil, or 0 if it has none that it can still make."""
    stake: int = table.nil[seat] * (table.won[seat] == 0)
    return stake


@inlined
def _need(context: Context, table: Position, seat: int) -> int:
    """Count the tricks that a seat's team still needs: -1 once it is set."""
    partner = context.across[seat]
    need: int = table.contract[seat] + context.forfeit[seat] - table.won[seat] * table.counts[seat]
    need -= table.won[partner] * table.counts[partner] * (context.kind == PARTNERS)
    return -1 if need > table.tricks_left else max(need, 0)


@inlined
def _owed(table: Position, seat: int) -> int:
    """Give 1 more than the tricks that a seat is short of its own bid."""
    owed: int = min(table.share[seat] - table.won[seat], 4) + 1
    return owed


@inlined
def _masters(rules: RuleSet, turn: Turn, suit: int) -> int:
    """Count the cards of a suit in the hand that beat every unseen one."""
    return count(turn.hand & rules.suits[suit] & -highest(turn.unseen & rules.suits[suit] | 1))


@inlined
def of_suit(rules: RuleSet, context: Context, table: Position, turn: Turn, suit: int) -> Cells:
    """Describe a suit in the hand: its length, the voids in it, and its top and bottom cards."""
    mine, unseen = turn.hand & rules.suits[suit], turn.unseen & rules.suits[suit]
    length, top, bottom, is_spade = count(mine), highest(mine), lowest(mine), suit == SPADES
    voids, alone = _voids_in(context, table, suit), context.kind != PARTNERS
    over_second = min(count(unseen & -highest(mine ^ top | 1)), 5) if length > 1 else 6
    under_second = min(count(unseen & (lowest(mine ^ bottom) - 1)), 6) if length > 1 else 7
    return (
        cell(min(length, 7), 0, _use(table, suit)),
        cell(min(count(unseen), 11), min(length, 5), is_spade),
        cell(voids, voids & ~_voids_in(context, table, SPADES), is_spade + 2 * alone),
        cell(min(count(unseen & -top), 5), over_second, is_spade),
        cell(min(count(unseen & (bottom - 1)), 5), under_second, is_spade),
    )


@inlined
def of_run(rules: RuleSet, table: Position, turn: Turn, suit: int, run: int) -> Cells:
    """Describe a run, which is one or more cards in sequence, by the cards over and under it."""
    mine, unseen = turn.hand & rules.suits[suit], turn.unseen & rules.suits[suit]
    card, use, is_spade = lowest(run), _use(table, suit), suit == SPADES
    lower, higher = mine & (card - 1), mine & -card & ~run
    over, under = count(unseen & -card), count(unseen & (card - 1))
    # The cards of the suit that would be winning the trick.
    winning = -1 if not turn.best else -turn.best * (is_spade | (suit == table.led))
    wins = card & winning != 0
    # Is it the lowest card that wins, or the highest that loses?
    is_nearest = (lower & winning if wins else higher & ~winning) == 0
    return (
        cell(min(over, 8), turn.later, is_spade + 2 * wins),
        cell(min(under, 8), min(count(lower), 4), is_spade),
        cell(min(count(higher), 4), min(over, 4), is_spade),
        cell(min(count(run), 3), min(over, 3), is_spade),
        cell(use + 4 * wins + 8 * is_nearest, turn.role, 0),
        cell((lower == 0) + 2 * (higher == 0) + 4 * wins, turn.later, use),
    )


@inlined
def run_from(rules: RuleSet, turn: Turn, suit: int, card: int) -> int:
    """Give a card, and the cards of the hand that are in sequence above it."""
    above: int = rules.suits[suit] & -card
    return turn.hand & above & (lowest((turn.unseen | turn.best) & above) - 1)


@inlined
def _use(table: Position, suit: int) -> int:
    """Tell apart a side card, a spade, a discard and a ruff."""
    use: int = (suit == SPADES) + 2 * ((table.on_table > 0) & (suit != table.led))
    return use
