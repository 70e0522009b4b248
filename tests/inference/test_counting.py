from itertools import product

import pytest

from spades import parse_cards
from spades._inference.counting import Deals, _weighted

SUITS = [parse_cards(cards) for cards in ("2C 3C", "2D", "2H 3H", "2S 3S")]


@pytest.mark.parametrize(
    "places",
    [
        [(3, 0b1111), (2, 0b1110), (2, 0b1011)],
        [(2, 0b0111), (2, 0b1101), (1, 0b1000), (2, 0b1111)],
        [(4, 0b1000), (3, 0b1111)],
    ],
)
def test_the_count_of_deals_is_exact(places):
    takers = [
        [p for p, (_, suits) in enumerate(places) if suits >> s & 1]
        for s, cards in enumerate(SUITS)
        for _ in cards
    ]
    rooms = tuple(room for room, _ in places)
    deals = sum(tuple(map(deal.count, range(len(places)))) == rooms for deal in product(*takers))
    assert Deals(SUITS, places)._ways(0, rooms)[0] == deals


def test_each_choice_has_as_many_tickets_as_ways():
    choices = [(2, "a"), (0, "b"), (1, "c"), (3, "d")]
    assert "".join(_weighted(choices, ticket) for ticket in range(6)) == "aacddd"
