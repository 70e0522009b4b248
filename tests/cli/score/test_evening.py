"""A game at the prompt: by team, with penalties, paused and taken up again."""

import csv
import json
import shlex
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

import spades
from spades import NIL, Bid, Rules, SpadesError, presets, records
from spades._cli.score.paper import Entry, Setup
from spades._cli.score.sheet import as_csv, read_sheet
from spades.bots import RandomBot
from tests.cli.games import rules_file
from tests.cli.score.sheets import BY_SEAT, BY_TEAM, standings, warnings

EVENING = ["7 5", "8 5", "3 3 3 3", "5 8", "4 + nil, 6", "6 7", "0"]


def play(command, typed, *options):
    return command("score", "--json", *options, typed=typed)


def test_bids_and_tricks_go_by_team_or_by_seat_and_only_a_nil_is_asked_for_its_own(command):
    outcome = play(command, EVENING)
    assert standings(outcome) == ["153/3", "173/3"]
    assert outcome.err.count("who bid nil") == 1
    assert "Round 3 tricks of South, who bid nil: 0" in outcome.err
    assert [each["tricks_won"] for each in json.loads(outcome.out)["rounds"]] == [[], [], []]


def test_a_nils_tricks_are_asked_for_after_the_teams_add_up_and_must_be_among_them(command):
    outcome = play(command, ["nil 3 4 3", "6 8", "6 7", "7", "1"], "--names", "Ann,Bob,Cy,Di")
    assert standings(outcome) == ["-58/2", "61/1"]
    assert outcome.err.index("add up to 14") < outcome.err.index("tricks of Ann")
    assert "Ann cannot have 7 of a team's 6 tricks" in outcome.err


def test_a_penalty_falls_on_the_round_in_play_or_just_scored_or_named(command):
    typed = ["forfeit we 3", "7 5", "8 5", "forfeit We 3", "6 6", "adjust they -30", "5 8"]
    assert standings(play(command, typed, "--names", "We,They")) == ["-130/0", "82/2"]
    more = ["7 5", "forfeit we 0 round 1", "adjust you 5", "adjust they 500", "undo"]
    outcome = play(command, typed + more, "--names", "We,They")
    assert standings(outcome) == ["11/1", "82/2"]
    assert "the team must be We or They, not 'you'" in outcome.err
    assert "Round 3 tricks" in outcome.err.splitlines()[-2]


def test_the_dealer_is_asked_for_once_and_only_when_the_order_of_bids_matters(command):
    typed = ["7 5", "8 5", "3 4 6 5", "west", "7 6", "3 4 6 5", "7 6"]
    outcome = play(command, typed, "--rules", rules_file(Rules(bidding="team")))
    assert standings(outcome) == ["166/6", "152/2"]
    assert outcome.err.count(" dealer (") == 1


HOUSE = Rules(bidding="team", blind_bid=6, set_limit=5, first_round_bids_itself=True)
LONG = [
    "blind 6, 5", "7 6", "3 4 nil 5", "cy", "forfeit ann 1", "6 7", "1",
    "adjust =di -30", "6 6", "2 4 3 4",
]  # fmt: skip


@pytest.mark.parametrize("pause", range(len(LONG)))
def test_a_game_paused_after_any_answer_goes_on_as_if_unbroken(command, pause):
    options = "--rules", rules_file(HOUSE), "--names", "Ann,Books,Cy,=Di", "--start=-50/2/1,120/0"
    whole = command("score", *options, typed=LONG)
    assert len(whole.out.splitlines()) == 9
    command("score", *options, "--save", "game.csv", typed=LONG[:pause])
    assert command("score", "game.csv").status == 0
    resumed = command("score", "--save", "game.csv", typed=LONG[pause:])
    assert resumed.out == whole.out == command("score", "game.csv").out


def test_the_file_is_whole_after_every_answer(command):
    def typed():
        for answer in EVENING[:3]:
            yield answer
            seen.append(Path("game.csv").read_text("utf-8-sig").splitlines()[-2])

    seen = []
    play(command, typed(), "--save", "game.csv")
    assert seen == ["1,7,,5,", "1,7,8,71,1,5,5,50,0", "2,3+3,,,,3+3,,,"]


