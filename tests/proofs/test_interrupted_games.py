"""What holds for every game also holds with interruptions and custom rules."""

import pickle
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    SpadesError,
    determinize,
    events,
    legal_actions,
    new_game,
    penalize,
    records,
    undo,
    view,
)
from spades._core.events import Interruption
from tests.core.test_game import snapshot
from tests.invariants import check_invariants
from tests.tables import house_games, replayed, viewers


def everything(state):
    return state, snapshot(state), state.forfeits, state.adjustments, state.ending


@settings(max_examples=30)
@given(house_games())
def test_each_step_keeps_the_invariants_adds_to_the_history_and_can_be_undone(states):
    for before, state in pairwise(states):
        check_invariants(state)
        *earlier, last = state.history
        assert tuple(earlier) == before.history
        assert replayed(before, [last]) == state != before
        if isinstance(last, Interruption) or not state.trick:
            assert everything(undo(state)) == everything(before)


@settings(max_examples=30)
@given(house_games(), st.data())
def test_each_step_only_appends_to_the_events_and_all_hear_of_an_interruption(states, data):
    seat, heard = data.draw(st.sampled_from(viewers(states[0]))), ()
    for state in states:
        heard += events(state, seat, since=len(heard))
    last = states[-1]
    assert events(replayed(states[0], last.history), seat) == heard
    since = data.draw(st.integers(0, len(heard) + 1))
    assert events(last, seat, since=since) == heard[since:]
    told = [event for event in heard if isinstance(event, Interruption)]
    assert told == [entry for entry in last.history if isinstance(entry, Interruption)]


@settings(max_examples=50)
@given(house_games(), st.data())
def test_states_and_views_come_back_whole_from_a_pickle_and_from_a_record(states, data):
    for state in (data.draw(st.sampled_from(states)), states[-1]):
        for value in (state, view(state, data.draw(st.sampled_from(viewers(state))))):
            pickled = pickle.loads(pickle.dumps(value))
            for same in (pickled, records.loads(records.dumps(value), custom=state.rules.custom)):
                assert (same, hash(same), same.rounds) == (value, hash(value), value.rounds)
                assert legal_actions(same) == legal_actions(value)


@settings(max_examples=30)
@given(house_games(), st.data())
def test_a_sampled_state_keeps_the_view_the_waiting_penalties_and_the_rules(states, data):
    seat, rng = data.draw(st.sampled_from(viewers(states[0]))), Random(0)
    for state in [state for state in states if state.to_act is not None][::3]:
        known = view(state, seat)
        sample = determinize(known, rng)
        assert (view(sample, seat), legal_actions(view(sample, seat))) == (
            known,
            legal_actions(known),
        )
        assert (sample.forfeits, sample.adjustments) == (state.forfeits, state.adjustments)
        start = new_game(
            state.rules, dealer=state.dealer, scores=state.scores, round_number=state.round_number
        )
        assert everything(replayed(start, sample.history)) == everything(sample)


def test_a_stored_view_whose_penalties_add_up_to_too_much_is_refused():
    state = penalize(penalize(new_game(), 0, adjustment=7777), 0, adjustment=7777)
    text = records.dumps(view(state, 0)).replace("7777", str(2**63 - 1))
    with pytest.raises(SpadesError, match="adjustment"):
        records.loads(text)
