"""A table's own rules (section 10 of the rules)."""

import pickle
import traceback
from collections import Counter
from random import Random

import attrs
import pytest

from spades import (
    BLIND_NIL,
    NIL,
    Bid,
    Card,
    CustomRule,
    IllegalActionError,
    InvalidRulesError,
    Reason,
    Rules,
    Score,
    SpadesError,
    View,
    apply,
    can_claim,
    claim,
    deal,
    determinize,
    explain,
    legal_actions,
    new_game,
    parse_action,
    penalize,
    presets,
    records,
    restriction,
    score_round,
    scoresheet,
    view,
)
from tests.house import AT_LEAST_ELEVEN, BIG_DOUBLE_NIL, MUST_BEAT, NO_ONES, TEN_DOUBLES
from tests.tables import after, legal, random_game, refusal, refused, table

CALL_BREAK = "9H 2C 3C/3H QH AS/4C 5C 2S/4H 6C 7C"


def call_break(hands=CALL_BREAK):
    return after(table(hands, solo=True, opening_lead="left", custom=[MUST_BEAT]), "1,1,1,1")


def test_nobody_may_bid_one():
    state = deal(new_game(Rules(custom=[NO_ONES])), seed=1)
    assert legal_actions(state) == (NIL, *map(Bid, range(2, 14)))
    with pytest.raises(IllegalActionError) as caught:
        apply(state, Bid(1))
    error, found = caught.value, restriction(view(state, state.to_act))
    assert (
        (error.reason, error.rule) == (found.reason, found.rule) == (Reason.CUSTOM_RULE, "no-ones")
    )
    assert (
        str(error)
        == "East may not bid 1, since the custom rule 'no-ones' says \"Nobody may bid 1.\""
    )
    assert explain(state.rules)[-1] == "Nobody may bid 1."


def test_the_table_must_bid_at_least_eleven():
    state = after(deal(new_game(Rules(custom=[AT_LEAST_ELEVEN])), seed=1), "2,3,2")
    assert legal_actions(state)[0] == Bid(4)


def test_a_double_nil_that_succeeds_scores_400():
    rules = Rules(double_nil=True, custom=[BIG_DOUBLE_NIL])
    played = score_round(rules, [NIL, 6, NIL, 6], [0, 7, 0, 6])
    assert [(items.total, items.custom) for items in played.items] == [(400, 200), (121, 0)]
    assert "Custom Total" in scoresheet(rules, [played])


def test_a_made_contract_of_ten_or_more_scores_double():
    played = score_round(Rules(custom=[TEN_DOUBLES], target=200), [11, 2], [11, 2])
    assert (played.scores[0].points, played.winner) == (220, 0)


def test_in_call_break_a_seat_beats_the_table_if_it_can():
    state = after(call_break(), "9H")
    assert legal(state) == "play QH"
    assert refusal(state, "3H") == (
        "custom_rule: East may not play 3H, since the custom rule 'must-beat' says "
        '"Beat the table if you can.": play QH'
    )
    assert refusal(state, "AS").startswith("must_follow_suit: ")
    assert restriction(view(state, 1)).rule == "must-beat"
    assert legal(after(state, "QH")) == "play 2S"
    assert legal(after(state, "QH, 2S")) == "play 4H"


def test_rules_apply_in_order_and_one_that_leaves_nothing_is_passed_over():
    seen = []
    high = CustomRule("high", "Bid 12 or more.", allows_bid=lambda _, bid: bid.tricks >= 12)
    low = CustomRule("low", "Bid 2.", allows_bid=lambda v, bid: seen.append(v) or bid.tricks == 2)
    between = random_game(new_game(Rules(custom=[high, low], floor=None)), 1, 1)[-1]
    state = deal(between, seed=1)
    assert legal(state) == "bid 12, bid 13"
    assert (seen[-1].rounds, seen[-1]) == ((), view(state, state.to_act))
    assert legal_actions(seen[-1]) == (Bid(12), Bid(13))
    assert legal(deal(new_game(Rules(custom=[low, high])), seed=1)) == "bid 2"


