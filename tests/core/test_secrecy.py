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
    IllegalActionError,
    Score,
    State,
    apply,
    deal,
    determinize,
    events,
    legal_actions,
    new_game,
    presets,
    records,
    restriction,
    view,
)
from tests.core.test_game import EVERY_ACTION
from tests.tables import after, games, miniature, replayed, table, viewers


def all_that_reaches(state, seat):
    known = view(state, seat)
    told = events(state, seat)
    errors = []
    for action in EVERY_ACTION if seat is not None else ():
        try:
            apply(state, action, by=seat)
        except IllegalActionError as error:
            errors.append((action, vars(error), str(error), repr(error)))
    return {
        "view": (known, hash(known), known.rounds, known.hand, known.hand_sizes, known.actions),
        "draw": (known.offered, known.drawn, known.discarded),
        "events": (told, [event.to_dict() for event in told]),
        "legal": (legal_actions(known), restriction(known), known.to_dict()),
        "errors": errors,
        "reprs": (repr(known), repr(state), known._repr_svg_(), state._repr_svg_()),
        "record": records.dumps(known),
        "pickles": (pickle.dumps(known), pickle.dumps(told)),
    }


def another_game(states, seat, rng):
    """Change, in every round so far, all that the seat may not know."""
    twin = states[0]
    for before, state in pairwise(states):
        if state.to_act is None:
            # The round's last card was unknown a moment ago, and is public now.
            tries = (determinize(view(before, seat), rng) for _ in range(2000))
            fitting = next(each for each in tries if legal_actions(each) == legal_actions(before))
            twin = replayed(twin, fitting.history + state.history[-1:])
    if states[-1].to_act is not None:
        twin = replayed(twin, determinize(view(states[-1], seat), rng).history)
    return twin


BLIND_TEAMS = st.sampled_from(["free", "team"]).map(
    lambda bidding: miniature("2C 3C 4C 5C 2S 3S 4S 5S", bidding=bidding, blind_bid=1)
)


@settings(max_examples=150)
@given(games() | games(BLIND_TEAMS), st.data())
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
    assert not any(isinstance(item, State) or item == state.history[0] for item in held)
    assert "hush" not in [*reachable(state).values()]


@pytest.mark.parametrize("printed", [hypothesis_pretty, rich_pretty])
def test_pretty_printers_show_no_hidden_card_either(printed):
    state = after(table("2C 3C/4C 5C/6C 7C/8C 9C"), "1,1,1,1")
    for value in (state, view(state, None)):
        assert not re.search(r"\b[2-9]C\b|CLUBS", printed(value).split("phase=")[-1])
    assert [hypothesis_pretty(state), hypothesis_pretty(Card("AS"))] == [repr(state), "Card('AS')"]
