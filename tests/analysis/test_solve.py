import signal
import threading
import tracemalloc
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    EAST,
    NORTH,
    SOUTH,
    Bid,
    Phase,
    Rules,
    Score,
    SpadesError,
    apply,
    deal,
    legal_actions,
    new_game,
    presets,
    set_up,
    testing,
    view,
)
from spades.analysis import solve

GOALS = "tricks", "points"


def position(rules, seed, cards_left):
    """Play at random until so many cards are left. Low bids leave the most at stake."""
    rng = Random(seed)
    scores = [Score(rng.choice([0, 300]), rng.randrange(rules.bag_limit or 9)) for _ in rules.teams]
    state = deal(new_game(rules, dealer=seed % rules.players, scores=scores), seed=seed)
    while state.phase is not Phase.PLAY:
        state = apply(state, rng.choice(legal_actions(state)[: rng.choice([1, 3, 5, 5])]))
    while sum(map(len, state.hands)) > cards_left:
        state = apply(state, rng.choice(legal_actions(state)))
    return state


def minimax(start):
    """Value each card for both goals, by trying every legal play through `apply`."""
    rules, team, known = start.rules, start.rules.team_of(start.to_act), {}

    def values(state):
        if state.phase is not Phase.PLAY:
            ended = state.rounds[-1]
            points = [items.total for items in ended.items]
            return ended.taken[team], points.pop(team) - max(points)
        key = state.hands, state.trick, state.to_act, state.tricks_won
        if key not in known:
            best = max if rules.team_of(state.to_act) == team else min
            after = [values(apply(state, play)) for play in legal_actions(state)]
            known[key] = tuple(map(best, zip(*after, strict=True)))
        return known[key]

    found = {play: values(apply(start, play)) for play in legal_actions(start)}
    return [{play: both[goal] for play, both in found.items()} for goal in range(2)]


def spelled(values):
    return {str(play.card): value for play, value in values.items()}


@settings(max_examples=settings().max_examples // 2)
@given(testing.rules(), st.integers(0, 2**32))
def test_endings_under_any_rules_have_the_values_of_plain_minimax(rules, seed):
    state = position(rules, seed, cards_left=12 - seed % 5)
    assert [solve(state, goal) for goal in GOALS] == minimax(state)


@pytest.mark.parametrize("name", presets.names())
def test_a_card_is_worth_the_best_reply_to_it_through_a_long_ending(name):
    """Each position is solved afresh, so a fault in the transposition table would show here."""
    rules = presets.get(name)
    for goal in GOALS:
        state = position(rules, len(name), cards_left=7 * rules.players)
        while sum(map(len, state.hands)) > 1:
            values = solve(state, goal)
            assert list(values) == list(legal_actions(state))
            play = max(values, key=values.get)
            team, state = rules.team_of(state.to_act), apply(state, play)
            best = max(solve(state, goal).values())
            if rules.team_of(state.to_act) == team:
                assert values[play] == best
            elif len(rules.teams) == 2:
                assert values[play] == (-best if goal == "points" else rules.hand_size - best)


def test_points_count_a_set_and_the_tenth_bag():
    hands = ["2H AH", "3H 2C", "4H 5H", "KH 3C"]
    state = set_up(
        Rules(), hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=NORTH, scores=[9, 0]
    )
    assert spelled(solve(state)) == {"2H": 5, "AH": 7}
    assert spelled(solve(state, "points")) == {"2H": -122, "AH": -99}


def test_a_blind_contract_counts_double_and_a_hint_not_at_all():
    six, rules = Bid(6, blind=True), Rules(bidding="team", blind_bid=6, blind_bid_deficit=None)
    hands, won = ["2H", "3H", "AH", "4H"], [3, 4, 2, 3]
    state = set_up(
        rules, hands=hands, bids=[six, 2, six, 7], tricks_won=won, to_act=SOUTH, dealer=NORTH
    )
    assert spelled(solve(state, "points")) == {"AH": 120 - 70}


def test_a_hand_of_every_spade_takes_every_trick():
    hands = [Rules().deck[13 * seat : 13 * seat + 13] for seat in range(4)]
    assert set(solve(set_up(Rules(), hands=hands, bids=[3] * 4, to_act=EAST)).values()) == {13}


def test_a_search_that_pauses_and_forgets_all_the_time_gives_the_same_values(monkeypatch):
    state = position(presets.STANDARD, 3, cards_left=30)
    expected = [solve(state, goal) for goal in GOALS]
    monkeypatch.setattr("spades.analysis._solver._SLICE", 97)
    monkeypatch.setattr("spades.analysis._null_window._MOST_ENTRIES", 64)
    assert [solve(state, goal) for goal in GOALS] == expected


HARD = position(presets.THREE_PLAYERS, 1, cards_left=51)


def test_past_its_limit_the_search_refuses_and_its_memory_is_bounded():
    easy = position(presets.BASIC, 1, cards_left=12)
    assert solve(easy, limit=10_000) == solve(easy)
    tracemalloc.start()
    with pytest.raises(SpadesError, match="not solved after trying limit=1000 cards"):
        solve(HARD, "points", limit=1000)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 80e6


def test_another_thread_runs_during_a_search_and_can_stop_it_with_ctrl_c():
    solve(position(presets.BASIC, 1, cards_left=8))
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        solve(HARD, "points", limit=10**8)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"state": view(HARD, 0)}, TypeError, "must be a State, not View"),
        ({"state": deal(new_game(), seed=1)}, SpadesError, "in phase PLAY, not BID"),
        ({"goal": "point"}, SpadesError, "unknown goal 'point': did you mean 'points'"),
        ({"goal": ["tricks"]}, TypeError, "goal must be a str"),
        ({"limit": 0}, SpadesError, "limit must be at least 1"),
        ({"limit": 1e6}, TypeError, "limit must be a whole number"),
    ],
)
def test_solve_names_a_bad_argument(arguments, error, message):
    with pytest.raises(error, match=message):
        solve(**{"state": HARD} | arguments)
