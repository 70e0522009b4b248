"""What holds at every moment of every game."""

from spades import Give, Phase, Resigned, can_claim, legal_actions, view


def check_invariants(state):
    rules = state.rules
    assert bool(legal_actions(state)) == (state.to_act is not None)
    assert (state.to_act is None) == (state.phase in (Phase.DEAL, Phase.OVER))
    assert state.is_over == (state.phase is Phase.OVER) == (state.winner is not None)
    assert state.is_over == (state.ending is not None)
    assert len(state.forfeits) == len(state.adjustments) == len(rules.teams)
    assert min(state.forfeits) >= 0
    if state.to_act is None:
        _check_cleared_table(state)
    assert sum(state.tricks_won) == len(state.tricks)
    assert len(state.trick) < rules.players

    hands, public = state.hands, view(state, None)
    assert public.hand_sizes == tuple(map(len, hands))
    assert all(list(hand) == sorted(hand, key=rules.deck.index) for hand in hands)
    played = [
        card for trick in (*(t.plays for t in state.tricks), state.trick) for _, card in trick
    ]
    assert state.spades_broken == any(rules.suit_of(card) == "spades" for card in played)
    cards = [card for hand in hands for card in hand] + played + _out_of_play(state)
    expected = () if state.to_act is None else rules.deck
    assert sorted(cards, key=rules.deck.index) == list(expected)


def _check_cleared_table(state):
    rules = state.rules
    assert not any(state.forfeits)
    assert not (state.is_over and any(state.adjustments))
    assert not any(can_claim(view(state, seat)) for seat in range(rules.players))
    if state.ending == "resignation":
        last = state.history[-1]
        assert isinstance(last, Resigned)
        assert state.winner != rules.team_of(last.seat)
    for played in state.rounds[-1:]:
        assert sum(played.tricks_won) == len(played.tricks) + len(played.claimed) == rules.hand_size
        assert (played.claimed_by is None) == (not played.claimed)
        assert played.scores == state.scores


def _is_deck(entry):
    return isinstance(entry, tuple) and not isinstance(entry[0], int)


def _out_of_play(state):
    """The cards between two partners, or in the stock and the discards."""
    if state.phase is Phase.EXCHANGE:
        actions = view(state, state.to_act).actions
        given = [action.card for _, action in actions if isinstance(action, Give)]
        return given[len(given) - len(given) % state.rules.exchange_cards :]
    if state.rules.players == 2 and state.to_act is not None:
        discards = [*view(state, 0).discarded, *view(state, 1).discarded]
        deck = next(entry for entry in reversed(state.history) if _is_deck(entry))
        return discards + list(deck[2 * len(discards) :])
    return []
