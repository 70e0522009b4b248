import json
import multiprocessing
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from attrs import asdict

from spades import records
from spades.arena import league, match
from spades.bots import HeuristicBot, ProgramBot, RandomBot
from tests.cli.games import SHORT, rules_file
from tests.programs import JAVASCRIPT, Programs, is_running, soon

FIRST_CHOICE = """
print("loading")
def function(view, rng):
    print("thinking")
    return spades.legal_actions(view)[0]
class Class:
    def __call__(self, view, rng):
        return function(view, rng)
instance = Class()
nameless = lambda view, rng: function(view, rng)
"""


@pytest.fixture
def arena(command):
    def run(a, *options, jobs=1):
        short = "--rules", rules_file(SHORT), "--games", 6, "--seed", 3, "--jobs", jobs
        return command("arena", a, "random", *short, *options)

    return run


def test_the_result_is_that_of_the_library(arena):
    result = match(HeuristicBot(), RandomBot(), SHORT, games=6, seed=3)
    assert arena("Heuristic") == (0, f"a is Heuristic, b is random\n{result}\n", "")
    assert json.loads(arena("heuristic", "--json").out) == {
        "games": 6,
        "wins": result.wins,
        "losses": result.losses,
        "draws": result.draws,
        "win_rate": result.win_rate,
        "interval": [*result.interval],
        "margin": result.margin,
        "margin_interval": [*result.margin_interval],
        "a": asdict(result.a),
        "b": asdict(result.b),
    }


def test_a_bot_in_the_current_folder_may_be_a_function_a_class_or_an_instance(arena, my_bots):
    my_bots(FIRST_CHOICE)
    names = "function", "Class", "instance"
    (result,) = {arena(f"my_bots:{name}", "--json").out for name in names}
    assert json.loads(result)["games"] == 6


def test_several_processes_give_the_same_result_even_for_lambdas(arena, my_bots, house):
    my_bots(FIRST_CHOICE)
    pooled = arena("my_bots:nameless", "--rules", house, jobs=2).out
    assert pooled == arena("my_bots:nameless", "--rules", house).out
    assert pooled != arena("my_bots:nameless").out


@pytest.mark.parametrize(
    ("source", "name", "fault"),
    [
        ("", "clever", "unknown bot 'clever': use random, heuristic, search"),
        ("", "absent:bot", "No module named 'absent'"),
        ("", "my_bots:bot", "has no attribute 'bot'"),
        ("def (", "my_bots:bot", "SyntaxError"),
        ("raise SystemExit(0)", "my_bots:bot", "SystemExit"),
        ("raise ValueError('two\\nlines')", "my_bots:bot", r"ValueError: two\nlines"),
        ("bot = 3", "my_bots:bot", "is not a bot"),
        ("def bot(view, rng): return 'AS'", "my_bots:bot", "made no move"),
        ("def bot(view, rng): return spades.Bid(9)", "my_bots:bot", "illegal move"),
        ("def bot(view, rng): raise SystemExit(0)", "my_bots:bot", "called exit(0)"),
        ("", "random+clever", "unknown bot 'clever'"),
        ("", "random+", "unknown bot 'random+'"),
        ("", "./absent", "./absent is not a program"),
        ("", "node 'bot.js", "No closing quotation"),
        ("", " ", "must name a program"),
    ],
)
def test_a_bad_bot_is_one_line(arena, my_bots, source, name, fault):
    my_bots(source)
    assert fault in arena(name).complaint


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_raises_shows_its_traceback_and_leaves_a_record_of_its_turn(
    arena, my_bots, jobs
):
    my_bots("def bot(view, rng): return 1 / 0")
    before = multiprocessing.active_children()
    status, _, err = arena("my_bots:bot", "--games", 2000, jobs=jobs)
    first, *traceback, last, complaint = err.splitlines()
    assert (status, first) == (1, "Traceback (most recent call last):")
    assert any(line.endswith('my_bots.py", line 2, in bot') for line in traceback)
    assert last == "ZeroDivisionError: division by zero"
    assert "ZeroDivisionError" in complaint
    assert "Traceback" not in complaint
    assert complaint.endswith("spades-1.json")
    assert records.load("spades-1.json").to_act % 2 == 0
    assert set(multiprocessing.active_children()) <= set(before)


def test_a_worker_that_dies_is_one_line(arena, my_bots):
    my_bots("import os\ndef bot(view, rng): os._exit(1)")
    assert "a process died" in arena("my_bots:bot", jobs=2).complaint


@pytest.mark.parametrize(("games", "fault"), [("5", "even"), ("0", "--games"), ("x", "--games")])
def test_an_impossible_number_of_games_is_refused(arena, games, fault):
    assert fault in arena("random", "--games", games).complaint


def test_three_bots_play_a_league_and_a_plus_makes_partners(command):
    bots = {"random": RandomBot(), "heuristic": HeuristicBot()}
    bots["heuristic + random"] = HeuristicBot(), RandomBot()
    table = league(bots, SHORT, games=2, seed="0")
    arguments = "arena", *bots, "--rules", rules_file(SHORT), "--games", 2, "--jobs", 1
    assert command(*arguments) == (0, f"{table}\n", "")
    figures = json.loads(command(*arguments, "--json").out)
    assert figures["ratings"] == table.ratings
    assert {tuple(each["bots"]): each["a"] for each in figures["results"]} == {
        names: asdict(result.a) for names, result in table.results.items()
    }


def test_a_league_names_each_bot_once(command):
    assert "random is repeated" in command("arena", "random", "heuristic", "random").complaint


def test_a_command_names_a_program_even_with_a_space_or_a_plus_in_its_path(arena, command):
    shutil.copy(JAVASCRIPT, "my a+b.js")
    side = ProgramBot(["node", JAVASCRIPT]), RandomBot()
    result = match(side, RandomBot(), SHORT, games=6, seed=3)
    assert arena("node 'my a+b.js'+random").out.endswith(f"\n{result}\n")
    command("play", "--bot", "node 'my a+b.js'", "--seed", 1, "--save", "game.json", typed=["3"])
    assert all(records.load("game.json").bids)


def test_a_python_file_with_a_space_in_its_name_is_no_command(arena):
    Path("my bot.py").write_text("from spades.bots import RandomBot")
    assert arena("my bot.py:RandomBot", "--json").out == arena("random", "--json").out


def test_a_program_that_crashes_in_a_worker_is_one_line(arena, tmp_path):
    program = shlex.join(Programs(tmp_path).command("sys.exit(3)"))
    assert "crashed: it exited with status 3" in arena(program, jobs=2).complaint


@pytest.mark.parametrize("kind", ["python", "program"])
def test_no_busy_bot_outlives_an_arena_that_is_killed(tmp_path, my_bots, kind):
    programs = Programs(tmp_path)
    my_bots(
        "import os, pathlib, time\n"
        "def bot(view, rng): pathlib.Path(f'{os.getpid()}.pid').touch(); time.sleep(600)"
    )
    stuck = "my_bots:bot" if kind == "python" else shlex.join(programs.command("time.sleep(600)"))
    arena = [sys.executable, "-m", "spades", "arena", stuck, "random", "--jobs", "2"]
    with subprocess.Popen(arena, stderr=subprocess.DEVNULL) as parent:
        assert soon(lambda: len(programs.running) == 2)
        family = psutil.Process(parent.pid).children(recursive=True)
        parent.kill()
    assert soon(lambda: not any(is_running(each.pid) for each in family))
