import pickle
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from hypothesis import example, given, settings
from hypothesis import strategies as st

from spades import (
    CustomRule,
    IllegalActionError,
    Phase,
    Reason,
    Rules,
    Score,
    SpadesError,
    apply,
    legal_actions,
    presets,
    rl,
    testing,
    view,
)
from tests import house

pytestmark = pytest.mark.filterwarnings("error")

SHORT = Rules(removed=[card for card in Rules().deck if card.rank < 12])
ONE_TRICK = Rules(removed=Rules().deck[:-4])


def started(rules=presets.BASIC, n=3, seed=1, **settings):
    tables = rl.vector_env(rules, n, **settings)
    return tables, tables.reset(seed=seed)


def first_choices(tables, batch, steps):
    """Always take the first legal action, and list the batches."""
    return [batch := tables.step(batch.action_mask.argmax(axis=1)) for _ in range(steps)]


def same(these, those):
    pairs = zip(these, those, strict=True)
    return all(all(map(np.array_equal, one, other)) for one, other in pairs)


def follow(rules, episode, seed, rounds=4, n=2):
    """Check each step against the core and `rl.env`. Count the phases and the endings met."""
    rng, actions, met = Random(seed), rl.actions(rules), Counter()
    scores = [Score(rng.choice([0, 0, 200]), 0) for _ in rules.teams]
    options = {"scores": scores, "round_number": rng.choice([1, 1, 5])}
    tables = rl.vector_env(rules, n, episode=episode, round_limit=3)
    batch, states = tables.reset(seed, options), [tables.state(index) for index in range(n)]
    referee = rl.env(rules, episode=episode, round_limit=3).unwrapped
    while met["rounds"] < rounds:
        numbers = []
        for index, state in enumerate(states):
            legal = sorted(map(actions.index, legal_actions(state)))
            assert batch.seat[index] == state.to_act
            assert batch.action_mask[index].nonzero()[0].tolist() == legal
            assert (
                batch.observation[index].tobytes() == rl.encode(view(state, state.to_act)).tobytes()
            )
            # Low bids make nils, exact totals and made contracts likely.
            numbers.append(rng.choice(legal[: rng.choice([2, 4, 60])]))
            met[state.phase] += 1
        batch = tables.step(numbers)
        for index, number in enumerate(numbers):
            before, after = states[index], apply(states[index], actions[number])
            told = batch.reward[index].tolist(), batch.terminated[index], batch.truncated[index]
            if after.to_act is not None:
                assert told == ([0] * rules.players, False, False)
                assert rng.random() < 0.9 or tables.state(index) == after
                states[index] = after
                continue
            referee.reset(seed=1, options=options)
            first, referee._state = referee._state, before
            referee.agent_selection = f"player_{before.to_act}"
            referee.step(number)
            ended = referee.terminations["player_0"], referee.truncations["player_0"]
            assert told == ([*referee.rewards.values()], *ended)
            state = states[index] = tables.state(index)
            start = first if any(ended) else after
            assert (state.scores, state.round_number) == (start.scores, start.round_number)
            assert any(ended) or state.dealer == after.dealer
            assert len(state.history) == 1
            met.update(rounds=1, terminated=ended[0], truncated=ended[1])
    return +met