@pytest.mark.parametrize("leaving", [EOFError, KeyboardInterrupt])
def test_leaving_without_a_file_loses_nothing(command, leaving):
    def typed():
        yield from EVENING[:3]
        raise leaving

    err = command("score", "--rules", "standard", typed=typed()).err
    _, *resume = shlex.split(err.partition("Saved; to resume: ")[2].splitlines()[0])
    assert resume == ["score", "--save", "spades-1.csv"]
    assert standings(command(*resume, "--json", typed=EVENING[3:])) == ["153/3", "173/3"]


def test_a_file_that_cannot_be_written_shows_before_any_round_is_typed(command):
    assert "game.csv" in play(command, EVENING, "--save", "nowhere/game.csv").complaint


def test_no_file_is_left_of_a_game_not_begun_or_already_won(command):
    play(command, ["help"])
    assert json.loads(play(command, ["7 5", "8 5", ""], "--start", "480,0").out)["winner"] == 0
    assert not [*Path().iterdir()]


def test_undo_reaches_back_into_a_resumed_game(command):
    play(command, EVENING[:4], "--save", "game.csv")
    outcome = play(command, ["undo", "undo", "undo", "7 6"], "--save", "game.csv")
    assert standings(outcome) == ["70/0", "51/1"]


@pytest.mark.parametrize(
    "names", ["=1+1,@SUM(A1)", "-a,+b", "'=x,\x1b[2Jy", 'Total,"Won"', "West,North"]
)
def test_names_stay_text_in_the_terminal_and_in_the_file(command, names):
    typed = command("score", f"--names={names}", "--save", "game.csv", typed=EVENING)
    with Path("game.csv").open(encoding="utf-8-sig", newline="") as file:
        assert not [cell for row in csv.reader(file) for cell in row if cell.startswith((*"=+-@",))]
    assert "\x1b" not in typed.out + typed.err
    assert command("score", "game.csv").out == typed.out


@pytest.mark.parametrize("option", [("--names", "Us,Them"), ("--start", "0,0")])
def test_a_saved_game_is_not_resumed_as_another(command, option):
    play(
        command,
        EVENING,
        "--save",
        "game.csv",
        "--rules",
        "standard",
        "--names",
        "We,They",
        "--start",
        "10,0",
    )
    before = Path("game.csv").read_bytes()
    assert (
        f"keeps another {option[0]}"
        in play(command, EVENING, "--save", "game.csv", *option).complaint
    )
    assert Path("game.csv").read_bytes() == before


def test_a_game_saved_from_the_first_round_takes_no_standings(command):
    play(command, EVENING, "--save", "game.csv")
    assert "another --start" in play(command, [], "--save", "game.csv", "--start", "10,0").complaint


def test_rules_score_a_saved_sheet_afresh_and_are_kept_when_it_is_resumed(command):
    typed = play(command, ["nil 3 4 3", "1 4 3 5"], "--save", "g.csv")
    assert (standings(typed)[0], typed.err.splitlines()[0]) == (
        "-60/0",
        "Rules: basic (--rules chooses others)",
    )
    afresh = play(command, [], "g.csv", "--rules", "standard")
    assert (standings(afresh)[0], afresh.err.splitlines()[0]) == ("-139/1", "Rules: standard")
    assert "wrongly" not in afresh.err
    assert standings(play(command, [], "g.csv"))[0] == "-60/0"
    play(command, [], "--save", "g.csv", "--rules", "standard")
    assert play(command, [], "g.csv")[1:] == (afresh.out, "Rules: standard\n")


def test_house_rules_are_named_by_what_differs_from_the_basic_game(command):
    outcome = play(command, [], "--rules", rules_file(Rules(nil_bonus=50)))
    assert outcome.err.startswith('Rules: {"nil_bonus": 50}\n')


def test_penalties_of_one_team_and_round_add_up_until_a_0_clears_them(command):
    typed = ["4 5", "forfeit n 1", "8 5", "forfeit s 2", "adjust e -30", "adjust w 10"]
    assert standings(play(command, typed)) == ["41/1", "30/0"]
    assert standings(play(command, [*typed, "forfeit n 0", "adjust e 0"])) == ["44/4", "50/0"]


