"""The command as a program of its own, in a pseudo-terminal."""

import json
import os
import re
import shlex
import signal
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pyte
import pytest

import spades
from spades import presets, records
from tests.cli.games import PROGRAM, SHORT, rules_file, states

# The line editor shows the cursor once it has drawn its prompt, and it asks for pasted text to
# be marked once for each question.
PROMPT = r"(?s)\x1b\[\?2004h.*?\x1b\[\?25h"
UP, LEFT = "\x1b[A", "\x1b[D"


@contextmanager
def terminal(*arguments, output=None, **variables):
    environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "80"} | variables
    line = f"exec {shlex.join([*PROGRAM, *arguments])}" + (f" > {output}" if output else "")
    with pexpect.spawn("sh", ["-c", line], env=environment, encoding="utf-8", timeout=120) as child:
        child.delaybeforesend = None
        yield child


def test_a_person_plays_a_whole_game_from_what_the_screen_shows():
    screen = pyte.Screen(80, 24)
    stream = pyte.Stream(screen)
    rules = rules_file(presets.STANDARD.replace(max_rounds=5))
    with terminal("play", "--rules", rules, "--seed", "7", "--save", "game.json") as child:
        while child.expect([PROMPT, pexpect.EOF]) == 0:
            stream.feed(child.before + child.after)
            shown = "\n".join(screen.display)
            assert all(part in shown for part in ("╭", "Score  Bags", "Hand"))
            prompt = screen.display[screen.cursor.y]
            if prompt.startswith("Your bid"):
                child.sendline("3")
            elif prompt.startswith(("Your card", "Your lead")):
                child.sendline(re.findall("Playable(.*)", shown)[-1].split()[-1])
            elif prompt.startswith("A card"):
                child.sendline(re.findall("Hand(.*)", shown)[-1].split()[-1])
            else:
                child.sendline(prompt.split()[0])
        ending = child.before
    end = records.load("game.json")
    assert child.exitstatus == 0
    assert end.is_over
    assert spades.scoresheet(end.rules, end.rounds) in ending.replace("\r", "")
    assert f"{('North-South', 'East-West')[end.winner]} wins." in ending


def test_ctrl_c_loses_nothing_and_no_color_leaves_plain_text():
    with terminal("play", "--seed", "7", NO_COLOR="1") as child:
        child.expect(PROMPT)
        child.sendline("3")
        child.expect(PROMPT)
        assert "Playable" in child.before
        assert set(re.findall(r"\x1b\[([\d;]*)m", child.before)) <= {"0"}
        child.sendintr()
        rest = child.read()
    assert child.exitstatus == 130
    assert rest.endswith("spades: interrupted\r\n")
    assert "Saved; to resume: spades play --seed 7 --save spades-1.json\r\n" in rest
    assert records.load("spades-1.json").bids[spades.SOUTH] == spades.Bid(3)


@pytest.mark.parametrize("ending", ["window closed", "SIGHUP", "SIGKILL"])
@pytest.mark.parametrize(
    ("arguments", "answer", "remembered"),
    [(["play", "--seed", "7"], "9", "bid 9, won 0"), (["score"], "7 5", "Round 1 is bid: 7, 5")],
)
def test_a_game_outlives_its_terminal(command, ending, arguments, answer, remembered):
    with terminal(*arguments) as child:
        child.expect(PROMPT)
        child.sendline(answer)
        child.expect(r"to resume: spades ([^\r]*)\r")
        resume = shlex.split(child.match[1])
        child.expect(PROMPT)
        if ending == "window closed":
            child.ptyproc.fileobj.close()
        else:
            child.kill(signal.Signals[ending])
        child.wait()
    resumed = command(*resume)
    assert remembered in resumed.out + resumed.err


def test_lines_that_are_pasted_together_answer_one_question_each():
    with terminal("score", "--json", output="result.json") as child:
        child.expect(PROMPT)
        child.sendline("\x1b[200~7 5\r8 5\rquit\x1b[201~")
        child.read()
    assert json.loads(Path("result.json").read_text())["scores"][0]["points"] == 71


def test_a_dumb_terminal_gets_plain_lines():
    with terminal("score", TERM="dumb") as child:
        child.expect("Round 1 bids")
        child.sendline("7 5")
        child.sendeof()
        rest = child.read()
    assert (child.exitstatus, rest.count("7 5"), rest.count("\x1b")) == (0, 1, 0)


def test_a_hint_shows_a_clock_and_says_how_long_compiling_takes():
    with terminal("play", "--seed", "7") as child:
        child.expect(PROMPT)
        child.sendline("hint")
        child.expect("Hint: ")
        assert re.search(r"0:00:\d\d.* \d+ seconds, to compile", child.before)


def test_a_round_can_be_typed_at_the_terminal():
    with terminal("replay", "-") as child:
        child.expect("press Ctrl-D")
        child.sendline("Dealer: East; Bids: 4")
        child.sendeof()
        assert "South bids 4" in child.read()


def test_the_arena_shows_progress_and_ctrl_c_stops_every_worker_quietly():
    with terminal("arena", "random", "random", "--games", "1000000", "--jobs", "2") as child:
        child.expect(r" [1-9]\d*/1000000")
        child.sendintr()
        rest = child.read()
    assert child.exitstatus == 130
    assert rest.endswith("spades: interrupted\r\n")
    assert "Traceback" not in rest


def test_the_arrow_keys_edit_an_answer_and_bring_back_an_earlier_one():
    with terminal("play", "--seed", "7") as child:
        for keys in (f"hlp{LEFT}{LEFT}e", UP):
            child.expect(PROMPT)
            child.sendline(keys)
            child.expect("take back your last move")
        child.expect(PROMPT)
        child.sendeof()
        child.read()
    assert child.exitstatus == 0


def test_answers_can_be_edited_while_the_result_goes_to_a_file():
    with terminal("score", "--json", output="result.json") as child:
        for question, keys in (("bids", f"3 3 3{LEFT}4 "), ("tricks", UP), ("Round 2", "quit")):
            child.expect(PROMPT)
            assert question in child.after
            child.sendline(keys)
        child.read()
    (played,) = json.loads(Path("result.json").read_text())["rounds"]
    assert played["tricks_won"] == [3, 3, 4, 3]


def test_a_review_shows_its_progress_and_keeps_it_out_of_the_result():
    records.save(states(SHORT)[-1], "game.json")
    arguments = "replay", "game.json", "--review", "--json", "--effort", "100"
    with terminal(*arguments, output="result.json") as child:
        assert re.search(r"15/15\S* moves", child.read())
    assert json.loads(Path("result.json").read_text())["seat"] == spades.SOUTH
