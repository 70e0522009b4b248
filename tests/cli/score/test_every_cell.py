"""Every cell that holds something is used, checked, or named."""

import re
from pathlib import Path

import pytest

from tests.cli.score.sheets import score, standings, warnings

HEAD = "Hand,We bid,We got,They bid,They got"
ONE, TWO = "1,7,8,5,5", "2,6,5,6,8"
NIL = "1,4+nil,6+0,6,7"
BARE = ["We bid,We got,They bid,They got", "7,8,5,5"]
AFTER_ONE, AFTER_TWO, AFTER_NIL = ["71/1", "50/0"], ["11/1", "112/2"], ["142/2", "61/1"]
PLAYERS = [
    "Hand,Ann bid,Cy bid,Ann tricks,Cy tricks,Bob bid,Di bid,Bob tricks,Di tricks",
    "1,3,4,4,4,2,3,2,3",
]

READ = {
    "adjust": (["Hand,We bid,We got,We adjust,They bid,They got,They adjust", "1,7,8,-30,5,5,"], ["41/1", "50/0"]),
    "adjust under a name": ([",We,,,They,", "Hand,Bid,Got,Adj.,Bid,Got", "1,7,8,-30,5,5"], ["41/1", "50/0"]),
    "unticked boxes": (["Hand,We bid,We nil?,We got,They bid,They nil?,They got", "1,4,FALSE,6,6,FALSE,7"], ["42/2", "61/1"]),
    "no": ([f"{HEAD},We nil (Y/N),Renege,They blind,We forfeit", f"{ONE},N,no,☐,No"], AFTER_ONE),
    "bid and made": (["Hand,We bid/made,They bid/made", "1,7/8,5/5", "2,6/5,6/8"], AFTER_TWO),
    "bid and made with a nil": (["We bid - got,They bid - got", "4+nil / 6+0,6-7"], AFTER_NIL),
    "a row for each team": (["Hand,Team,Bid,Tricks", "1,We,7,8", "1,They,5,5", "2,We,6,5", "2,They,6,8"], AFTER_TWO),
    "team rows in any order": (["Round,Team,Bid/won,Score", "1,They,5/5,50", ",We,7/8,71", "2,We,6/5,11", ",They,6/8,112"], AFTER_TWO),
    "team rows with an adjustment": (["Team,Bid,Books,Adjust,Nil", "A,7,8,-30,no", "B,5,5,,"], ["41/1", "50/0"]),
    "a row for each seat": (["Seat,Bid,Tricks", "North,3,4", "East,2,2", "South,4,4", "West,3,3"], AFTER_ONE),
    "a nil bonus that agrees": (["Hand,We bid,We got,We nil bonus,They bid,They got,They nil bonus", "1,4+nil,6+0,100,6,7,"], AFTER_NIL),
    "marks that agree": ([f"{HEAD},We nil,Nil made?,We nil tricks,Nil,We bonus", f"{NIL},x,TRUE,0,South,100"], AFTER_NIL),
    "a penalty that agrees": ([f"{HEAD},We penalty,Bag penalty", f"{ONE},,0", f"{TWO},60,"], AFTER_TWO),
    "a renege that is scored": ([f"{HEAD},We renege,We forfeit", f"{ONE},yes,3"], ["-70/0", "50/0"]),
    "words that agree": ([f"{HEAD},Nil by,Nil result,Who nil?", f"{NIL},Ann,won,We"], AFTER_NIL),
    "teams named like seats": (["North Stars bid,North Stars got,E Street bid,E Street got", "7,8,5,5"], AFTER_ONE),
}  # fmt: skip


@pytest.mark.parametrize("case", READ)
def test_a_sheet_whose_cells_are_all_used_or_checked_has_no_warning(command, case):
    lines, expected = READ[case]
    outcome = score(command, lines, "--rules", "internet")
    assert (standings(outcome), warnings(outcome)) == (expected, "")


