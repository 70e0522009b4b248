import pytest

from spades import Phase, apply, legal_actions, view
from spades._core.state import actions_before_play
from tests.tables import after, legal, refusal, spelled, table

HANDS = "2C 3C AS/4C 5C 6C/2H 3H 4H/2D 3D 4D"
ASKED = after(table(HANDS, exchange=True, scores=[0, 100]), "1,1,1,1")


def test_the_partner_receives_the_cards_together_and_may_give_them_back():
    state = after(ASKED, "exchange, give AS")
    assert [spelled(state.hands[seat]) for seat in (0, 2)] == ["2C 3C", "2H 3H 4H"]
    state = after(state, "give 2C")
    assert (state.to_act, legal(state)) == (2, "give 2C, give 2H, give 3H, give 4H, give AS")
    state = after(state, "give AS, give 2H")
    assert [spelled(state.hands[seat]) for seat in (0, 2)] == ["3C 2H AS", "2C 3H 4H"]
    assert state.phase is Phase.PLAY


def test_only_the_partners_see_the_cards():
    state = after(ASKED, "exchange, give AS")
    last = [str(view(state, seat).actions[-1][1]) for seat in (0, 1, 2, 3, None)]
    assert last == ["give AS", "None", "give AS", "None", "None"]


def test_each_seat_that_may_swap_is_asked_until_its_team_has():
    state = after(table(HANDS, exchange=True, exchange_deficit=None, exchange_cards=1), "1,1,1,1")
    assert (state.to_act, legal(state)) == (0, "decline, exchange")
    state = after(state, "decline, exchange, give 4C, give 2D")
    assert (state.to_act, legal(state)) == (2, "decline, exchange")
    assert after(state, "decline").phase is Phase.PLAY


@pytest.mark.parametrize(
    ("wanted", "bids", "asked"),
    [
        ("nil", "look,1,look,1,look,nil,look,1", 2),
        ("nil", "look,1,blind nil,look,1,1", 1),
        ("blind_nil", "look,nil,look,1,1,blind nil", 3),
    ],
)
def test_an_exchange_may_ask_for_a_nil(wanted, bids, asked):
    options = {"exchange": True, "exchange_deficit": 0, "blind_nil": True, "exchange_bid": wanted}
    state = after(table(HANDS, **options), bids)
    assert (state.phase, state.to_act) == (Phase.EXCHANGE, asked)


def test_a_team_less_than_100_behind_is_not_asked():
    assert after(table(HANDS, exchange=True, scores=[1, 100]), "1,1,1,1").phase is Phase.PLAY


def test_refusals_say_what_the_exchange_is_waiting_for():
    assert (
        refusal(ASKED, "give AS")
        == "wrong_phase: 'give AS' is not possible now: North must exchange or decline"
    )
    giving = after(ASKED, "exchange")
    assert (
        refusal(giving, "decline")
        == "wrong_phase: 'decline' is not possible now: North must give the partner a card"
    )
    assert refusal(giving, "give 2H") == "card_not_held: North does not hold 2H: give 2C, 3C or AS"


def test_the_actions_before_play_show_no_card():
    state = after(ASKED, "exchange, give AS, give 2C, give 2H, give 3H")
    known = view(apply(state, legal_actions(state)[0]), 0)
    assert actions_before_play(known) == (*known.actions[:5], *[(0, None)] * 2, *[(2, None)] * 2)
