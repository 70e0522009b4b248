import json
from pathlib import Path

from spades import Rules
from tests.cli.games import SAMPLE, rules_file

HEADER, *ROWS = SAMPLE.read_text().splitlines()
ANSWERS = [" ".join(row.split(",")[start : start + 4]) for row in ROWS for start in (1, 5)]


def points(outcome):
    return [score["points"] for score in json.loads(outcome.out)["scores"]]


def test_a_file_gives_the_itemised_sheet_the_bags_and_the_winner(command):
    status, out, err = command("score", SAMPLE)
    lines = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, err) == (0, "Rules: basic (--rules chooses others)\n")
    assert lines[0] == "Round Team Bids Tricks Contract Nil Over Penalty Total Score Bags"
    assert "6 North-South 4+3 5+3 70 . 1 -100 -29 360 0" in lines
    assert lines[-1] == "North-South wins."


def test_json_has_the_rounds_the_scores_and_the_winner(command):
    result = json.loads(command("score", SAMPLE, "--json").out)
    second = result.pop("rounds")[1]
    assert result == {
        "teams": [[0, 2], [1, 3]],
        "names": None,
        "scores": [
            {"points": 510, "bags": 0, "sets": 0, "set_streak": 0},
            {"points": 182, "bags": 2, "sets": 0, "set_streak": 0},
        ],
        "winner": 0,
        "ending": "target",
    }
    assert second["bids"] == ["nil", "bid 3", "bid 5", "bid 3"]
    assert second["items"][0] == {
        "contract": 50, "nil": 100, "overtricks": 1, "bag_penalty": 0, "bonus": 0, "adjustment": 0,
        "custom": 0,
    }  # fmt: skip


def test_a_dash_reads_standard_input(command):
    assert command("score", "-", typed=SAMPLE.read_bytes()) == command("score", SAMPLE)


def test_a_bad_cell_is_named_by_file_and_line_and_stays_text(command):
    Path("s.csv").write_text(f"{HEADER}\n1,[b]\x1b[2J,3,3,3,4,3,3,3")
    outcome = command("score", "s.csv")
    assert outcome.complaint.startswith("spades: s.csv: line 2: North's bid")
    assert outcome.complaint.endswith(r"'[b]\x1b[2J'")
    assert outcome.out == ""


def test_typed_rounds_give_the_same_result_as_the_file(command):
    outcome = command("score", typed=[*ANSWERS, ""])
    assert (outcome.status, outcome.out) == (0, command("score", SAMPLE).out)
    assert "Round 8 tricks (North, East, South, West):" in outcome.err


def test_forbidden_bids_and_wrong_tricks_are_explained_and_asked_again(command):
    typed = ["3 3 3", "nil 3 0 3", "3,2,4,3", "4 4 4 4", "4 2 4 3"]
    outcome = command("score", "--json", typed=typed)
    assert points(outcome) == [71, 50]
    assert "each of the 4 seats, not 3" in outcome.err
    assert "partners may not both bid nil" in outcome.err
    assert "the tricks add up to 16" in outcome.err


def test_undo_takes_back_one_answer_at_a_time(command):
    typed = ["undo", "1 1 1 1", "4 3 3 3", "undo", "undo", "3 2 4 3", "7 6 0 0", "undo", "4 2 4 3"]
    outcome = command("score", "--json", typed=typed)
    assert points(outcome) == [71, 50]
    assert "nothing to undo" in outcome.err


def test_the_round_that_ends_the_game_can_be_corrected(command):
    outcome = command("score", typed=[*ANSWERS, "3 3 3 3", "undo", "3 4 3 3"])
    assert "already over" in outcome.err
    assert outcome.out.endswith("The game is not over.\n")


def test_fixing_an_early_round_scores_the_later_ones_again(command):
    typed = ["1 1 1 1", "4 3 3 3", *ANSWERS[2:6], "fix 9", "fix 1", *ANSWERS[:2], *ANSWERS[6:]]
    outcome = command("score", typed=typed)
    assert outcome.out == command("score", SAMPLE).out
    assert "round 9 is not on the sheet" in outcome.err


def test_a_fix_that_a_later_round_contradicts_changes_nothing(command):
    rounds = ["7 3 7 3", "4 3 3 3", "blind nil 3 4 3", "0 3 7 3"]
    slip = ["fix 1", "3 3 3 3", "4 3 3 3", "undo", "undo"]
    outcome = command("score", "--rules", "standard", typed=rounds + slip)
    assert "then round 2 could not stand" in outcome.err
    assert outcome.out == command("score", "--rules", "standard", typed=rounds).out


def test_a_round_that_bids_itself_asks_only_for_tricks(command):
    rules = rules_file(Rules(first_round_bids_itself=True))
    outcome = command("score", "--json", "--rules", rules, typed=["1 2 3 7", "undo", "4 3 3 3"])
    assert points(outcome) == [70, 60]


def test_ctrl_c_still_prints_the_sheet(command):
    def typed():
        yield from ANSWERS[:3]
        raise KeyboardInterrupt

    outcome = command("score", "--json", typed=typed())
    assert (outcome.status, points(outcome)) == (130, [71, 50])


def test_csv_piped_to_the_dialogue_is_not_taken_for_an_empty_game(command):
    outcome = command("score", typed=SAMPLE.read_bytes())
    assert outcome.status == 1
    assert "give - as the file" in outcome.err.splitlines()[-1]


def test_an_overlong_answer_is_refused_whole(command):
    typed = b"3 2 4 3" + b" " * 1000 + b"4 2 4 3\n\xff\n3 2 4 3\n4 2 4 3"
    outcome = command("score", "--json", typed=typed)
    assert points(outcome) == [71, 50]
    assert outcome.err.count("Round 1 bids") == 3
