import pytest

from spades import BLIND_NIL, Bid, Rules, Score, new_game, presets, score_round, scoresheet
from spades._show.scoresheet import why_over
from tests.tables import miniature, random_game, refused


def test_the_sheet_itemises_each_teams_round():
    rules = Rules(blind_nil=True)
    first = score_round(rules, [BLIND_NIL, 3, 4, 0], [0, 7, 5, 1], [9, 0])
    second = score_round(rules, [5, 3, 5, 3], [4, 3, 3, 3], first.scores, round_number=2)
    assert scoresheet(rules, [first, second]).splitlines() == [
        "Round Team        Bids    Tricks Contract  Nil Over Penalty Total Score Bags",
        "1     North-South blind+4 0+5          40  200    1    -100  +141   150    0",
        "      East-West   3+nil   7+1          30 -100    5       .   -65   -65    5",
        "2     North-South 5+5     4+3        -100    .    .       .  -100    50    0",
        "      East-West   3+3     3+3          60    .    .       .   +60    -5    5",
    ]


def test_bonuses_get_a_column_only_where_they_are_played():
    rules = Rules(players=2, zero_bid="plain", boston_bonus=50, first_round_bids_itself=True)
    rounds = score_round(rules, None, [6, 7]), score_round(rules, [13, 0], [13, 0], round_number=2)
    assert scoresheet(rules, rounds).splitlines() == [
        "Round Team   Bids Tricks Contract Nil Over Penalty Bonus Total Score Bags",
        "1     Seat 0 -    6            60   .    .       .     .   +60    60    0",
        "      Seat 1 -    7            70   .    .       .     .   +70    70    0",
        "2     Seat 0 13   13          130   .    .       .    50  +180   180    0",
        "      Seat 1 0    0             .   .    .       .     .    +0     0    0",
    ]
    assert "Bonus" in scoresheet(Rules(ten_bid_bonus=10), [])


def test_the_widest_standard_sheet_fits_a_terminal_of_80_columns():
    rules = presets.STANDARD
    bids, scores = [BLIND_NIL, 13, BLIND_NIL, 13], [-9001, 0]
    played = score_round(rules, bids, [10, 0, 3, 0], scores, round_number=1000)
    assert max(map(len, scoresheet(rules, [played]).splitlines())) <= 80


def test_rounds_must_fit_the_rules():
    with refused("round 1 has other seats or teams than these rules"):
        scoresheet(Rules(solo=True), [score_round(Rules(), [3] * 4, [4, 3, 3, 3])])
    with refused("each round must be a Round, not int", TypeError):
        scoresheet(Rules(), [1])
    with refused("rounds must be a list or a tuple, not 1", TypeError):
        scoresheet(Rules(), 1)


def cells(rules, *rounds, names=None):
    return [" ".join(line.split()) for line in scoresheet(rules, rounds, names=names).splitlines()]


def test_the_sheet_shows_what_was_entered_and_invents_no_split():
    played = score_round(Rules(), [(4, 0), 6], [(6, 0), 7], forfeits=[0, 3], adjustments=[-30, 0])
    assert cells(Rules(), played, names=["We", "They"]) == [
        "Round Team Bids Tricks Forfeit Contract Nil Over Adjust Total Score Bags",
        "1 We 4+nil 6+0 . 40 100 2 -30 +112 112 2",
        "They 6 7 3 -60 . . . -60 -60 0",
    ]


def test_a_hint_is_in_brackets_and_a_blind_number_is_written_once():
    rules, names = presets.TOURNAMENT, ["Ann", "Bob", "Cy", "Di"]
    bids = [4, Bid(6, blind=True), 5, None]
    played = score_round(rules, bids, [8, 5], [Score(100, 0), Score(0, 0)], dealer=0)
    assert cells(rules, played, names=names) == [
        "Round Dealer Team Bids Tricks Contract Total Score Bags Sets",
        "1 Ann Ann and Cy 4 (5) 8 40 +40 140 4 0",
        "Bob and Di blind 6 5 -120 -120 -120 0 1",
    ]


@pytest.mark.parametrize(
    ("dealer", "first", "second"),
    [(0, "4 (5)", "(3) 6"), (1, "4 (5)", "3 (6)"), (3, "(4) 5", "(3) 6")],
)
def test_the_hint_is_the_bid_of_the_partner_who_spoke_first(dealer, first, second):
    rules = Rules(bidding="team")
    _, one, other = cells(rules, score_round(rules, [4, 3, 5, 6], [7, 6], dealer=dealer))
    assert f"North-South {first} 7" in one
    assert f"East-West {second} 6" in other


def test_a_blind_number_without_a_partner_is_written_as_bid():
    rules = Rules(players=3, blind_bid=6)
    played = score_round(rules, [Bid(6, blind=True), 5, 5], [7, 5, 5], [0, 200, 200])
    assert cells(rules, played)[1].startswith("1 Seat 0 blind 6 7 ")


