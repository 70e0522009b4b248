"""What `play` and `score` keep on disk. test_real_terminal.py ends them with real signals."""

import errno
import os
import shlex
import sys
from pathlib import Path

import pytest

import spades
from spades import SOUTH, Bid, records
from spades._cli import saving
from spades._cli.saving import Autosave, command_line
from tests.cli.games import SHORT, interrupted, last_choices, rules_file

FIRST_ANSWERS = [("play", "3", "spades-1.json"), ("score", "7 5", "spades-1.csv")]


def files():
    return sorted(path.name for path in Path().glob("*") if path.name != "rules.toml")


def fill_the_disk(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)


@pytest.mark.parametrize(("name", "answer", "file"), FIRST_ANSWERS)
def test_a_game_is_saved_and_its_file_is_named_from_the_first_answer(
    command, capsys, name, answer, file
):
    def typed():
        yield "help"
        assert not files()
        yield answer
        assert files() == [file]
        assert f"to resume: spades {name} --save {file}\n" in capsys.readouterr().err

    outcome = command(name, typed=typed())
    assert outcome.status == 0
    assert f"Saved; to resume: spades {name} --save {file}\n" in outcome.err


@pytest.mark.parametrize("save", [[], ["--save", "spades-1.json"]])
def test_a_finished_game_leaves_a_record_only_if_the_person_named_it(command, save):
    def typed():
        yield "1"
        yield from last_choices("spades-1.json")

    outcome = command("play", "--rules", rules_file(SHORT), *save, typed=typed())
    assert "Game over" in outcome.out
    assert "Saved;" not in outcome.err
    assert files() == save[1:]


@pytest.mark.parametrize("save", [[], ["--save", "spades-1.csv"]])
def test_a_finished_game_leaves_a_sheet_only_if_the_person_named_it(command, save):
    def typed():
        yield from ("7 5", "8 5")
        assert files() == ["spades-1.csv"]
        yield ""

    assert command("score", "--start", "480,0", *save, typed=typed()).out.endswith("wins.\n")
    assert files() == save[1:]


def test_two_games_in_one_folder_keep_their_own_files():
    first, second = (Autosave(None, ".json", []) for _ in range(2))
    for game, data in ((first, b"a"), (second, b"b"), (first, b"aa"), (second, b"bb")):
        game.save(data)
    assert [Path(name).read_bytes() for name in files()] == [b"aa", b"bb"]
    first.finish()
    assert files() == ["spades-2.json"]


def test_a_file_that_was_resumed_in_another_window_is_not_removed():
    first = Autosave(None, ".json", [])
    first.save(b"a")
    Autosave("spades-1.json", ".json", []).save(b"b")
    first.finish()
    assert Path("spades-1.json").read_bytes() == b"b"


@pytest.mark.parametrize("leave", [interrupted, list])
def test_an_earlier_game_is_not_overwritten(command, leave):
    Path("spades-1.json").write_text("mine")
    outcome = command("play", "--seed", 7, "--bot", "random", typed=leave(["1"]))
    assert "Saved; to resume: spades play --seed 7 --bot random --save spades-2.json" in outcome.err
    assert records.load("spades-2.json").bids[SOUTH] == Bid(1)
    assert Path("spades-1.json").read_text() == "mine"


def test_if_another_program_changes_the_file_the_game_goes_on_in_a_new_one_that_stays(command):
    def typed():
        records.save(spades.new_game(), "game.json")
        yield "1"
        yield from last_choices("spades-1.json")

    outcome = command("play", "--rules", rules_file(SHORT), "--save", "game.json", typed=typed())
    assert "game.json: another program has changed it" in outcome.err
    assert "--save spades-1.json" in outcome.err
    assert records.load("game.json") == spades.new_game()
    assert records.load("spades-1.json").is_over


def test_leaving_before_any_move_writes_no_file(command):
    assert command("play", "--names", "Ann,Bob,Cy,Di").status == 0
    assert not files()


def test_a_file_that_cannot_be_written_is_an_error_before_the_first_question(command):
    outcome = command("play", "--save", "nowhere/game.json")
    assert outcome.complaint.startswith(f"spades: {Path('nowhere/game.json')}: ")
    assert "Your bid" not in outcome.out


@pytest.mark.parametrize(("name", "answer", "file"), FIRST_ANSWERS)
def test_in_a_folder_that_cannot_be_written_the_game_goes_to_the_home_folder(
    command, monkeypatch, name, answer, file
):
    def only_at_home(path, data, write=saving.write_new_file):
        if path.parent != Path.home():
            raise PermissionError(errno.EACCES, "Permission denied")
        write(path, data)

    monkeypatch.setattr(saving, "write_new_file", only_at_home)
    assert str(Path.home() / file) in command(name, typed=[answer]).err
    assert (Path.home() / file).read_bytes()


@pytest.mark.parametrize("leave", [interrupted, list])
@pytest.mark.parametrize(("name", "answer"), [("play", "3"), ("score", "7 5")])
def test_a_game_that_can_be_saved_nowhere_says_so_at_once_and_fails_on_leaving(
    command, monkeypatch, name, answer, leave
):
    fill_the_disk(monkeypatch)
    status, _, err = command(name, typed=leave([answer]))
    assert err.count("NOT SAVED: No space left on device") >= 2
    assert (status, err.splitlines()[-1]) == (1, "spades: the game could not be saved")
    assert not [*Path().iterdir(), *Path.home().iterdir()]


def test_saving_starts_again_when_the_disk_has_room(command, monkeypatch):
    def typed():
        with monkeypatch.context() as patch:
            fill_the_disk(patch)
            yield "3"

    assert command("play", typed=typed()).status == 0
    assert records.load("spades-1.json").bids[SOUTH] == Bid(3)


@pytest.mark.parametrize("arguments", ["rules standard --save cut.toml", "play --save game.json"])
def test_a_full_disk_is_reported_and_leaves_no_stub(command, monkeypatch, arguments):
    fill_the_disk(monkeypatch)
    assert "No space left on device" in command(*arguments.split()).complaint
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


@pytest.mark.parametrize("file", ["-ours.json", "my game.json"])
def test_the_printed_command_resumes_the_game(command, file):
    err = command("play", f"--save={file}", "--seed=-x", typed=["3"]).err
    resumed = command(*shlex.split(err.split("to resume: spades")[1]))
    assert resumed.status == 0
    assert "bid 3, won 0" in resumed.out


@pytest.mark.parametrize("key", ["\x04", "\x1a"])
def test_ctrl_d_and_ctrl_z_leave_where_they_are_only_characters(command, key):
    outcome = command("play", typed=["3", key, "help"])
    assert "Saved" in outcome.err
    assert "take back" not in outcome.out
