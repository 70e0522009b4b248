"""The one model of the chance of winning."""

import pytest
from attrs import evolve
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import Rules, Score, SpadesError, game_winner, presets, testing
from spades.bots import win_chances


@st.composite
def standings(draw):
    rules = draw(st.sampled_from(presets.names()).map(presets.get) | testing.rules())
    limits = rules.bag_limit or 30, (rules.set_limit or 0) + 1, (rules.set_streak_limit or 0) + 1
    counts = [st.integers(0, min(limit, 30) - 1) for limit in limits]
    points = st.integers(rules.floor or -400, max(rules.target or 600, rules.floor or 0))
    scores = [draw(st.builds(Score, points, *counts)) for _ in rules.teams]
    return rules, scores, draw(st.integers(1, 12))


@settings(max_examples=150)
@given(standings(), st.integers(0, 3))
def test_more_points_never_lower_a_teams_chance(standing, team):
    rules, scores, number = standing
    team, last = team % len(scores), 0
    start = scores[team]
    for more in [*range(-300, -10, 29), *range(-10, 10), *range(10, 700, 23)]:
        scores[team] = evolve(start, points=start.points + more)
        chances = win_chances(rules, scores, number)
        assert sum(chances) == pytest.approx(1)
        assert chances[team] >= last - 1e-12
        if (winner := game_winner(rules, scores, number - 1)) is not None:
            assert chances[winner] == 1
        last = chances[team]


def test_falling_far_enough_behind_to_bid_blind_is_no_gain():
    chances = [win_chances(presets.STANDARD, [300 - gap, 300], 6)[0] for gap in range(90, 111)]
    assert chances == sorted(set(chances), reverse=True)


def test_an_early_lead_fades_where_a_blind_nil_may_exchange_cards():
    assert win_chances(presets.STANDARD, [150, -100], 2)[0] < 0.65
    assert win_chances(presets.BASIC, [150, -100], 2)[0] > 0.8
    assert win_chances(presets.STANDARD, [480, 230], 8)[0] > 0.8


@pytest.mark.parametrize("name", presets.names())
def test_level_teams_have_equal_chances(name):
    teams = len(presets.get(name).teams)
    assert win_chances(presets.get(name), [120] * teams, 3) == pytest.approx([1 / teams] * teams)


@pytest.mark.parametrize(
    ("rules", "better", "worse"),
    [
        (Rules(), Score(300, 0), Score(300, 9)),
        (presets.TOURNAMENT, Score(200, 0, 1), Score(200, 0, 2)),
        (Rules(set_streak_limit=2), Score(200, 0), Score(200, 0, set_streak=1)),
    ],
)
def test_bags_and_sets_count_against_a_team(rules, better, worse):
    assert win_chances(rules, [better, worse], 5)[0] > 0.51


def test_a_lead_is_worth_more_when_the_end_is_near():
    early = win_chances(Rules(), [60, 0], 2)[0]
    assert 0.5 < early < win_chances(Rules(), [460, 400], 8)[0]
    assert early < win_chances(Rules(max_rounds=2), [60, 0], 2)[0]
    assert early < win_chances(Rules(floor=-10), [60, 0], 2)[0]


@pytest.mark.parametrize(("scores", "number"), [([0], 1), ([0, 0], 0), ([Score(0, 0, 1), 0], 1)])
def test_standings_that_cannot_be_are_refused(scores, number):
    with pytest.raises(SpadesError):
        win_chances(Rules(), scores, number)
