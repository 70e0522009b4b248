import re
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

from hypothesis import given

from spades import Card, Rules, Score, deal, new_game, testing, view
from tests.tables import after, table

SVG = "{http://www.w3.org/2000/svg}"


def words(value):
    return [text.text for text in ElementTree.fromstring(value._repr_svg_()).iter(f"{SVG}text")]


def cards_drawn(value):
    pairs = pairwise(words(value))
    return {Card(rank + suit.strip("★")) for rank, suit in pairs if suit in "♣♦♥♠★"}


@given(testing.states(interruptions=True) | testing.views(interruptions=True))
def test_a_picture_shows_exactly_the_cards_that_the_repr_does(value):
    named = re.findall(r"\b(?:[2-9TJQKA][CDHS]|[BL]J)\b", repr(value))
    assert cards_drawn(value) == set(map(Card, named))


def test_a_picture_tells_the_bids_the_tricks_and_the_winner():
    state = after(
        table("2S 2H/3S 3H/AS AH/4S BJ", top_trumps="BJ", target=0), "0,1,1,1, AS,4S,2S,3S"
    )
    assert {"bid nil, won 0", "bid 1, won 1", "West (dealer)", "Spades are broken"} <= {
        *words(state)
    }
    assert cards_drawn(view(state, 3)) == {Card("BJ")}
    assert "North-South wins" in words(after(state, "AH,BJ,2H,3H"))
    assert "Waiting for the deal" in words(new_game())


def test_a_picture_tells_a_hint_a_blind_number_the_contracts_and_the_sets():
    options = {"bidding": "team", "blind_bid": 1, "set_limit": 3, "set_streak_limit": 2}
    state = table("2C 3C/4C 5C/6C 7C/8C 9C", scores=[Score(0, 0, 2, 1), 100], **options)
    assert {
        "bid blind 2, won 0",
        "hint 1, won 0",
        "bid 2, won 0",
        "North-South: 0, bags 0, sets 2, 1 set in a row, contract 2",
        "East-West: 100, bags 0, contract 2",
    } <= {*words(after(state, "blind 2, 1, 2"))}


def test_a_two_player_view_shows_the_offered_card():
    known = view(deal(new_game(Rules(players=2)), seed=1), 1)
    assert cards_drawn(known) == {known.offered}


def test_the_readmes_picture_is_what_the_library_draws():
    state = after(deal(new_game(dealer=3), seed="table"), "3,3,nil,5,2S,KS,5S,4S,2C,KC,AC")
    picture = Path(__file__).parents[2] / "docs" / "table.svg"
    assert view(state, 2)._repr_svg_() == picture.read_text(encoding="utf-8")
