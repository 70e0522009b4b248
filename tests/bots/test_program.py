import asyncio
import json
import pickle
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import spades
from spades import Bid, Rules, SpadesError, legal_actions, presets
from spades.arena import BotError, match
from spades.bots import ProgramBot, RandomBot
from tests.programs import FIRST_CHOICE, JAVASCRIPT, PYTHON, soon

STATE = spades.deal(spades.new_game(), seed=1)
VIEW = spades.view(STATE, STATE.to_act)
SLEEP = "time.sleep(600)"
PRELUDE = """
import gc, os, sys, spades
from random import Random
from spades.bots import ProgramBot
state = spades.deal(spades.new_game(), seed=1)
view = spades.view(state, state.to_act)
"""


def test_the_javascript_bot_has_twenty_lines_and_beats_chance():
    assert len(JAVASCRIPT.read_text().splitlines()) <= 20
    assert match(ProgramBot(["node", JAVASCRIPT]), RandomBot(), games=6, seed=1).wins == 6


def test_the_javascript_bot_plays_a_round_of_every_preset():
    with ProgramBot(["node", JAVASCRIPT]) as bot:
        for rules in map(presets.get, presets.names()):
            assert spades.play_game([bot] * rules.players, rules, seed=1, round_limit=1).rounds


def test_a_program_is_told_the_view_and_a_seed_from_the_generator(programs, capfd):
    with ProgramBot(programs.command(f"sys.stderr.write(line); {FIRST_CHOICE}")) as bot:
        assert {bot(VIEW, Random(seed)) for seed in (1, 1, 2)} == {legal_actions(VIEW)[0]}
    first, again, other = map(json.loads, capfd.readouterr().err.splitlines())
    assert first == again == {"view": VIEW.to_dict(), "seed": first["seed"]}
    assert first["seed"] != other["seed"]
    assert 0 <= first["seed"] < 2**31


def test_the_guide_explains_every_key_of_a_question():
    guide = (JAVASCRIPT.parents[1] / "bots.md").read_text("utf-8")
    table = guide.partition("| key of `view` |")[2].partition("\n\n")[0]
    keys = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))
    assert sorted(re.findall(r"\w+", keys)) == sorted(VIEW.to_dict())


@pytest.mark.parametrize("answer", [b"bid 3\n", b" BID 3 \r\n", b"\xef\xbb\xbf3\n"])
def test_an_answer_may_be_written_as_any_system_writes_it(programs, answer):
    with ProgramBot(programs.command(f"os.write(1, {answer!r})")) as bot:
        assert bot(VIEW, Random(1)) == Bid(3)


def test_no_shell_reads_the_command(programs):
    command = programs.command("print(len(sys.argv[1]), flush=True)")
    with ProgramBot([*command, "$HOME; *"]) as bot:
        assert bot(VIEW, Random(1)) == Bid(8)


def test_a_program_starts_at_its_first_move_and_serves_a_whole_match(programs):
    bot = ProgramBot(programs.command())
    assert pickle.loads(pickle.dumps(bot)) in {bot}
    assert not programs.started
    match(bot, RandomBot(), Rules(max_rounds=1), games=4, seed=1)
    assert (len(programs.started), programs.running) == (1, [])


def test_a_program_ends_when_its_bot_is_closed_or_dropped_and_may_finish_its_work(programs, capfd):
    bot = ProgramBot(programs.command(afterwards="sys.stderr.write('saved ')"))
    bot(VIEW, Random(1))
    assert pickle.loads(pickle.dumps(bot)) == bot
    bot.close()
    assert not programs.running
    bot(VIEW, Random(1))
    assert len(programs.running) == 1
    del bot
    assert (programs.running, capfd.readouterr().err) == ([], "saved saved ")


@pytest.mark.parametrize(
    ("each_move", "fault"),
    [
        ("sys.exit(3)", "crashed: it exited with status 3"),
        ("break", "crashed: it exited with status 0"),
        (f"os.close(1); {SLEEP}", "crashed: it closed its output"),
        ("print('thinking', flush=True)", "wrote nonsense: 'thinking' is not an action"),
        ("print('play 1Z', flush=True)", "wrote nonsense: .*1z"),
        ("print(flush=True)", "wrote nonsense: '' is not an action"),
        (r"os.write(1, b'\xff\x1b[2J\n')", r"wrote nonsense: '.\\x1b"),
        ("while True: os.write(1, b'x' * 99)", "wrote nonsense: a line of 1000 bytes or more"),
    ],
)
def test_a_crash_or_nonsense_is_named_and_ends_the_program(programs, each_move, fault):
    bot = ProgramBot(programs.command(each_move))
    with pytest.raises(BotError, match=f"(?i){fault}"):
        bot(VIEW, Random(1))
    assert not programs.running


