import copy
import pickle

import numpy as np
import pytest

from spades import (
    BLIND_NIL,
    NIL,
    Action,
    Bid,
    Card,
    Decline,
    Discard,
    Exchange,
    Give,
    Keep,
    Look,
    ParseError,
    Play,
    parse_action,
)
from tests.tables import refused

WRITTEN = {
    "bid 3": Bid(3),
    "bid 99": Bid(99),
    "bid 9223372036854775807": Bid(2**63 - 1),
    "nil": NIL,
    "blind nil": BLIND_NIL,
    "blind 6": Bid(6, blind=True),
    "look": Look(),
    "exchange": Exchange(),
    "decline": Decline(),
    "give AS": Give(Card("AS")),
    "play AS": Play(Card("AS")),
    "keep": Keep(),
    "discard": Discard(),
}


@pytest.mark.parametrize(("text", "action"), WRITTEN.items())
def test_an_action_is_a_value_that_can_be_written_and_read(text, action):
    assert str(action) == text
    assert isinstance(action, Action)
    copies = parse_action(text), parse_action(f" {text.upper()}\n"), eval(repr(action))
    for same in (*copies, pickle.loads(pickle.dumps(action)), copy.deepcopy(action)):
        assert (same, hash(same)) == (action, hash(action))
    assert [other for other in WRITTEN.values() if other == action] == [action]
    with pytest.raises(AttributeError):
        action.card = None


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("3", Bid(3)),
        ("0", NIL),
        ("bid 0", NIL),
        ("Bid Nil", NIL),
        ("bid blind  nil", BLIND_NIL),
        ("bid blind 7", Bid(7, blind=True)),
        ("blind 0", BLIND_NIL),
        ("play the queen of spades", Play(Card("QS"))),
        ("give big joker", Give(Card("BJ"))),
        ("10d", Play(Card("TD"))),
        ("play ♠a", Play(Card("AS"))),
    ],
)
def test_short_forms_are_read(text, action):
    assert parse_action(text) == action


@pytest.mark.parametrize(
    "text",
    [
        "",
        "bid",
        "bid -1",
        "2.5",
        "NaN",
        "bid look",
        "bid blind nil 3",
        "play",
        "give",
        "blind",
        "blind -1",
        "²",
        "9" * 19,
        "0" * 20,
    ],
)
def test_what_is_not_an_action_lists_what_is(text):
    forms = (
        "bid 3, blind 6, nil, blind nil, look, exchange, decline, keep, discard, give AS or play AS"
    )
    with refused(f"{text!r} is not an action: write {forms}", ParseError):
        parse_action(text)


@pytest.mark.parametrize("tricks", ["3", 2.5, 3.0, float("nan"), True, None])
def test_a_bid_is_a_whole_number(tricks):
    with refused(f"a bid must be a whole number, not {tricks!r}", TypeError):
        Bid(tricks)


def test_a_numpy_integer_makes_a_plain_bid():
    assert type(Bid(np.int64(77)).tricks) is int
    assert Bid(np.int64(3)) == Bid(3)


def test_impossible_bids_are_refused():
    with refused("a bid must be at least 0, not -1"):
        Bid(-1)
    with refused("a bid must be at most 9223372036854775807, not a huge number"):
        Bid(10**5000)
    with refused("a bid must be at least 0, not a huge number"):
        Bid(-(10**30))
    with refused(f"a bid must be a whole number, not [{'9' * 30}, a huge number]", TypeError):
        Bid([10**30 - 1, 10**5000])


def test_other_wrong_types_are_named():
    with refused("blind must be True or False, not 'no'", TypeError):
        Bid(0, blind="no")
    with refused("the card to play must be a Card, not 'AS'", TypeError):
        Play("AS")
    with refused("an action must be text such as 'play AS', not 3", TypeError):
        parse_action(3)


def test_actions_work_in_match():
    def describe(action):
        match action:
            case Bid(0, blind=True):
                return "bold"
            case Bid(tricks):
                return tricks
            case Play(card):
                return card
            case Look():
                return "careful"

    actions = BLIND_NIL, NIL, Play(Card("AS")), Look(), Give(Card("AS")), Keep()
    assert list(map(describe, actions)) == ["bold", 0, Card("AS"), "careful", None, None]
