"""The custom rules that the conformance vectors name, as the library takes them."""

from spades import Card, CustomRule, legal_actions
from tests import house


def is_no_nil_with_the_ace(view, bid):
    return bid.tricks > 0 or Card("AS") not in (view.hand or ())


def is_the_last_card(view, card):
    return card is legal_actions(view)[-1].card


def the_same_again(played, team):
    return played.items[team].total


NO_NIL_WITH_ACE = CustomRule(
    "no-nil-with-ace", "No nil with the ace of spades.", allows_bid=is_no_nil_with_the_ace
)
LAST_CARD = CustomRule("last-card", "Play your last legal card.", allows_card=is_the_last_card)
TWICE = CustomRule("twice", "A round counts twice.", points=the_same_again)

CUSTOM_RULES = {
    rule.name: rule
    for rule in (
        house.NO_ONES,
        house.AT_LEAST_ELEVEN,
        NO_NIL_WITH_ACE,
        house.MUST_BEAT,
        LAST_CARD,
        house.BIG_DOUBLE_NIL,
        house.TEN_DOUBLES,
        TWICE,
    )
}
