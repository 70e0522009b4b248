"""Advice on a view, and the review of a game."""

from functools import reduce
from random import Random
from statistics import mean, stdev

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    NIL,
    Bid,
    Rules,
    SpadesError,
    View,
    apply,
    deal,
    determinize,
    legal_actions,
    new_game,
    parse_action,
    parse_cards,
    play_game,
    presets,
    stack_deck,
    testing,
    view,
)
from spades.analysis import advise, review
from spades.bots import RandomBot, SearchBot

OPENING = View.from_table(
    presets.BASIC, seat=0, dealer=3, hand="3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS"
)


def two_tricks(norths):
    """North leads, and wins the game only by taking both tricks. West can ruff a heart."""
    hands = [norths, "2H 3H", "4H 5H", "2D 2S"]
    removed = set(Rules().deck) - set(parse_cards(" ".join(hands)))
    rules = Rules(
        removed=sorted(removed, key=str), zero_bid="plain", opening_lead="left", max_rounds=1
    )
    state = deal(new_game(rules, dealer=3), deck=stack_deck(new_game(rules, dealer=3), hands))
    return reduce(apply, map(Bid, [2, 0, 0, 0]), state)


@settings(max_examples=50)
@given(state=testing.states().filter(legal_actions), seed=st.integers(0, 9))
def test_every_legal_action_is_advised_from_the_view_alone_and_search_bot_takes_the_first(
    state, seed
):
    seen = view(state, state.to_act)
    advice = advise(seen, effort=8, seed=seed)
    assert sorted(str(each.action) for each in advice) == sorted(map(str, legal_actions(seen)))
    chances = [1, *(each.win_chance for each in advice), 0]
    assert chances == sorted(chances, reverse=True)
    assert all(0 <= each.error <= 1 for each in advice)
    assert SearchBot(effort=8)(seen, Random(seed)) == advice[0].action
    assert advise(view(determinize(seen, Random(0)), seen.seat), effort=8, seed=seed) == advice


def test_a_sure_win_is_certain_and_a_blunder_is_not():
    state = two_tricks("AH AS")
    best, blunder = advise(view(state, 0), effort=200)
    assert (str(best.action), best.win_chance, best.error, best.points) == ("play AS", 1, 0, 20)
    assert blunder.win_chance < 1 - 2 * blunder.error
    assert blunder.points < 20


def test_equal_cards_tie():
    state = two_tricks("KH AH")
    king, ace = advise(view(state, 0), effort=50)
    assert (king.win_chance, king.points) == (ace.win_chance, ace.points)


def test_a_forced_move_is_the_only_advice_and_still_has_a_value():
    def chance(scores):
        state = deal(new_game(presets.MIRROR, scores=scores), seed=1)
        (only,) = advise(view(state, state.to_act), effort=100)
        return only.win_chance

    assert chance([400, 0]) < 0.3 < 0.7 < chance([0, 400])


def test_the_error_is_the_spread_between_seeds_and_shrinks_with_effort():
    def three(seed, effort=100):
        return next(a for a in advise(OPENING, effort=effort, seed=seed) if a.action == Bid(3))

    runs = [three(seed) for seed in range(12)]
    error = mean(each.error for each in runs)
    assert error / 2 < stdev(each.win_chance for each in runs) < 2 * error
    assert three(0, effort=4000).error < error / 1.5


def test_a_review_has_each_action_of_the_seat_beside_the_advice_at_that_moment():
    rules = presets.STANDARD.replace(
        removed=Rules().deck[:36], exchange_bid="any", exchange_deficit=None
    )
    game, calls = play_game([RandomBot()] * 4, rules, seed=2, round_limit=3), []
    decisions = review(game, 1, effort=20, seed="x", progress=lambda *call: calls.append(call))
    moves = [entry for entry in game.history if entry[0] == 1]
    assert [(1, each.action) for each in decisions] == moves
    assert calls == [(done + 1, len(moves)) for done in range(len(moves))]
    assert {each.view.round_number for each in decisions} == {1, 2, 3}
    for each in decisions:
        assert each.advice == advise(each.view, effort=20, seed="x")
        assert each.is_forced == (len(legal_actions(each.view)) == 1)
        assert each.loss >= 0
        assert each.loss == 0 or each.chosen != each.best


def test_a_review_finds_the_blunder():
    state = two_tricks("AH AS")
    last = review(apply(state, parse_action("AH")), 0, effort=200)[-1]
    assert (str(last.action), str(last.best.action)) == ("play AH", "play AS")
    assert last.loss > 0.03


def test_a_game_not_yet_dealt_has_nothing_to_review():
    assert review(new_game(), 0) == ()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: advise(new_game()), TypeError, "must be a View"),
        (lambda: advise(view(new_game(), 0)), SpadesError, "whose turn it is"),
        (lambda: advise(OPENING, effort=0), SpadesError, "effort must be"),
        (lambda: advise(OPENING, seed=None), TypeError, "seed must be"),
        (lambda: review(OPENING, 0), TypeError, "must be a State"),
        (lambda: review(new_game(), 4), SpadesError, "seat must be"),
        (lambda: review(new_game(), 0, effort=0), SpadesError, "effort must be"),
        (lambda: review(new_game(), 0, progress=3), TypeError, "progress must be"),
    ],
)
def test_a_wrong_argument_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_contract_and_a_nil_have_a_chance_only_where_there_is_one():
    hand = "3C 4C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S"

    def advice(rules, *bids):
        seen = View.from_table(
            rules, seat=len(bids), dealer=3, hand=hand, actions=[*enumerate(bids)]
        )
        return {each.action: each for each in advise(seen, effort=100)}

    first = advice(presets.STANDARD)
    assert first[NIL].nil_chance > 0.9
    assert first[Bid(1)].nil_chance is None
    assert first[NIL].make_chance > first[Bid(3)].make_chance > first[Bid(13)].make_chance == 0
    beside_a_nil = advice(presets.STANDARD, "nil", "4")
    assert beside_a_nil[NIL].make_chance is None
    assert 0 < beside_a_nil[Bid(1)].nil_chance < 0.9
    state = deal(new_game(Rules(first_round_bids_itself=True)), seed=1)
    unbid = advise(view(state, state.to_act), effort=5)[0]
    assert (unbid.make_chance, unbid.nil_chance) == (None, None)
