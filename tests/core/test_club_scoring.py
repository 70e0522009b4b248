"""Blind contracts, ten bids, Bostons, sets and penalties (rules 6.9 to 6.13, 7.3 and 7.4)."""

import pytest

from spades import NIL, Bid, Rules, Score, ScoreItems, game_winner, new_game, score_round
from tests.tables import refused

SIX, SEVEN = Bid(6, blind=True), Bid(7, blind=True)
TEN_FOR_TWO = {"ten_bid_bonus": 100, "ten_bid_penalty": 100}


def scored(bids, tricks, before=(0, 0), others=(100, 0), **options):
    """North and South's round, with North bidding first."""
    penalties = {
        name: [options.pop(name), 0] for name in ("forfeits", "adjustments") if name in options
    }
    return score_round(
        Rules(**options),
        bids and [bids, (1, 1)],
        [tricks, 13 - sum(tricks)],
        [Score(*before), Score(*others)],
        dealer=3,
        **penalties,
    )


@pytest.mark.parametrize(
    ("before", "bids", "tricks", "options", "after"),
    [
        ((0, 0), (3, 6), (2, 5), {"bidding": "team"}, (61, 1)),
        ((0, 0), (5, 4), (2, 2), {"bidding": "team"}, (40, 0)),
        ((0, 0), (5, NIL), (5, 0), {"bidding": "team"}, (150, 0)),
        ((0, 0), (SIX, SIX), (3, 4), {"blind_bid": 6}, (121, 1)),
        ((0, 0), (SIX, SIX), (3, 2), {"blind_bid": 6}, (-120, 0)),
        ((0, 0), (SEVEN, SEVEN), (3, 2), {"blind_bid": 6, "blind_set_doubled": False}, (-70, 0)),
        ((0, 0), (SEVEN, SEVEN), (3, 4), {"blind_bid": 6, "blind_set_doubled": False}, (140, 0)),
        ((0, 0), (5, 5), (5, 4), TEN_FOR_TWO, (-200, 0)),
        ((0, 0), (5, 5), (5, 5), TEN_FOR_TWO, (200, 0)),
        ((0, 0), (5, 4), (4, 4), TEN_FOR_TWO, (-90, 0)),
        ((0, 0), (7, 6), (7, 6), {"boston_bid_stake": 70}, (200, 0)),
        ((0, 0), (7, 6), (6, 6), {"boston_bid_stake": 70}, (-200, 0)),
        ((0, 0), (7, 7), (7, 6), {"boston_bid_stake": 70}, (-140, 0)),
        ((0, 0), (4, 4), (7, 6), {"boston_bid_stake": 70}, (85, 5)),
        (
            (0, 0),
            (7, 6),
            (7, 6),
            {"boston_bid_stake": 7, "boston_bonus": 1, **TEN_FOR_TWO},
            (238, 0),
        ),
        ((208, 8), (2, 2), (4, 4), {"bags_reset": True}, (152, 0)),
        ((208, 8), (2, 2), (3, 3), {"bags_reset": True}, (150, 0)),
        ((209, 9), (1, 1), (7, 6), {"bags_reset": True}, (140, 0)),
        ((0, 0, 1, 1), (4, 4), (3, 3), {"set_limit": 5, "set_streak_limit": 5}, (-80, 0, 2, 2)),
        ((0, 0, 1, 1), (3, 3), (3, 3), {"set_limit": 5, "set_streak_limit": 5}, (60, 0, 1, 0)),
        ((0, 0), (4, 4), (3, 3), {"set_limit": 5}, (-80, 0, 1, 0)),
        ((0, 0), (4, 4), (3, 3), {"set_streak_limit": 5}, (-80, 0, 0, 1)),
        ((0, 0), (4, 3), (4, 4), {"forfeits": 3}, (-70, 0)),
        ((0, 0), (2, 2), (4, 4), {"forfeits": 3}, (41, 1)),
        ((0, 0), (2, 2), (1, 1), {"forfeits": 3, "set_penalty": "shortfall"}, (-40, 0)),
        ((0, 0), (2, NIL), (4, 1), {"forfeits": 1, "failed_nil_tricks": "bags"}, (-78, 2)),
        ((0, 0), (2, 2), (7, 6), {"forfeits": 1, "boston_bonus": 200}, (48, 8)),
        ((0, 0), (2, 2), (2, 2), {"adjustments": -35}, (5, 0)),
        (
            (0, 3, 1, 2),
            None,
            (4, 4),
            {"first_round_bids_itself": True, "set_limit": 5, "set_streak_limit": 5}
            | {"forfeits": 3, "adjustments": 7},
            (57, 3, 1, 2),
        ),
    ],
)
def test_rounds_with_known_scores(before, bids, tricks, options, after):
    played = scored(bids, tricks, before, **options)
    assert played.scores[0] == Score(*after)
    assert played.items[0].total == after[0] - before[0]


