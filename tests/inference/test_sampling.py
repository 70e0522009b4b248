from collections import Counter
from itertools import combinations, permutations
from math import sqrt
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    Give,
    IllegalActionError,
    apply,
    deal,
    determinize,
    legal_actions,
    new_game,
    parse_cards,
    stack_deck,
    view,
)
from tests.core.test_game import snapshot
from tests.house import MUST_BEAT
from tests.proofs.custom_rules import LAST_CARD, NO_NIL_WITH_ACE
from tests.tables import after, games, miniature, refused, replayed, table, viewers


@settings(max_examples=60)
@given(games(), st.data())
def test_the_seat_cannot_tell_the_state_from_the_real_one(states, data):
    seat, rng = data.draw(st.sampled_from(viewers(states[0]))), Random(0)
    for state in (state for state in states if state.to_act is not None):
        imagined = determinize(view(state, seat), rng)
        assert view(imagined, seat) == view(state, seat)
        start = new_game(
            state.rules, dealer=state.dealer, scores=state.scores, round_number=state.round_number
        )
        again = replayed(start, imagined.history)
        assert (again, snapshot(again)) == (imagined, snapshot(imagined))
        assert all(view(again, each) == view(imagined, each) for each in viewers(state))


def test_there_is_nothing_to_sample_between_rounds():
    with refused("there are no hidden hands to sample in phase DEAL"):
        determinize(view(new_game(), 0), Random(0))


def partitions(cards, size):
    if not cards:
        yield []
        return
    for hand in combinations(cards, size):
        for rest in partitions([card for card in cards if card not in hand], size):
            yield [hand, *rest]


def every_deck(start, real, seat):
    rules, dealt = start.rules, deal(start, deck=real.history[0])
    if rules.players == 2:
        # The seat drew first, and so knows the top two cards.
        top, rest = real.history[0][:2], real.history[0][2:]
        return [top + others for others in permutations(rest)]
    if view(real, seat).hand is None:
        return [stack_deck(start, hands) for hands in partitions(rules.deck, rules.hand_size)]
    own = dealt.hands[seat]
    others = partitions([card for card in rules.deck if card not in own], rules.hand_size)
    return [stack_deck(start, [*hands[:seat], own, *hands[seat:]]) for hands in others]


def ways_to_reach(state, actions):
    """Every state that these public actions can lead to, trying each card for an unseen gift."""
    if not actions:
        yield state
        return
    by, action = actions[0]
    for each in [action] if action else [a for a in legal_actions(state) if isinstance(a, Give)]:
        try:
            following = apply(state, each, by=by)
        except IllegalActionError:
            continue
        yield from ways_to_reach(following, actions[1:])


def world(state):
    if state.rules.players == 2:
        return state.history
    start = new_game(state.rules, dealer=state.dealer)
    return deal(start, deck=state.history[0]).hands, state.history[1:]


def two_players(actions, **options):
    cards = "2C 3C 2H 3H 2S 3S 4S 5S"
    return after(
        deal(new_game(miniature(cards, players=2, **options)), deck="2C 2S 3S 3H 4S 2H 3C 5S"),
        actions,
    )


TWELVE = "2C 2H 2S/3C 3H 4C/2D 3D 3S/4S 5S 4H"
EIGHT = "2C 2S/3C 2H/3H 2D/3S 4S"
LEFT = {"opening_lead": "left"}
SWAP = {"exchange": True, "exchange_deficit": None}
POSITIONS = {
    "nothing is known": (table(EIGHT), 0),
    "shown out of suits": (after(table(TWELVE, **LEFT), "1,1,1,1, 2C,3C,2D,4H"), 0),
    "shown out of two suits": (after(table(TWELVE, **LEFT), "1,1,1,1, 2C,3C,2D,4H, 3H,3D"), 0),
    "a spade led unbroken": (
        after(
            table("2S 3S 4S/3C 3H 4C/2D 3D 5S/2C 2H 6S", must_break_spades=True, **LEFT),
            "1,1,1,1, 2S",
        ),
        1,
    ),
    "a spade led when broken": (
        after(table(TWELVE, must_break_spades=True, **LEFT), "1,1,1,1, 2C,3C,2D,4S, 5S"),
        1,
    ),
    "a spade on the first trick": (
        after(
            table("2C 2H 2D/2S 3S 4S/3C 3D 5S/4C 3H 6S", spades_on_first_trick=False, **LEFT),
            "1,1,1,1, 2C,2S",
        ),
        0,
    ),
    "spades followed on the first trick": (
        after(
            table("2S 3S 4S/5S 3H 4C/2D 3D 3C/2C 2H 6S", spades_on_first_trick=False, **LEFT),
            "1,1,1,1, 2S,5S",
        ),
        2,
    ),
    "a spade on the second trick": (
        after(table(TWELVE, spades_on_first_trick=False, **LEFT), "1,1,1,1, 2H,3H,2D,4H, 4S"),
        1,
    ),
    "the lowest club": (after(table(EIGHT, opening_lead="lowest_club"), "1,1,1,1"), 1),
    "whiz bids": (after(table(TWELVE, bidding="whiz", double_nil=True, **LEFT), "1,0,0,2, 2S"), 1),
    "mirror bids": (after(table(TWELVE, bidding="mirror", double_nil=True), "1,0,1,2, 2D,4H"), 1),
    "a hidden hand": (
        after(
            table("2C/3C/2S/3S", blind_nil=True, bidding="whiz", double_nil=True),
            "look, nil, look, nil, look, 1",
        ),
        3,
    ),
    "a spectator": (after(table(EIGHT, **LEFT), "1,1,1,1, 2C,3C,3H"), None),
    "our exchange under way": (
        after(table(EIGHT, **SWAP), "1,1,1,1, exchange, give 2C, give 2S, give 2D"),
        0,
    ),
    "our exchange": (
        after(table(EIGHT, **SWAP), "1,1,1,1, exchange, give 2C, give 2S, give 2D, give 2C"),
        2,
    ),
    "their exchange under way": (after(table(EIGHT, **SWAP), "1,1,1,1, exchange, give 2C"), 1),
    "their exchange": (
        after(
            table(EIGHT, exchange_cards=1, **SWAP, **LEFT),
            "1,1,1,1, exchange, give 2C, give 2D, decline, decline, 2D, 3C, 3H",
        ),
        1,
    ),
    "a custom rule of cards": (
        after(
            table("9H 2C 3C/3H 4H AS/4C 5C 6C/QH KH 2S", custom=[MUST_BEAT], **LEFT),
            "1,1,1,1, 9H,3H,4C",
        ),
        0,
    ),
    "a custom rule of bids": (
        after(table("2C 2S/3C 2H/3H 2D/3S AS", custom=[NO_NIL_WITH_ACE]), "1,nil"),
        0,
    ),
    "a custom rule after their exchange": (
        after(
            table(EIGHT, exchange_cards=1, custom=[LAST_CARD], **SWAP, **LEFT),
            "1,1,1,1, exchange, give 2S, give 2D, decline, decline, 2D, 2H, 2S",
        ),
        1,
    ),
    "a custom rule after the draw": (
        two_players("keep, keep, keep, keep, 1, 1, 4S, 3S", custom=[LAST_CARD]),
        1,
    ),
    "the draw": (two_players("keep, discard"), 1),
    "after the draw": (two_players("keep, keep, discard, keep, 0, 1, 2C", bidding="mirror"), 1),
}


