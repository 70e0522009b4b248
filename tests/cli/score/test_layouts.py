"""Sheets by team, with names, and with the other things that tables write."""

import json
import re
from pathlib import Path

import pytest

from spades import Rules, play_game
from spades.bots import RandomBot
from tests.cli.games import rules_file
from tests.cli.score.sheets import BY_SEAT, BY_TEAM, NAMED, TEAM_ROWS, score, standings, warnings

SEAT_HEADER, *SEAT_ROWS = BY_SEAT
TWO_ROUNDS, THREE_ROUNDS = ["11/1", "112/2"], ["153/3", "173/3"]


def teams(outcome):
    return json.loads(outcome.out).get("names")


def beside(lines, *columns):
    return [f"{line},{more}" for line, more in zip(lines, columns, strict=True)]


AS_BY_SEAT = {
    "tricks by team": ["Round,North bid,East bid,South bid,West bid,NS tricks,EW tricks", "1,3,2,4,3,8,5", "2,3,3,3,3,5,8"],
    "bids by team": ["N/S bid,East-West bid,N won,E won,S won,W won", "7,5,4,2,4,3", "6,6,2,4,3,4"],
    "names over kinds": [",North,,East,,South,,West,", "Round" + ",Bid,Tricks" * 4, "1,3,4,2,2,4,4,3,3", "2,3,2,3,4,3,3,3,4"],
    "kinds over names": ["Hand,Bids,,,,Books made,,,,Notes", "," + "N,E,S,W," * 2, *SEAT_ROWS],
    "a note of numbers": beside(BY_SEAT, "Notes", '"my spades were 2 3 5 7 9"', ""),
    "a note of any heading": beside(BY_SEAT, "Remarques", "2 3 5 7 9 10", '"2,3,5\n7,9,10,11,12"'),
    "notes with commas and stray quotes": beside(BY_SEAT, "Comments", "close, very close", 'Di said "wow"'),
    "a note of lines of numbers": beside(BY_SEAT, "Notes", '"Deal, 1,2,3,4,5,6,7,8,9\nha"', ""),
    "a row with only a note": [*beside(BY_SEAT, "Notes", "", ""), ",,,,,,,,,2 3 5 7 9"],
    "notes that come first": [f"{note},{line}" for note, line in zip(("Notes", "Final", "score"), BY_SEAT, strict=False)],
    "a final score": [*BY_SEAT, "Final score,11,112"],
    "a closing row in other words": [*BY_SEAT, "Endstand,11,112", "Total after 2 hands,6,5,7,6,6,6,7,7"],
    "a closing row read backwards": [",".join(line.split(",")[::-1]) for line in [*BY_SEAT, "Final score,11,112,,,,,,"]],
    "a note that says Total": [f"{note},{line}" for note, line in zip(("Notes", "Total", "sum"), BY_SEAT, strict=True)],
    "a title over a column with no name": ["North won!", *beside(BY_SEAT, "Tricks", "13", "13")],
    "more closing rows": [*BY_SEAT, "FINAL:,11,112", "Bags,1,2", "Winner,East-West", "Grand total,6,5,7,6,6,6,7,7"],
    "other columns that disagree": beside(BY_SEAT, "NS bid,NS bid,North made,North won bid,We got,Dealer,Nil", "1,2,yes,no,x,me,", "1,2,3,4,5,6,no"),
}  # fmt: skip


@pytest.mark.parametrize("layout", AS_BY_SEAT)
def test_the_same_rounds_score_the_same_in_any_layout(command, layout):
    outcome = score(command, AS_BY_SEAT[layout])
    assert standings(outcome) == TWO_ROUNDS
    assert re.fullmatch("(not used: .*)?", warnings(outcome))


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("Hand,We bid,We got,They bid,They got", ["We", "They"]),
        ("#,Us Bid,Us Books,Them Bid,Them Books", ["Us", "Them"]),
        ("Round,NS bid,NS made,EW bid,EW made", None),
        ("Round,Team 1 bid,Team 1 tricks won,Team 2 bid,Team 2 tricks won", ["Team 1", "Team 2"]),
        ("Round,Bid (Made Men),Won (Made Men),Margot's bid,Margot's got", ["Made Men", "Margot"]),
        ("Round,Ann & Cy books bid,Ann & Cy books,B/D call,B/D taken", ["Ann & Cy", "B/D"]),
        ("Round,राम bid,राम got,रमा bid,रमा got", ["राम", "रमा"]),
        ("Round,Us (home) bid,Us (home) got,Away (bid),Away (got)", ["Us (home)", "Away"]),
        (
            "Round,Blind Squirrels bid,Blind Squirrels got,Nils bid,Nils got",
            ["Blind Squirrels", "Nils"],
        ),
        ("Round,Sharks bid,Sharks got,Jets bid,Jets got,Jets nil bid", ["Sharks", "Jets"]),
        ("Round,WeBid,WeGot,they_bid,they_got", ["We", "they"]),
        ("Friday\nHand,🐺,,東京,\n,Bid,Made,Bid,Made", ["🐺", "東京"]),
        (",Sharks,Sharks,Jets,Jets\nHand,Bid,Made,Bid,Made", ["Sharks", "Jets"]),
    ],
)
def test_teams_go_by_the_names_in_the_header(command, header, names):
    outcome = score(command, [header, *TEAM_ROWS])
    assert (standings(outcome), teams(outcome)) == (THREE_ROUNDS, names)


