import copy
import pickle

import pytest

from spades import Card, ParseError, Rank, Rules, Suit, parse_cards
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
