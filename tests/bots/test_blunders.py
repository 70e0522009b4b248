"""`HeuristicBot` makes none of the mistakes that a person at the table would see at once."""

import importlib
import pickle
import shutil
import sys
from pathlib import Path
from random import Random

import pytest

import spades.bots
from spades import (
    NIL,
    Bid,
    Look,
    Phase,
    Rules,
    Score,
    View,
    apply,
    deal,
    determinize,
    legal_actions,
    new_game,
    play_game,
    presets,
    set_up,
    view,
)
from spades.analysis import solve
from spades.bots import HeuristicBot
from tests.bots.blunders import blunders, positions

LEFT = Rules(opening_lead="left", double_nil=True, must_exceed=False)
TEAM = presets.TOURNAMENT.replace(blind_bid=None, top_trumps=(), removed=None)
SWAPPING = LEFT.replace(exchange=True, exchange_deficit=None, exchange_bid="nil")
WEAK = "3C 7C 9C JC 2D 8D TD 4H 6H 9H KH 4S 7S"
FAIR = "4C 7C AC 3D 8D KD 5H 9H JH 4S 6S TS AS"
STRONG = "3C KC AC 4D AD 5H KH 4S 6S 9S QS KS AS"
ALL_SPADES = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"


def choice(rules, hand, *actions, scores=None):
    """Ask the next seat. West deals, and the actions go clockwise from North."""
    told, seat = [*enumerate(actions)], len(actions)
    seen = View.from_table(rules, seat=seat, dealer=3, hand=hand, actions=told, scores=scores)
    return HeuristicBot()(seen, Random(0))


def card(hands, bids, won, trick="", scores=None, rules=LEFT):
    """Ask North, who is to play. `hands` go from North, with a bar between them."""
    state = set_up(
        rules,
        hands=hands.split("|"),
        bids=bids,
        to_act=0,
        tricks_won=won,
        trick=trick,
        scores=scores,
    )
    return str(HeuristicBot()(view(state, 0), Random(0)).card)


# The end of the game


def test_it_takes_a_sure_win_and_lets_the_nil_go():
    position = "3D KD 2C 4C AS|5C 6C 7C 2S|8C 9C TC 3S|JC 2H 3H 4S", [4, 3, 2, 0], [2, 4, 2, 0]
    assert card(*position, "5D 6D 9D", scores=[450, 120]) == "KD"
    assert card(*position, "5D 6D 9D", scores=[120, 120]) == "3D"


@pytest.mark.parametrize(("scores", "least"), [([440, 455], 4), ([430, 455], 5), ([445, 462], 4)])
def test_it_bids_enough_to_pass_opponents_who_will_go_out(scores, least):
    theirs_first = scores[::-1]
    assert choice(LEFT, FAIR, "3", "3", "2", scores=theirs_first).tricks >= least


def test_it_bids_no_more_than_wins_the_game():
    usual = choice(LEFT, STRONG, "2", "2", "2", scores=[200, 200])
    assert choice(LEFT, STRONG, "2", "2", "2", scores=[200, 450]).tricks < usual.tricks


def test_it_gives_up_its_contract_to_hand_over_a_tenth_bag():
    # East-West go out on their contract, unless two more bags cost them 100.
    position = "3H AH|2D|4C|5C", [2, 4, 2, 3], [2, 5, 1, 3], "4H 5H 9H"
    assert card(*position, scores=[Score(440, 0), Score(457, 7)]) == "3H"
    assert card(*position, scores=[Score(240, 0), Score(250, 0)]) == "AH"


# Nils


@pytest.mark.parametrize("trick", ["4D 2D 9D", "7D 6D 8D"])
def test_with_a_nil_on_each_side_it_leaves_the_opposing_nil_on_top(trick):
    hands = "3D KD 2C 4C QH AS|5C 6C 7C 2S AH|8C 9C TC 3S 5H|JC 2H 6S 4S 4H"
    assert card(hands, [5, 5, 0, 0], [3, 4, 0, 0], trick) == "3D"


def test_it_does_not_ruff_an_opposing_nils_winner():
    hands = "2C 4C 9H QH 8S AS|5C 6C 7C 2S AH|8C 9C TC 3S 5H|JC 2H 3H 4S 4H"
    assert not card(hands, [5, 5, 0, 0], [3, 4, 0, 0], "4D 2D 9D").endswith("S")


@pytest.mark.parametrize(
    ("bids", "won"), [([5, 3, 2, 3], [2, 2, 2, 2]), ([7, 3, 0, 3], [4, 2, 0, 2])]
)
def test_it_spends_a_high_spade_on_a_trick_that_its_contract_needs(bids, won):
    hands = "3S KS AC AD 4H|5C 6C 7C 2H|8C 9C TC 3H|JC 5H 6H AS"
    assert card(hands, bids, won, "5S 2S 9S") == "KS"


