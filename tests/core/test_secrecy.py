"""Nothing that a seat may not know reaches it."""

import gc
import pickle
import re
from itertools import pairwise
from random import Random
from types import FunctionType

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.vendor.pretty import pretty as hypothesis_pretty
from rich.pretty import pretty_repr as rich_pretty

from spades import (
    Card,
    Claimed,
    CustomRule,
    IllegalActionError,
    Score,
    SpadesError,
    State,
    apply,
    can_claim,
    claim,
    deal,
    determinize,
    events,
    legal_actions,
    new_game,
    presets,
    records,
    redeal,
    resign,
    restriction,
    view,
)
from spades._core.state import Secrets
from tests.core.test_game import EVERY_ACTION
from tests.tables import after, games, house_games, miniature, random_game, replayed, table, viewers


def all_that_reaches(state, seat):
    known = view(state, seat)
    told = events(state, seat)
    errors = []
    for action in [*EVERY_ACTION, "claim"] if seat is not None else ():
        try:
            claim(state, seat) if action == "claim" else apply(state, action, by=seat)
        except IllegalActionError as error:
            errors.append((action, vars(error), str(error), repr(error)))
    return {
        "view": (known, hash(known), known.rounds, known.hand, known.hand_sizes, known.actions),
        "draw": (known.offered, known.drawn, known.discarded),
        "events": (told, [event.to_dict() for event in told]),
        "legal": (legal_actions(known), restriction(known), can_claim(known), known.to_dict()),
        "errors": errors,
        "reprs": (repr(known), repr(state), known._repr_svg_(), state._repr_svg_()),
        "record": records.dumps(known),
        "pickles": (pickle.dumps(known), pickle.dumps(told)),
    }


def ends_alike(sample, real, entry):
    """Whether this entry can end the round in both states, and shows the same cards."""
    if isinstance(entry, Claimed):
        return sample.hands[entry.seat] == entry.hand and can_claim(view(sample, entry.seat))
    return not isinstance(entry, tuple) or legal_actions(sample) == legal_actions(real)


def another_game(states, seat, rng):
    """Change all that the seat may not know, in every round so far, thrown in or not."""
    history = [*states[-1].history]
    for end, (state, later) in enumerate(pairwise([*states, None])):
        if state.to_act is not None and (later is None or later.to_act is None):
            # A last card or a claimed hand was unknown a moment ago, and is public now.
            entry = history[end] if later else None
            tries = (determinize(view(state, seat), rng) for _ in range(2000))
            if sample := next((each for each in tries if ends_alike(each, state, entry)), None):
                places = [i for i in range(end) if isinstance(history[i], tuple)]
                moves = [each for each in sample.history if isinstance(each, tuple)]
                for place, move in zip(places[-len(moves) :], moves, strict=True):
                    history[place] = move
    return replayed(states[0], history)


BLIND_TEAMS = st.sampled_from(["free", "team"]).map(
    lambda bidding: miniature("2C 3C 4C 5C 2S 3S 4S 5S", bidding=bidding, blind_bid=1)
)


@settings(max_examples=150)
@given(games() | games(BLIND_TEAMS) | house_games(), st.data())
def test_games_that_differ_only_in_secrets_look_the_same(states, data):
    phase = data.draw(st.sampled_from(sorted({state.phase for state in states})))
    last = data.draw(st.sampled_from([i for i, state in enumerate(states) if state.phase is phase]))
    seat = data.draw(st.sampled_from(viewers(states[0])))
    twin = another_game(states[: last + 1], seat, Random(last))
    assert all_that_reaches(twin, seat) == all_that_reaches(states[last], seat)


def in_the_dark(one, other):
    return [
        seat
        for seat in viewers(one)
        if all_that_reaches(one, seat) == all_that_reaches(other, seat)
    ]


def test_before_a_blind_bid_nobody_can_tell_one_seed_from_another():
    one, other = (deal(new_game(presets.INTERNET), seed=seed) for seed in (1, 2))
    assert in_the_dark(one, other) == [0, 1, 2, 3, None]
    assert in_the_dark(after(one, "blind nil"), after(other, "blind nil")) == [0, 2, 3, None]


def test_a_team_that_may_go_blind_cannot_tell_one_seed_from_another():
    start = new_game(presets.TOURNAMENT, scores=[Score(0, 0), Score(100, 0)])
    one, other = (after(deal(start, seed=seed), "3") for seed in (1, 2))
    assert in_the_dark(one, other) == [0, 2, None]
    assert in_the_dark(after(one, "blind 6"), after(other, "blind 6")) == [None]


