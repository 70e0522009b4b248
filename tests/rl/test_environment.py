import pickle
import subprocess
import sys
import warnings
from copy import deepcopy
from random import Random

import numpy as np
import pytest
from hypothesis import example, given, settings
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import TerminateIllegalWrapper

import spades
from spades import (
    Bid,
    CustomRule,
    IllegalActionError,
    Phase,
    Play,
    Rules,
    Score,
    SpadesError,
    presets,
    rl,
    testing,
)
from tests import house

EVERY_PRESET = pytest.mark.parametrize("name", presets.names())
BOTH_EPISODES = pytest.mark.parametrize("episode", ["round", "game"])


def started(rules=presets.BASIC, seed=1, options=None, **settings):
    env = rl.env(rules, **settings)
    env.reset(seed=seed, options=options)
    return env


def state_of(env):
    return env.unwrapped._state


def finish(env):
    """Play at random. Give the `(seat, action)` pairs, and what each seat was last told."""
    rng, actions, moves, ends = Random(0), rl.actions(state_of(env).rules), [], {}
    for agent in env.agent_iter():
        seen, reward, terminated, truncated, info = env.last()
        seat = env.possible_agents.index(agent)
        assert info == {}
        if terminated or truncated:
            ends[seat] = reward, terminated, truncated
            env.step(None)
        else:
            assert reward == 0
            number = rng.choice(seen["action_mask"].nonzero()[0].tolist())
            moves.append((seat, actions[number]))
            env.step(number)
    return moves, [ends[seat] for seat in range(env.max_num_agents)]


@EVERY_PRESET
@BOTH_EPISODES
def test_pettingzoos_api_test_passes(name, episode):
    env = rl.env(presets.get(name), episode=episode, round_limit=3)
    for number, agent in enumerate(env.possible_agents):
        env.action_space(agent).seed(number)
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        # An agent whose episode has ended has no legal action.
        warnings.filterwarnings("ignore", "Action mask numpy array is all zeros")
        api_test(env)


@EVERY_PRESET
@BOTH_EPISODES
def test_pettingzoos_seed_test_passes(name, episode):
    seed_test(lambda: rl.env(presets.get(name), episode=episode, round_limit=3))


@EVERY_PRESET
def test_a_round_plays_every_card_and_rewards_the_margin_in_points(name):
    rules = presets.get(name)
    moves, ends = finish(env := started(rules))
    assert not any(env.observe(agent)["action_mask"].any() for agent in env.possible_agents)
    cards = [action.card for _, action in moves if isinstance(action, Play)]
    assert len(cards) == len(set(cards)) == rules.players * rules.hand_size

    # Score it again from nothing but the actions.
    bids = {seat: action for seat, action in moves if isinstance(action, Bid)}
    plays, won = moves[-len(cards) :], [0] * rules.players
    for start in range(0, len(cards), rules.players):
        winner = spades.trick_winner(rules, cards[start : start + rules.players])
        won[plays[start + winner][0]] += 1
    dealer = state_of(env).rounds[0].dealer
    scored = spades.score_round(rules, [bids[seat] for seat in sorted(bids)], won, dealer=dealer)
    for seat, end in enumerate(ends):
        others = [score.points for score in scored.scores]
        mine = others.pop(rules.team_of(seat))
        assert end == (mine - max(others), True, False)
    assert any(reward for reward, _, _ in ends)


def test_a_rounds_reward_has_its_bag_penalty_but_not_the_earlier_points():
    rules = Rules(removed=Rules().deck[:-4], zero_bid="plain")
    env = started(rules, options={"scores": [309, 9]})
    taker = next(s for s, hand in enumerate(state_of(env).hands) if spades.Card("AS") in hand)
    for _ in range(4):
        env.step(rl.actions(rules).index(Bid(0)))
    _, ends = finish(env)
    assert [reward for reward, _, _ in ends] == [99 if (s - taker) % 2 else -99 for s in range(4)]


@EVERY_PRESET
def test_a_game_gives_one_to_the_winners_and_minus_one_to_the_rest(name):
    rules = presets.get(name).replace(max_rounds=3, floor=None)
    env = started(rules, episode="game")
    moves, ends = finish(env)
    state = state_of(env)
    assert len(state.rounds) >= 3
    plays = sum(isinstance(action, Play) for _, action in moves)
    assert plays == len(state.rounds) * rules.players * rules.hand_size
    winners = rules.teams[state.winner]
    assert ends == [(1 if seat in winners else -1, True, False) for seat in range(rules.players)]


