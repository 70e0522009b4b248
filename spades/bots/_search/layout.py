"""The NumPy records that the compiled search reads and writes."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from spades.fast._tables import MOST_CARDS, TABLE

Scene: TypeAlias = Any
Position: TypeAlias = Any
Positions: TypeAlias = NDArray[Any]

#: Makes a constant or an unsigned number a plain one. Numba compiles a function anew for each type.
plain = cast(Callable[[int], int], np.int64)

#: The kinds of table.
PARTNERS, SOLO, THREE, TWO = range(4)
#: The kinds of bid that may earn the exchange.
NUMBER, ZERO, BLIND_ZERO = range(3)
#: The kinds of choice.
DRAWING, BIDDING, ANSWERING, GIVING, PLAYING = range(5)
#: A bid is coded as its tricks, with this added if it is blind. A card is coded as its bit.
BLIND = 32
#: The codes of the other choices: look, keep and exchange; discard and decline.
YES, NO = -2, -3

#: The points that a nil may stake and that an overtrick may cost, as the policy knows them.
NIL_STAKES = (0, 50, 100, 200)
BAG_COSTS = (-10, -1, 4, 9, 16, 35)

#: A table, with its bids and what its players remember.
POSITION = np.dtype(
    [
        *TABLE.descr,
        ("unplayed", "i8"),
        ("played", "i8"),  # In a position of the past, the bid or card that came next.
        ("void", "i1", 4),  # For each suit, a bit for each seat that has shown a void.
        # By seat
        ("bids", "i1", 4),
        ("blind", "i1", 4),
        ("share", "i1", 4),  # The tricks that its bid adds to the contract.
        ("nil", "i1", 4),  # What its nil stakes, as a place in `NIL_STAKES`.
        ("counts", "i1", 4),  # Whether its tricks count toward the contract.
        ("swaps", "i1", 4),  # Whether its bid has earned the exchange.
        ("given", "i1", 4),  # How many cards it has passed.
        ("contract", "i1", 4),  # Its team's.
    ],
    align=True,
)
#: What stays the same through the rest of a round, whatever the deal.
SCENE = np.dtype(
    [
        ("seat", "i8"),
        ("kind", "i8"),
        ("loose", "i8"),  # The cards whose whereabouts the seat does not know.
        ("offered", "i8"),  # The card on offer in the draw.
        ("has_bids", "i8"),
        ("zero_is_nil", "i8"),
        ("nil_helps", "i8"),
        ("nil_stake", "i8", 2),  # By whether it is blind, a place in `NIL_STAKES`.
        ("bids_for_team", "i8"),
        ("barred_total", "i8"),  # What the contracts may not add up to.
        ("largest_contract", "i8"),  # What the policy may take a team to; 0 while it learns.
        ("exchange_cards", "i8"),
        ("order", "u4", 4),  # The seats in the order of bidding.
        # By seat. At a table of fewer than four, the seat across is an empty one.
        ("turn", "i8", 4),  # Its place in that order.
        ("left", "u4", 4),
        ("across", "u4", 4),
        ("right", "u4", 4),
        ("bag_cost", "i8", 4),  # Its team's, as a place in `BAG_COSTS`.
        ("bid_temperature", "f8", 4),  # How loosely its bid tells of its hand; 0 if not at all.
        ("goes_blind", "i8", 4),  # Whether it is expected to bid blind nil, if it may.
        ("may_swap", "i8", (4, 3)),  # By the kind of its bid.
        # Room for the options that were last weighed
        ("options", "i8", MOST_CARDS + 1),
        ("merits", "f8", MOST_CARDS + 1),
    ]
)
