"""The kernel is the one second copy of the rules, so it is held equal to the core."""

from random import Random

import numpy as np
from hypothesis import example, given
from hypothesis import strategies as st
from numba import njit

from spades import Bid, Phase, Rules, apply, deal, legal_actions, new_game, testing
from spades.fast import _bits, _kernel
from spades.fast._tables import NO_BID, laws_of, mask, table_of

# Python cannot call the kernel's inner functions as they stand.
legal, legal_bids, first_leader, play, nth = (
    njit(function.py_func)
    for function in (
        _kernel.legal,
        _kernel.legal_bids,
        _kernel.first_leader,
        _kernel.play,
        _bits.nth,
    )
)


@given(testing.rules(), st.integers(0, 2**32))
@example(Rules(players=3, top_trumps=("BJ", "LJ", *Rules().deck)), 0)
@example(Rules(opening_lead="lowest_club", must_break_spades=True, spades_on_first_trick=False), 0)
@example(Rules(bidding="team", min_team_bid=4, exact_total=False), 0)
@example(Rules(blind_bid=6, blind_bid_deficit=None, opening_lead="high_bidder"), 0)
def test_the_kernel_follows_the_core_through_a_round(rules, seed):
    rng, laws = Random(seed), laws_of(rules)
    state = deal(new_game(rules, dealer=seed % rules.players), seed=seed)
    while state.phase is not Phase.PLAY:
        actions, seat = legal_actions(state), state.to_act
        if isinstance(actions[0], Bid):
            partners = state.bids[seat ^ 2] if len(rules.teams[0]) == 2 else None
            hand = mask(rules, state.hands[seat])
            bids = legal_bids(laws, hand, partners.tricks if partners else NO_BID)
            allowed = tuple(Bid(tricks) for tricks in range(19) if bids >> tricks & 1)
            if not rules.exact_total and state.bids.count(None) == 1:
                assert set(actions) <= set(allowed)
                allowed = actions
            assert allowed == actions
        state = apply(state, rng.choice(actions))

    table, bids = table_of(state), np.array([bid.tricks if bid else 0 for bid in state.bids])
    assert first_leader(laws, table, state.dealer, bids) == state.to_act
    while state.phase is Phase.PLAY:
        cards = [action.card for action in legal_actions(state)]
        assert table["to_act"] == state.to_act
        assert legal(laws, table) == legal(laws, table_of(state)) == mask(rules, cards)
        action = rng.choice(legal_actions(state))
        play(laws, table, mask(rules, [action.card]))
        state = apply(state, action)
    assert tuple(table["won"][: rules.players]) == state.rounds[-1].tricks_won
    assert table["tricks_left"] == 0


@given(st.sets(st.integers(0, 53), min_size=1))
@example(set(range(54)))
def test_each_card_of_a_set_can_be_picked(places):
    cards = [1 << place for place in sorted(places)]
    assert [nth(sum(cards), index) for index in range(len(cards))] == cards