def test_a_hidden_seats_rule_sees_no_hand_and_may_leave_it_only_a_look():
    sighted = CustomRule("sighted", "Look first.", allows_bid=lambda v, _: v.hand is not None)
    state = deal(new_game(Rules(blind_nil=True, custom=[sighted])), seed=1)
    assert (legal(state), view(state, state.to_act).hand) == ("look", None)
    assert refusal(state, "blind nil") == (
        "custom_rule: East may not bid blind nil, since the custom rule 'sighted' says \"Look first.\": look"
    )
    assert refusal(state, "3").startswith("hand_hidden")
    assert len(legal_actions(after(state, "look"))) == 14


def test_a_rule_sees_no_penalty_so_none_makes_an_earlier_action_illegal():
    meek = CustomRule(
        "meek",
        "Bid 2 after a forfeit.",
        allows_bid=lambda v, b: not any(v.forfeits) or b.tricks == 2,
    )
    state = penalize(after(deal(new_game(Rules(custom=[meek])), seed=1), "3"), 0, forfeit=1)
    known = view(after(state, "4"), 1)
    assert records.loads(records.dumps(known), custom=[meek]) == known
    assert view(determinize(known, Random(0)), 1) == known


def test_paper_applies_only_a_rules_points():
    assert score_round(Rules(custom=[NO_ONES]), [1, 1, 1, 1], [4, 3, 3, 3]).contracts == (2, 2)


def test_points_are_asked_of_the_same_round_in_play_and_on_paper():
    shown = []
    spy = CustomRule("spy", "One point.", points=lambda played, team: shown.append(played) or team)
    rules = presets.INTERNET.replace(custom=[spy, TEN_DOUBLES], first_round_bids_itself=True)
    between = random_game(new_game(rules), 1, 1)[-1]
    assert not shown
    state = penalize(
        after(deal(between, seed=1), "blind nil, look,3, look,4, look,2"), 0, forfeit=1
    )
    played = random_game(state, 1, 1)[-1].rounds[-1]
    bids = [(played.bids[0], played.bids[2]), 5]
    tricks = [played.tricks_won[::2], played.taken[1]]
    paper = score_round(rules, bids, tricks, between.scores, round_number=2, forfeits=[1, 0])
    assert (paper.items, paper.scores) == (played.items, played.scores)
    assert attrs.asdict(shown[0]) == attrs.asdict(shown[-1])
    assert (shown[0].bids, shown[0].dealer) == ((None, None, BLIND_NIL, None), None)
    assert (shown[0].tricks, shown[0].tricks_won, shown[0].forfeits) == ((), (), (1, 0))
    assert shown[0].scores[1].points + 1 == played.scores[1].points


def test_with_custom_points_a_score_no_longer_tells_the_bags():
    assert new_game(Rules(custom=[NO_ONES]), scores=[13, 0]).scores[0] == Score(13, 3)
    with pytest.raises(SpadesError, match="does not tell how many bags"):
        new_game(Rules(custom=[TEN_DOUBLES]), scores=[13, 0])


def test_nobody_may_claim_under_a_rule_that_narrows_cards():
    for rule in (NO_ONES, MUST_BEAT):
        state = table("AC AS/2C 2H/3C 3H/4C 4H", opening_lead="left", custom=[rule])
        state = after(state, "2,2,0,0, AC,2C,3C,4C")
        assert can_claim(view(state, 0)) is (rule is NO_ONES)
    with pytest.raises(IllegalActionError, match="the custom rule 'must-beat' limits") as caught:
        claim(state, 0)
    assert (caught.value.reason, caught.value.rule) == (Reason.CLAIM_NOT_SURE, "10.3")


