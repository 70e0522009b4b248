"""The library and the second referee play the same games, and must never differ."""

from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
import spades.testing
from spades import presets
from tests.proofs.reach import SIGNS, possible
from tests.proofs.referee import (
    DEFAULTS,
    USUAL_CARDS,
    objections,
    teams_of,
    with_defaults,
)
from tests.proofs.side_by_side import (
    counts,
    custom_names,
    generators,
    play_side_by_side,
    seeds,
    starts,
)
from tests.proofs.test_conformance import NUMBERED

MOST_GAMES = 200
# Sections 1 and 8 set the table.
RULES_OF_PLAY = {number for number in NUMBERED if not number.startswith(("1.", "8."))}

# The rules that no preset has. Short hands keep these games quick.
SHORT = {"removed": [card for card in USUAL_CARDS if card[0] not in "JQKA"]}
HOUSE_RULES = [
    {**SHORT, "first_round_bids_itself": True, "spades_on_first_trick": False, "max_rounds": 2},
    {
        **SHORT,
        "opening_lead": "lowest_club",
        "cap_team_bid": True,
        "must_break_spades": True,
        "boston_bonus": 50,
    },
    {**SHORT, "exchange": True, "exchange_deficit": None, "min_team_bid": 2, "bidding": "suicide"},
    {**SHORT, "blind_bid_deficit": None, "blind_bid": 1, "set_limit": 2, "bidding": "team"},
    {
        **SHORT,
        "blind_bid": 2,
        "blind_nil": True,
        "blind_nil_deficit": 1,
        "blind_set_doubled": False,
        "exact_total": False,
    },
    {**SHORT, "boston_wins": "always", "bags_reset": True, "set_streak_limit": 2},
    {**SHORT, "bidding_order": "dealer", "bidding": "team", "exact_total": False},
    {**SHORT, "bidding_order": "teams", "blind_nil": True, "opening_lead": "high_bidder"},
    {"ten_bid_penalty": 100, "boston_bid_stake": 70},
    {**SHORT, "custom": ["must-beat", "last-card", "twice"], "must_break_spades": True},
    {**SHORT, "blind_bid": 1, "custom": ["no-nil-with-ace", "no-ones", "eleven"]},
]


def numbers(signs):
    return {sign.split()[0] for sign in signs}


def seeded_start(rules, rng):
    """Teams far enough apart for a deficit, a bag from the penalty, and often near the end."""
    best = rng.choice([0, rules.target - 20, rules.target + 100])
    scores = [[best - 150 * team, rules.bag_limit - 1] for team in range(len(teams_of(rules)))]
    rng.shuffle(scores)
    return {"lot": rng.getrandbits(32), "round_number": 1, "scores": scores, **counts(rules, rng)}


def unreached(options):
    """Play seeded games until every rule that these options have is reached, or give up."""
    rules, rng = with_defaults(options), Random(1)
    missing = possible(rules)
    for seed in range(MOST_GAMES):
        missing -= play_side_by_side(options, seeded_start(rules, rng), seed, rng)
        if not missing:
            break
    return missing


@pytest.mark.parametrize("name", presets.names())
def test_they_agree_under_the_preset_on_a_full_deck_and_each_of_its_rules_is_reached(name):
    assert not unreached(presets.get(name).to_dict())


@pytest.mark.parametrize("options", HOUSE_RULES, ids=lambda options: " ".join(options))
def test_they_agree_under_rules_that_no_preset_has_and_each_is_reached(options):
    assert not unreached(options)


def test_every_rule_of_play_has_a_sign_that_some_seeded_game_must_show():
    played = [*HOUSE_RULES, *(presets.get(name).to_dict() for name in presets.names())]
    assert set().union(*(possible(with_defaults(options)) for options in played)) == set(SIGNS)
    assert numbers(SIGNS) >= RULES_OF_PLAY


def with_some_of(extra, options):
    """Add each extra option that fits."""
    for name, value in extra.items():
        if not objections(options | {name: value}):
            options = options | {name: value}
    return options


def test_library_and_referee_agree_after_every_move_under_drawn_rules():
    games, reached = [], set()

    @settings(max_examples=2 * settings().max_examples)
    @given(rules=spades.testing.rules(), seed=seeds, rng=generators, data=st.data())
    def agree(rules, seed, rng, data):
        options = rules.to_dict() | {"custom": data.draw(custom_names)}
        start = data.draw(starts(options))
        games.append((options, start))
        reached.update(play_side_by_side(options, start, seed, rng))

    agree()
    assert all(any(options[name] != DEFAULTS[name] for options, _ in games) for name in DEFAULTS)

    # Some rules need several options at once, which few draws give. Where one has been missed,
    # the drawn games are played again, with other cards and with house rules laid over them.
    missing = RULES_OF_PLAY - numbers(reached)
    for seed, ((drawn, start), extra) in enumerate(product(games * 3, HOUSE_RULES)):
        if not missing:
            break
        options = with_some_of(extra, drawn)
        if missing & numbers(possible(with_defaults(options))):
            missing -= numbers(play_side_by_side(options, start, seed, Random(seed)))
    assert not missing
