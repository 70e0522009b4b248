"""What the policy notices when it bids: only the seat's own hand, and the bids before its own."""

from typing import NamedTuple

from spades._core.cards import SPADES
from spades.bots._search.layout import PARTNERS, ZERO, Position, Scene
from spades.bots._search.network import cell
from spades.fast._bits import count, lowest
from spades.fast._compiling import compiled
from spades.fast._tables import NO_BID, Laws

#: A hand of fewer cards than this is a short one.
FULL_HAND = 12
# The top cards of a suit that are told apart one by one.
_HONOURS = 4


class Auction(NamedTuple):
    """The features that are the same for every hand."""

    table: int
    deck: int
    left: int
    across: int
    right: int
    total: int
    nil_terms: int
    bag_cost: int
    rivals_bag_cost: int


class Holding(NamedTuple):
    """The features of one suit of the hand."""

    length: int
    honours: int
    lowest: int
    second_lowest: int
    third_lowest: int
    fourth_lowest: int


class BidFeatures(NamedTuple):
    """The features of one bid."""

    share: int
    contract: int
    total: int


@compiled
def auction(laws: Laws, scene: Scene, table: Position, seat: int) -> Auction:
    """Describe the table and the bids so far."""
    size, swapped = laws.hand_size, scene.exchange_cards * scene.may_swap[seat, ZERO]
    return Auction(
        table=cell(scene.kind, scene.turn[seat], 0),
        deck=cell(count(laws.suits[SPADES]) - 10, size // 3, min(size, FULL_HAND) % 3),
        left=_bid_of(scene, table, scene.left[seat]),
        across=_bid_of(scene, table, scene.across[seat]),
        right=_bid_of(scene, table, scene.right[seat]),
        total=cell(total_bid(table), scene.turn[seat], scene.kind),
        nil_terms=cell(scene.nil_stake[0], min(swapped, 3), scene.nil_helps),
        bag_cost=cell(scene.bag_cost[seat], 0, 0),
        rivals_bag_cost=cell(scene.bag_cost[scene.left[seat]], 0, 0),
    )


@compiled
def holding(laws: Laws, hand: int, suit: int) -> Holding:
    """Describe one suit of a hand."""
    cards, is_spade = laws.suits[suit], suit == SPADES
    mine = hand & cards
    honours = mine >> max(count(cards | (cards - 1)) - _HONOURS, 0)
    second = mine & (mine - 1)
    third = second & (second - 1)
    return Holding(
        length=cell(count(mine), 0, is_spade),
        honours=cell(honours, min(count(mine), 6), is_spade),
        lowest=cell(count(cards & -lowest(mine)), 0, is_spade),
        second_lowest=cell(count(cards & -lowest(second)), 0, is_spade),
        third_lowest=cell(count(cards & -lowest(third)), 0, is_spade),
        fourth_lowest=cell(count(cards & -lowest(third & (third - 1))), 0, is_spade),
    )


@compiled
def bid_features(scene: Scene, table: Position, seat: int, bid: int) -> BidFeatures:
    """Describe a bid by the tricks that it adds, so that a team's total is read like any other."""
    share, is_nil = max(share_of(scene, table, seat, bid), 0), scene.zero_is_nil * (bid == 0)
    is_last = scene.kind != PARTNERS or table.bids[scene.across[seat]] != NO_BID
    return BidFeatures(
        share=cell(share, 0, is_nil),
        contract=cell(table.contract[seat] + share, 0, is_last),
        total=cell(total_bid(table) + share, scene.turn[seat], scene.kind),
    )


@compiled
def share_of(scene: Scene, table: Position, seat: int, bid: int) -> int:
    """Give the tricks that a bid adds to the contract (rules 3.10 and 6.2)."""
    is_whole = scene.bids_for_team and (bid > 0 or not scene.zero_is_nil)
    share: int = bid - table.contract[seat] if is_whole else bid
    return share


@compiled
def total_bid(table: Position) -> int:
    """Add up the contracts so far."""
    total: int = table.share[0] + table.share[1] + table.share[2] + table.share[3]
    return total


@compiled
def _bid_of(scene: Scene, table: Position, seat: int) -> int:
    if table.bids[seat] == NO_BID:
        return 0
    manner = (table.nil[seat] > 0) * (1 + 2 * table.blind[seat]) + 4 * table.swaps[seat]
    return cell(min(max(table.share[seat], 0), 8) + 1, manner, scene.kind != PARTNERS)
