"""Trying each choice in each imagined deal: what Python calls of the compiled search."""

import numpy as np
from numpy.typing import NDArray

from spades.bots._search import layout, playouts
from spades.bots._search.deals import retell, walk
from spades.bots._search.layout import POSITION, Position, Positions, Scene, plain
from spades.bots._search.outcomes import packed
from spades.bots._search.policy import Policy, weigh_bids, weigh_cards
from spades.fast._bits import any_of, random
from spades.fast._compiling import compiled, entry
from spades.fast._tables import Laws


@entry
def weigh_options(
    laws: Laws, scene: Scene, policy: Policy, story: Positions, kind: int, hand: int, options: int
) -> int:
    """Fill in the story, and have the policy weigh the seat's bids or cards, given as bits."""
    retell(laws, scene, story)
    now, seat = story[-1], scene.seat
    now.hands[seat] = hand
    if not options:
        return 0
    if kind == layout.BIDDING:
        return weigh_bids(laws, scene, policy, now, seat, hand, options)
    to_give = (scene.exchange_cards - now.given[seat]) * (kind == layout.GIVING)
    return weigh_cards(laws, scene, policy, now, options, to_give)


@entry
def try_out(
    laws: Laws,
    scene: Scene,
    policy: Policy,
    story: Positions,
    kind: int,
    choices: NDArray[np.int64],
    hands: NDArray[np.int64],
    key: int,
    deals: NDArray[np.int64],
    outcomes: NDArray[np.int64],
) -> None:
    """Fill `deals` with likely hands, and `outcomes` with how each choice ends in each deal."""
    if kind != layout.DRAWING:
        walk(laws, scene, policy, story, hands, key, deals)
    tables, is_bidding = np.empty(1, POSITION), kind <= layout.BIDDING and scene.has_bids > 0
    for deal in range(len(deals)):
        for choice in range(len(choices)):
            tables[0] = story[-1]
            table = tables[0]
            if kind == layout.DRAWING:
                _draw_on(laws, scene, table, choices[choice], random(key, deal))
            else:
                for seat in range(laws.players):
                    table.hands[seat] = deals[deal, seat]
                _choose(laws, scene, table, kind, choices[choice])
            playouts.finish(laws, scene, policy, table, is_bidding)
            outcomes[choice, deal] = packed(laws, scene, table)


@compiled
def _choose(laws: Laws, scene: Scene, table: Position, kind: int, code: int) -> None:
    """Make a choice. After a look or a yes to the exchange, the policy takes over."""
    if kind == layout.PLAYING:
        playouts.advance(laws, table, code)
    elif kind == layout.GIVING:
        playouts.give(scene, table, code)
    elif code == layout.NO:
        table.swaps[scene.seat] = False
    elif code != layout.YES:
        playouts.enter_bid(scene, table, scene.seat, code)


@compiled
def _draw_on(laws: Laws, scene: Scene, table: Position, code: int, key: int) -> None:
    """Keep or discard the card on offer, and fill both hands."""
    seat, following = scene.seat, any_of(scene.loose, random(key, 0))
    hand = table.hands[seat] | (scene.offered if code == layout.YES else following)
    table.hands[seat], stock = playouts.draw(laws, hand, scene.loose ^ following, random(key, 1))
    table.hands[1 - seat], _ = playouts.draw(laws, plain(0), stock, random(key, 2))