@settings(max_examples=max(40, settings.default.max_examples // 3))
@given(testing.rules(), st.sampled_from(["round", "game"]), st.integers(0, 2**32))
@example(Rules(players=3, top_trumps=("BJ", "LJ", *Rules().deck)), "round", 0)
@example(
    Rules(exchange=True, exchange_bid="any", exchange_cards=13, exchange_deficit=None), "round", 0
)
def test_every_step_agrees_with_the_core_under_any_rules(rules, episode, seed):
    follow(rules, episode, seed)


@pytest.mark.parametrize("name", presets.names())
def test_every_step_agrees_with_the_core_under_each_preset(name):
    met = follow(presets.get(name), "game", seed=1)
    assert (Phase.DRAW in met) == (name == "TWO_PLAYERS")


@pytest.mark.parametrize(
    "options",
    [
        {"exchange": True, "exchange_bid": "any", "exchange_deficit": None},
        {"exchange": True, "exchange_bid": "blind_nil", "blind_nil": True, "double_nil": False},
        {"blind_bid": 1, "blind_bid_deficit": None, "blind_nil": True, "exact_total": False},
        {"blind_bid": 2, "solo": True, "set_limit": 3, "set_streak_limit": 2},
        {"bidding": "team", "blind_bid": 2, "bidding_order": "teams"},
        {"first_round_bids_itself": True, "opening_lead": "lowest_club"},
        {"custom": [house.BIG_DOUBLE_NIL], "double_nil": True},
    ],
    ids="-".join,
)
@pytest.mark.parametrize("episode", ["round", "game"])
def test_every_step_agrees_with_the_core_where_options_meet(options, episode):
    for seed in range(3):
        follow(SHORT.replace(**options), episode, seed, rounds=9)


def test_games_are_both_won_and_truncated():
    met = follow(SHORT.replace(target=220), "game", seed=0, rounds=40)
    assert met["terminated"]
    assert met["truncated"]


def test_custom_points_are_in_the_reward():
    gift = CustomRule("gift", "North-South get 7.", points=lambda played, team: 7 * (team == 0))
    plain, custom = (first_choices(*started(ONE_TRICK.replace(custom=c)), 8) for c in ([], [gift]))
    assert (custom[-1].reward - plain[-1].reward).tolist() == [[7, -7, 7, -7]] * 3


@pytest.mark.parametrize("rule", [house.NO_ONES, house.MUST_BEAT])
def test_a_custom_rule_that_narrows_choices_is_refused_by_name(rule):
    with pytest.raises(SpadesError, match=f"the custom rule '{rule.name}' narrows"):
        rl.vector_env(Rules(custom=[house.TEN_DOUBLES, rule]), 1)


def test_no_table_moves_when_custom_points_fail():
    answers = iter([0, 0, None])
    rule = CustomRule("fickle", "It fails once.", points=lambda played, team: next(answers, 0))
    tables, batch = started(ONE_TRICK.replace(custom=[rule]))
    *_, batch = first_choices(tables, batch, 7)
    with pytest.raises(SpadesError, match=r"^table 1: the custom rule 'fickle' returned"):
        first_choices(tables, batch, 1)
    assert same(first_choices(tables, batch, 9), first_choices(*started(ONE_TRICK), 16)[7:])


def decks(tables, n=3):
    return [tables.state(index).history[0] for index in range(n)]


def test_a_seed_repeats_a_run_and_the_resets_that_follow():
    def run(seed):
        tables, batch = started(SHORT, seed=seed)
        return [batch, *first_choices(tables, batch, 40), tables.reset()]

    assert same(run(1), run(np.int64(1)))
    assert not same(run(1), run(2))


def test_no_deal_comes_twice_with_a_seed_or_without():
    seen = []
    for seed in 1, 2, None, None:
        tables, batch = started(SHORT, seed=seed)
        seen += decks(tables)
        first_choices(tables, batch, 16)
        seen += decks(tables)
        tables.reset()
        seen += decks(tables)
    assert len(set(seen)) == len(seen)


def test_a_tables_deals_depend_on_neither_the_other_tables_nor_the_play():
    rules = SHORT.replace(blind_nil=True, blind_nil_deficit=None)
    (few, batch), (many, other) = started(rules), started(rules, n=5)
    while not batch.terminated.any():
        batch = few.step(batch.action_mask.argmax(axis=1))
    while not other.terminated.any():
        other = many.step([row.nonzero()[0][-1] for row in other.action_mask])
    assert decks(few) == decks(many)


def test_every_deal_and_every_first_dealer_is_equally_likely():
    tables, _ = started(ONE_TRICK, n=2400)
    counts = Counter((s.dealer, s.history[0]) for s in map(tables.state, range(2400)))
    assert len(counts) == 4 * 24
    assert sum((count - 25) ** 2 / 25 for count in counts.values()) < 144  # Chi-squared, p = 0.001.


def test_later_steps_never_change_a_batch_and_changing_it_changes_no_table():
    tables, batch = started(ONE_TRICK)
    batches, copies = [], []
    for _ in range(20):
        numbers = batch.action_mask.argmax(axis=1)
        for array in batch:
            array.fill(1)
        batches.append(batch)
        copies.append(deepcopy(batch := tables.step(numbers)))
    assert all((array == 1).all() for each in batches for array in each)
    assert same(copies, first_choices(*started(ONE_TRICK), 20))


@pytest.mark.parametrize("copied", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_in_the_same_way(copied):
    tables, batch = started(SHORT, episode="game")
    assert same(first_choices(*copied((tables, batch)), 40), first_choices(tables, batch, 40))
    assert b"spades.rl._" not in pickle.dumps((tables, batch))


@pytest.mark.parametrize(
    ("actions", "kind", "message"),
    [
        (np.array([55, 55, 0]), IllegalActionError, "^table 2: .*bid"),
        (np.array([55, -1, 55]), SpadesError, "^table 1: the action must be from 0 to 65, not -1"),
        (np.array([55, 66, 55], np.uint8), SpadesError, "^table 1: .* not 66"),
        (np.array([55, 2**64 - 1, 55], np.uint64), SpadesError, f"^table 1: .* not {2**64 - 1}"),
        ([55, 55, 10**30], SpadesError, "^table 2: the action must be from 0 to 65"),
        (iter([55, 0, 55]), IllegalActionError, "^table 1: "),
        ([55, True, 55], TypeError, "^table 1: the action must be a whole number"),
        (np.full(3, 55.0), TypeError, "^table 0: the action must be a whole number"),
        (np.full((3, 1), 55), TypeError, r"^table 0: .* whole number, not \[55\]"),
        (np.full(2, 55), SpadesError, "^table 2 has no action: .* 3, not 2"),
        (np.full(4, 55), SpadesError, "^table 3 does not exist: .* 3, not 4"),
        (55, TypeError, "actions must be a list"),
    ],
)
def test_bad_actions_are_refused_by_table_and_no_table_moves(actions, kind, message):
    tables, batch = started()
    with pytest.raises(kind, match=message):
        tables.step(actions)
    assert same(first_choices(tables, batch, 60), first_choices(*started(), 60))


def test_every_action_outside_the_mask_is_refused_in_every_phase():
    swapping = SHORT.replace(
        blind_nil=True, exchange=True, exchange_bid="any", exchange_deficit=None
    )
    for rules in swapping, ONE_TRICK.replace(players=2):
        tables, batch = started(rules, n=1)
        while not batch.terminated[0]:
            for number in np.flatnonzero(batch.action_mask[0] == 0):
                with pytest.raises(IllegalActionError) as caught:
                    tables.step([number])
                assert caught.value.seat == batch.seat[0]
                assert caught.value.reason is not Reason.NOT_YOUR_TURN
            batch = tables.step(batch.action_mask[0].nonzero()[0][-1:])


def test_a_bad_reset_leaves_the_tables_as_they_were():
    tables, batch = started(SHORT)
    with pytest.raises(SpadesError, match="scores"):
        tables.reset(options={"scores": [1, 2, 3]})
    with pytest.raises(TypeError, match="seed"):
        tables.reset(seed=1.5)
    assert same(first_choices(tables, batch, 20), first_choices(*started(SHORT), 20))


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: rl.vector_env("basic", 1), TypeError, "rules must be a Rules"),
        (lambda: rl.vector_env(Rules(), 0), SpadesError, "n must be from 1 to 1000000"),
        (lambda: rl.vector_env(Rules(), 1, episode="games"), SpadesError, "did you mean 'game'"),
        (lambda: rl.vector_env(Rules(), 1, round_limit=0), SpadesError, "round_limit"),
        (lambda: rl.vector_env(Rules(), 1).step([55]), ResetNeeded, "call reset"),
        (lambda: rl.vector_env(Rules(), 1).state(0), ResetNeeded, "call reset"),
        (lambda: started()[0].state(3), SpadesError, "index must be from 0 to 2"),
    ],
)
def test_a_mistake_is_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


def test_without_numba_only_the_vector_environment_asks_for_it():
    program = (
        "import sys; sys.modules['numba'] = None; from spades import Rules, rl; "
        "rl.env().reset(); print('works'); rl.vector_env(Rules(), 1)"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "works\n"
    assert done.stderr.splitlines()[-1].endswith('pip install ".[fast]"')
