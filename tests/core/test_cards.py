import copy
import pickle

import pytest

from spades import Card, ParseError, Rank, Rules, Suit, parse_cards
from spades._core.cards import by_suit
from tests.tables import refused

EVERY_CARD = Rules(players=3, top_trumps="BJ LJ").deck


@pytest.mark.parametrize("text", ["AS", "as", " aS ", "A♠", "♠A", "SA", "A♠\ufe0f", "♤a"])
def test_a_card_is_read_in_any_usual_spelling(text):
    assert Card(text) is Card("AS")


@pytest.mark.parametrize("text", ["TD", "10d", "D10", "♦10", "T♢"])
def test_ten_is_a_letter_or_a_number(text):
    card = Card(text)
    assert (str(card), card.rank, card.suit) == ("TD", Rank.TEN, Suit.DIAMONDS)


def test_there_is_one_object_for_each_of_54_cards():
    assert len({(card.rank, card.suit) for card in EVERY_CARD}) == 54
    for card in EVERY_CARD:
        assert Card(str(card)) is Card(card) is eval(repr(card)) is card
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_a_joker_has_no_suit():
    assert (Card("bj").rank, Card("bj").suit) == (Rank.BIG_JOKER, None)
    assert (Card("LJ").rank, Card("LJ").suit) == (Rank.LITTLE_JOKER, None)


def test_cards_have_no_order_and_cannot_be_changed():
    with pytest.raises(TypeError):
        assert Card("2S") < Card("AS")
    with pytest.raises(AttributeError):
        Card("AS").rank = Rank.TWO


@pytest.mark.parametrize("text", ["", "A", "1S", "11S", "AX", "JB", "AS KS", "\x1b[2J"])
def test_what_is_not_a_card_is_quoted_with_advice(text):
    advice = "write a rank (2 to 10, J, Q, K, A) and a suit (C, D, H, S), as in AS or 10D"
    with refused(f"{text!r} is not a card: {advice}, or a joker (BJ, LJ)", ParseError):
        Card(text)


def test_a_long_text_is_not_echoed_in_full():
    with pytest.raises(ParseError) as caught:
        Card("A" * 100_000)
    assert len(str(caught.value)) < 200


def test_only_text_names_cards():
    with refused("a card must be a Card or text such as 'AS', not 7", TypeError):
        Card(7)
    with refused("cards must be text such as 'AS KS', not ['AS']", TypeError):
        parse_cards(["AS"])


def test_several_cards_keep_their_order():
    assert parse_cards("ks,10♥\n 2c,") == (Card("KS"), Card("TH"), Card("2C"))
    assert parse_cards("") == ()


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("queen of spades", "QS"),
        ("The Ten of Diamonds", "TD"),
        ("deuce club", "2C"),
        ("10 h", "TH"),
        ("A ♠", "AS"),
        ("big joker", "BJ"),
        ("little joker", "LJ"),
        ("small joker", "LJ"),
    ],
)
def test_a_card_is_read_in_words(text, name):
    assert Card(text) is Card(name)


@pytest.mark.parametrize(
    "text",
    [
        "♠AKT4 ♥ ♦Q2 ♣J BJ LJ",
        "♠AK104♥-♦Q2♣J BJ LJ",
        "♠\ufe0f A K 10 4\n♥\ufe0f \u2014\n♦\ufe0f Q 2\n♣\ufe0f J\nbig joker, little joker",
        "s: akt4, h: void, d: q2, c: j, bj, lj",
        "Spades A,K,10,4 Diamonds Q,2 Clubs J BJ LJ",
        "AKT4..Q2.J BJ LJ",
        "ak104 . \u2013 . q2 . j bj lj",
    ],
)
def test_a_hand_is_read_by_suits(text):
    assert parse_cards(text) == parse_cards("AS KS TS 4S QD 2D JC BJ LJ")


def test_any_hand_is_written_by_its_printed_suits():
    assert by_suit(parse_cards("LJ 2D BJ TS AS")) == "♠AT ♥- ♦2 ♣- BJ LJ"
    assert set(parse_cards(by_suit(EVERY_CARD))) == set(EVERY_CARD)
    assert parse_cards(by_suit([])) == parse_cards("...") == ()


@pytest.mark.parametrize(
    "text",
    ["♠AK Q♥", "S 5C", "♠Axx", "♠A1", "♣2-5", "♠AK B", "AK.Q.2", "A.K.Q.J.2", "♥A.K.Q.J", "AS.KS"],
)
def test_a_hand_that_could_be_misread_is_refused(text):
    with pytest.raises(ParseError, match="is not a hand: write each suit before its ranks"):
        parse_cards(text)


@pytest.mark.parametrize("text", ["AK♠ Q♥", "A ♠ K ♥", "S", "AS 1S"])
def test_ranks_before_their_suit_are_single_cards(text):
    with pytest.raises(ParseError, match="is not a card"):
        parse_cards(text)