def test_a_game_played_with_cards_has_no_column_for_the_dealer():
    rules = miniature("2C 3C 4C 5C 2S 3S 4S 5S")
    (played,) = random_game(new_game(rules), seed=0, rounds=1)[-1].rounds
    assert (
        cells(rules, played)[0]
        == "Round Team Bids Tricks Contract Nil Over Penalty Total Score Bags"
    )


def test_sets_in_a_row_have_a_column_where_they_are_played():
    rules = Rules(set_streak_limit=2)
    assert cells(rules, score_round(rules, [7, 6], [8, 5]), names=["We", "They"]) == [
        "Round Team Bids Tricks Contract Nil Over Penalty Total Score Bags Streak",
        "1 We 7 8 70 . 1 . +71 71 1 0",
        "They 6 5 -60 . . . -60 -60 0 1",
    ]


@pytest.mark.parametrize(("letters", "columns"), [(19, 80), (20, 69)])
def test_unused_items_are_left_out_only_past_80_columns(letters, columns):
    played = score_round(Rules(), [7, 5], [8, 5])
    sheet = scoresheet(Rules(), [played], names=["W" * letters, "They"])
    assert {*map(len, sheet.splitlines())} == {columns}


def test_every_team_that_went_out_is_named_below_the_table():
    rules = Rules(players=3, set_limit=1)
    _, _, _, third, *below = cells(rules, score_round(rules, [7, 7, 3], [6, 6, 5]), names=[*"ABC"])
    assert third.startswith("C 3 5 ")
    assert below == ["", "A went out, set 1 time; B went out, set 1 time (rule 7.4)."]


def test_a_tournament_sheet_fits_a_terminal_of_80_columns():
    played = score_round(presets.TOURNAMENT, [10, 4, 10, 4], [6, 0, 6, 1])
    assert max(map(len, scoresheet(presets.TOURNAMENT, [played]).splitlines())) <= 80


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"boston_wins": "always"}, "We took every trick: a Boston wins the game (rule 7.3)."),
        ({"set_limit": 1}, "They went out, set 1 time (rule 7.4)."),
        ({"set_limit": 2, "set_streak_limit": 1}, "They went out, set 1 time in a row (rule 7.4)."),
        ({"target": 70}, "We passed the target of 70 (rule 7.1)."),
        ({"floor": -40, "must_exceed": False}, "They reached the floor of -40 (rule 7.1)."),
        ({"max_rounds": 1}, "Round 1 was the last (rule 7.1)."),
        ({}, ""),
    ],
)
def test_the_sheet_tells_of_an_ending_that_the_scores_do_not_show(options, why):
    rules, names = Rules(**options), ["We", "They"]
    played = score_round(rules, [7, 4], [13, 0])
    assert why_over(rules, played, names) == why
    assert (cells(rules, played, names=names)[-1] == why) == ("7.3" in why or "7.4" in why)


@pytest.mark.parametrize(
    ("name", "columns"),
    [
        ("東京", 4),
        ("Zoe\u0308", 3),
        ("น้ำ", 2),
        ("\u1112\u1161\u11ab", 2),
        ("👩\u200d👧", 2),
        ("👍🏽", 2),
        ("♠\ufe0f", 2),
        ("A\N{COMBINING ENCLOSING CIRCLE}", 1),
        ("क्\u200cष", 2),
    ],
)
def test_names_in_any_script_line_up(name, columns):
    sheet = scoresheet(Rules(), [score_round(Rules(), [7, 5], [8, 5])], names=[name, "Others"])
    assert sheet.splitlines()[1].startswith(f"1     {name}{' ' * (7 - columns)}7 ")


def test_a_name_neither_moves_the_cursor_nor_turns_the_numbers_round():
    played = score_round(Rules(), [7, 5], [8, 5])
    _, first, second = cells(Rules(), played, names=["\x1b[2J\n\u202e", "שרה"])
    assert first.startswith(r"1 \x1b[2J\n\u202e 7 8")
    assert second.startswith("שרה\u200e 5 5")


def test_an_arabic_name_does_not_turn_the_numbers_round():
    played = score_round(Rules(), [7, 5], [8, 5])
    assert cells(Rules(), played, names=["We", "ليلى"])[2].startswith("ليلى\u200e 5 5")


def test_names_go_by_seat_or_by_team():
    with refused("names must have one for each seat or for each team, not 3"):
        scoresheet(Rules(), [], names=["Ann", "Bob", "Cy"])
    with refused("names must be a list or a tuple, not 'We'", TypeError):
        scoresheet(Rules(), [], names="We")
    with refused("each name must be a str, not int", TypeError):
        scoresheet(Rules(), [], names=["We", 2])


def test_the_dealer_is_named_as_a_player_and_never_as_a_team():
    played = [score_round(Rules(), [7, 5], [8, 5], dealer=1)]
    for names, dealer in [(["Ann", "Bob", "Cy", "Di"], "Bob"), (["We", "They"], "East")]:
        assert scoresheet(Rules(), played, names=names).splitlines()[1].split()[1] == dealer
