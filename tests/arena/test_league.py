import pickle
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from math import log10
from statistics import fmean

import pytest

from spades import Rules, SpadesError
from spades.arena import BotError, League, Result, Totals, league, match
from spades.arena._results import elo_ratings
from tests.arena.test_match import RANDOM, bidding, modest

RULES = Rules(max_rounds=2)
BOTS = {"reckless": bidding(13), "modest": modest, "mixed": (modest, RANDOM)}


def record(wins, losses, draws=0):
    return Result(wins, losses, draws, (losses // 2, 0, 0, 0, wins // 2), Totals(), Totals())


def test_every_two_bots_play_the_match_that_they_would_alone():
    calls = []
    with ThreadPoolExecutor(2) as pool:
        table = league(
            BOTS, RULES, games=4, seed=1, executor=pool, progress=lambda *call: calls.append(call)
        )
    assert table.results == {
        (a, b): match(BOTS[a], BOTS[b], RULES, games=4, seed=1) for a, b in combinations(BOTS, 2)
    }
    assert [*table.ratings] == ["modest", "mixed", "reckless"]
    assert calls == [(done, 12) for done in range(2, 13, 2)]
    assert pickle.loads(pickle.dumps(table)) == table


def test_the_order_of_the_bots_changes_no_rating():
    forward, backward = (
        league(dict(bots), RULES, games=2, seed=1).ratings
        for bots in (BOTS.items(), reversed(BOTS.items()))
    )
    assert forward == pytest.approx(backward)


def test_odds_of_ten_to_one_are_400_points():
    results = {("a", "b"): record(104, 10, 0), ("b", "c"): record(10_000, 1_000)}
    ratings = elo_ratings(results)
    assert ratings["a"] - ratings["b"] == pytest.approx(400 * log10(104.5 / 10.5))
    assert ratings["b"] - ratings["c"] == pytest.approx(400, abs=0.1)
    assert fmean(ratings.values()) == pytest.approx(1500)


def test_a_rating_expects_as_many_wins_as_the_bot_had():
    results = {
        ("a", "b"): record(70, 20, 10),
        ("a", "c"): record(45, 55),
        ("b", "c"): record(60, 40),
    }
    ratings = elo_ratings(results)
    expected = sum(101 / (1 + 10 ** ((ratings[other] - ratings["a"]) / 400)) for other in "bc")
    assert expected == pytest.approx(70 + 10 / 2 + 45 + 2 / 2)


def test_equals_are_rated_alike_and_a_clean_sweep_is_finite():
    ratings = elo_ratings(
        {("a", "b"): record(500, 500), ("a", "c"): record(0, 1000), ("b", "c"): record(0, 1000)}
    )
    assert ratings["a"] == ratings["b"] == pytest.approx(ratings["c"] - 400 * log10(1000.5 / 0.5))


def test_a_league_prints_its_ratings_and_each_match():
    table = League({("mine", "theirs"): record(8, 2)}, {"mine": 1606.3, "theirs": 1393.7})
    assert str(table).splitlines() == [
        "bot     rating",
        "mine      1606",
        "theirs    1394",
        "",
        "a       b         won   lost   drew  win rate  95% interval",
        "mine    theirs      8      2      0     80.0%  36.0% to 100.0%",
    ]


def test_a_bot_that_fails_is_called_by_its_name():
    with pytest.raises(BotError, match=r"^bot bots\['wild'\] failed.*play_game\(\[bots\['reck"):
        league(BOTS | {"wild": bidding(14)}, RULES, games=2, seed=1)


@pytest.mark.parametrize(
    ("bots", "kind", "message"),
    [
        ([RANDOM, RANDOM], TypeError, "bots must be a dict"),
        ({"alone": RANDOM}, SpadesError, "at least two bots"),
        ({1: RANDOM, 2: RANDOM}, TypeError, "name must be a str"),
        (BOTS | {"last": "random"}, TypeError, r"bots\['last'\] must be a function"),
    ],
)
def test_bad_bots_are_refused_before_any_game(bots, kind, message):
    with pytest.raises(kind, match=message):
        league(bots, games=10**12, seed=1)