@pytest.mark.parametrize("pair", ["They We", "Them Us", "Team2 Team1", "EW NS"])
def test_the_usual_teams_keep_their_order_wherever_their_columns_stand(command, pair):
    header = "{0} bid,{0} got,{1} bid,{1} got".format(*pair.split())
    assert standings(score(command, [header, "5,5,7,8"])) == ["71/1", "50/0"]


def test_a_check_column_is_not_a_third_team(command):
    header = "Sharks bid,Sharks got,Jets bid,Jets got,Total bid,Total tricks,Total"
    outcome = score(command, [header, "7,8,5,5,12,13,13"])
    assert (standings(outcome), warnings(outcome)) == (
        ["71/1", "50/0"],
        "not used: 'Total bid', 'Total tricks' and 'Total'",
    )


@pytest.mark.parametrize("row", ["4+nil,6+0", "4 + N,6 + 0", "nil/4,0/6", "4 & 0,6 and nil"])
def test_a_nil_is_written_beside_its_partners_bid(command, row):
    assert standings(score(command, [BY_TEAM[0], f"1,{row},6,7"])) == ["142/2", "61/1"]


def test_only_a_nil_needs_a_seats_own_tricks(command):
    header = "N bid,E bid,S bid,W bid,NS tricks,EW tricks,S tricks"
    assert standings(score(command, [header, "3,2,4,3,8,5,", "4,3,nil,3,6,7,1"])) == [
        "13/3",
        "111/1",
    ]


def test_the_printed_sheet_shows_what_was_entered(command):
    Path("s.csv").write_text("\n".join(BY_TEAM))
    assert command("score", "s.csv").out.splitlines()[3:7] == [
        "2     We   6     5           -60   .    .       .   -60    11    1",
        "      They 6     8            60   .    2       .   +62   112    2",
        "3     We   4+nil 6+0          40 100    2       .  +142   153    3",
        "      They 6     7            60   .    1       .   +61   173    3",
    ]


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        ("Ann,Bob,Cy,Di", {"Ann and Cy": "11/1", "Bob and Di": "112/2"}),
        ("Ann,Cy,Bob,Di", {"Ann and Bob": "111/1", "Cy and Di": "131/1"}),
    ],
)
def test_names_given_clockwise_say_who_partners_whom(command, names, expected):
    outcome = score(command, NAMED, "--names", names)
    assert dict(zip(teams(outcome), standings(outcome), strict=False)) == expected


def test_a_team_may_be_headed_by_its_players(command):
    sheet = ["Di & Bob bid,Di & Bob got,Ann/Cy bid,Ann/Cy got", "5,5,7,8"]
    assert standings(score(command, sheet, "--names", "Ann,Bob,Cy,Di")) == ["71/1", "50/0"]
    assert (
        "nobody is called 'Di & Bob' or 'Ann/Cy'"
        in score(command, sheet, "--names", "Ann,Cy,Bob,Di").complaint
    )


def test_players_without_partners_need_no_seating(command):
    sheet = ["Ann bid,Bob bid,Cy bid,Ann got,Bob got,Cy got", "5,6,7,6,6,5"]
    outcome = score(command, sheet, "--rules", "three_players")
    assert (teams(outcome), standings(outcome)) == (["Ann", "Bob", "Cy"], ["51/1", "60/0", "-70/0"])


