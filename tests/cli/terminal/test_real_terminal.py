"""The command as a program of its own, in a pseudo-terminal."""

import json
import os
import re
import shlex
from contextlib import contextmanager
from pathlib import Path

import pexpect
import pyte

import spades
from spades import presets, records
from tests.cli.games import PROGRAM, SHORT, rules_file, states

# A prompt ends the output: only a change of style may follow it.
PROMPT = r"(Your [^\n]*:|partner:|\?) (\x1b\[0m)?$"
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
        child.expect("Your bid")
        child.sendline("3")
        child.expect("Playable")
        assert "\x1b" not in child.before
        child.sendintr()
        rest = child.read()
    assert child.exitstatus == 130
    assert rest.endswith("interrupted; to resume: spades play --save spades-1.json --seed 7\r\n")
    assert records.load("spades-1.json").bids[spades.SOUTH] == spades.Bid(3)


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
            child.expect(f"{question}[^\n]*: $")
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
