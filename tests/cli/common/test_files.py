import errno
import os
import shlex
import sys
from pathlib import Path

import pytest

from spades._cli.common.files import command_line
from spades._cli.rules import command as rules


@pytest.fixture
def full_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


def interrupted():
    yield "3"
    raise KeyboardInterrupt


@pytest.mark.parametrize(
    ("arguments", "typed"),
    [
        ("rules standard --save cut.toml", list),
        ("play --save game.json", list),
        ("play", lambda: ["3"]),
        ("play", interrupted),
    ],
)
def test_a_full_disk_is_reported_and_leaves_no_stub(command, full_disk, arguments, typed):
    assert "No space left on device" in command(*arguments.split(), typed=typed()).complaint
    assert not [*Path().iterdir()]


@pytest.mark.parametrize(
    ("word", "quoted"),
    [
        (r"C:\games\ours.json", r"C:\games\ours.json"),
        ("my game.json", '"my game.json"'),
        ("Ann&Bob.json", '"Ann&Bob.json"'),
        ("Ann's", '"Ann\'s"'),
        ("a|b\\", '"a|b\\\\"'),
        ("", '""'),
    ],
)
def test_a_command_is_quoted_for_the_shell_of_windows(monkeypatch, word, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line(["spades", word]) == f"spades {quoted}"


def test_the_printed_command_resumes_a_game_whose_options_start_with_a_dash(command):
    out = command("play", "--save=-ours.json", "--seed=-x", typed=["3"]).out
    resumed = command(*shlex.split(out.split("to resume: spades")[1]))
    assert (resumed.status, resumed.err) == (0, "")
    assert "bid 3, won 0" in resumed.out


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_a_closed_pipe_is_known_by_the_error_that_windows_gives(
    command, monkeypatch, platform, status
):
    def write(_):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(rules, "run", write)
    assert command("rules").status == status


@pytest.mark.parametrize("key", ["\x04", "\x1a"])
def test_ctrl_d_and_ctrl_z_leave_where_they_are_only_characters(command, key):
    outcome = command("play", typed=["3", key, "help"])
    assert "Saved" in outcome.out
    assert "take back" not in outcome.out
