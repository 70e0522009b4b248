"""Trying each choice in each imagined deal."""

import numpy as np
from numpy.typing import NDArray

from spades.bots._search.beliefs import likely_bid, retell, walk
from spades.bots._search.playouts import advance, finish
from spades.bots._search.records import NOBODY, POSITION, Position, Positions, Scene, Worth
from spades.fast._bits import compiled, entry
from spades.fast._kernel import first_leader
from spades.fast._tables import Laws

# An outcome packs each seat's bid and tricks into one number, so many bits apiece.
_BITS = 5


@entry
def imagine(
    laws: Laws,
    scene: Scene,
    worth: Worth,
    story: Positions,
    hands: NDArray[np.int64],
    key: int,
    deals: NDArray[np.int64],
) -> None:
    """Fill `deals` with likely hands, starting from possible ones."""
    retell(laws, story)
    walk(laws, scene, worth, story, hands, key, deals)


@entry
def try_out(
    laws: Laws,
    scene: Scene,
    worth: Worth,
    now: Position,
    is_bidding: bool,
    choices: NDArray[np.int64],
    deals: NDArray[np.int64],
    outcomes: NDArray[np.int64],
) -> None:
    """Fill `outcomes` with the end of the round after each bid or card, in each deal."""
    tables = np.empty(1, POSITION)
    for deal in range(len(deals)):
        for choice in range(len(choices)):
            tables[0] = now
            table = tables[0]
            for seat in range(laws.players):
                table.hands[seat] = deals[deal, seat]
            if is_bidding:
                _bid_on(laws, scene, worth, table, choices[choice])
            else:
                advance(laws, table, choices[choice])
            finish(laws, scene, table)
            outcomes[choice, deal] = _packed(laws, scene, table)


@compiled
def _bid_on(laws: Laws, scene: Scene, worth: Worth, table: Position, bid: int) -> None:
    """Make the seat's bid, and guess at those that follow."""
    seat = scene.seat
    while True:
        scene.bids[seat], scene.nil_at_stake[seat] = bid, scene.nil_pays * (bid == 0)
        if seat == scene.dealer:
            break
        seat = (seat + 1) % laws.players
        bid = likely_bid(laws, scene, worth, seat, table.hands[seat])
    table.to_act = first_leader(laws, table, scene.dealer, scene.bids)


@compiled
def _packed(laws: Laws, scene: Scene, table: Position) -> int:
    """Partners who share a contract are entered as one, which leaves few outcomes to score."""
    outcome = 0
    for seat in range(laws.players):
        partner, bid, won = scene.partner[seat], max(scene.bids[seat], 0), table.won[seat]
        if partner != NOBODY and bid and scene.bids[partner]:
            contract = bid + scene.bids[partner]
            bid = (contract + (seat < partner)) // 2
            won = (won + table.won[partner]) * (seat < partner)
        outcome |= (bid << _BITS | won) << 2 * _BITS * seat
    return outcome


def unpacked(outcome: int, players: int) -> tuple[list[int], list[int]]:
    """Give each seat's bid and tricks."""
    numbers = [outcome >> _BITS * index & (1 << _BITS) - 1 for index in range(2 * players)]
    return numbers[1::2], numbers[::2]
