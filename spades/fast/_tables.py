"""The rules and the table as the kernel reads them: two NumPy records."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from struct import Struct
from typing import Any, TypeAlias

import numpy as np

from spades import Card, Rules, State, Suit, trick_winner
from spades._core.bidding import team_bids
from spades._core.cards import SPADES
from spades._core.play import lowest_club
from spades._core.rules import deck_indexes, suit_indexes

# A record is a row of a structured array. Compiled code reads its fields as attributes.
Laws: TypeAlias = Any
Table: TypeAlias = Any

MOST_CARDS = 18
NO_BID = -1
LEFT, RIGHT, HIGH_BIDDER, LOWEST_CLUB = range(4)

LAWS = np.dtype(
    [
        ("players", "i8"),
        ("hand_size", "i8"),
        ("suits", "i8", 4),  # The cards of each suit.
        ("suit_at", "u1", 64),  # The suit at each place in the deck.
        ("opening_card", "i8"),  # The card that must be led first, if any.
        ("waiting", "i8", (2, 2, 2)),  # Cards held back, by first trick, leading, and broken.
        ("opening_lead", "i8"),
        ("open_bids", "i8", MOST_CARDS + 2),  # A bit for each bid, by the partner's; last, by none.
        ("bids_count_spades", "i8"),  # As in Whiz and Mirror.
        ("nil_is_a_choice", "i8"),  # A bid of 0 is nil, and not a count of spades.
    ],
    align=True,
)
TABLE = np.dtype(
    [
        ("hands", "i8", 4),
        ("won", "i8", 4),
        ("tricks_left", "i8"),  # The one on the table included.
        ("on_table", "i8"),  # How many cards. With none, `best`, `leader` and `led` mean nothing.
        ("best", "i8"),
        # Numba checks no unsigned index for being negative.
        ("broken", "u4"),
        ("to_act", "u4"),
        ("led", "u4"),
        ("leader", "u4"),  # The seat that played the best card.
    ]
)
_PACKING = Struct("=11q4I")  # The same layout. NumPy takes longer to fill a record.


def mask(rules: Rules, cards: Iterable[Card]) -> int:
    """Make a set of cards."""
    place = deck_indexes(rules)
    return sum([1 << place[card] for card in cards])


@lru_cache(maxsize=64)
def laws_of(rules: Rules) -> Laws:
    """Ask the core for all that its rules of bidding and play depend on."""
    laws = np.zeros(1, LAWS)[0]
    laws["players"], laws["hand_size"] = rules.players, rules.hand_size
    laws["suits"] = [mask(rules, (c for c in rules.deck if rules.suit_of(c) is s)) for s in Suit]
    laws["suit_at"][: len(rules.deck)] = [suit_indexes(rules)[card] for card in rules.deck]
    if rules.opening_lead == "lowest_club":
        laws["opening_card"] = mask(rules, [lowest_club(rules)])
    for case in product((0, 1), repeat=3):
        laws["waiting"][case] = laws["suits"][SPADES] * (
            (case[1] and not case[2] and rules.must_break_spades)
            or (case[0] and not rules.spades_on_first_trick)
        )
    laws["opening_lead"] = ("left", "right", "high_bidder", "lowest_club").index(rules.opening_lead)
    for partners, bids in team_bids(rules).items():
        laws["open_bids"][NO_BID if partners is None else partners.tricks] = sum(
            1 << bid.tricks for bid in bids
        )
    laws["bids_count_spades"] = rules.bidding in ("whiz", "mirror")
    laws["nil_is_a_choice"] = rules.zero_bid == "nil" and rules.bidding != "mirror"
    return laws


def table_of(state: State) -> Table:
    """Describe a state in play."""
    rules, trick = state.rules, state.trick
    absent = [0] * (4 - rules.players)
    led = best = leader = 0
    if trick:
        leader, card = trick[trick_winner(rules, [card for _, card in trick])]
        led, best = suit_indexes(rules)[trick[0][1]], mask(rules, [card])
    hands = [mask(rules, hand) for hand in state.hands]
    left = rules.hand_size - len(state.tricks)
    fields = left, len(trick), best, state.spades_broken, state.to_act, led, leader
    packed = _PACKING.pack(*hands, *absent, *state.tricks_won, *absent, *fields)
    return np.frombuffer(packed, TABLE)[0]