def test_we_beside_seats_is_said_to_be_north_south_unless_names_say_otherwise(command):
    sheet = ["N bid,E bid,S bid,W bid,We got,They got", "3,2,4,3,8,5"]
    assumed, told = score(command, sheet), score(command, sheet, "--names", "They,We")
    assert "'We got' is taken to be for North-South" in assumed.err
    assert (standings(assumed), standings(told), warnings(told)) == (
        ["71/1", "50/0"],
        ["-70/0", "53/3"],
        "",
    )


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (NAMED, "does not say who partners whom: give the teams"),
        (["A bid,B bid,C bid,D bid,We got,They got"], "who partners whom"),
        (
            ["N bid,E bid,S bid,W bid,Sharks got,Jets got"],
            "no column for North-South tricks .* nobody is called 'Sharks' or 'Jets'",
        ),
        (["A bid,A got,B bid,B got,C bid,C got"], "--rules nobody is called 'A', 'B' or 'C'"),
        (["We bid,We got,They bid"], "no column for They tricks"),
        (["We bid,We got,They bid,They got,We made"], "columns 2 and 5 are both We tricks"),
        (["Bid,Got,Bid,Got", "7,8,5,5"], "no column for North-South bid"),
        (
            [",We,,,They,,", "Score,Got,Bid,Score,Got,Bid,Hand", "50,5,5,71,8,7,1"],
            "does not line up: no name is over Score",
        ),
        (["Hand,We,,They,", "Got,Bid,Got,Bid,", "5,5,8,7,1"], "no name is over Got"),
        ([f"{BY_TEAM[0]},Forfeit", "1,7,8,5,5,3"], "'3' under 'Forfeit' .* under We forfeit"),
        ([BY_TEAM[0], "1,4+nil,6,6,7"], "line 2: a nil needs its bidder's own tricks"),
        ([f"{BY_TEAM[0]},We nil", "1,4,6,6,7,yes"], "line 2: 'yes' under 'We nil' .*4.nil"),
        ([BY_TEAM[0], "1,nil+nil,0+0,6,13"], "line 2: We cannot bid"),
        (
            [*BY_TEAM[:2], "Final,6,5,6,8"],
            "line 3: this row is a round: write 2 in place of 'Final'",
        ),
        ([BY_TEAM[0], "1,7,8,5,"], "the They tricks must be"),
        ([BY_TEAM[0], "1,7,8,,5"], "They has none"),
        ([BY_TEAM[0], "1,7,,5,", "2,6,5,6,8"], "line 3: round 1 has no tricks"),
        ([f"{BY_TEAM[0]},We adjustment", ",,,,,-30"], "belongs in a round"),
    ],
)
def test_a_sheet_in_doubt_is_refused_with_the_cause(command, sheet, cause):
    assert re.search(cause, score(command, sheet).complaint)


def test_a_last_round_may_be_bid_and_not_yet_played(command):
    outcome = score(command, [*BY_SEAT, "3,4,2,3,3,,,,", "4", "Total"])
    assert standings(outcome) == TWO_ROUNDS
    assert warnings(outcome) == "not used: line 5 and line 6\nround 3 is bid and not yet played"


def test_forfeits_and_adjustments_count_and_show(command):
    sheet = beside(BY_TEAM[:3], "We forfeit,They adjustment", "3,", ",\N{MINUS SIGN}30")
    assert standings(score(command, sheet)) == ["-130/0", "82/2"]
    assert command("score", "s.csv").out.splitlines()[:5] == [
        "Round Team Bids Tricks Forfeit Contract Nil Over Penalty Adjust Total Score Bags",
        "1     We   7    8            3      -70   .    .       .      .   -70   -70    0",
        "      They 5    5            .       50   .    .       .      .   +50    50    0",
        "2     We   6    5            .      -60   .    .       .      .   -60  -130    0",
        "      They 6    8            .       60   .    2       .    -30   +32    82    2",
    ]


def test_a_seats_forfeit_is_its_teams(command):
    assert standings(score(command, beside(BY_SEAT[:2], "South forfeit", "3"))) == ["-70/0", "50/0"]


