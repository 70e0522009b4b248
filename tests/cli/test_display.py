"""Hints, contracts, blind numbers, sets and endings, as the person sees them."""

import pytest

import spades
from spades import EAST, SOUTH, WEST, Bid, Score, presets, records
from tests.cli.games import SHORT, last_choices

TOURNAMENT = presets.TOURNAMENT
BEHIND = [Score(0, 0), Score(100, 0)]


@pytest.fixture
def screen(command):
    """Resume a game after some bids, and give all that is shown as one line."""

    def run(bids, *typed, rules=TOURNAMENT, dealer=WEST, scores=None):
        state = spades.deal(spades.new_game(rules, dealer=dealer, scores=scores), seed=1)
        for bid in bids:
            state = spades.apply(state, spades.parse_action(str(bid)))
        records.save(state, "game.json")
        status, out, _ = command("play", "--save", "game.json", typed=typed)
        assert status == 0
        return " ".join(out.split())

    return run


def test_the_first_bidder_of_a_team_is_asked_for_a_hint(screen):
    shown = screen([], "3", dealer=EAST)
    assert "Your bid, a hint to your partner (0 to 13): 3 South hints 3" in shown
    assert "hint 3, won 0" in shown


def test_the_second_bidder_is_asked_for_the_contract_and_told_its_least(screen):
    shown = screen([3, 2], "3", "7")
    assert "must be at least 4 (rule 3.4) Hand" in shown
    assert "Your bid, for the whole team (4 to 13): 3 South may not bid 3" in shown
    assert "South bids 7 for the team" in shown
    assert "Contracts: North-South 7, won 0; East-West" in shown


def test_a_team_that_is_behind_may_go_blind_and_the_partner_is_skipped(screen):
    shown = screen([], "blind", "blind 5", "Blind 7", dealer=EAST, scores=BEHIND)
    before, after = shown.split("South bids blind 7 for the team")
    assert "Look or blind 6 to 13? blind say which blind bid, as in blind 6" in before
    assert "South may not bid blind 5" in before
    assert not set(before) & set("♣♦♥♠")
    assert "North bids" not in after
    assert "Contracts: North-South blind 7" in after
    assert records.load("game.json").bids[SOUTH] == Bid(7, blind=True)


def test_blind_nil_and_blind_numbers_are_offered_together(screen):
    rules = spades.Rules(blind_nil=True, blind_bid=12, blind_bid_deficit=None)
    assert "Look, blind nil, blind 12 or blind 13?" in screen([], rules=rules, dealer=EAST)


def test_the_last_bidder_sees_the_gap_that_the_total_leaves(screen):
    shown = screen([3, 3, 3], rules=spades.Rules(exact_total=False), dealer=SOUTH)
    assert "Your bid (nil, 1 to 3 or 5 to 13):" in shown
    assert "(rule 3.12)" in shown


def test_sets_are_counted_against_their_limits(screen):
    rules = TOURNAMENT.replace(set_streak_limit=2)
    shown = screen([3, 2], rules=rules, scores=[Score(40, 0, 2, 1), Score(50, 0)])
    assert "Score Bags Sets Streak" in shown
    assert "North-South 40 0 2/3 1/2" in shown


def test_a_nil_bidders_tricks_are_left_out_where_they_do_not_help(command):
    state = spades.new_game(SHORT.replace(failed_nil_tricks="bags", opening_lead="left"), dealer=3)
    hands = ["JS QS KS AS", "JD QD KD JH", "AD QH KH AH", "JC QC KC AC"]
    state = spades.deal(state, deck=spades.stack_deck(state, hands))
    for action in ("nil", "1", "2", "1", "JS", "JD", "AD", "JC"):
        state = spades.apply(state, spades.parse_action(action))
    records.save(state, "game.json")
    out = command("replay", "game.json").out
    assert "nil, won 1" in out
    assert "Contracts: North-South 2, won 0; East-West 2, won 0" in out


@pytest.mark.parametrize(
    ("options", "ending", "words"),
    [
        ({"set_limit": 2}, "sets", "North-South went out, set 2 times"),
        ({"floor": -30}, "floor", "{lowest} passed the floor of -30"),
        ({"target": 10}, "target", "East-West passed the target of 10"),
        ({"max_rounds": 1}, "rounds", "Round 1 was the last"),
    ],
)
def test_play_and_replay_say_once_why_the_game_ended(command, options, ending, words):
    records.save(spades.new_game(SHORT.replace(**{"max_rounds": 9} | options)), "game.json")
    played = command("play", "--save", "game.json", "--seed", 1, typed=last_choices("game.json"))
    end = records.load("game.json")
    assert end.ending == ending
    for out in (played.out, command("replay", "game.json").out):
        assert out.count(words.format(lowest=end.rules.team_name(1 - end.winner))) == 1
        assert ("Set this round: North-South" in out) == (ending == "sets")


@pytest.mark.parametrize("as_view", [False, True])
def test_a_replay_tells_the_bids_that_were_made_in_their_order(command, as_view):
    state = spades.deal(spades.new_game(TOURNAMENT, dealer=EAST, scores=BEHIND), seed=1)
    for bid in (Bid(6, blind=True), Bid(2), Bid(5)):
        state = spades.apply(state, bid)
    while legal := spades.legal_actions(state):
        state = spades.apply(state, legal[0])
    records.save(spades.view(state, SOUTH) if as_view else state, "game.json")
    lines = command("replay", "game.json").out.splitlines()
    assert [line for line in lines if " bids " in line or " hints " in line] == [
        "South bids blind 6 for the team",
        "West  hints 2",
        "East  bids 5 for the team",
    ]
