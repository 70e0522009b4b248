import json
import multiprocessing

import pytest
from attrs import asdict

from spades import records
from spades.arena import match
from spades.bots import HeuristicBot, RandomBot
from tests.cli.games import SHORT, rules_file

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
        "a": asdict(result.a),
        "b": asdict(result.b),
    }


def test_a_bot_in_the_current_folder_may_be_a_function_a_class_or_an_instance(arena, my_bots):
    my_bots(FIRST_CHOICE)
    names = "function", "Class", "instance"
    (result,) = {arena(f"my_bots:{name}", "--json").out for name in names}
    assert json.loads(result)["games"] == 6


def test_several_processes_give_the_same_result_even_for_a_lambda(arena, my_bots):
    my_bots(FIRST_CHOICE)
    assert arena("my_bots:nameless", jobs=2).out == arena("my_bots:nameless").out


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
    ],
)
def test_a_bad_bot_is_one_line(arena, my_bots, source, name, fault):
    my_bots(source)
    assert fault in arena(name).complaint


def test_a_bot_that_raises_in_a_worker_leaves_a_record_of_its_turn(arena, my_bots):
    my_bots("def bot(view, rng): return 1 / 0")
    before = multiprocessing.active_children()
    complaint = arena("my_bots:bot", "--games", 2000, jobs=2).complaint
    assert "ZeroDivisionError" in complaint
    assert complaint.endswith("spades-1.json")
    assert records.load("spades-1.json").to_act % 2 == 0
    assert set(multiprocessing.active_children()) <= set(before)


def test_a_worker_that_dies_is_one_line(arena, my_bots):
    my_bots("import os\ndef bot(view, rng): os._exit(1)")
    assert "a process died" in arena("my_bots:bot", jobs=2).complaint


@pytest.mark.parametrize(("games", "fault"), [("5", "even"), ("0", "from 1"), ("x", "from 1")])
def test_an_impossible_number_of_games_is_refused(arena, games, fault):
    assert fault in arena("random", "--games", games).complaint
