import pytest

from spades import Card, Rules, trick_winner
from spades._core.rules import strengths
from tests.tables import after, legal, refusal, refused, table

HANDS = "2H 3C 2S/4H QH 3S/2C 4C 4S/5S 6S 7S"


def bid(hands=HANDS, opening_lead="left", **options):
    return after(table(hands, opening_lead=opening_lead, **options), "1,2,1,2")


@pytest.mark.parametrize(
    ("lead", "seat"), [("right", 2), ("left", 0), ("high_bidder", 1), ("lowest_club", 2)]
)
def test_the_opening_lead(lead, seat):
    assert bid(opening_lead=lead).to_act == seat


def test_a_seat_that_can_follow_suit_may_not_trump():
    state = after(bid(), "2H")
    assert refusal(state, "3S") == "must_follow_suit: East must follow hearts: play 4H or QH"
    assert refusal(state, "5S") == "card_not_held: East does not hold 5S: play 4H or QH"
    assert refusal(state, "3") == "wrong_phase: 'bid 3' is not possible now: East must play a card"


def test_a_card_cannot_be_played_twice():
    state = after(bid(), "2H, 4H, 4S, 5S")
    assert refusal(state, "5S") == "card_not_held: West does not hold 5S: play 6S or 7S"


def test_a_joker_led_must_be_followed_with_spades():
    state = after(bid(HANDS.replace("2S", "BJ"), top_trumps="BJ"), "BJ")
    assert refusal(state, "4H") == "must_follow_suit: East must follow spades: play 3S"


def test_spades_wait_until_they_are_broken():
    state = bid("AH 3C 2S/4H QH 3S/2C 4C 4S/2H 6S 7S", must_break_spades=True)
    assert (
        refusal(state, "2S")
        == "spades_not_broken: North may not lead a spade until spades are broken: play 3C or AH"
    )
    assert legal(after(state, "AH, 4H, 2C, 2H")) == "play 3C"
    assert legal(after(state, "AH, 4H, 4S, 2H")) == "play 2C, play 4C"
    assert legal(after(state, "3C, 3S, 2C, 2H")) == "play 4H, play QH"
    state = after(
        bid("AH 3C 2S/4H 5S 3S/2C 4C 4S/2H 6H 7S", must_break_spades=True), "3C, 3S, 2C, 2H"
    )
    assert (state.spades_broken, legal(state)) == (True, "play 4H, play 5S")


@pytest.mark.parametrize("breaking", [False, True])
def test_the_first_trick_takes_a_spade_only_from_a_seat_with_nothing_else(breaking):
    state = after(bid(spades_on_first_trick=False, must_break_spades=breaking), "2H, 4H")
    assert (
        refusal(state, "4S")
        == "spade_on_first_trick: South may not play a spade to the first trick: play 2C or 4C"
    )
    assert legal(after(state, "2C")) == "play 5S, play 6S, play 7S"
    assert refusal(bid(spades_on_first_trick=False), "2S").startswith("spade_on_first_trick")


def test_the_lowest_club_must_be_led():
    state = bid(opening_lead="lowest_club")
    assert refusal(state, "4C") == "must_lead_lowest_club: South must lead the lowest club: play 2C"


@pytest.mark.parametrize(
    ("cards", "winner"),
    [
        ("2H", 0),
        ("3H AD KH AC", 2),
        ("AH 3S KH", 1),
        ("3C 4S AS 5S", 2),
        ("AS 2D BJ LJ", 2),
        ("AD 2D", 1),
        ("AH 3C", 0),
    ],
)
def test_the_highest_spade_wins_or_else_the_highest_of_the_suit_led(cards, winner):
    rules = Rules(top_trumps="BJ LJ 2D", removed="9C 9H")
    assert trick_winner(rules, cards) == winner


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("", "a trick has from 1 to 4 cards, not 0"),
        ("2C 3C 4C 5C 6C", "a trick has from 1 to 4 cards, not 5"),
        ("2C 2C BJ", "cards in the trick are not in this game: BJ; doubled: 2C"),
    ],
)
def test_an_impossible_trick_has_no_winner(cards, message):
    with refused(message):
        trick_winner(Rules(), cards)


def test_a_trick_needs_an_order():
    with refused("cards must be a list or a tuple, not {'AS'}", TypeError):
        trick_winner(Rules(), {"AS"})


def test_spades_start_unbroken():
    assert bid().spades_broken is False


def test_only_the_first_card_must_be_the_lowest_club():
    state = after(bid(opening_lead="lowest_club", must_break_spades=True), "2C, 5S, 3C, 4H, 6S")
    assert refusal(state, "2H") == "must_follow_suit: North must follow spades: play 2S"


def test_spades_are_stronger_than_the_suit_led_and_that_than_the_rest():
    strength = strengths(Rules(), lead=Card("5C"))
    assert strength[Card("AH")] < strength[Card("2C")] < strength[Card("AC")] < strength[Card("2S")]
