"""What holds for every bot at every table."""

import pickle
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    Phase,
    Rules,
    Score,
    SpadesError,
    View,
    apply,
    arena,
    bots,
    deal,
    determinize,
    legal_actions,
    new_game,
    play_game,
    presets,
    testing,
    view,
)
from spades.bots import HeuristicBot, RandomBot, SearchBot
from tests.benchmarks.plain import careful_bot

BOTS = [RandomBot(), HeuristicBot(), SearchBot(effort=8)]
each_bot = pytest.mark.parametrize("bot", BOTS, ids=repr)

ODD_TABLES = {
    "every card a spade": {"players": 3, "top_trumps": ("BJ", "LJ", *Rules().deck)},
    "no spades": {"removed": Rules().deck[36:]},
    "one card each": {"removed": Rules().deck[4:], "blind_nil": True},
    "whole hands swapped": {"exchange": True, "exchange_deficit": None, "exchange_cards": 13},
    "vast stakes": {"nil_bonus": 10**18, "bag_penalty": 10**18, "bag_limit": 1, "target": 10**18},
    "teams bid in turn": {"bidding_order": "teams", "bidding": "team"},
    "no bids": {"first_round_bids_itself": True, "opening_lead": "high_bidder"},
    "everything bid": {"min_team_bid": 13, "zero_bid": "forbidden", "opening_lead": "lowest_club"},
}


@each_bot
@settings(max_examples=60)
@given(state=testing.states().filter(legal_actions), seed=st.integers(0, 9))
def test_a_bot_chooses_legally_and_from_its_view_and_generator_alone(bot, state, seed):
    seen = view(state, state.to_act)
    action = bot(seen, Random(seed))
    assert action in legal_actions(seen)
    lookalike = view(determinize(seen, Random(0)), seen.seat)
    assert pickle.loads(pickle.dumps(bot))(lookalike, Random(seed)) == action


@each_bot
@pytest.mark.parametrize("options", ODD_TABLES.values(), ids=ODD_TABLES)
def test_a_bot_plays_a_round_at_an_odd_table(bot, options):
    rules = Rules(**options)
    assert len(play_game([bot] * rules.players, rules, seed=1, round_limit=1).rounds) == 1


@each_bot
@pytest.mark.parametrize("name", presets.names())
def test_a_bot_plays_a_round_of_each_preset(bot, name):
    rules = presets.get(name)
    assert len(play_game([bot] * rules.players, rules, seed=1, round_limit=1).rounds) == 1


@each_bot
def test_a_bot_bids_at_any_score(bot):
    rules = presets.STANDARD.replace(bag_limit=None)
    state = deal(new_game(rules, scores=[Score(-(10**18), 10**18), Score(10**18, 0)]), seed=1)
    while state.phase is not Phase.PLAY:
        state = apply(state, bot(view(state, state.to_act), Random(0)))
    assert all(state.bids)


@each_bot
@pytest.mark.parametrize("seat", [0, None])
def test_a_bot_refuses_a_view_that_is_not_to_act(bot, seat):
    with pytest.raises(SpadesError, match="whose turn it is"):
        bot(view(deal(new_game(), seed=1), seat), Random(0))


@pytest.mark.parametrize("module", [bots, arena])
def test_pickles_name_the_public_module(module):
    names = set(module.__all__) - {"BotError"}
    assert {getattr(module, name).__module__ for name in names} == {module.__name__}


@pytest.mark.parametrize("bidding", ["free", "team"])
@pytest.mark.parametrize("seed", range(5))
def test_heuristic_bot_bids_by_the_bidding_order_and_not_by_who_dealt(bidding, seed):
    hands = deal(new_game(), seed=seed).hands

    def bids(rules, dealer):
        actions = []
        for seat in rules.bidders(dealer):
            seen = View.from_table(
                rules, seat=seat, dealer=dealer, hand=hands[seat], actions=actions
            )
            actions.append((seat, HeuristicBot()(seen, Random(0))))
        return actions

    rules = Rules(bidding=bidding)
    assert bids(rules.replace(bidding_order="dealer"), dealer=1) == bids(rules, dealer=0)


def test_heuristic_bot_outscores_a_plain_rule_bot():
    result = arena.match(HeuristicBot(), careful_bot, presets.STANDARD, games=10, seed=1)
    assert result.a.points_per_round > result.b.points_per_round + 10


def test_search_bot_outscores_heuristic_bot():
    rules = Rules(max_rounds=1, removed=[rank + suit for rank in "23456" for suit in "CDHS"])
    result = arena.match(SearchBot(effort=100), HeuristicBot(), rules, games=30, seed=1)
    assert result.a.points > result.b.points


@pytest.mark.parametrize(
    ("effort", "error"),
    [(0, SpadesError), (10**8, SpadesError), (1.5, TypeError), ("9", TypeError)],
)
def test_effort_is_a_count(effort, error):
    with pytest.raises(error, match="effort must be"):
        SearchBot(effort=effort)


def test_a_forced_move_needs_no_search():
    state = deal(new_game(presets.MIRROR), seed=1)
    rng = Random(0)
    SearchBot()(view(state, state.to_act), rng)
    assert rng.getstate() == Random(0).getstate()


def run(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_importing_the_bots_loads_neither_numpy_nor_numba():
    program = "import sys, spades.bots; print({'numpy', 'numba'} & set(sys.modules))"
    assert run(program).stdout == "set()\n"


@pytest.mark.parametrize("use", ["spades.bots.SearchBot()", "import spades.fast"])
def test_without_the_fast_extra_one_line_says_what_to_install(use):
    errors = run(f"import sys, spades; sys.modules['numba'] = None; {use}").stderr
    assert errors.endswith(
        'needs the fast extra: in a clone of spades, run pip install ".[fast]"\n'
    )