def test_only_partners_can_tell_which_card_was_given():
    state = table("2C 3C/4C 5C/6C 7C/8C 9C", exchange=True, exchange_deficit=None)
    one, other = (after(state, f"1,1,1,1, exchange, give {card}") for card in ("2C", "3C"))
    assert in_the_dark(one, other) == [1, 3, None]


@pytest.mark.parametrize(
    ("deck", "seats"),
    [
        ("2C 3C 4C 5C 6C 7C 9C 8C", [0, 1, None]),
        ("2C 3C 4C 9C 6C 7C 8C 5C", [0, 1, None]),
        ("2C 9C 4C 5C 6C 7C 8C 3C", [0, None]),
        ("2C 3C 9C 5C 6C 7C 8C 4C", [1, None]),
    ],
)
def test_two_players_know_only_the_cards_that_they_have_turned(deck, seats):
    cards = "2C 3C 4C 5C 6C 7C 8C 9C"
    start = new_game(miniature(cards, players=2))
    assert in_the_dark(*(after(deal(start, deck=d), "keep") for d in (cards, deck))) == seats


def reachable(value):
    """Follow data, but not code, whose globals lead to the whole interpreter."""
    seen, waiting = {}, [value]
    while waiting:
        item = waiting.pop()
        if id(item) not in seen and not isinstance(item, type | FunctionType):
            seen[id(item)] = item
            waiting += gc.get_referents(item)
    return seen


def test_a_view_holds_no_state_no_deck_and_no_seed():
    state = after(deal(new_game(), seed="hush"), "3, 3")
    held = reachable(view(state, 0)).values()
    assert not any(isinstance(item, State) for item in held)
    assert state.history[0] not in [item for item in held if isinstance(item, tuple)]
    assert "hush" not in [item for item in reachable(state).values() if isinstance(item, str)]


@pytest.mark.parametrize("printed", [hypothesis_pretty, rich_pretty])
def test_pretty_printers_show_no_hidden_card_either(printed):
    state = after(table("2C 3C/4C 5C/6C 7C/8C 9C"), "1,1,1,1")
    for value in (state, view(state, None)):
        assert not re.search(r"\b[2-9]C\b|CLUBS", printed(value).split("phase=")[-1])
    assert [hypothesis_pretty(state), hypothesis_pretty(Card("AS"))] == [repr(state), "Card('AS')"]


@pytest.mark.parametrize(
    "interrupt", [redeal, lambda state: resign(state, 1), lambda state: claim(state, 0)]
)
def test_no_seat_is_shown_another_hand_that_was_thrown_in(interrupt):
    deals = ["AD AS KS/2D 2H 3H/3D 4H 5H/4D 6H 7H", "AD AS KS/2D 2H 3H/3D 6H 7H/4D 4H 5H"]
    one, other = (interrupt(after(table(hands), "1,1,1,1, 3D,4D,AD,2D")) for hands in deals)
    assert in_the_dark(one, other) == [0, 1, None]


def test_a_claim_is_refused_alike_whether_or_not_the_cards_lie_well():
    deals = ["AD AH 2H/2D KH 4C/3D 3H 5C/4D 6C 7C", "AD AH 2H/2D KH 3H/3D 4C 5C/4D 6C 7C"]
    one, other = (after(table(hands), "1,1,1,1, 3D,4D,AD,2D") for hands in deals)
    assert not can_claim(view(one, 0))
    assert in_the_dark(one, other) == [0, 3, None]


@pytest.mark.parametrize("name", ["INTERNET", "TWO_PLAYERS"])
def test_a_custom_rule_is_shown_the_view_of_the_seat_to_act_and_nothing_else(name):
    shown = []

    def spy(known, choice):
        shown.append(known)
        return True

    rule = CustomRule("spy", "Anything goes.", allows_bid=spy, allows_card=spy)
    states = random_game(new_game(presets.get(name).replace(custom=[rule])), 1, 2)
    asked = [view(state, state.to_act) for state in states if state.phase in ("bid", "play")]
    assert set(shown) == set(asked)
    for known in shown[::50]:
        assert not any(isinstance(item, State | Secrets) for item in reachable(known).values())


def test_the_error_of_a_custom_rule_tells_nothing_of_the_hand_that_it_was_judging():
    def leaks(known, bid):
        return known.seat == 0 or {}[known.hand]

    rule, errors = CustomRule("leaky", "Odd.", allows_bid=leaks), []
    for hands in ("2C/3C/4C/5C", "2C/4C/3C/5C"):
        with pytest.raises(SpadesError) as caught:
            after(table(hands, custom=[rule]), "1")
        error = caught.value
        errors.append((repr(error), vars(error), pickle.dumps(error)))
        assert error.__context__ is error.__cause__ is None
    assert errors[0] == errors[1]