@pytest.mark.parametrize(
    ("columns", "warning"),
    [
        (["We score,They score", "71,50", "11,112", "153,173"], ""),
        (["We points,We total", "+71,71/1", "-60,", "142,153/3"], ""),
        (
            ["We score,They score", "71,50", "11.5,112", "153,#REF!"],
            "not used: '11.5' under 'We score' on line 3 and '#REF!' under 'They score' on line 4",
        ),
        (["We bags,They bags", "1,0", "1,2", "3,9"], "not used: 'They bags'"),
        (["Score,Score", "71,50", "11,112", "153,173"], ""),
        (
            ["We score,They score", "71,50", "11,122", "163,183"],
            "line 3: .* round 2: it gives They 122, but the rules give 112",
        ),
        (
            ["We total,They total", "70,50", "10,112", "152,173"],
            "line 2: .* round 1: it gives We 70, but the rules give 71",
        ),
        (
            ["We points,Total", "71,50", "-60,112", "42,173"],
            "line 4: .* round 3: it gives We 42, but the rules give 142",
        ),
    ],
)
def test_the_tables_own_scores_are_checked_but_never_used(command, columns, warning):
    outcome = score(command, beside(BY_TEAM, *columns))
    assert standings(outcome) == THREE_ROUNDS
    assert re.fullmatch(warning, warnings(outcome))


def test_a_row_noted_total_is_a_round_only_if_it_bears_the_next_number(command):
    sheet = [f"Notes,{SEAT_HEADER}", f",{SEAT_ROWS[0]}", f"Total,{SEAT_ROWS[1]}"]
    assert standings(score(command, [*sheet, "Total,2,6,5,7,6,6,6,7,7"])) == TWO_ROUNDS


def test_a_sheet_taken_up_from_standings_may_begin_with_any_round(command):
    outcome = score(command, [BY_TEAM[0], "7,7,8,5,5", "8,6,5,6,8"], "--start", "-52/8,99")
    assert standings(outcome) == ["-41/9", "111/1"]


TEAM_BIDS = "Dealer,N bid,E bid,S bid,W bid,NS tricks,EW tricks"


def test_the_dealer_tells_a_hint_from_a_contract_and_then_moves_left(command):
    rules = rules_file(Rules(bidding="team"))
    outcome = score(command, [TEAM_BIDS, "W,3,4,6,5,7,6", ",3,4,6,5,7,6"], "--rules", rules)
    assert standings(outcome) == ["95/5", "102/2"]
    lines = command("score", "s.csv", "--rules", rules).out.splitlines()
    assert [line[:31] for line in lines[1:4]] == [
        "1     West   North-South (3) 6 ", "             East-West   (4) 5 ", "2     North  North-South 3 (6) ",
    ]  # fmt: skip
    assert (
        "name the Dealer" in score(command, [TEAM_BIDS, ",3,4,6,5,7,6"], "--rules", rules).complaint
    )


@pytest.mark.parametrize("order", ["left", "dealer", "teams"])
def test_a_sheet_follows_the_bidding_order_as_play_does(command, order):
    rules = Rules(bidding="team", bidding_order=order, max_rounds=4, floor=None)
    game = play_game([RandomBot()] * 4, rules, seed=1)
    rows = [
        ",".join(map(str, ["NESW"[each.dealer], *each.bids, *each.tricks_won])).replace("bid ", "")
        for each in game.rounds
    ]
    header = SEAT_HEADER.replace("Round", "Dealer")
    outcome = score(command, [header, *rows], "--rules", rules_file(rules))
    assert standings(outcome) == [f"{each.points}/{each.bags}" for each in game.scores]


@pytest.mark.parametrize("bids", ["blind 6,2,blind 6,3", "B6,2,,3", "-,2,6 blind,3"])
def test_a_blind_number_is_the_teams_however_it_is_written(command, bids):
    rules = rules_file(Rules(blind_bid=6, blind_bid_deficit=None))
    assert standings(score(command, [TEAM_BIDS, f",{bids},7,6"], "--rules", rules)) == [
        "121/1",
        "51/1",
    ]


@pytest.mark.parametrize(
    ("rows", "why", "verdict"),
    [
        (["1,13,13,4,0"], "Boston", "We win."),
        (["1,8,7,4,6", "2,blind 8,7,4,6", "3,8,7,4,6"], "set 3 times", "They win."),
    ],
)
def test_a_tournament_game_says_why_it_ended(command, rows, why, verdict):
    Path("s.csv").write_text("\n".join([BY_TEAM[0], *rows]))
    *_, reason, _, last = command("score", "s.csv", "--rules", "tournament").out.splitlines()
    assert (why in reason, last) == (True, verdict)
    result = json.loads(command("score", "s.csv", "--rules", "tournament", "--json").out)
    assert (result["ending"], result["scores"][0]["sets"]) in (("boston", 0), ("sets", 3))