@pytest.mark.parametrize(
    ("functions", "fault"),
    [
        ({"allows_bid": lambda v, _: {}[v.hand]}, "raised KeyError"),
        ({"allows_bid": lambda v, _: v.hand}, "returned a value of type tuple, not True or False"),
        ({"allows_card": lambda *_: None}, "returned a value of type NoneType, not True or False"),
        (
            {"points": lambda *_: 1.5},
            "returned a value of type float, not a whole number that fits in 64 bits",
        ),
    ],
)
def test_a_faulty_function_is_named_and_its_text_is_not_shown(functions, fault):
    with pytest.raises(SpadesError) as caught:
        random_game(new_game(Rules(custom=[CustomRule("odd", "Odd.", **functions)])), 1, 1)
    assert str(caught.value) == f"the custom rule 'odd' {fault}"
    assert caught.value.__context__ is None
    assert "Card(" not in "".join(traceback.format_exception(caught.value))


def test_rules_with_custom_rules_are_plain_values():
    rules = Rules(custom=[NO_ONES, MUST_BEAT])
    assert pickle.loads(pickle.dumps(rules)) == rules != Rules(custom=[MUST_BEAT, NO_ONES])
    assert hash(rules) == hash(rules.replace(target=500))
    assert repr(rules).startswith("Rules(custom=(CustomRule(name='no-ones'")
    assert rules.to_dict()["custom"] == ["no-ones", "must-beat"]
    assert Rules.from_dict(rules.to_dict(), custom=[MUST_BEAT, TEN_DOUBLES, NO_ONES]) == rules


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rules(custom=[NO_ONES, NO_ONES]), "two custom rules are named 'no-ones'"),
        (
            lambda: Rules.from_dict({"custom": ["os:system"]}),
            "the custom rule 'os:system' was not given: data holds only its name",
        ),
        (lambda: Rules.from_dict({"custom": "a"}), "custom must be a list of names, not 'a'"),
        (lambda: CustomRule(" ", "Odd."), "a custom rule's name must be one line of text, not ' '"),
        (
            lambda: CustomRule("a", "\x1b[2J"),
            "a custom rule's sentence must be one line of text, not '\\x1b[2J'",
        ),
    ],
)
def test_bad_custom_rules_are_refused(make, message):
    with refused(message, InvalidRulesError):
        make()


def test_a_custom_rule_of_the_wrong_type_is_refused():
    with refused("custom rule must be a CustomRule, not str", TypeError):
        Rules(custom=["no-ones"])
    with refused("points must be a function or None, not 5", TypeError):
        CustomRule("a", "Odd.", points=5)


def test_sampled_deals_keep_the_custom_rules_and_stay_equally_likely():
    state = after(call_break("9H 2C/3H 4H/QH 4C/5H 6C"), "9H, 3H")
    rng, known = Random(1), view(state, 0)
    east = Counter(determinize(known, rng).hands[1] for _ in range(600))
    assert set(east) == {(Card(name),) for name in ("4C", "6C", "4H", "5H")}
    assert all(115 < count < 185 for count in east.values())


def test_a_reported_round_must_keep_the_custom_rules(monkeypatch):
    monkeypatch.setattr("spades._inference.sampling._MOST_DRAWS", 20)
    state = after(call_break(), "9H")
    bids = [*view(state, 1).actions]

    def reported(rules, hand, actions):
        return View.from_table(rules, seat=1, dealer=3, hand=hand, actions=actions)

    assert legal_actions(reported(state.rules, "3H QH AS", bids)) == (parse_action("QH"),)
    with pytest.raises(
        IllegalActionError, match=r"action 6 \(East: play 3H\) is illegal \(custom_rule\)"
    ):
        reported(state.rules, "QH AS", [*bids, (1, "3H")])
    with refused(
        "none of 20 deals of the unseen cards keeps the custom rules: in the best of them, action 1 breaks 'no-ones'"
    ):
        reported(state.rules.replace(custom=[NO_ONES]), "3H QH AS", [(0, "1")])


def test_a_stored_view_loads_without_a_deal_that_keeps_the_custom_rules(monkeypatch):
    monkeypatch.setattr("spades._inference.sampling._MOST_DRAWS", 0)
    for state in random_game(new_game(presets.SOLO.replace(custom=[MUST_BEAT, NO_ONES])), 1, 1)[
        ::5
    ]:
        loaded = pickle.loads(pickle.dumps(known := view(state, 0)))
        assert (loaded, legal_actions(loaded)) == (known, legal_actions(known))
