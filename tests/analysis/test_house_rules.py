"""The compiled tools, under custom rules and after interruptions."""

from functools import reduce
from random import Random

import pytest

from spades import (
    NIL,
    NORTH,
    Bid,
    CustomRule,
    Rules,
    SpadesError,
    View,
    apply,
    claim,
    deal,
    legal_actions,
    new_game,
    parse_action,
    penalize,
    play_game,
    presets,
    redeal,
    resign,
    set_up,
    view,
)
from spades.analysis import advise, review, solve
from spades.bots import SearchBot
from spades.fast import rollouts
from tests.house import AT_LEAST_ELEVEN, MUST_BEAT, NO_ONES

SEVEN_COSTS = CustomRule(
    "seven", "Seven tricks cost 500.", points=lambda r, t: -500 * (r.taken[t] == 7)
)


def ending(rules=presets.BASIC, hands=("2H AH", "2C 3H", "4H 5H", "3C KH")):
    """North's ace takes seven tricks for the team, and the deuce five. Both sides have bid six."""
    return set_up(rules, hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=NORTH)


def sure_ending(rules=presets.BASIC):
    """North is sure to take the last two tricks, which make seven."""
    return ending(rules, ("KS AS", "2C 3H", "4H 5H", "3C KH"))


@pytest.mark.parametrize(
    "call",
    [
        lambda state: rollouts(state, 1, seed=0),
        solve,
        lambda state: advise(view(state, state.to_act)),
        lambda state: SearchBot()(view(state, state.to_act), Random(0)),
    ],
)
@pytest.mark.parametrize("cards", [0, 51])
def test_a_rule_that_narrows_cards_is_refused_by_name(call, cards):
    state = deal(new_game(Rules(custom=[NO_ONES, MUST_BEAT])), seed=1)
    for _ in range(4 + cards):
        state = apply(state, legal_actions(state)[-1])
    with pytest.raises(SpadesError, match="custom rule 'must-beat' narrows the cards"):
        call(state)


def test_the_solver_counts_custom_points_and_waiting_penalties():
    def values(state):
        return list(solve(state, "points").values())

    assert values(ending()) == [-122, 1]
    assert values(ending(Rules(custom=[SEVEN_COSTS]))) == [-122, -499]
    assert values(penalize(ending(), 1, adjustment=-30)) == [-92, 31]
    assert values(penalize(ending(), 0, forfeit=2)) == [-122, -120]
    assert list(solve(penalize(ending(), 0, forfeit=2)).values()) == [5, 7]


def test_the_advice_counts_custom_points_and_waiting_penalties():
    def best(state):
        return advise(view(state, NORTH), effort=10)[0]

    plain, fined = best(sure_ending()), best(penalize(sure_ending(), 0, adjustment=-50))
    forfeited = best(penalize(sure_ending(), 0, forfeit=2))
    assert (plain.points, fined.points, forfeited.points) == (61, 11, -60)
    assert (plain.make_chance, fined.make_chance, forfeited.make_chance) == (1, 1, 0)
    assert plain.win_chance > fined.win_chance > forfeited.win_chance
    assert best(sure_ending(Rules(custom=[SEVEN_COSTS]))).points == -439


def test_the_bot_bids_less_when_a_forfeit_is_waiting():
    table = {"seat": 2, "dealer": 3, "hand": "3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS"}
    table["actions"] = [(0, "3"), (1, "3")]
    free, fined = (
        SearchBot(effort=300)(View.from_table(Rules(), forfeits=each, **table), Random(0))
        for each in ([0, 0], [2, 0])
    )
    assert free.tricks > fined.tricks


def test_the_bot_and_the_advice_keep_to_a_rule_that_narrows_bids():
    rules = presets.STANDARD.replace(custom=[NO_ONES, AT_LEAST_ELEVEN])
    game = play_game([SearchBot(effort=5)] * 4, rules, seed=1, round_limit=2)
    assert all(sum(played.contracts) >= 11 and Bid(1) not in played.bids for played in game.rounds)
    only_looks = CustomRule("look", "No blind bids.", allows_bid=lambda _, bid: not bid.blind)
    state = deal(
        new_game(presets.STANDARD.replace(custom=[only_looks]), scores=[490, -900]), seed=1
    )
    assert [str(each.action) for each in advise(view(state, state.to_act), effort=5)] == ["look"]


def test_a_review_goes_past_every_interruption():
    state = apply(deal(new_game(dealer=3), seed=1), Bid(2))
    state = deal(redeal(penalize(state, 0, adjustment=-20)), seed=1)
    state = reduce(apply, [NIL, Bid(3)], penalize(state, 0, forfeit=1))
    first, second = review(resign(state, 2), NORTH, effort=5)
    assert (first.action, first.view.forfeits, first.view.adjustments) == (Bid(2), (0, 0), (0, 0))
    assert (second.action, second.view.forfeits, second.view.adjustments) == (NIL, (1, 0), (-20, 0))

    claimed = claim(sure_ending(), NORTH)
    after = reduce(apply, map(parse_action, "3333"), deal(claimed, seed=1))
    assert len(review(after, NORTH, effort=1)) == 1 + 11 + 1
