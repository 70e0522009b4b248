"""The library and the second referee accept the same options."""

from hypothesis import given

import spades
import spades.testing
from tests.proofs.referee import (
    DEFAULTS,
    USUAL_CARDS,
    Referee,
)
from tests.proofs.side_by_side import DEFICITS, generators, refusal
from tests.proofs.test_conformance import Library

# For each option, values on both sides of every line that section 8 draws.
VALUES = {
    "players": [4, 3, 2],
    "top_trumps": [["LJ"], ["BJ", "LJ", "2S"], ["2C", "BJ", "2H"], ["AC"], ["BJ"] * 2],
    "removed": [
        [],
        ["2C"],
        ["2C", "2D"],
        ["2C", "2D", "2H", "2S"],
        ["2C", "2C", "2D", "2H", "2S"],
        ["2C", "2D", "2H", "2S", "BJ"],
        USUAL_CARDS[:16],
        [card for card in USUAL_CARDS if card[0] not in "QKA"],
        [card for card in USUAL_CARDS if card[0] != "A"],
        USUAL_CARDS,
    ],
    "bidding": ["free", "suicide", "whiz", "mirror", "team"],
    "bidding_order": ["dealer", "teams"],
    "blind_bid": [0, 1, 3, 13, 14],
    "boston_wins": ["bid", "always"],
    "zero_bid": ["nil", "plain", "forbidden"],
    "min_team_bid": [-1, 1, 2, 4, 13, 14],
    "exchange_bid": ["any", "nil", "blind_nil"],
    "exchange_cards": [0, 1, 3, 13, 14],
    "opening_lead": ["right", "left", "high_bidder", "lowest_club"],
    "failed_nil_tricks": ["help", "bags", "ignored"],
    "set_penalty": ["bid", "shortfall", "none"],
    "custom": [["no-ones"], ["must-beat", "twice"]],
    "target": [None, -200, -199, 0, 100],
    "floor": [None, -50, 0, 499, 500],
    **{name: [not value] for name, value in DEFAULTS.items() if type(value) is bool},
    **{name: [-1, 0, 55] for name in DEFAULTS if name.endswith("_bonus")},
    **dict.fromkeys(
        ["bag_penalty", "overtrick_points", "ten_bid_penalty", "boston_bid_stake"], (-1, 0, 55)
    ),
    **dict.fromkeys(DEFICITS, (None, -1, 0, 55)),
    **dict.fromkeys(["bag_limit", "max_rounds", "set_limit", "set_streak_limit"], (None, 0, 1, 3)),
}


def test_the_referee_knows_every_option_and_its_default():
    assert spades.Rules().to_dict() == DEFAULTS


@given(generators)
def test_the_library_accepts_exactly_the_options_that_the_referee_accepts(rng):
    """Change one option at a time and keep what is accepted, so as to stay near the line."""
    accepted = {}
    for name in rng.choices(list(DEFAULTS), k=100):
        options = accepted | {name: rng.choice([DEFAULTS[name], *VALUES[name]])}
        expected = refusal(Referee, options)
        assert refusal(Library, options) == expected, options
        if expected is None:
            accepted = options
