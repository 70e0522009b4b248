"""One fixed game under each preset, looked at in every way that the library offers."""

import pickle
from itertools import pairwise
from random import Random

import attrs
import pytest

from spades import Score, determinize, events, new_game, presets, score_round, undo, view
from tests.core.test_game import snapshot
from tests.tables import miniature, random_game, replayed, viewers

CARDS = "2C 3C 4C 2D 3D 2H 3H 4H 2S 3S 4S 5S"
PRESETS = {name: presets.get(name) for name in presets.names()}
TABLES = {name: miniature(CARDS, rules) for name, rules in PRESETS.items() if not rules.top_trumps}
TABLES["JOKERS"] = miniature(CARDS[6:], presets.JOKERS, min_team_bid=2)
TABLES["JOKERS_DEUCES"] = miniature(CARDS[6:], presets.JOKERS_DEUCES, min_team_bid=2)
TABLES["TOURNAMENT"] = miniature(
    CARDS[6:], presets.TOURNAMENT, min_team_bid=2, blind_bid=2, set_limit=4, boston_wins="never"
)
TABLES["blind numbers"] = miniature(
    CARDS,
    blind_bid=1,
    blind_bid_deficit=None,
    blind_nil=True,
    exact_total=False,
    exchange=True,
    opening_lead="high_bidder",
)
TABLES["swapping"] = miniature(
    CARDS, exchange=True, exchange_deficit=None, opening_lead="lowest_club"
)
TABLES["three, blind"] = miniature(CARDS, players=3, blind_nil=True, spades_on_first_trick=False)


@pytest.fixture(params=TABLES)
def states(request):
    rules = TABLES[request.param].replace(target=None, floor=None, max_rounds=3)
    scores = [Score(100 * team, 0) for team in range(len(rules.teams))]
    return random_game(new_game(rules, scores=scores), seed=1, rounds=9)


def test_the_game_ends_on_its_last_round_and_its_history_replays_it(states):
    assert (states[-1].is_over, len(states[-1].rounds)) == (True, 3)
    assert snapshot(replayed(states[0], states[-1].history)) == snapshot(states[-1])


def test_undo_takes_back_each_step(states):
    assert all(snapshot(undo(state)) == snapshot(before) for before, state in pairwise(states))


def test_events_can_be_asked_for_from_any_place(states):
    for seat in (0, None):
        told = events(states[-1], seat)
        for since in range(0, len(told), 9):
            assert events(states[-1], seat, since=since) == told[since:]


def test_each_view_is_new_and_can_be_stored(states):
    views = [view(state, 1) for state in states]
    assert len(set(views)) == len(views)
    assert all(pickle.loads(pickle.dumps(known)) == known for known in views[:24])
    assert pickle.loads(pickle.dumps(states[-2])) == states[-2]


def test_each_view_can_be_imagined_into_a_game_that_replays(states):
    rng = Random(0)
    for state in (state for state in states if state.to_act is not None):
        known = view(state, rng.choice(viewers(state)))
        imagined = determinize(known, rng)
        assert view(imagined, known.seat) == known
        start = new_game(
            known.rules, dealer=known.dealer, scores=known.scores, round_number=known.round_number
        )
        again = replayed(start, imagined.history)
        assert (view(again, known.seat), snapshot(again)) == (known, snapshot(imagined))


def test_paper_gives_every_field_of_each_round(states):
    rules, scores = states[0].rules, states[0].scores
    for played in states[-1].rounds:
        given = {"round_number": played.number, "dealer": played.dealer}
        paper = score_round(rules, played.bids, played.tricks_won, scores, **given)
        assert attrs.astuple(paper) == attrs.astuple(attrs.evolve(played, tricks=()))
        scores = played.scores
