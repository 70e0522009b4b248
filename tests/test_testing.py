from functools import partial

import pytest
from hypothesis import find, given, settings

from spades import Claimed, Penalized, Phase, Redealt, Resigned, Rules, new_game, presets, testing

SEARCH = settings(max_examples=2000)
QUICK = settings(SEARCH, phases=["generate"])


@pytest.mark.parametrize("phase", Phase)
def test_views_reach_every_phase(phase):
    assert find(testing.views(), lambda view: view.phase is phase, settings=QUICK).phase is phase


@pytest.mark.parametrize("option", [name for name in Rules().to_dict() if name != "custom"])
def test_rules_vary_every_option_that_is_data(option):
    default = Rules().to_dict()[option]
    found = find(testing.rules(), lambda rules: rules.to_dict()[option] != default, settings=QUICK)
    assert found != Rules()


@pytest.mark.parametrize("kind", [Claimed, Resigned, Redealt, Penalized])
def test_states_have_each_interruption_on_request(kind):
    states = testing.states(interruptions=True)
    assert find(states, lambda state: kind in map(type, state.history), settings=QUICK).history


def test_views_have_waiting_penalties_on_request():
    views = testing.views(interruptions=True)
    assert find(views, lambda view: any(view.forfeits), settings=QUICK).to_act is not None


@settings(max_examples=30)
@given(testing.states())
def test_a_program_that_does_not_ask_meets_no_interruption_and_no_custom_rule(state):
    assert all(type(entry) is tuple for entry in state.history)
    assert not state.rules.custom


def test_failures_shrink_to_the_basic_game_and_what_matters():
    smallest = partial(find, settings=settings(SEARCH, phases=["generate", "shrink"]))
    assert smallest(testing.states(), lambda state: True) == new_game()
    assert smallest(testing.rules(), lambda rules: rules.blind_nil) == Rules(blind_nil=True)
    state = smallest(testing.states(), lambda state: len(state.tricks) >= 2)
    assert (state.rules, state.round_number, len(state.tricks), state.trick) == (Rules(), 1, 2, ())


@settings(max_examples=10)
@given(testing.views(presets.JOKERS), testing.states(testing.rules().filter(lambda r: r.solo)))
def test_the_rules_can_be_chosen(view, state):
    assert (view.rules, state.rules.solo) == (presets.JOKERS, True)
