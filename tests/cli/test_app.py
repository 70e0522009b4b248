import errno
import os
import shlex
import subprocess
import sys
from importlib.metadata import entry_points

import pytest

import spades
from spades._cli import app, main
from tests.cli.games import PROGRAM, SAMPLE

SUBCOMMANDS = ["play", "score", "hint", "replay", "arena", "rules"]
WITHOUT_RICH = """
import runpy, sys
sys.modules["rich"] = None
runpy.run_module("spades", run_name="__main__")
"""


def without_rich(*arguments):
    program = [sys.executable, "-c", WITHOUT_RICH, *arguments]
    return subprocess.run(program, capture_output=True, text=True)


def test_the_installed_command_is_main():
    (script,) = entry_points(group="console_scripts", name="spades")
    assert script.load() is main


def test_the_module_plays_its_game_with_no_extra():
    done = without_rich()
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("Round")
    assert done.stdout.endswith("wins.\n")


def test_the_command_says_what_to_install():
    done = without_rich("rules")
    assert (done.returncode, done.stdout) == (1, "")
    (line,) = done.stderr.splitlines()
    assert 'pip install ".[cli]"' in line


def test_the_bare_command_lists_its_subcommands(command):
    outcome = command()
    assert outcome.status == 0
    assert all(f"\n  {name} " in outcome.out for name in SUBCOMMANDS)


def test_the_command_tells_its_version(command):
    assert command("--version").out == f"spades {spades.__version__}\n"


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_help_offers_rules_and_has_examples_that_parse(command, name):
    usage, examples = command(name, "--help").out.split("Examples:\n")
    assert "--rules" in usage
    assert examples
    for example in examples.splitlines():
        assert example.split()[:2] == ["spades", name]
        app.app.commands[name].make_context(name, shlex.split(example)[2:])


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_help_fits_a_terminal_of_80_columns(command, name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    assert max(map(len, command(name, "--help").out.splitlines())) <= 80


@pytest.mark.parametrize(
    "arguments", [["deal"], ["play", "--see", "1"], ["replay"], ["rules", "a", "\x1b[2J\nb"]]
)
def test_misuse_is_one_line(command, arguments):
    outcome = command(*arguments)
    assert outcome.status == 2
    assert outcome.complaint.isprintable()
    assert "--help" in outcome.complaint


@pytest.mark.parametrize("start", [["score"], ["replay"], ["play", "--rules"]])
def test_a_file_name_stays_text(command, start):
    complaint = command(*start, "[red]\x1b[2J\n.x").complaint
    # The rest is the system's wording: Windows does not allow such a name at all.
    assert complaint.startswith(r"spades: [red]\x1b[2J\n.x: ")
    assert complaint.isprintable()


def test_a_fault_of_our_own_is_one_line_too(command, monkeypatch):
    monkeypatch.setattr(app.score, "callback", lambda **_: 1 / 0)
    assert command("score") == (1, "", "spades: unexpected ZeroDivisionError: division by zero\n")


def test_a_closed_pipe_is_known_by_the_error_that_windows_gives(command, monkeypatch):
    def write(**_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(app.rules, "callback", write)
    assert command("rules").status == 141


@pytest.mark.parametrize("arguments", [["rules"], ["score", SAMPLE]])
def test_a_broken_pipe_is_one_line(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*PROGRAM, *arguments], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    errors = [line for line in done.stderr.splitlines() if not line.startswith("Rules: ")]
    assert (done.returncode, errors) == (141, ["spades: the output was closed before its end"])