NAMED = {
    "other columns": ([f"Date,{HEAD},Mood,Empty,", f"Fri,{ONE},good,,", f"Fri,{TWO},,,x"], "'Date', 'Mood' and column 9"),
    "an average": ([HEAD, ONE, TWO, "3,,0,,13", "4,,0,,13", "Average,6.5,6.5,5.5,6.5"], "line 4, line 5 and line 6"),
    "template rows": ([f"{HEAD},We nil", ONE, TWO, "3,,0,,13,FALSE", "4"], "line 4 and line 5"),
    "the header again": ([HEAD, ONE, HEAD, TWO], "line 3"),
    "a pen that is no penalty": ([f"{HEAD},Pen colour", f"{ONE},blue", f"{TWO},red"], "'Pen colour'"),
    "a no that is no nil": ([f"{HEAD},We made bid?,Bid diff", f"{ONE},Y,1", f"{TWO},N,0"], "'We made bid?' and 'Bid diff'"),
    "numbers in titles": (["Score sheet 12 March,Table 14", "Ann & Cy,12/3/2026", HEAD, ONE, TWO], "line 1 and line 2"),
    "a title for each round's rows": (["Team,Bid,Got", "Hand 1", "A,7,8", "B,5,5", "Hand 2", "A,6,5", "B,6,8"], "line 2 and line 5"),
    "a row of penalty that agrees": ([HEAD, ONE, TWO, "Set penalty,-60"], "line 4"),
    "an average of whole numbers": ([HEAD, ONE, TWO, "Avg,7,7,6,6"], "line 4"),
    "totals": ([f"{HEAD},We adjust", f"{ONE},-5", f"{TWO},5", "Total,13,13,11,13,0"], "line 4"),
    "totals by team": (["Hand,Team,Bid,Got", "1,We,7,8", "1,They,5,5", "2,We,6,5", "2,They,6,8", "Total,We,13,13", "Total,They,11,13"], "line 6"),
    "a title and a remark": (["Friday,2026", "Game to,500", HEAD, ONE, "break for tea", TWO], "line 1, line 2 and line 5"),
    "the final score on top": (["Score,11,112", HEAD, ONE, TWO], "line 1"),
    "a start from nothing": ([f"{HEAD},We score,They score", "Start,,,,,0,0", ONE, TWO], "line 2"),
    "rounds that are called games": ([HEAD.replace("Hand", "Game"), ONE, TWO], "'Game'"),
    "a player's share of the bid": ([f"{HEAD},Ann bid", f"{ONE},3", f"{TWO},2"], "'Ann bid'"),
}  # fmt: skip


@pytest.mark.parametrize("case", NAMED)
def test_what_cannot_change_the_score_is_named_in_one_line(command, case):
    lines, unused = NAMED[case]
    outcome = score(command, lines, "--rules", "internet")
    assert (standings(outcome), warnings(outcome)) == (AFTER_TWO, f"not used: {unused}")


REFUSED = {
    "blind": (["Hand,We bid,We blind,We got,They bid,They blind,They got", "1,0+5,yes,0+6,6,,7"], "'yes' under 'We blind' .* blind"),
    "nil": (["Hand,We bid,We nil (Y/N),We got,They bid,They nil (Y/N),They got", "1,4,Y,6,6,,7"], "'Y' under 'We nil .* .4.nil"),
    "renege": (["Hand,We bid,We got,We renege,They bid,They got,They renege", "1,7,8,3,5,5,"], "'3' under 'We renege' .* We forfeit"),
    "deductions": ([f"{HEAD},We deductions", f"{ONE},30"], "'30' under 'We deductions'"),
    "the other team's nil": ([f"{HEAD},They nil", f"{NIL},x"], "'They nil'"),
    "a second nil": ([f"{HEAD},We nils", f"{NIL},2"], "'We nils'"),
    "a nil that is said to be blind": ([f"{HEAD},We nil", f"{NIL},blind"], "'We nil'"),
    "a nil that is said to fail": ([f"{HEAD},We nil", f"{NIL},failed"], "'We nil'"),
    "the tricks of a nil that is not bid": ([f"{HEAD},We nil tricks", f"{ONE},0"], "'We nil tricks'"),
    "another nil bonus": ([f"{HEAD},We nil bonus", f"{NIL},50"], "'50' under 'We nil bonus'"),
    "a bonus": ([f"{HEAD},Bonus (We)", f"{ONE},25"], "'25' under 'Bonus"),
    "nobody's penalty": ([f"{HEAD},Penalties", f"{ONE},-50"], "'-50' under 'Penalties'"),
    "a stranger's adjustment": ([f"{HEAD},Ann adjustment", f"{ONE},-50"], "'Ann adjustment'"),
    "a nil in a round in play": ([f"{HEAD},We nil", "1,4,,6,,x"], "'We nil'"),
    "a nil in a player's column": ([f"{HEAD},Ann bid", f"{ONE},0"], "under 'Ann bid'"),
    "a nil under a bare name": ([f"{HEAD},Ann", f"{ONE},Nil"], "under 'Ann'"),
    "a nil beside both bids": ([f"{HEAD.replace('We', 'NS').replace('They', 'EW')},S bid", "1,3+4,8,5,5,nil"], "under 'S bid'"),
    "an adjustment in a footer": ([f"{HEAD},We adjust", f"{ONE},-5", "Final,,,,,-30"], "line 3: '-30' .* belongs in a round"),
    "a row of penalty": ([HEAD, ONE, "Renege,-30"], "line 3: '-30' under 'We bid'"),
    "carried over": ([f"{HEAD},We score,They score", "Carried over,,,,,253,180", f"{ONE},,"], "line 2: .*--start"),
    "round 0": ([f"{HEAD},We score,They score", "0,,,,,253,180", f"{ONE},,"], "line 2: .*--start"),
    "standings in a title": (["From last week so far: We 253 They 180", HEAD, ONE], "line 1: .*--start"),
    "standings by team": (["We,253", "They,180", HEAD, ONE], "line 1: .*--start"),
    "two games": ([HEAD.replace("Hand", "Game"), ONE, "1,6,5,6,8", "1,5,6,6,7", "2,7,8,5,5", TWO, "2,5,6,6,7"], "line 5: a second game"),
    "games in a column with no heading": ([f",{BARE[0]}", f"Game 1,{BARE[1]}", f",{BARE[1]}", f"Game 2,{BARE[1]}"], "line 4: a second game"),
    "a second game's title": ([HEAD, ONE, "Game 2", TWO], "line 3: a second game"),
    "a second game's header": ([*BARE, *BARE], "line 3: a second game"),
    "a round after the winner": ([*BARE, "Winner,We", BARE[1]], "line 3: a second game"),
    "a last round called Final": ([HEAD, ONE, TWO, "Final,5,6,6,6"], "line 4: the tricks add up to 12"),
    "a last round that lacks a cell": ([HEAD, ONE, TWO, "Final,5,6,6,"], "line 4: the They tricks"),
    "a last round called Total": ([HEAD, ONE, "Total,6,5,6,8"], "line 3: .* write 2 in place of 'Total'"),
    "a round after a template row": ([*BARE, ",0,,13", BARE[1]], "line 3"),
    "a team with no row": (["Hand,Team,Bid,Got", "1,We,7,8", "1,They,5,5", "2,We,6,5", "3,They,6,8"], "line 4: .* They has none"),
    "an error": ([f"{HEAD},We adjustment", f"{ONE},#REF!"], "line 2: the We adjustment .* not '#REF!'"),
    "an error beside a nil": ([f"{HEAD},We nil", f"{NIL},#REF!"], "'#REF!' under 'We nil'"),
    "an error for a player's bid": ([f"{HEAD},Ann bid", f"{ONE},#REF!"], "'#REF!' under 'Ann bid'"),
    "a renege that equals the bags": ([f"{HEAD},We renege", f"{ONE},1"], "'1' under 'We renege'"),
    "one nil that is said to be two": ([f"{HEAD},Double nil", f"{NIL},yes"], "'Double nil'"),
    "no, or North": (["NS bid,NS got,EW bid,EW got,Nil", "4,6,6,7,N"], "'N' under 'Nil'"),
    "standings in a sentence": (["We 253 - They 180", HEAD, ONE], "line 1: .*--start"),
    "standings with no word": ([",,253,,180", HEAD, ONE], "line 1: .*--start"),
    "a team that was not in the first round": (["Team,Bid,Got", *["A,7,8", "B,5,5"] * 2, "C,7,8", "B,5,5"], "line 6"),
    "an error for a heading": ([f"{HEAD},#NAME?", f"{ONE},-30"], "line 2: '-30' under '#NAME"),
    "an unclosed quote": ([f"{HEAD},Notes", f'{ONE},"so close', TWO], "line 2: check the quotation marks"),
}  # fmt: skip


