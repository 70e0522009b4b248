"""The rules of bidding and play, compiled: their one second copy, held equal to the core."""

import numpy as np
from numpy.typing import NDArray

from spades._core.cards import SPADES
from spades.fast._bits import any_of, count, pick, place, prefer, random
from spades.fast._compiling import compiled, entry
from spades.fast._tables import HIGH_BIDDER, RIGHT, TABLE, Laws, Table

# Playouts advance side by side, so that the processor can overlap their work.
_LANES = 32


@compiled
def suit_of(laws: Laws, card: int) -> int:
    """Give a card's suit in play."""
    suit: int = laws.suit_at[place(card)]
    return suit


@compiled
def legal_bids(laws: Laws, hand: int, partners_bid: int) -> int:
    """Give a bit for each bid that a seat's team and hand allow (rules 3.1 to 3.6, and 3.10).

    The bid that ends the bidding must also suit the table's total (rule 3.12).
    """
    bids: int = laws.open_bids[partners_bid]
    if laws.bids_count_spades:
        bids &= 1 << count(hand & laws.suits[SPADES]) | laws.nil_is_a_choice
    return bids


@compiled
def first_leader(laws: Laws, table: Table, dealer: int, bids: NDArray[np.int64]) -> int:
    """Find the seat that leads the first trick (rule 5.1)."""
    players: int = laws.players
    if laws.opening_lead == RIGHT:
        return (dealer - 1) % players
    leader = (dealer + 1) % players
    for step in range(2, players + 1):
        seat = (dealer + step) % players
        outbids = laws.opening_lead == HIGH_BIDDER and bids[seat] > bids[leader]
        if outbids or table.hands[seat] & laws.opening_card:
            leader = seat
    return leader


@compiled
def legal(laws: Laws, table: Table) -> int:
    """Follow suit if you can, and otherwise play any card that need not wait (rule 5.2)."""
    hand: int = table.hands[table.to_act]
    first_trick, leading = table.tricks_left == laws.hand_size, not table.on_table
    bound: int = laws.opening_card * first_trick if leading else laws.suits[table.led]
    waiting: int = laws.waiting[int(first_trick), int(leading), table.broken]
    return pick(hand & bound, hand & bound, prefer(hand, ~waiting))


@compiled
def overtakes(laws: Laws, table: Table, card: int) -> bool:
    """The highest spade wins, or with no spade the highest card of the suit led (rule 5.3)."""
    contenders = laws.suits[table.led] | laws.suits[SPADES]
    return bool((table.on_table == 0) | (card & contenders > table.best))


@compiled
def play(laws: Laws, table: Table, card: int) -> None:
    """Play a card for the seat to act. The winner of a trick leads the next."""
    seat, suit, wins = table.to_act, suit_of(laws, card), overtakes(laws, table, card)
    table.hands[seat] ^= card
    table.broken |= suit == SPADES
    table.led = table.led if table.on_table else suit
    table.best = pick(wins, card, table.best)
    table.leader = pick(wins, seat, table.leader)
    table.on_table += 1
    if table.on_table < laws.players:
        table.to_act = seat + 1 if seat + 1 < laws.players else 0
    else:
        table.won[table.leader] += 1
        table.to_act = table.leader
        table.tricks_left -= 1
        table.on_table = 0


@entry
def play_out(laws: Laws, start: Table, key: int, first_row: int, rows: NDArray[np.int64]) -> None:
    """Fill each row with the tricks of one random playout, drawn from the row's own stream."""
    tables, streams = np.empty(_LANES, TABLE), np.empty(_LANES, np.int64)
    for first in range(0, len(rows), _LANES):
        lanes = min(_LANES, len(rows) - first)
        for lane in range(lanes):
            tables[lane], streams[lane] = start, random(key, first_row + first + lane)
        for turn in range(start.tricks_left * laws.players - start.on_table):
            for lane in range(lanes):
                table = tables[lane]
                play(laws, table, any_of(legal(laws, table), random(streams[lane], turn)))
        for lane in range(lanes):
            for seat in range(laws.players):
                rows[first + lane, seat] = tables[lane].won[seat]