@pytest.mark.parametrize(
    ("hand", "count", "passed"),
    [
        ("2C 5C JC 3D 4D QD 2H 3H KH 7S 8S TS JS", 4, "7S 8S TS JS"),
        ("2C 3C KC 2D 6D 9D 3H 4H 7H QH 2S 9S TS", 2, "9S TS"),
        ("2C 3C 6C 8C 2D 4D 6D 9D AH 2S 3S 8S KS", 2, "AH KS"),
        ("2C 3C 5C 6C 8C 9C TC AD AH 2S 3S KS AS", 2, "KS AS"),
    ],
)
def test_a_nil_passes_middling_spades_before_guarded_honours(hand, count, passed):
    rules, hand = SWAPPING.replace(exchange_cards=count), set(hand.split())
    actions, given = [*enumerate(["nil", "3", "4", "3"]), (0, "exchange")], set()
    for _ in range(count):
        seen = View.from_table(rules, seat=0, dealer=3, hand=sorted(hand - given), actions=actions)
        actions.append((0, gift := HeuristicBot()(seen, Random(0))))
        given.add(str(gift.card))
    assert given == set(passed.split())


@pytest.mark.parametrize(
    ("rules", "before", "bid"),
    [
        (LEFT, [], 13),
        (presets.STANDARD, ["3"], 13),
        (LEFT, ["nil", "4"], 13),
        (LEFT, ["2", "4"], 11),
        (Rules(solo=True), ["2"], 13),
        (TEAM, ["1", "2"], 13),
    ],
)
def test_with_all_the_spades_it_bids_for_every_trick(rules, before, bid):
    assert choice(rules, ALL_SPADES, *before) == Bid(bid)


def test_it_adds_nothing_to_its_partners_thirteen():
    assert choice(LEFT, "2C 5C KC AC 3D 4D QD AD 2H 6H 7H KH AH", "13", "1") == NIL


def test_it_counts_no_tricks_in_a_hand_without_any_beside_a_nil():
    assert choice(LEFT, "2C 3C 4C 5C 6C 2D 3D 4D 5D 2H 3H 4H 7H", "nil", "4").tricks <= 1


def test_it_makes_no_kind_of_blunder():
    found = blunders([HeuristicBot()], positions(150, "test"), most=20)
    assert all(found.values())
    assert {kind: rows for kind, rows in found.items() if any(map(any, rows))} == {}


@pytest.mark.parametrize("bids", ["5 1 5 nil", "5 nil 5 1"])
def test_an_opposing_nil_is_no_reason_to_ruff_its_partners_ace(bids):
    hand = "7C 8C 9C KC 4H 6H 8H KH AH 4S 7S 9S KS"
    actions = [*enumerate(bids.split()), (0, "AD"), (1, "5D")]
    seen = View.from_table(LEFT, seat=2, dealer=3, hand=hand, actions=actions)
    assert not str(HeuristicBot()(seen, Random(0))).endswith("S")


def test_it_covers_its_partners_nil_when_an_opposing_nil_leads():
    hand = "2C 8C TC QC AC 3H 7H TH JH 4S 5S JS QS"
    actions = [*enumerate(["nil", "3", "4", "nil"]), (0, "3C")]
    seen = View.from_table(LEFT, seat=1, dealer=3, hand=hand, actions=actions)
    assert str(HeuristicBot()(seen, Random(0))) != "play 2C"


def test_it_covers_its_partners_nil_even_when_it_wants_to_hand_over_bags():
    hands = "5C KC AC 9S|6C 7D 8D|8C 2D 3D|9C 4D 5D"
    position = hands, [5, 3, 0, 2], [3, 4, 0, 2], "2C 7C 3C"
    assert card(*position, scores=[Score(330, 0), Score(477, 7)]) != "5C"


def test_it_does_not_give_up_its_own_nil_for_its_partners():
    hands = "4H JH 2C 3C|5C 6C 7C|8C 2D 3D|9C 4D 5D"
    assert card(hands, [0, 5, 0, 6], [0, 4, 0, 5], "2H 9H 5H") == "4H"


# Thrift, and endings


def test_it_ruffs_no_higher_than_it_needs():
    hands = "4C 9C 5S TS AS|5C 6C 7C 2S|8C TC 3D 3S|JC 4D 5D 4S"
    assert card(hands, [5, 3, 2, 3], [2, 2, 2, 2], "KH 5H 9H") == "5S"


def test_it_does_not_ruff_under_a_higher_spade():
    hands = "4C 9C 3S 5S 6S|5C 6C 7C 2S|8C TC 3D 7S|JC 4D 5D 4S"
    assert card(hands, [4, 3, 2, 3], [2, 2, 2, 2], "KH 5H 9S").endswith("C")


def test_in_an_ending_it_plays_no_card_that_is_worse_than_another_in_every_deal():
    # With no bags to carry and no end in sight, the points of a round are all that matters.
    rules = LEFT.replace(
        bag_limit=None, overtrick_points=-5, target=10**6, removed=LEFT.deck[::2][2:]
    )
    bot, rng, endings = HeuristicBot(), Random(0), 0
    for seed in range(25):
        state = deal(new_game(rules), seed=seed)
        while state.to_act is not None:
            action = bot(seen := view(state, state.to_act), rng)
            if state.phase is Phase.PLAY and len(seen.hand) <= 3 and len(legal_actions(seen)) > 1:
                endings += 1
                for other in legal_actions(seen):
                    deals = (solve(determinize(seen, rng), goal="points") for _ in range(25))
                    assert any(values[other] <= values[action] for values in deals), seen
            state = apply(state, action)
    assert endings > 60


