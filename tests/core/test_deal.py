import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spades import (
    IllegalActionError,
    Keep,
    Phase,
    Reason,
    Rules,
    apply,
    deal,
    new_game,
    stack_deck,
    testing,
)
from tests.tables import USUAL, miniature, refused, spelled

SMALL = new_game(miniature("2C 3C 4C 5C 6C 7C 8C 9C"), dealer=1)


def test_cards_go_one_at_a_time_from_the_dealers_left_after_the_cut():
    state = deal(SMALL, deck="9C 8C 7C 6C 5C 4C 3C 2C", cut=7)
    assert [spelled(hand) for hand in state.hands] == ["4C 8C", "3C 7C", "2C 6C", "5C 9C"]
    assert spelled(state.history[0]) == "2C 9C 8C 7C 6C 5C 4C 3C"


def test_a_seed_is_its_text_and_serves_every_round():
    assert (
        deal(new_game(), seed=0) == deal(new_game(), seed="0") == deal(new_game(), seed=np.int8(0))
    )
    assert deal(new_game(), seed=0).hands != deal(new_game(round_number=2), seed=0).hands
    assert deal(new_game(), seed=2**256).hands != deal(new_game(), seed="").hands


@given(testing.rules(), st.randoms(), st.integers(0, 3))
def test_a_stacked_deck_deals_the_hands_asked_for(rules, rng, dealer):
    cards = rng.sample(rules.deck, rules.players * rules.hand_size)
    hands = [set(cards[seat :: rules.players]) for seat in range(rules.players)]
    start = new_game(rules, dealer=dealer % rules.players)
    state = deal(start, deck=stack_deck(start, hands))
    while state.phase is Phase.DRAW:
        state = apply(state, Keep())
    assert list(map(set, state.hands)) == hands


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "deal takes exactly one of seed and deck"),
        ({"seed": 0, "deck": USUAL}, "deal takes exactly one of seed and deck"),
        ({"seed": 1, "cut": 52}, "cut must be from 0 to 51, not 52"),
        ({"seed": 1, "cut": -1}, "cut must be from 0 to 51, not -1"),
        ({"seed": "\ud800"}, "the seed cannot be written as UTF-8 text"),
        ({"deck": USUAL[2:]}, "cards in the deck are missing: 2C 3C"),
        ({"deck": [*USUAL, "AS"]}, "cards in the deck are doubled: AS"),
        ({"deck": [*USUAL[1:], "BJ"]}, "cards in the deck are not in this game: BJ; missing: 2C"),
    ],
)
def test_a_bad_deal_is_refused(arguments, message):
    with refused(message):
        deal(new_game(), **arguments)


@pytest.mark.parametrize("seed", [1.5, True, b"x"])
def test_a_seed_is_a_whole_number_or_text(seed):
    with refused(f"seed must be a whole number or text, not {seed!r}", TypeError):
        deal(new_game(), seed=seed)


def test_a_deck_needs_an_order():
    with refused("deck must be a list or a tuple, not {'AS'}", TypeError):
        deal(new_game(), deck={"AS"})


def test_a_round_is_dealt_once():
    with pytest.raises(IllegalActionError) as caught:
        deal(deal(new_game(), seed=1), seed=1)
    assert caught.value.reason is Reason.WRONG_PHASE
    assert str(caught.value) == "round 1 is already dealt: finish it before the next deal"


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ("2C 3C/4C 5C/6C 7C", "hands must hold one for each seat: 4, not 3"),
        ("2C 3C/4C/5C 6C 7C/8C 9C", "East's hand has 1 card, but the hand size is 2"),
        ("2C 3C/4C 5C/6C 7C/8C 2C", "cards in the hands are doubled: 2C; missing: 9C"),
    ],
)
def test_hands_that_cannot_be_dealt_are_refused(hands, message):
    with refused(message):
        stack_deck(SMALL, hands.split("/"))


def test_two_hands_need_not_use_the_whole_deck_but_may_not_share_a_card():
    with refused("cards in the hands are doubled: AS"):
        stack_deck(new_game(Rules(players=2, removed=USUAL[:48])), ["AS", "AS"])
    with refused("a hand must be a list or a tuple, not 1", TypeError):
        stack_deck(SMALL, [1, 2, 3, 4])


def test_a_stacked_stock_gives_two_players_their_hands_and_discards_the_rest():
    start = new_game(miniature("2C 3C 4C 5C 6C 7C 8C 9C", players=2))
    assert spelled(stack_deck(start, ["9C 2C", "5C 6C"])) == "5C 3C 9C 4C 6C 7C 2C 8C"


def test_three_hands_must_use_the_whole_deck():
    with refused("cards in the hands are doubled: 2C; missing: 4C"):
        stack_deck(new_game(miniature("2C 3C 4C", players=3)), ["2C", "2C", "3C"])