@pytest.mark.parametrize(("real", "seat"), POSITIONS.values(), ids=POSITIONS)
def test_every_deal_that_fits_is_equally_likely(real, seat):
    known, start = view(real, seat), new_game(real.rules, dealer=real.dealer)
    fitting = {
        world(state)
        for deck in every_deck(start, real, seat)
        for state in ways_to_reach(deal(start, deck=deck), known.actions)
        if view(state, seat) == known
    }
    assert len(fitting) > 1
    rng, each = Random(0), 20
    drawn = Counter(world(determinize(known, rng)) for _ in range(each * len(fitting)))
    assert set(drawn) == fitting
    chi_square = sum((count - each) ** 2 / each for count in drawn.values())
    freedom = len(fitting) - 1
    assert chi_square < freedom + 4 * sqrt(2 * freedom)


def test_a_rare_deal_costs_no_retries():
    """East holds every spade, as it does in one shuffle of ten billion."""
    suits = [" ".join(rank + suit for rank in "23456789TJQKA") for suit in "CSHD"]
    real = after(
        table("/".join(suits), **LEFT, bidding="mirror", double_nil=True), "0,13,0,0, 2C,2S,2H,2D"
    )
    imagined = determinize(view(real, 0), Random(0))
    assert imagined.hands[1] == parse_cards(suits[1])[1:]


def test_cards_on_their_way_back_are_in_nobodys_hand():
    real = after(table(EIGHT, **SWAP), "1,1,1,1, exchange, give 2C, give 2S, give 2D")
    assert [len(hand) for hand in determinize(view(real, 0), Random(0)).hands] == [0, 2, 3, 2]


def imagined_suits(real, seat, other):
    rng = Random(0)
    hands = (determinize(view(real, seat), rng).hands[other] for _ in range(60))
    return "".join(sorted({str(card)[1] for hand in hands for card in hand}))


SIXTEEN = "AC AD 2H 2S/3H 4H 3S 4S/2C 3C 2D 5H/4C 3D 4D 5S"
ALL_SPADES = "2C 2H 2D/2S 3S 4S/3C 3D 5S/4C 3H 6S"


@pytest.mark.parametrize(
    ("hands", "options", "cards", "suits"),
    [
        (SIXTEEN, {}, "AC,3H,2C,4C", "DHS"),
        (SIXTEEN, {}, "AC,3H,2C,4C, AD,4H", "HS"),
        (SIXTEEN, {"must_break_spades": True}, "AC,3S,2C,4C, 4S", "DHS"),
        (SIXTEEN, {"spades_on_first_trick": False}, "2H,4H,5H,3D, 2C,4C,AC,3S", "DHS"),
        (ALL_SPADES, {"spades_on_first_trick": False}, "2C,2S", "S"),
        (ALL_SPADES, {"must_break_spades": True}, "2C,2S", "DHS"),
        (ALL_SPADES, {"must_break_spades": True, "opening_lead": "high_bidder"}, "2S", "S"),
        (
            "2C 2H 2D/AC 3S 4S/3C 3D 5S/4C 3H 6S",
            {"must_break_spades": True},
            "2C,AC,3C,4C, 3S",
            "S",
        ),
        (
            "2C 2H 2D/AC 3S 4S/3C 3D 5S/4C 3H 6S",
            {"spades_on_first_trick": False},
            "2C,AC,3C,4C, 3S",
            "DHS",
        ),
    ],
)
def test_a_card_rules_out_only_the_suits_that_it_proves_gone(hands, options, cards, suits):
    real = after(table(hands, **LEFT | options), f"1,2,1,1,{cards}")
    assert imagined_suits(real, None, 1) == suits


def test_following_a_spade_on_the_first_trick_proves_nothing():
    real = after(
        table("2S 3S/4S 2H/2C 3C/2D 3D", spades_on_first_trick=False, **LEFT), "1,1,1,1, 2S,4S"
    )
    assert imagined_suits(real, 0, 1) == "CDH"
