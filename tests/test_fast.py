from collections import Counter
from math import sqrt

import numpy as np
import pytest

from spades import (
    Bid,
    Phase,
    SpadesError,
    apply,
    deal,
    legal_actions,
    new_game,
    presets,
    stack_deck,
    view,
)
from spades.fast import _play_out, rollouts


def in_play(rules=presets.BASIC, cards=0, seed=1):
    state = deal(new_game(rules), seed=seed)
    while state.phase is not Phase.PLAY:
        state = apply(state, legal_actions(state)[-1])
    for _ in range(cards):
        state = apply(state, legal_actions(state)[0])
    return state


def chances(state):
    """Work out the chance of each ending, by walking the core's whole tree."""
    if state.phase is not Phase.PLAY:
        return Counter({state.rounds[-1].tricks_won: 1.0})
    legal, total = legal_actions(state), Counter()
    for action in legal:
        for ending, chance in chances(apply(state, action)).items():
            total[ending] += chance / len(legal)
    return total


@pytest.mark.parametrize("name", presets.names())
def test_endings_come_up_as_often_as_random_play_in_the_core_makes_them(name):
    rules, n = presets.get(name), 20_000
    state = in_play(rules, cards=rules.players * (rules.hand_size - 3) + 1)
    expected = chances(state)
    seen = Counter(map(tuple, rollouts(state, n, seed=1).tolist()))
    assert seen.keys() <= expected.keys()
    for ending, chance in expected.items():
        assert abs(seen[ending] / n - chance) < 4.5 * sqrt(chance / n)


BLIND_TEAMS = presets.TOURNAMENT.replace(blind_bid_deficit=None, exact_total=False)


@pytest.mark.parametrize("rules", [*map(presets.get, presets.names()), BLIND_TEAMS])
def test_a_row_shares_out_every_trick_and_keeps_those_already_won(rules):
    state = in_play(rules, cards=9)
    rows = rollouts(state, 100, seed=1)
    assert rows.shape == (100, state.rules.players)
    assert (rows.sum(axis=1) == state.rules.hand_size).all()
    assert (rows >= state.tricks_won).all()


def test_a_hand_of_every_spade_takes_every_trick():
    start = new_game()
    hands = [start.rules.deck[13 * seat : 13 * seat + 13] for seat in range(4)]
    state = deal(start, deck=stack_deck(start, hands))
    for _ in range(4):
        state = apply(state, Bid(3))
    assert (rollouts(state, 50, seed=1) == (0, 0, 0, 13)).all()


def test_a_row_is_the_same_for_any_count_of_rows_and_of_threads():
    rows = rollouts(in_play(), 20_001, seed=7)
    assert np.array_equal(rollouts(in_play(), 33, seed=7, threads=4), rows[:33])
    for threads in 2, 3, 64:
        assert np.array_equal(rollouts(in_play(), 20_001, seed=7, threads=threads), rows)


def test_other_seeds_and_other_batches_share_no_run_of_rows():
    rows = np.vstack([rollouts(in_play(), 10_000, seed=seed) for seed in (1, 2, "one", 2**70)])
    runs = [rows[start : start + 8].tobytes() for start in range(len(rows) - 8)]
    assert len(set(runs)) == len(runs)


def test_ctrl_c_stops_the_other_threads_too(monkeypatch):
    done = []

    def interrupting(rules, table, key, first, rows):
        done.append(_play_out(rules, table, key, first, rows))
        if first == 0:
            raise KeyboardInterrupt

    monkeypatch.setattr("spades.fast._play_out", interrupting)
    with pytest.raises(KeyboardInterrupt):
        rollouts(in_play(), 5_000_000, seed=1, threads=2)
    assert len(done) < 150  # Of over 300 batches.


def test_no_playouts_make_an_empty_array():
    assert rollouts(in_play(), 0, seed=1, threads=2).shape == (0, 4)


def test_rollouts_refuse_a_state_that_is_not_in_play():
    with pytest.raises(SpadesError, match="in phase PLAY, not BID"):
        rollouts(deal(new_game(), seed=1), 10, seed=1)


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"state": view(in_play(), 0)}, TypeError, "must be a State, not View"),
        ({"n": -1}, SpadesError, "n must be from 0"),
        ({"n": 10**12}, SpadesError, "n must be from 0"),
        ({"n": 10.0}, TypeError, "n must be a whole number"),
        ({"seed": None}, TypeError, "seed must be"),
        ({"threads": 0}, SpadesError, "threads must be from 1"),
    ],
)
def test_rollouts_name_a_bad_argument(arguments, error, message):
    with pytest.raises(error, match=message):
        rollouts(**{"state": in_play(), "n": 10, "seed": 1} | arguments)
