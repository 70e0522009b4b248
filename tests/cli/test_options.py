import re

import pytest
from rich.cells import cell_len

import spades
from spades import presets, records
from tests.cli.games import SHORT, last_choices, rules_file, states

NAMES = "Ann,Bob,Cy,Di"
TAGS = {"North": "Ann", "East": "Bob", "South": "Cy", "West": "Di"}
END = states(SHORT)[-1]


def test_a_named_game_never_speaks_of_the_compass_and_its_record_keeps_the_names(command):
    def typed():
        yield from ("9", "score")
        yield from last_choices("game.json")

    options = "--rules", rules_file(SHORT), "--save", "game.json", "--names", " Ann, Bob,Cy ,Di"
    played = command("play", *options, typed=typed()).out
    assert "You are Cy, with Ann as your partner." in played
    assert "Cy may not bid 9" in played
    assert records.load_tags("game.json") == TAGS
    for out in (played, command("replay", "game.json").out):
        assert not re.search("North|East|South|West", out)
        assert re.search(r"(Ann and Cy|Bob and Di) win\.", out)


def test_resuming_keeps_the_names_and_the_other_tags(command):
    records.save(spades.new_game(), "game.json", tags={"event": "Friday", "South": "Zoë"})
    assert "You are Zoë, with North as" in command("play", "--save", "game.json").out
    assert records.load_tags("game.json") == {"event": "Friday", "South": "Zoë"}
    command("play", "--save", "game.json", "--names", NAMES)
    assert records.load_tags("game.json") == {"event": "Friday", **TAGS}


def test_a_game_left_without_save_keeps_its_names(command):
    command("play", "--rules", "two_players", "--names", "Ann,Bob", typed=["keep"])
    assert records.load_tags("spades-1.json") == {"Seat 0": "Ann", "Seat 1": "Bob"}


def test_a_seat_is_found_by_its_players_name(command):
    records.save(END, "game.json", tags=TAGS)
    by_name = command("replay", "game.json", "--seat", "bob")
    assert by_name == command("replay", "game.json", "--seat", "east")
    assert "Bob holds" in by_name.out
    assert "use Ann, Bob, Cy or Di" in command("replay", "game.json", "--seat", "Ed").complaint


def test_names_in_any_script_line_up(command):
    records.save(END, "game.json")
    out = command("replay", "game.json", "--names", "王小明,Zoe\u0308,Оля,Di").out
    tricks = [line for line in out.splitlines() if line.startswith("Trick")]
    columns = {
        tuple(cell_len(line[: suit.start()]) for suit in re.finditer("[♣♦♥♠]", line))
        for line in tricks
    }
    assert len(columns) == 1


def test_long_names_leave_each_trick_on_one_line(command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    records.save(END, "game.json")
    out = command("replay", "game.json", "--names", "Annabelle,Bartholomew,Cy,Di").out
    assert len(re.findall(r"Trick .*, \w+ wins\n", out)) == 12


def test_names_stay_text(command):
    tags = {"North": "\x1b[2J", "East": "[red]x\ny", "South": "KC", "West": "W" * 10_000}
    records.save(spades.new_game(SHORT), "game.json", tags=tags)
    out = command("play", "--save", "game.json", typed=["9"]).out
    assert "\x1b" not in out
    assert r"You are KC, with \x1b[2J as your partner" in out
    assert r"[red]x\ny" in out
    assert "KC may not bid 9" in out
    assert len(out) < 10_000


@pytest.mark.parametrize(
    ("names", "fault"),
    [
        ("Ann,Bob", "needs 4 names, not 2"),
        ("Ann Bob Cy Di", "with commas between them"),
        ("Ann,,Cy,Di", "1 to 40 characters"),
        ("Ann,Bob,ann,Di", "'ann' is there twice"),
    ],
)
def test_names_that_do_not_seat_the_table_are_refused(command, names, fault):
    assert fault in command("play", "--names", names).complaint


def test_three_players_take_three_names(command):
    records.save(spades.deal(spades.new_game(presets.THREE_PLAYERS), seed=1), "game.json")
    assert "Cy  holds" in command("replay", "game.json", "--names", "Ann,Bob,Cy").out


def test_a_rules_file_is_read_only_once_since_it_may_be_a_pipe(command, monkeypatch):
    reads = []
    monkeypatch.setattr(records, "load_rules", lambda path: reads.append(path) or SHORT)
    assert command("play", "--save", "game.json", "--rules", "first.toml").status == 0
    assert command("replay", "game.json", "--rules", "second.toml").status == 0
    assert reads == ["first.toml", "second.toml"]