@pytest.mark.parametrize("case", REFUSED)
def test_what_could_change_the_score_and_is_not_used_stops_the_command(command, case):
    lines, cause = REFUSED[case]
    outcome = score(command, lines, "--rules", "internet")
    assert re.search(cause, outcome.complaint)
    assert outcome.out == ""


def test_standings_above_the_first_round_may_repeat_those_of_start(command):
    lines = [f"{HEAD},We score,They score", "Carried over,,,,,253,180", ONE]
    assert standings(score(command, lines, "--start", "253/3,180/0")) == ["324/4", "230/0"]
    assert "--start" in score(command, lines, "--start", "153/3,180/0").complaint


def test_the_totals_of_one_round_are_no_second_round(command):
    assert standings(score(command, [HEAD, ONE, "Total,7,8,5,5"])) == AFTER_ONE


def test_a_dealer_called_sum_is_only_a_name(command):
    lines = [
        "Dealer,Ann and Cy bid,Ann and Cy got,Bob and Sum bid,Bob and Sum got",
        "Sum,7,8,5,5",
        "Ann,6,5,6,8",
    ]
    assert standings(score(command, lines, "--names", "Ann,Bob,Cy,Sum")) == AFTER_TWO


def test_no_order_of_players_is_suggested(command):
    complaint = score(command, PLAYERS).complaint
    assert "who partners whom" in complaint
    assert not re.search("Ann|Bob|Cy|Di", complaint)


@pytest.mark.parametrize("names", ["Ann & Cy,Bob & Di", "Cy and Ann, Bob/Di"])
def test_teams_of_two_names_may_have_columns_for_their_players(command, names):
    assert standings(score(command, PLAYERS, "--names", names)) == AFTER_ONE


@pytest.mark.parametrize(
    ("encoding", "we", "they"),
    [("cp1251", "Волки", "Лисы"), ("cp1252", "Zoë", "Müller"), ("cp1252", "Niño", "Inês"), ("cp1252", "Peña", "Hélène"), ("utf-16", "東京", "🐺")],
)  # fmt: skip
def test_names_keep_their_letters_in_a_code_page(command, encoding, we, they):
    header = HEAD.replace("We", we).replace("They", they)
    Path("s.csv").write_text(f"{header}\n{ONE}\n{TWO}\n", encoding)
    outcome = command("score", "s.csv")
    assert re.search(f"(?s){we} .* 11 +1\n +{they} .* 112 +2\n", outcome.out)