@pytest.mark.parametrize("first", [1, 7])
def test_a_game_is_truncated_with_no_reward_at_the_limit_on_rounds(first):
    env = started(presets.STANDARD, options={"round_number": first}, episode="game", round_limit=2)
    assert finish(env)[1] == [(0, False, True)] * 4
    assert [played.number for played in state_of(env).rounds] == [first, first + 1]


def test_a_game_won_in_the_last_round_allowed_is_not_truncated():
    _, ends = finish(started(Rules(max_rounds=1), episode="game", round_limit=1))
    assert sorted(ends) == [(-1, True, False)] * 2 + [(1, True, False)] * 2


@settings(max_examples=25)
@given(testing.rules())
@example(Rules(custom=[house.NO_ONES, house.AT_LEAST_ELEVEN, house.MUST_BEAT]))
def test_every_agent_observes_its_own_view_and_legal_actions_under_any_rules(rules):
    env, rng, actions = started(rules, episode="game", round_limit=2), Random(0), rl.actions(rules)
    while state_of(env).to_act is not None:
        assert env.agent_selection == f"player_{state_of(env).to_act}"
        for seat, agent in enumerate(env.agents):
            seen, view = env.observe(agent), spades.view(state_of(env), seat)
            assert np.array_equal(seen["observation"], rl.encode(view))
            marked = [actions[number] for number in seen["action_mask"].nonzero()[0]]
            assert marked == list(spades.legal_actions(view))
        assert seen in env.observation_space(agent)
        env.step(actions.index(rng.choice(spades.legal_actions(state_of(env)))))


def test_custom_points_count_in_a_rounds_reward_and_can_win_a_game():
    gift = CustomRule("gift", "East-West get 900.", points=lambda played, team: 900 * team)
    plain, custom = (finish(started(Rules(custom=each)))[1] for each in ([], [gift]))
    assert [new[0] - old[0] for old, new in zip(plain, custom, strict=True)] == [-900, 900] * 2
    moves, ends = finish(started(Rules(custom=[gift]), episode="game"))
    assert (len(moves), ends) == (56, [(-1, True, False), (1, True, False)] * 2)


def test_a_custom_rule_refuses_an_action_by_name():
    with pytest.raises(IllegalActionError, match="Nobody may bid 1") as caught:
        started(Rules(custom=[house.NO_ONES])).step(rl.actions(Rules()).index(Bid(1)))
    assert caught.value.rule == "no-ones"


def test_a_seed_fixes_the_episodes_that_follow_and_each_is_new():
    def deals(env, seed):
        hands = []
        for each in seed, None, None:
            env.reset(seed=each)
            hands.append(state_of(env).hands)
        return hands

    env = rl.env()
    first = deals(env, 0)
    assert first == deals(env, np.int64(0)) == deals(rl.env(), 0)
    assert len({*first, *deals(env, 1), *deals(rl.env(), None), *deals(rl.env(), None)}) == 12


def test_the_first_dealer_is_drawn_by_lot():
    assert {state_of(started(seed=seed)).dealer for seed in range(20)} == {0, 1, 2, 3}


def test_starting_scores_bring_blind_nil_into_a_single_round():
    env = started(presets.STANDARD, options={"scores": [0, 200]})
    assert spades.view(state_of(env), spades.NORTH).hand is None
    env.reset()
    assert spades.view(state_of(env), spades.NORTH).hand


def test_a_team_that_is_behind_may_go_blind_and_the_rendering_shows_its_contract():
    rules, six = presets.TOURNAMENT, Bid(6, blind=True)
    env = started(
        rules, options={"scores": [Score(100, 0), Score(0, 0, sets=2)]}, render_mode="ansi"
    )
    assert env.render().endswith("Hand: hidden")
    for bid in six, Bid(3), Bid(5):
        number = rl.actions(rules).index(bid)
        assert env.last()[0]["action_mask"][number]
        env.step(number)
    assert env.render().splitlines()[1:7] == [
        "Points/bags: North-South 100/0, East-West 0/0",
        "Sets: North-South 0, East-West 2",
        "Contracts: North-South 5, East-West 6",
        "           Bid Tricks Card",
        "North        5      0    -",
        "East   blind 6      0    -",
    ]