# The club and tournament rules


@pytest.mark.parametrize(("hand", "least"), [(WEAK, 0), (FAIR, 3), (STRONG, 7)])
def test_its_hint_is_what_its_hand_is_worth_whatever_the_score(hand, least):
    standings = [Score(0, 0)] * 2, [Score(100, 0), Score(480, 0)], [Score(480, 0, 2), Score(0, 0)]
    (hint,) = {choice(TEAM, hand, scores=scores).tricks for scores in standings}
    assert hint in (least, least + 1)


def test_it_bids_the_teams_total():
    beside_two, beside_five = (choice(TEAM, FAIR, hint, "3").tricks for hint in "25")
    assert 5 <= beside_two <= 6
    assert 7 <= beside_five <= 9


def test_it_goes_blind_when_far_behind_and_not_when_ahead():
    rules = presets.TOURNAMENT.replace(blind_bid_deficit=None)
    assert choice(rules, None, scores=[Score(280, 0), Score(440, 0)]).blind
    assert choice(rules, None, scores=[Score(440, 0), Score(280, 0)]) == Look()


def test_it_weighs_a_ten_bid_by_what_it_pays():
    def bid(**options):
        return choice(TEAM.replace(**options), STRONG, "2", "2").tricks

    assert bid(ten_bid_bonus=0) < 10 == bid(ten_bid_bonus=200)
    assert bid(ten_bid_bonus=100, ten_bid_penalty=400) < 10 == bid(ten_bid_bonus=100)


def test_it_weighs_a_boston_by_what_it_pays():
    certain = "AC KC AD KD AH 7S 8S 9S TS JS QS KS AS"
    assert choice(TEAM, certain, "1", "1") == Bid(13)
    doubtful, behind = "AC KC AD KD AH QH 8S 9S TS JS QS KS AS", [Score(0, 0), Score(400, 0)]
    assert choice(TEAM, doubtful, "1", "1", scores=behind) == Bid(13)
    assert choice(TEAM.replace(boston_wins="never"), doubtful, "1", "1", scores=behind).tricks < 13


@pytest.mark.parametrize(
    ("limits", "count"),
    [({}, {"sets": 2}), ({"set_limit": None, "set_streak_limit": 2}, {"set_streak": 1})],
)
def test_it_bids_lower_when_one_more_set_would_lose_a_game_that_it_leads(limits, count):
    rules = TEAM.replace(**limits)
    hands = [deal(new_game(rules), seed=seed).hands[0] for seed in range(12)]

    def total(score):
        scores = [score, Score(200, 0)]
        return sum(choice(rules, hand, "4", "3", scores=scores).tricks for hand in hands)

    assert total(Score(350, 0, **count)) <= total(Score(350, 0)) - 2


def test_it_makes_most_of_its_tournament_contracts():
    games = (play_game([HeuristicBot()] * 4, presets.TOURNAMENT, seed=seed) for seed in range(4))
    rounds = [each for game in games for each in game.rounds]
    made = [each.made[team] for each in rounds for team in (0, 1) if not each.bids[team].blind]
    assert sum(made) > 0.75 * len(made)


# As a program


def test_it_plays_on_when_the_scores_outgrow_64_bits():
    rules = presets.SUICIDE.replace(nil_bonus=2**63 - 1, target=None, floor=None, max_rounds=6)
    state = deal(new_game(rules, scores=[Score(2**63 - 1, 0), Score(1 - 2**63, 0)]), seed=1)
    while state.round_number < 3:
        is_dealt = state.to_act is not None
        seen = view(state, state.to_act)
        state = apply(state, HeuristicBot()(seen, Random(0))) if is_dealt else deal(state, seed=1)
    assert any(abs(score.points) > 2**63 for each in state.rounds for score in each.scores)


def test_it_refuses_a_state_and_says_what_to_pass():
    with pytest.raises(TypeError, match=r"must be a View, not State: pass spades\.view"):
        HeuristicBot()(deal(new_game(), seed=1), Random(0))


def test_a_copy_of_its_folder_is_a_separate_bot(tmp_path, monkeypatch):
    copy = shutil.copytree(Path(spades.bots.__file__).with_name("_heuristic"), tmp_path / "copied")
    assert not any(
        "spades._" in line or "bots._" in line
        for file in copy.glob("*.py")
        for line in imports(file)
    )
    with (copy / "weights.py").open("a", encoding="utf-8") as weights:
        weights.write("NIL_BASE = 100\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    timid = importlib.import_module("copied").HeuristicBot()
    seen = View.from_table(LEFT, seat=0, dealer=3, hand="2C 3C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S")
    assert HeuristicBot()(seen, Random(0)) == NIL != timid(seen, Random(0))
    assert type(pickle.loads(pickle.dumps(timid))) is type(timid) is not HeuristicBot


def imports(file):
    lines = file.read_text("utf-8").splitlines()
    return [line for line in lines if line.lstrip().startswith(("import ", "from "))]
