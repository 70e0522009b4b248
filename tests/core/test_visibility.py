import numpy as np
from hypothesis import given

from spades import Phase, Rules, deal, legal_actions, new_game, testing, view
from tests.tables import after, miniature, table, viewers

PUBLIC = "rules phase round_number dealer to_act bids trick tricks tricks_won spades_broken scores rounds winner is_over"


@given(testing.states(interruptions=True))
def test_a_view_has_the_public_fields_and_its_own_hand(state):
    for seat in viewers(state):
        known = view(state, seat)
        assert all(getattr(known, name) == getattr(state, name) for name in PUBLIC.split())
        assert legal_actions(known) == (legal_actions(state) if seat == state.to_act else ())
        if seat is None:
            assert known.hand is None
        elif known.hand != state.hands[seat]:
            assert (known.hand, state.phase) == (None, Phase.BID)
            assert state.rules.blind_nil or state.rules.blind_bid
    assert len({view(state, seat) for seat in viewers(state)}) == len(viewers(state))


def test_earlier_rounds_take_no_part_in_a_views_equality():
    state = after(table("2S/3S/AS/4S"), "1,1,1,1, AS,4S,2S,3S")
    fresh = new_game(state.rules, dealer=0, scores=state.scores, round_number=2)
    assert len({view(state, 1), view(fresh, np.int8(1))}) == 1
    assert view(state, 1).rounds != view(fresh, 1).rounds
    assert view(state, 1) != state


def test_a_views_repr_adds_the_seats_own_cards():
    state = after(table("2C 3C/4C 5C/6C 7C/8C 9C"), "1")
    public = "round 1, bid: East to act, scores 0/0 0/0, bids 1 - - -"
    assert repr(view(state, 3)) == f"<View of West: {public}, hand 8C 9C>"
    assert repr(view(state, None)) == f"<View of a spectator: {public}>"
    start = new_game(miniature("2C 3C 4C 5C", Rules(players=2)))
    assert repr(view(deal(start, deck="2C 3C 4C 5C"), 1)) == (
        "<View of Seat 1: round 1, draw: Seat 1 to act, scores 0/0 0/0, offered 2C>"
    )


def test_views_differ_and_hash_apart_by_round_dealer_and_score():
    starts = new_game(), new_game(dealer=1), new_game(round_number=2), new_game(scores=[1, 0])
    views = [view(start, 0) for start in starts]
    assert all(known != views[0] for known in views[1:])
    assert len(set(map(hash, views))) == 4
    assert len({hash(deal(new_game(), seed=seed)) for seed in range(4)}) == 4


def test_a_spectator_has_no_move_and_sees_the_table_change():
    state = table("2C 3C/4C 5C/6C 7C/8C 9C", exchange=True, exchange_deficit=None)
    one, other = (view(after(state, bid), None) for bid in ("1", "2"))
    assert one != other
    assert (legal_actions(one), one._seen) == ((), ())
