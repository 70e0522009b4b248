"""Try an installed package as its user would.

Given the name of an extra, do a real job with it. Given none, check that the package works alone,
and that each part which needs an extra says what to install.
"""

import json
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import spades
from spades import SOUTH, Bid, Card, Play, Rules, presets, records

SHEETS = Path(__file__).with_name("sheets")


def python(*arguments: str, typed: str = "") -> subprocess.CompletedProcess[str]:
    """Run this environment's Python."""
    command = [sys.executable, *arguments]
    return subprocess.run(command, input=typed, capture_output=True, text=True, check=False)


def command(*arguments: str, typed: str = "") -> str:
    """Run the `spades` command, which must succeed, and return what it prints."""
    done = python("-m", "spades", *arguments, typed=typed)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def alone() -> None:
    """Play the demonstration game, and ask for each part that needs an extra."""
    package = files("spades")
    for name in ("py.typed", "records/schema.json"):
        assert (package / name).is_file(), f"{name} is missing"
    assert len([*(package / "conformance").iterdir()]) >= 10, "conformance vectors are missing"
    assert command().rstrip().endswith("wins.")
    for extra, program in {
        "cli": "from spades._cli import main; sys.exit(main(['rules', 'standard']))",
        "fast": "spades.play_game([spades.bots.SearchBot()] * 4, seed=1, round_limit=1)",
        "rl": "spades.rl",
        "testing": "spades.testing",
    }.items():
        error = python("-c", f"import sys, spades; {program}").stderr
        assert f'pip install ".[{extra}]"' in error.splitlines()[-1], error


def cli() -> None:
    """Score a sheet in each format, then play through a pipe and go on in a terminal."""
    import pexpect

    assert command().rstrip().endswith("wins.")
    for name in ("scores.csv", "scores.xlsx", "scores.ods"):  # The CSV is in Windows-1252.
        assert "Hélène" in command("score", str(SHEETS / name)), name
        last = json.loads(command("score", str(SHEETS / name), "--json"))["rounds"][-1]
        assert [score["points"] for score in last["scores"]] == [71 - 60, 50 + 62], name

    play = ["play", "--seed", "7", "--save", "game.json"]
    command(*play, typed="3\nquit\n")
    game = records.load("game.json")
    assert game.bids[SOUTH] == Bid(3)
    terminal = pexpect.spawn(sys.executable, ["-m", "spades", *play], env={"TERM": "xterm"})
    deadline = time.monotonic() + 120
    for _ in range(3):
        card = spades.legal_actions(game)[0].card
        terminal.sendline(str(card))
        # The bots have answered once the saved game is back at South's turn.
        while card in game.hands[SOUTH] or game.to_act != SOUTH:
            assert time.monotonic() < deadline, terminal.before
            terminal.expect(pexpect.TIMEOUT, timeout=0.1)
            game = records.load("game.json")
    terminal.sendline("quit")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 0
    assert "South" in command("replay", "game.json")


def fast() -> None:
    """Compile and run the rollouts, the solver, the search and the advice."""
    hands = ["2H AH", "2C 3H", "4H 5H", "3C KH"]
    ending = spades.set_up(Rules(), hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=0)
    assert spades.fast.rollouts(ending, 100, seed=1).shape[0] == 100
    tricks = spades.analysis.solve(ending)
    assert tricks == {Play(Card("2H")): 5, Play(Card("AH")): 7}, tricks

    bots = [spades.bots.SearchBot(), *[spades.bots.HeuristicBot()] * 3]
    assert len(spades.play_game(bots, presets.STANDARD, seed=1, round_limit=1).rounds) == 1
    hand = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"
    best, *_ = spades.analysis.advise(spades.View.from_table(Rules(), seat=0, dealer=3, hand=hand))
    assert best.action.tricks > 0, best


def rl() -> None:
    """Play a round in each environment, and pass Gymnasium's checker."""
    from gymnasium.utils.env_checker import check_env

    table = spades.rl.env(presets.STANDARD)
    table.reset(seed=1)
    rewards = []
    for agent in table.agent_iter():
        seen, reward, terminated, _, _ = table.last()
        rewards += [reward] if terminated else []
        table.step(None if terminated else table.action_space(agent).sample(seen["action_mask"]))
    assert (len(rewards), sum(rewards)) == (4, 0)

    learner = spades.rl.gym_env(presets.STANDARD)
    check_env(learner, skip_render_check=True)
    learner.reset(seed=1)
    steps = [learner.step(learner.action_masks().argmax()) for _ in range(14)]
    assert [terminated for _, _, terminated, _, _ in steps] == [False] * 13 + [True]

    error = python("-c", "import spades; spades.rl.vector_env(spades.Rules(), 1)").stderr
    assert 'pip install ".[fast]"' in error.splitlines()[-1], error


def rl_and_fast() -> None:
    """Compile the vector environment, and check a round at its tables against the core."""
    rules = presets.STANDARD
    tables, actions = spades.rl.vector_env(rules, 8), spades.rl.actions(rules)
    batch = tables.reset(seed=1, options={"scores": [0, 200]})
    while not batch.terminated[7]:
        state = tables.state(7)
        assert (batch.observation[7] == spades.rl.encode(spades.view(state, state.to_act))).all()
        numbers = [mask.nonzero()[0][-1] for mask in batch.action_mask]
        batch = tables.step(numbers)
    ours, theirs = spades.apply(state, actions[numbers[7]]).rounds[-1].items
    assert batch.reward[7, 0] == ours.total - theirs.total != 0


def testing() -> None:
    """Check a property with each strategy."""
    from hypothesis import given, settings

    @settings(max_examples=30, derandomize=True, deadline=None, database=None)
    @given(spades.testing.states(spades.testing.rules()) | spades.testing.views())
    def comes_back_from_its_record(value: spades.State | spades.View) -> None:
        assert records.loads(records.dumps(value)) == value

    comes_back_from_its_record()


if __name__ == "__main__":
    assert Path(sys.prefix) in Path(spades.__file__).parents, "this is not the installed package"
    jobs = {job.__name__: job for job in (cli, fast, rl, testing)} | {"rl,fast": rl_and_fast}
    (jobs[sys.argv[1]] if sys.argv[1:] else alone)()
