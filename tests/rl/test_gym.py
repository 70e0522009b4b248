import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import spades
from spades import Bid, CustomRule, Rules, SpadesError, presets, rl
from spades.bots import ProgramBot, RandomBot
from tests import house
from tests.programs import Programs


def first_choice(view, rng):
    return spades.legal_actions(view)[0]


def episode(env, seed=1, options=None):
    """Always take the first legal action. Give each observation, and the last step's outcome."""
    seen, info = env.reset(seed=seed, options=options)
    observations = [seen.tolist()]
    while env.action_masks().any():
        assert np.array_equal(info["action_mask"], env.action_masks())
        seen, reward, terminated, truncated, info = env.step(env.action_masks().argmax())
        observations.append(seen.tolist())
        assert not info["illegal"]
        assert terminated or truncated or reward == 0
    return observations, reward, terminated, truncated


@pytest.mark.parametrize("name", presets.names())
@pytest.mark.parametrize("length", ["round", "game"])
def test_gymnasiums_checker_passes_without_a_warning(name, length):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(rl.gym_env(presets.get(name), episode=length))


@pytest.mark.parametrize("name", presets.names())
@pytest.mark.parametrize("length", ["round", "game"])
def test_the_learner_meets_what_player_0_does_in_pettingzoo(name, length):
    rules = presets.get(name).replace(max_rounds=2)
    actions = rl.actions(rules)

    def first_by_number(view, rng):
        return min(spades.legal_actions(view), key=actions.index)

    table, observations = rl.env(rules, episode=length), []
    table.reset(seed=1)
    while not table.terminations["player_0"]:
        seen = table.observe(table.agent_selection)
        if table.agent_selection == "player_0":
            observations.append(seen["observation"].tolist())
        table.step(seen["action_mask"].argmax())
    observations.append(table.observe("player_0")["observation"].tolist())
    alone = rl.gym_env(rules, others=first_by_number, episode=length)
    assert episode(alone) == (observations, table.rewards["player_0"], True, False)


def test_each_other_seat_may_have_a_bot_of_its_own():
    met = set()

    def named(name):
        return lambda view, rng: met.add((name, view.seat)) or first_choice(view, rng)

    episode(rl.gym_env(others=[*map(named, ["left", "partner", "right"])]))
    assert met == {("left", 1), ("partner", 2), ("right", 3)}


def test_a_seed_fixes_the_bots_choices_and_the_episodes_that_follow():
    one, other = rl.gym_env(others=RandomBot()), rl.gym_env(others=RandomBot())
    first, second = episode(one), episode(one, None)
    assert first == episode(other) != second == episode(pickle.loads(pickle.dumps(other)), None)


def test_an_illegal_action_is_replaced_and_reported_so_a_learner_without_masks_finishes():
    env, ace = rl.gym_env(), len(Rules().deck) - 1
    env.reset(seed=1)
    steps = [env.step(ace) for _ in range(14)]
    assert [terminated for _, _, terminated, _, _ in steps] == [False] * 13 + [True]
    assert sum(info["illegal"] for *_, info in steps) >= 13


def test_a_game_is_truncated_at_the_limit_on_rounds(monkeypatch):
    monkeypatch.setattr("spades.rl._gym.ROUND_LIMIT", 2)
    assert episode(rl.gym_env(Rules(floor=None), episode="game"))[1:] == (0, False, True)


def test_starting_scores_hide_the_learners_hand_for_a_blind_nil():
    env = rl.gym_env(presets.STANDARD)
    env.reset(seed=1, options={"scores": [0, 200]})
    legal = [rl.actions(presets.STANDARD)[number] for number in np.flatnonzero(env.action_masks())]
    assert legal == [spades.Look(), spades.BLIND_NIL]


def test_only_the_learners_hand_is_ever_rendered(capsys):
    quiet, loud = rl.gym_env(render_mode="ansi"), rl.gym_env(render_mode="human")
    quiet.reset(seed=1)
    loud.reset(seed=1)
    assert capsys.readouterr().out == f"{quiet.render()}\n\n"
    assert "North to bid" in quiet.render()


def test_a_step_needs_an_episode_in_progress():
    def failing(view, rng):
        return Bid(99) if view.bids[0] else first_choice(view, rng)

    unstarted, finished, broken = rl.gym_env(), rl.gym_env(), rl.gym_env(others=failing)
    episode(finished)
    with pytest.raises(SpadesError, match=r"the bot in seat \d .* made an illegal move"):
        episode(broken)
    for env in unstarted, finished, broken:
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(55)


def test_closing_the_environment_ends_its_programs(tmp_path):
    programs = Programs(tmp_path)
    with rl.gym_env(others=ProgramBot(programs.command())) as env:
        assert episode(env) == episode(rl.gym_env(others=first_choice))
    assert (len(programs.started), programs.running) == (1, [])


def test_gymnasium_makes_the_environment_by_its_id():
    made = gymnasium.make("spades.rl:spades_v1", rules=presets.WHIZ, episode="game")
    direct = rl.gym_env(presets.WHIZ, episode="game")
    assert np.array_equal(made.reset(seed=1)[0], direct.reset(seed=1)[0])
    assert made.spec.id == direct.spec.id


def test_a_vector_of_environments_has_an_empty_mask_only_before_it_resets_one():
    envs = gymnasium.make_vec("spades_v1", 2, others=RandomBot())
    _, infos = envs.reset(seed=1)
    for step in range(1, 20):
        _, _, terminated, _, infos = envs.step(infos["action_mask"].argmax(axis=1))
        assert np.array_equal(infos["action_mask"], envs.call("action_masks"))
        assert (
            terminated.tolist() == (~infos["action_mask"].any(axis=1)).tolist() == [step == 14] * 2
        )
        assert not any(infos.get("illegal", ()))


def test_the_learner_keeps_custom_rules_and_gets_custom_points():
    gift = CustomRule("gift", "North-South get 7.", points=lambda played, team: 7 * (team == 0))
    plain = Rules(zero_bid="forbidden", custom=[house.NO_ONES, house.MUST_BEAT])
    envs = [
        rl.gym_env(plain.replace(custom=[*plain.custom, *more]), others=RandomBot())
        for more in ([], [gift])
    ]
    assert rl.actions(plain)[envs[0].reset(seed=1)[1]["action_mask"].argmax()] == Bid(2)
    assert envs[0].step(rl.actions(plain).index(Bid(1)))[-1]["illegal"]
    assert episode(envs[1])[1] == episode(envs[0])[1] + 7


@pytest.mark.parametrize(
    ("options", "kind", "message"),
    [
        ({"rules": "basic"}, TypeError, "rules must be a Rules"),
        ({"others": RandomBot}, TypeError, "the bot in seat 1 must be a function"),
        ({"others": "random"}, TypeError, "others must be"),
        ({"others": [RandomBot()] * 4}, SpadesError, "one for each other seat: 3, not 4"),
        ({"episode": "games"}, SpadesError, "did you mean 'game'"),
        ({"render_mode": "rgb_array"}, SpadesError, "use ansi or human"),
    ],
)
def test_a_mistake_is_named(options, kind, message):
    with pytest.raises(kind, match=message):
        rl.gym_env(**options)


def test_an_action_outside_the_space_is_refused():
    env = rl.gym_env()
    env.reset(seed=1)
    with pytest.raises(SpadesError, match="action must be from 0 to 65"):
        env.step(66)