WORDS = st.sampled_from([
    "Nils", "nil", "Blind", "Forfeit", "Sum", "Total", "bid", "tricks", "score", "Round", "Notes",
    "Team", "Game 2", "We", "They", "West", "N", "1", "spades --rules standard", "#REF!", " ", " & ",
    " and ", "'s", *"-='\";|/\u200b",
])  # fmt: skip
TEXT = st.lists(WORDS | st.characters(codec="utf-8"), min_size=1, max_size=4).map("".join)
NAME = TEXT.map(lambda text: " ".join(text.replace(",", "").split())).filter(bool)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(NAME, min_size=4, max_size=4), st.sampled_from([2, 4]), TEXT)
@example(["West", "North"], 2, "spades --rules standard")
@example(["4Books", "Nils"], 2, "-30")
@example(["#REF!", "Game 2"], 2, "'-30")
def test_any_names_and_notes_survive_saving_and_resuming(names, count, note):
    setup = Setup(Rules(bidding="team"), tuple(names[:count]))
    try:
        paper = setup.paper(setup.table())
    except SpadesError:
        assume(False)  # The names are too much alike.
    # A note comes from a sheet, so it has no line ends but LF, and nothing invisible at its ends.
    note = note.replace("\r", "\n").replace("\u200b", "").replace("\ufeff", "").strip()
    bids, penalties = ((Bid(4), NIL), (Bid(3), Bid(6))), {("forfeit", 0): 1, ("adjustment", 1): -30}
    for dealer in range(4):
        paper = paper.after(Entry(bids, ((6, 0), (7,)), penalties, dealer, note))
    resumed, warned = read_sheet(as_csv(paper), Setup())
    assert (resumed, warned) == (paper, [])


def test_a_note_that_starts_like_a_formula_is_the_same_after_every_resume(command):
    Path("old.csv").write_text(f"{BY_TEAM[0]},Notes\n{BY_TEAM[1]},-30 if they notice")
    play(command, [], "old.csv", "--save", "g.csv")
    for answer in EVENING[2:4]:
        play(command, [answer], "--save", "g.csv")
    assert ",'-30 if they notice\n" in Path("g.csv").read_text("utf-8")


@pytest.mark.parametrize("order", [1, -1])
def test_a_saved_sheets_columns_may_be_added_to_and_moved_in_a_spreadsheet(command, order):
    options = "--rules", "tournament", "--names", "Ann,Bo,Cy,Di", "--start", "10/1,0/0"
    typed = play(command, EVENING[:2], "--save", "g.csv", *options)
    rows = list(csv.reader(Path("g.csv").read_text("utf-8-sig").splitlines()))
    lines = (";".join([*row, *[""] * (len(rows[0]) - len(row)), "Friday"][::order]) for row in rows)
    Path("g.csv").write_text("\n".join(lines).replace(" ", "\xa0"), "utf-8")
    assert play(command, [], "g.csv").out == typed.out


def test_a_team_with_an_apostrophe_in_its_name_keeps_its_forfeit(command):
    typed = ["7 5", "forfeit bob's team 3", "8 5"]
    play(command, typed, "--names", "Bob's Team,Jets", "--save", "g.csv")
    assert standings(play(command, [], "g.csv")) == ["-70/0", "50/0"]


def test_the_command_that_began_a_game_also_resumes_it(command):
    options = "--save", "game.csv", "--rules", "standard", "--names", "We,They", "--start", "-52,99"
    play(command, EVENING[:1], *options)
    outcome = play(command, EVENING[1:2], *options)
    assert "Round 1 is bid: 7, 5" in outcome.err
    assert standings(outcome) == ["19/9", "149/9"]


