import attrs
import pytest
from hypothesis import given

from spades import (
    BLIND_NIL,
    NIL,
    Bid,
    Round,
    Rules,
    Score,
    ScoreItems,
    game_winner,
    new_game,
    presets,
    score_round,
)
from tests.tables import games, refused


@pytest.mark.parametrize(
    ("before", "bids", "tricks", "options", "after"),
    [
        ((0, 0), (3, 5), (7, 1), {}, (80, 0)),
        ((0, 0), (3, 5), (4, 5), {}, (81, 1)),
        ((99, 9), (3, 5), (4, 5), {}, (80, 0)),
        ((0, 0), (NIL, 8), (1, 7), {}, (-20, 0)),
        ((0, 0), (NIL, 8), (1, 7), {"failed_nil_tricks": "bags"}, (-179, 1)),
        ((0, 0), (BLIND_NIL, 4), (0, 3), {"blind_nil": True}, (160, 0)),
        ((337, 7), (2, 3), (4, 3), {}, (389, 9)),
        ((337, 7), (2, 3), (4, 4), {}, (290, 0)),
        ((337, 7), (2, 3), (4, 5), {}, (291, 1)),
        ((-52, 8), (5, 5), (7, 6), {}, (-49, 1)),
        ((-80, 0), (3, 3), (4, 4), {}, (-18, 2)),
        ((209, 9), (1, 1), (7, 6), {}, (40, 0)),
        ((44, 4), (2, 2), (3, 2), {"bag_limit": 5, "bag_penalty": 50}, (35, 0)),
        ((0, 0), (NIL, NIL), (1, 1), {"double_nil": True}, (-198, 2)),
        (
            (0, 0),
            (NIL, NIL),
            (1, 2),
            {"double_nil": True, "failed_nil_tricks": "ignored"},
            (-200, 0),
        ),
    ],
)
def test_rounds_with_known_scores(before, bids, tricks, options, after):
    played = score_round(
        Rules(**options),
        [bids[0], 1, bids[1], 1],
        [tricks[0], 13 - sum(tricks), tricks[1], 0],
        [Score(*before), Score(0, 0)],
    )
    assert played.scores[0] == Score(*after)
    assert played.items[0].total == after[0] - before[0]


@pytest.mark.parametrize(
    ("points", "when_passed", "when_reached"),
    [
        ((500, 300), None, 0),
        ((501, 300), 0, 0),
        ((300, 510), 1, 1),
        ((510, 510), None, None),
        ((-200, 40), None, 1),
        ((-230, -210), 1, 1),
    ],
)
def test_scores_with_known_winners(points, when_passed, when_reached):
    assert game_winner(Rules(), points, 5) == when_passed
    assert game_winner(Rules(must_exceed=False), [Score(p, 0) for p in points], 5) == when_reached


def test_the_last_round_ends_the_game_unless_it_is_tied():
    rules = Rules(max_rounds=3, bag_limit=5)
    assert [game_winner(rules, (1, 2), played) for played in (0, 2, 3, 4)] == [None, None, 1, 1]
    assert game_winner(rules, (2, 2), 3) is None


def test_a_round_from_paper_is_itemised():
    rules = Rules(ten_bid_bonus=50, boston_bonus=200)
    played = score_round(rules, [11, 1, 0, 1], [13, 0, 0, 0], [9, -1], round_number=4)
    assert (
        played
        == eval(repr(played))
        == Round(
            number=4,
            dealer=None,
            bids=(Bid(11), Bid(1), NIL, Bid(1)),
            tricks=(),
            tricks_won=(13, 0, 0, 0),
            items=(ScoreItems(110, 100, 2, -100, 250), ScoreItems(-20, 0, 0, 0, 0)),
            scores=(Score(371, 1), Score(-21, 9)),
        )
    )


@given(games())
def test_paper_agrees_with_the_table(states):
    rules, scores = states[0].rules, states[0].scores
    for played in states[-1].rounds:
        paper = score_round(
            rules,
            played.bids,
            played.tricks_won,
            scores,
            round_number=played.number,
            dealer=played.dealer,
        )
        assert attrs.asdict(paper, recurse=False) == attrs.asdict(played, recurse=False) | {
            "tricks": ()
        }
        scores = played.scores
    assert played.winner == states[-1].winner
    if played.ending != "boston":
        assert game_winner(rules, scores, played.number) == played.winner


def test_a_round_that_bids_itself_takes_no_bids():
    rules = Rules(first_round_bids_itself=True)
    played = score_round(rules, None, [4, 3, 3, 3], [5, 0])
    assert (played.bids, played.scores) == ((None,) * 4, (Score(75, 5), Score(60, 0)))
    with refused("round 1 bids itself, so it has no bids (rule 3.9)"):
        score_round(rules, [3] * 4, [4, 3, 3, 3])
    with refused("round 2 needs a bid from every seat (rule 3.1)"):
        score_round(rules, [3, 3, 3, None], [4, 3, 3, 3], round_number=2)


