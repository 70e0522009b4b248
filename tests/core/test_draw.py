from spades import Card, Phase, deal, new_game, view
from tests.tables import after, legal, miniature, refusal, spelled

CARDS = "2C 3C 4C 5C 6C 7C 8C 9C"
START = deal(new_game(miniature(CARDS, players=2)), deck=CARDS)


def test_the_non_dealer_sees_the_top_card_and_chooses():
    assert (START.phase, START.to_act, legal(START)) == (Phase.DRAW, 1, "keep, discard")
    assert [view(START, seat).offered for seat in (0, 1, None)] == [None, Card("2C"), None]
    assert refusal(START, "3") == (
        "wrong_phase: 'bid 3' is not possible now: Seat 1 must keep or discard the offered card"
    )


def test_each_turn_takes_one_card_and_discards_the_other():
    state = after(START, "discard, keep, keep, discard")
    seen = [
        (spelled(view(state, s).drawn), spelled(view(state, s).discarded)) for s in (0, 1, None)
    ]
    assert seen == [("4C 9C", "5C 8C"), ("3C 6C", "2C 7C"), ("", "")]
    assert [spelled(hand) for hand in state.hands] == ["4C 9C", "3C 6C"]
    assert (state.phase, state.to_act, view(state, 1).offered) == (Phase.BID, 1, None)