@pytest.mark.parametrize("preset", presets.names())
def test_paper_comes_to_the_same_scores_and_winner_as_play(command, preset):
    rules = presets.get(preset).replace(max_rounds=4)
    game = spades.play_game([RandomBot()] * rules.players, rules, seed=preset)
    seats = [rules.seat_name(seat) for seat in range(rules.players)]
    rows = [["Dealer", *(f"{seat} {kind}" for kind in ("bid", "won") for seat in seats)]]
    for each in game.rounds:
        bids = [str(bid).removeprefix("bid ") for bid in each.bids]
        rows.append([seats[each.dealer], *bids, *map(str, each.tricks_won)])
    Path("old.csv").write_text("\n".join(map(",".join, rows)))
    play(command, [], "old.csv", "--rules", rules_file(rules), "--save", "new.csv")
    outcome = play(command, [], "new.csv")
    assert standings(outcome) == [f"{score.points}/{score.bags}" for score in game.scores]
    assert (json.loads(outcome.out)["winner"], warnings(outcome)) == (game.winner, "")


def test_a_sheet_that_people_wrote_is_copied_before_it_is_saved_over(command):
    sheet = f"Friday\n{BY_SEAT[0]},Notes\n{BY_SEAT[1]},so close\n2,3,3,3,3,,,,\n"
    Path("game.csv").write_text(sheet)
    assert standings(play(command, ["5 8"], "--save", "game.csv")) == ["11/1", "112/2"]
    assert Path("spades-1.csv").read_text() == sheet
    assert "so close" in Path("game.csv").read_text("utf-8")


def test_a_game_goes_on_from_one_file_into_a_new_one(command):
    Path("old.csv").write_text("\n".join(BY_TEAM[:3]))
    assert standings(play(command, EVENING[4:], "old.csv", "--save", "new.csv")) == [
        "153/3",
        "173/3",
    ]
    assert "new.csv exists" in play(command, [], "old.csv", "--save", "new.csv").complaint
    assert "--save writes CSV" in play(command, [], "--save", "new.xlsx").complaint


def test_a_file_that_is_no_score_sheet_is_left_alone(command):
    Path("list.csv").write_text("milk,eggs")
    assert "found no header" in play(command, EVENING, "--save", "list.csv").complaint
    assert Path("list.csv").read_text() == "milk,eggs"


def test_if_another_program_changes_the_file_the_game_goes_to_a_new_one(command):
    def typed():
        yield "7 5"
        Path("game.csv").write_text("theirs")
        yield "8 5"

    assert "--save spades-1.csv" in play(command, typed(), "--save", "game.csv").err
    assert Path("game.csv").read_text() == "theirs"
    assert standings(play(command, [], "spades-1.csv")) == ["71/1", "50/0"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--start 250", "needs 2 standings, not 1"),
        ("--start 250,lots", "whole number, not 'lots'"),
        ("--start 250/10,0", "cannot carry 10 bags"),
        ("--start 510,0", "already over"),
        ("--start 250,0 --rules tournament", "needs points/bags"),
        ("--names Ann,Bob,Cy", "4 players, or of the 2 teams, not 3"),
    ],
)
def test_a_game_that_cannot_be_taken_up_is_refused(command, options, cause):
    assert cause in play(command, EVENING, *options.split()).complaint


def test_the_round_to_start_with_counts_toward_the_last(command):
    rules = rules_file(Rules(max_rounds=8))
    outcome = command(
        "score", "--rules", rules, "--start", "0,100", "--round", 8, typed=["7 5", "8 5", ""]
    )
    assert outcome.out.endswith("East-West wins.\n")
    assert "round 8" in outcome.out.splitlines()[-2].lower()


def test_a_record_gives_its_sheet_under_its_own_names_and_rules(command):
    game = spades.play_game([RandomBot()] * 4, Rules(max_rounds=2, nil_bonus=50), seed=1)
    records.save(
        game, "game.json", tags={"North": "Ann", "East": "Bob", "South": "Cy", "West": "Di"}
    )
    sheet = spades.scoresheet(game.rules, game.rounds, names=["Ann", "Bob", "Cy", "Di"])
    assert command("score", "game.json").out.startswith(sheet)
    assert json.loads(play(command, [], "game.json").out)["winner"] == game.winner
    assert "other rules" in play(command, [], "game.json", "--rules", "basic").complaint