def test_each_amount_is_entered_under_its_own_item():
    ten = Bid(10, blind=True)
    played = scored((ten, ten), (6, 5), blind_bid=6, adjustments=-5, **TEN_FOR_TWO)
    assert played.items[0] == ScoreItems(contract=200, overtricks=1, bonus=100, adjustment=-5)


def test_a_round_says_what_each_team_bid_took_and_made():
    played = scored((4, 3), (4, 4), forfeits=3)
    assert (played.contracts, played.taken, played.made) == ((7, 2), (8, 5), (False, True))
    unbid = scored(None, (4, 4), first_round_bids_itself=True)
    assert (unbid.contracts, unbid.taken, unbid.made) == ((None, None), (8, 5), (None, None))


@pytest.mark.parametrize(
    ("bids", "tricks", "options", "under_bid", "under_always"),
    [
        ((7, 6), (7, 6), {}, True, True),
        ((13, NIL), (12, 1), {}, True, True),
        ((7, 6), (6, 6), {}, False, False),
        ((7, 6), (7, 6), {"forfeits": 1}, False, False),
        ((4, 4), (7, 6), {}, False, True),
        ((4, 4), (6, 6), {}, False, False),
        ((4, 4), (7, 6), {"forfeits": 1}, False, False),
        ((4, NIL), (13, 0), {}, False, True),
        ((4, NIL), (12, 1), {}, False, False),
        ((7, 7), (7, 6), {}, False, False),
        (None, (7, 6), {"first_round_bids_itself": True}, False, True),
    ],
)
def test_a_boston_wins_at_once(bids, tricks, options, under_bid, under_always):
    for when, wins in {"never": False, "bid": under_bid, "always": under_always}.items():
        played = scored(bids, tricks, others=(900, 0), boston_wins=when, floor=None, **options)
        assert (played.winner, played.ending) == ((0, "boston") if wins else (1, "target"))


@pytest.mark.parametrize(
    ("before", "options", "outcome"),
    [
        ((0, 0), {}, (None, None)),
        ((600, 0), {}, (0, "target")),
        ((-150, 0), {}, (1, "floor")),
        ((0, 0), {"max_rounds": 1}, (1, "rounds")),
        ((600, 0, 1), {"set_limit": 2}, (1, "sets")),
        ((0, 0, 0, 1), {"set_streak_limit": 2}, (1, "sets")),
        ((0, 0, 1, 1), {"set_limit": 3, "set_streak_limit": 3}, (None, None)),
        ((205, 0), {"max_rounds": 1}, (None, None)),
    ],
)
def test_the_last_round_says_who_won_and_why(before, options, outcome):
    played = scored((4, 4), (3, 3), before, **options)
    assert (played.winner, played.ending) == outcome


@pytest.mark.parametrize(
    ("standings", "winner"),
    [
        ([(90, 2), (10, 0), (20, 1)], 2),
        ([(90, 3), (20, 0), (20, 1)], None),
        ([(90, 2), (10, 2), (20, 2)], 0),
        ([(90, 1), (10, 1), (20, 1)], None),
    ],
)
def test_only_the_teams_that_are_not_out_are_compared(standings, winner):
    scores = [Score(points, 0, sets) for points, sets in standings]
    assert game_winner(Rules(players=3, set_limit=2), scores, 4) == winner


@pytest.mark.parametrize(
    ("count", "limit"), [("sets", "set_limit"), ("set_streak", "set_streak_limit")]
)
def test_a_count_that_the_rules_do_not_keep_is_refused(count, limit):
    scores = [Score(0, 0), Score(0, 0, **{count: 1})]
    for call in (lambda: new_game(scores=scores), lambda: game_winner(Rules(), scores, 1)):
        with refused(f"a team's {count} must be 0 while {limit} is None (rule 6.12)"):
            call()
    assert new_game(Rules(**{limit: 2}), scores=scores).scores == tuple(scores)
    with refused("a count of sets must be at least 0, not -1"):
        Score(0, 0, **{count: -1})


def test_penalties_are_checked():
    round_of = Rules(), [6, 6], [7, 6]
    with refused("East-West's forfeit must be at least 0, not -1"):
        score_round(*round_of, forfeits=[0, -1])
    with refused("forfeits must hold one for each team: 2, not 4"):
        score_round(*round_of, forfeits=[0] * 4)
    with refused("North-South's adjustment must be a whole number, not '5'", TypeError):
        score_round(*round_of, adjustments=["5", 0])