@pytest.mark.usefixtures("_impatient")
@pytest.mark.parametrize("each_move", [SLEEP, "print('bid 3')", "os.write(1, b'bid 3')"])
def test_a_silence_is_named_and_ends_the_program(programs, each_move):
    bot = ProgramBot(programs.command(each_move), timeout=0.2)
    with pytest.raises(BotError, match=r"silent until its timeout of 0\.2 s"):
        bot(VIEW, Random(1))
    assert not programs.running


@pytest.mark.usefixtures("_impatient")
def test_the_timeout_holds_for_a_program_that_never_reads():
    bot = ProgramBot([PYTHON, "-c", f"import time; {SLEEP}"], timeout=0.2)
    with pytest.raises(BotError, match="silent"):
        bot(VIEW, Random(1))


def test_a_program_answers_inside_a_running_event_loop(programs):
    async def move():
        with ProgramBot(programs.command()) as bot:
            return bot(VIEW, Random(1))

    assert asyncio.run(move()) == legal_actions(VIEW)[0]
    assert not programs.running


def test_a_program_outlives_the_thread_that_started_it(programs):
    with ProgramBot(programs.command()) as bot:
        with ThreadPoolExecutor(1) as pool:
            first = pool.submit(bot, VIEW, Random(1)).result()
        assert bot(VIEW, Random(1)) == first
    assert (len(programs.started), programs.running) == (1, [])


def test_a_program_that_exits_between_moves_is_named(programs):
    bot = ProgramBot(programs.command(f"{FIRST_CHOICE}; sys.exit(3)"))
    bot(VIEW, Random(1))
    assert soon(lambda: not programs.running)
    with pytest.raises(BotError, match="crashed: it exited with status 3"):
        bot(VIEW, Random(1))


def test_a_program_may_finish_its_work_when_python_exits(programs):
    command = programs.command(afterwards="sys.stderr.write('saved')")
    script = f"{PRELUDE}bot = ProgramBot({command}); bot(view, Random(1))"
    python = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (python.stderr, programs.running) == ("saved", [])


def test_a_program_that_cannot_start_is_named(tmp_path):
    with pytest.raises(BotError, match=r"absent.* could not start"):
        ProgramBot([tmp_path / "absent"])(VIEW, Random(1))


def test_a_failure_in_a_game_names_the_seat_and_in_a_match_has_the_record(programs):
    good, bad = ProgramBot(programs.command()), ProgramBot(programs.command("sys.exit(3)"))
    with pytest.raises(BotError, match=r"seat 1 \(East\).*crashed"):
        spades.play_game([RandomBot(), bad, RandomBot(), RandomBot()], seed=1)
    with pytest.raises(BotError, match=r"bot b\[1\] failed.*crashed") as caught:
        match(good, (good, bad), games=2, seed=1)
    assert spades.records.loads(caught.value.record).to_act == spades.WEST
    assert not programs.running


@pytest.mark.parametrize(
    ("command", "timeout", "kind", "message"),
    [
        ("node bot.js", 10, TypeError, "command must be a list"),
        (["node", 3], 10, TypeError, "not int"),
        ([], 10, SpadesError, "command must name a program"),
        (["node"], "10", TypeError, "timeout must be a number"),
        (["node"], 0, SpadesError, "timeout must be above 0"),
        (["node"], float("nan"), SpadesError, "timeout must be above 0"),
        (["node"], float("inf"), SpadesError, "at most 86400"),
    ],
)
def test_a_bad_argument_is_named(command, timeout, kind, message):
    with pytest.raises(kind, match=message):
        ProgramBot(command, timeout=timeout)


@pytest.mark.parametrize("bot", [RandomBot(), ProgramBot(["never-started"])])
def test_a_bot_needs_the_view_of_the_seat_to_act(bot):
    with pytest.raises(TypeError, match=r"must be a View, not State.*spades\.view\(state"):
        bot(STATE, Random(1))
    with pytest.raises(TypeError, match="must be a View, not dict"):
        bot(VIEW.to_dict(), Random(1))
    with pytest.raises(SpadesError, match="whose turn it is"):
        bot(spades.view(STATE, None), Random(1))