@pytest.mark.parametrize(
    ("rules", "bids", "message"),
    [
        (Rules(), [3, 3, 3], "bids must hold one for each seat: 4, not 3"),
        (
            Rules(),
            [14, 3, 3, 3],
            "North and South cannot bid 14 and 3: a bid is at most the hand size, 13 (rule 3.1)",
        ),
        (
            Rules(),
            [3, 0, 3, 0],
            "East and West cannot bid 0 and 0: partners may not both bid nil (rule 3.3)",
        ),
        (presets.SOLO, [3, 3, 0, 3], "South cannot bid 0: a bid is at least 1 (rule 3.2)"),
        (
            Rules(),
            [BLIND_NIL, 3, 3, 3],
            "North and South cannot bid blind nil and 3: this table has no blind nil (rule 3.8)",
        ),
        (
            presets.STANDARD,
            [3, 3, 3, BLIND_NIL],
            "East and West cannot bid 3 and blind nil: the team must be at least 100 points behind (rule 3.8)",
        ),
        (
            presets.MIRROR,
            [3, 3, 6, 0],
            "Mirror bids count spades: these add up to 12, but the deck has 13 (rule 3.5)",
        ),
        (
            presets.WHIZ,
            [3, 3, 3, 3],
            "Whiz bids count spades: these add up to 12, but the deck has 13 (rule 3.5)",
        ),
        (
            presets.WHIZ,
            [7, 7, 0, 0],
            "Whiz bids count spades: these add up to 14, but the deck has 13 (rule 3.5)",
        ),
    ],
)
def test_bids_that_the_rules_forbid_are_refused(rules, bids, message):
    with refused(message):
        score_round(rules, bids, [4, 3, 3, 3])


@pytest.mark.parametrize(
    ("tricks", "message"),
    [
        ([3, 3, 3, 3], "the tricks add up to 12, but a round has 13"),
        ([-1, 4, 5, 5], "North's tricks must be from 0 to 13, not -1"),
        ([13], "tricks_won must hold one for each seat: 4, not 1"),
    ],
)
def test_tricks_must_add_up(tricks, message):
    with refused(message):
        score_round(Rules(), [3] * 4, tricks)


@pytest.mark.parametrize(
    "options",
    [
        {"bag_limit": 5},
        {"bag_limit": None},
        {"overtrick_points": 0},
        {"overtrick_points": -1},
        {"bag_penalty": 55},
        {"nil_bonus": 75},
        {"blind_nil": True, "blind_nil_bonus": 1},
        {"ten_bid_bonus": 5},
        {"boston_bonus": 5},
        {"ten_bid_penalty": 5},
        {"boston_bid_stake": 5},
        {"bags_reset": True},
    ],
)
def test_plain_points_are_refused_where_they_do_not_tell_the_bags(options):
    advice = "write Score(44, bags) (rule 6.6)"
    with refused(
        f"under these rules a score of 44 does not tell how many bags the team has: {advice}"
    ):
        new_game(Rules(**options), scores=[44, 0])


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"overtrick_points": -9},
        {"blind_nil_bonus": 1},
        {"zero_bid": "plain", "nil_bonus": 1},
        {"blind_nil": True, "bag_penalty": 50},
    ],
)
def test_plain_points_carry_their_bags_even_below_zero(options):
    assert new_game(Rules(**options), scores=[337, -52]).scores == (Score(337, 7), Score(-52, 8))


def test_impossible_scores_are_refused():
    with refused(
        "a team cannot carry 10 bags: the count drops when it reaches bag_limit=10 (rule 6.6)"
    ):
        new_game(scores=[Score(0, 10), 0])
    assert new_game(Rules(bag_limit=None), scores=[Score(0, 99)] * 2).scores[0].bags == 99
    with refused("bags must be at least 0, not -1"):
        Score(0, -1)
    with refused(f"points must be at least {1 - 2**63}, not {-(2**63)}"):
        new_game(scores=[Score(-(2**63), 0), 0])
    with refused("scores must hold one for each team: 2, not 4"):
        new_game(scores=[0] * 4)
    with refused("scores must hold one for each team: 2, not 1"):
        game_winner(Rules(), [0], 1)
    with refused("rounds_played must be at least 0, not -1"):
        game_winner(Rules(), [0, 0], -1)
    with refused("round_number must be at least 1, not 0"):
        score_round(Rules(), [3] * 4, [4, 3, 3, 3], round_number=0)


def test_wrong_types_are_named():
    with refused("points must be a whole number, not 1.5", TypeError):
        Score(1.5, 0)
    with refused("bags must be a whole number, not 1.5", TypeError):
        Score(0, 1.5)
    with refused("a score must be a whole number, not '5'", TypeError):
        new_game(scores=["5", 0])
    with refused("points must be a whole number, not '5'", TypeError):
        game_winner(Rules(), ["5", 0], 1)
    with refused("bids must be a list or a tuple, not '3333'", TypeError):
        score_round(Rules(), "3333", [4, 3, 3, 3])
    with refused("scores must be a list or a tuple, not {0: 5, 1: 7}", TypeError):
        new_game(scores={0: 5, 1: 7})


@pytest.mark.parametrize(
    ("rules", "bids"),
    [(presets.MIRROR, [3, 3, 7, 0]), (presets.WHIZ, [13, 0, 0, 0]), (presets.WHIZ, [3, 3, 3, 0])],
)
def test_bids_that_some_deal_bears_out_are_scored(rules, bids):
    assert score_round(rules, bids, [4, 3, 3, 3]).bids == tuple(map(Bid, bids))