def test_a_game_lost_by_a_last_set_is_lost_whatever_the_points():
    rules = Rules(set_limit=2, zero_bid="plain")
    env = started(rules, options={"scores": [Score(0, 0), Score(400, 0, sets=1)]}, episode="game")
    for tricks in 13, 0, 13, 0:  # East bids first.
        env.step(rl.actions(rules).index(Bid(tricks)))
    assert finish(env)[1] == [(1, True, False), (-1, True, False)] * 2
    assert state_of(env).scores[1].points > state_of(env).scores[0].points


@pytest.mark.parametrize("copied", [deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_carries_on_in_the_same_way(copied):
    env = started(episode="game")
    assert finish(copied(env)) == finish(env)


@pytest.mark.parametrize(
    ("action", "kind", "message"),
    [
        (0, IllegalActionError, "bid"),
        (-1, SpadesError, "action must be from 0 to 65"),
        (66, SpadesError, "action must be from 0 to 65"),
        (None, TypeError, "action must be a whole number"),
        (55.0, TypeError, "action must be a whole number"),
        (Bid(3), TypeError, "action must be a whole number"),
    ],
)
def test_a_bad_action_is_refused_and_the_episode_goes_on(action, kind, message):
    env = started()
    with pytest.raises(kind, match=message):
        env.step(action)
    assert finish(env) == finish(started())


def test_pettingzoos_wrapper_turns_an_illegal_action_into_a_loss():
    env = TerminateIllegalWrapper(rl.env(), illegal_reward=-1000)
    env.reset(seed=1)
    offender = env.agent_selection
    env.step(0)
    assert finish(env)[1] == [(-1000 * (a == offender), True, True) for a in env.possible_agents]


def test_a_bad_reset_leaves_the_episodes_as_they_were():
    env, untouched = started(), started()
    with pytest.raises(SpadesError, match="scores"):
        env.reset(options={"scores": [1, 2, 3]})
    with pytest.raises(TypeError, match="seed"):
        env.reset(seed=1.5)
    with pytest.raises(TypeError, match="options"):
        env.reset(options=[0, 200])
    env.reset()
    untouched.reset()
    assert state_of(env) == state_of(untouched)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda: rl.env("basic"), TypeError, "rules must be a Rules"),
        (lambda: rl.env(episode="games"), SpadesError, "did you mean 'game'"),
        (lambda: rl.env(episode=1), TypeError, "episode"),
        (lambda: rl.env(render_mode="rgb_array"), SpadesError, "use ansi or human"),
        (lambda: rl.env(round_limit=0), SpadesError, "round_limit"),
        (lambda: started().observe("player_4"), SpadesError, "unknown agent"),
        (lambda: started().action_space(0), TypeError, "agent"),
        (lambda: rl.env().step(0), AssertionError, "reset"),
        (lambda: rl.env().last(), AttributeError, "before reset"),
    ],
)
def test_a_mistake_is_named(call, kind, message):
    with pytest.raises(kind, match=message):
        call()


@EVERY_PRESET
def test_the_rendering_shows_the_table_and_no_card_that_the_agent_cannot_see(name):
    rules, rng = presets.get(name), Random(0)
    env = started(rules, render_mode="ansi")
    names = {str(card) for card in rules.deck}
    while (state := state_of(env)).phase not in (Phase.DEAL, Phase.OVER):
        view, text = spades.view(state, state.to_act), env.render()
        visible = {*(view.hand or ()), *(card for _, card in view.trick), view.offered} - {None}
        assert names.intersection(text.split()) == set(map(str, visible))
        assert env.unwrapped._seed not in text
        env.step(rl.actions(rules).index(rng.choice(spades.legal_actions(state))))
    assert env.render() == spades.scoresheet(rules, state.rounds)


def test_human_mode_prints_after_each_reset_and_step(capsys):
    texts = []
    quiet, loud = started(render_mode="ansi"), started(render_mode="human")
    for _ in range(2):
        texts.append(quiet.render())
        quiet.step(55)
        loud.step(55)
    assert capsys.readouterr().out == "\n\n".join([*texts, quiet.render(), ""])


def test_public_functions_and_environments_give_their_public_module():
    public = [getattr(rl, name) for name in rl.__all__]
    public += type(rl.env()), type(rl.env().unwrapped), type(rl.gym_env())
    assert {each.__module__ for each in public} == {"spades.rl"}


def test_rendering_without_a_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert started().render() is None


def test_without_the_extra_one_line_says_what_to_install():
    program = "import sys; sys.modules['numpy'] = None; import spades.rl"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stderr.splitlines()[-1].endswith('pip install ".[rl]"')
