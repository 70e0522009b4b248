import json
import pickle

import numpy as np
import pytest
from hypothesis import given

from spades import Bid, Card, InvalidRulesError, Rules, Suit, presets, testing
from tests.tables import USUAL, refused, spelled

ONE_TRICK = USUAL[4:]
NO_CLUBS = USUAL[:16]


@given(testing.rules())
def test_rules_are_plain_data(rules):
    as_json = json.loads(json.dumps(rules.to_dict()))
    assert as_json == rules.to_dict()
    for same in (eval(repr(rules)), Rules.from_dict(as_json), pickle.loads(pickle.dumps(rules))):
        assert (same, hash(same), same.deck) == (rules, hash(rules), rules.deck)


def test_a_repr_shows_only_what_differs():
    assert repr(Rules(target=500)) == "Rules()"
    assert repr(Rules(floor=None, top_trumps="bj")) == "Rules(top_trumps=('BJ',), floor=None)"


def test_replace_leaves_the_original_and_works_the_deck_out_again():
    basic = Rules()
    assert (basic.replace(players=3).hand_size, basic.hand_size) == (17, 13)
    with pytest.raises(AttributeError):
        basic.target = 1


def test_the_order_of_removed_cards_does_not_matter():
    assert Rules(removed="3H 2S 2C 2D") == Rules(removed={"2C", "2D", "2S", Card("3H")})
    assert spelled(Rules(removed="3H 2S 2C 2D").removed) == "2C 2D 3H 2S"


def test_top_trumps_are_the_highest_spades():
    rules = Rules(top_trumps=["BJ", "LJ", "2D"])
    assert spelled(rules.deck[-5:]) == "KS AS 2D LJ BJ"
    assert spelled(card for card in USUAL if card not in rules.deck) == "2C 2H"
    suits = [rules.suit_of(card) for card in (Card("BJ"), "2D", Card("3D"))]
    assert suits == [Suit.SPADES, Suit.SPADES, Suit.DIAMONDS]
    with refused("BJ is not in this deck: top_trumps does not name it"):
        Rules().suit_of(Card("BJ"))


def test_seats_belong_to_teams():
    assert Rules().teams == ((0, 2), (1, 3))
    assert [Rules().team_of(seat) for seat in range(4)] == [0, 1, 0, 1]
    assert Rules(players=3).teams == ((0,), (1,), (2,))
    assert Rules(solo=True).team_of(3) == 3
    with refused("seat must be from 0 to 2, not 3"):
        Rules(players=3).team_of(3)


def test_numpy_values_become_plain_ones():
    rules = Rules(target=np.int64(300), bidding=np.str_("suicide"))
    assert (type(rules.target), type(rules.bidding)) == (int, str)


@pytest.mark.parametrize(
    "make", [lambda o: Rules(**o), lambda o: Rules().replace(**o), Rules.from_dict]
)
@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"blindnil": True}, "unknown option 'blindnil': did you mean 'blind_nil'?"),
        ({"TARGET": 1}, "unknown option 'TARGET': did you mean 'target'?"),
        ({"bidding": "wiz"}, "unknown bidding 'wiz': did you mean 'whiz'?"),
        ({"set_penalty": "q"}, "unknown set_penalty 'q': use bid, shortfall or none"),
    ],
)
def test_a_misspelling_gets_the_nearest_right_name(make, options, message):
    with refused(message, InvalidRulesError):
        make(options)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"blind_nil": "no"}, "blind_nil must be True or False, not 'no'"),
        ({"solo": 1}, "solo must be True or False, not 1"),
        ({"players": 4.0}, "players must be a whole number, not 4.0"),
        ({"target": "500"}, "target must be a whole number, not '500'"),
        ({"nil_bonus": None}, "nil_bonus must be a whole number, not None"),
        ({"zero_bid": 0}, "zero_bid must be 'nil', 'plain' or 'forbidden', not 0"),
        ({"top_trumps": {"BJ"}}, "top_trumps must be a list or a tuple, not {'BJ'}"),
        ({"removed": 4}, "removed must be a list or a tuple, not 4"),
    ],
)
def test_a_wrong_type_is_a_type_error_in_code_but_not_in_data(options, message):
    with refused(message, TypeError):
        Rules(**options)
    with refused(message, InvalidRulesError):
        Rules.from_dict(options)


def test_from_dict_needs_named_options():
    with refused("rules must map options to values, not [1]", InvalidRulesError):
        Rules.from_dict([1])
    with pytest.raises(InvalidRulesError, match="unknown option 1: use players, solo"):
        Rules.from_dict({1: 2})


@pytest.mark.parametrize("option", ["top_trumps", "removed"])
def test_a_bad_card_names_its_option(option):
    with pytest.raises(InvalidRulesError, match=f"^{option}: 'XX' is not a card"):
        Rules(**{option: "XX"})


COUNTS = "here a bid counts the spades that were dealt (rule 8.5)"
CONFLICTS = [
    ({"players": 1}, "players must be from 2 to 4, not 1"),
    ({"target": 2**63}, f"target must be at most {2**63 - 1}, not {2**63}"),
    ({"top_trumps": "BJ BJ"}, "top_trumps names BJ twice (rule 8.1)"),
    ({"removed": "2C 2C"}, "removed names 2C twice (rule 8.1)"),
    ({"top_trumps": "2C", "removed": "2C"}, "2C is in both top_trumps and removed (rule 8.1)"),
    (
        {"removed": "LJ"},
        "removed names LJ, but a joker is in the deck only when top_trumps names it (rule 8.1)",
    ),
    (
        {"removed": USUAL[1:]},
        "top_trumps and removed leave 1 card, but players=4 needs a multiple of 4, and at least 4 (rule 8.1)",
    ),
    (
        {"removed": USUAL, "players": 3},
        "top_trumps and removed leave 0 cards, but players=3 needs a multiple of 3, and at least 3 (rule 8.1)",
    ),
    (
        {"exchange": True, "solo": True},
        "exchange=True with solo=True: an exchange needs partners (rule 8.2)",
    ),
    (
        {"bidding": "suicide", "players": 3},
        "bidding='suicide' with players=3: Suicide needs partners (rule 8.2)",
    ),
    (
        {"exchange": True, "exchange_cards": 14},
        "exchange=True with exchange_cards=14: the hand size is only 13 (rule 8.2)",
    ),
    (
        {"blind_nil": True, "zero_bid": "plain"},
        "blind_nil=True with zero_bid='plain': blind nil needs zero_bid='nil' (rule 8.3)",
    ),
    (
        {"bidding": "whiz", "zero_bid": "plain"},
        "bidding='whiz' with zero_bid='plain': this bidding needs zero_bid='nil' (rule 8.3)",
    ),
    (
        {"bidding": "suicide", "zero_bid": "plain"},
        "bidding='suicide' with zero_bid='plain': this bidding needs zero_bid='nil' (rule 8.3)",
    ),
    (
        {"exchange": True, "exchange_bid": "nil", "zero_bid": "plain"},
        "exchange=True, exchange_bid='nil' with zero_bid='plain': this exchange needs zero_bid='nil' (rule 8.3)",
    ),
    (
        {"exchange": True, "exchange_bid": "blind_nil"},
        "exchange=True, exchange_bid='blind_nil' with blind_nil=False: nobody could ever exchange (rule 8.3)",
    ),
    (
        {"bidding": "suicide", "double_nil": True},
        "bidding='suicide' with double_nil=True: in Suicide exactly one partner bids nil (rule 8.4)",
    ),
    (
        {"bidding": "mirror", "solo": True, "blind_nil": True},
        "bidding='mirror' with blind_nil=True: in Mirror the hand decides the bid (rule 8.4)",
    ),
    (
        {"bidding": "mirror", "zero_bid": "forbidden"},
        "bidding='mirror' with zero_bid='forbidden': a seat with no spade must bid 0 (rule 8.4)",
    ),
    (
        {"bidding": "whiz", "solo": True, "min_team_bid": 4},
        f"bidding='whiz' with min_team_bid=4: {COUNTS}",
    ),
    (
        {"bidding": "mirror", "solo": True, "cap_team_bid": True},
        f"bidding='mirror' with cap_team_bid=True: {COUNTS}",
    ),
    (
        {"bidding": "whiz", "double_nil": True, "exchange": True},
        f"bidding='whiz' with exchange=True: {COUNTS}",
    ),
    (
        {"bidding": "whiz"},
        "bidding='whiz' with double_nil=False: both partners may hold no spade, so allow double_nil (rule 8.5)",
    ),
    (
        {"players": 2, "blind_nil": True},
        "players=2 with blind_nil=True: two players see their cards as they draw them (rule 8.6)",
    ),
    (
        {"players": 2, "opening_lead": "lowest_club"},
        "players=2 with opening_lead='lowest_club': the lowest club may be discarded in the draw (rule 8.6)",
    ),
    (
        {"removed": NO_CLUBS, "opening_lead": "lowest_club"},
        "opening_lead='lowest_club': removed and top_trumps leave no club in the deck (rule 8.6)",
    ),
    ({"min_team_bid": 14}, "min_team_bid=14: the hand size is only 13 (rule 8.7)"),
    (
        {"removed": ONE_TRICK, "cap_team_bid": True, "zero_bid": "forbidden"},
        "cap_team_bid=True with zero_bid='forbidden': no bids are legal with a hand size of 1 (rule 8.7)",
    ),
    (
        {"target": None},
        "target=None with max_rounds=None: the game needs one of them to end (rule 8.8)",
    ),
    ({"floor": 500}, "floor=500 with target=500: the floor must be below the target (rule 8.8)"),
    (
        {"nil_bonus": -1, "bag_limit": 0},
        "nil_bonus=-1: it must be at least 0 (rule 8.8); bag_limit=0: it must be at least 1 (rule 8.8)",
    ),
    (
        {"blind_bid": 0, "set_limit": 0},
        "blind_bid=0: it must be at least 1 (rule 8.8); set_limit=0: it must be at least 1 (rule 8.8)",
    ),
    (
        {"bidding": "team", "solo": True},
        "bidding='team' with solo=True: team bids need partners (rule 8.9)",
    ),
    (
        {"bidding": "team", "players": 3},
        "bidding='team' with players=3: team bids need partners (rule 8.9)",
    ),
    (
        {"bidding": "team", "opening_lead": "high_bidder"},
        "bidding='team' with opening_lead='high_bidder': a hint would win the lead for nothing (rule 8.9)",
    ),
    (
        {"blind_bid": 6, "bidding": "suicide"},
        "blind_bid=6 with bidding='suicide': this bidding leaves no room for a blind number (rule 8.9)",
    ),
    (
        {"blind_bid": 6, "players": 2},
        "blind_bid=6 with players=2: two players see their cards as they draw them (rule 8.9)",
    ),
    ({"blind_bid": 14}, "blind_bid=14: the hand size is only 13 (rule 8.9)"),
    (
        {"exact_total": False, "bidding": "mirror", "solo": True},
        "exact_total=False with bidding='mirror': here a bid counts the spades that were dealt (rule 8.9)",
    ),
]


@pytest.mark.parametrize(("options", "message"), CONFLICTS)
def test_options_at_odds_are_named(options, message):
    with refused(message, InvalidRulesError):
        Rules(**options)


@pytest.mark.parametrize(
    ("options", "at_fault"),
    [
        ({"blindnil": True}, "blindnil"),
        ({"bidding": "wiz"}, "bidding"),
        ({"players": 5}, "players"),
        ({"target": 300, "floor": "low"}, "floor"),
        ({"top_trumps": "XX"}, "top_trumps"),
        ({"removed": [7]}, "removed"),
        ({"removed": "XX"}, "removed"),
        ({"removed": "2C 2C"}, "removed"),
        ({"removed": "BJ"}, "removed"),
        ({"removed": "2C"}, "top_trumps removed players"),
        ({"top_trumps": "2C", "removed": "2C"}, "top_trumps removed"),
        ({"exchange": True, "solo": True, "exchange_cards": 14}, "exchange solo exchange_cards"),
    ],
)
def test_an_error_lists_the_options_at_fault(options, at_fault):
    with pytest.raises(InvalidRulesError) as caught:
        Rules.from_dict(options)
    assert pickle.loads(pickle.dumps(caught.value)).options == tuple(at_fault.split())


def test_options_on_the_edge_of_a_conflict_are_accepted():
    rules = Rules(exchange=True, exchange_cards=13, min_team_bid=13, floor=499, max_rounds=1)
    assert (rules.exchange_cards, rules.min_team_bid, rules.floor) == (13, 13, 499)
    assert Rules(blind_bid=13, bidding="team").blind_bid == 13
    assert Rules(exchange=True, zero_bid="plain").exchange_bid == "any"
    assert Rules(exchange_cards=99, exchange_bid="blind_nil", zero_bid="plain").exchange is False


def test_presets_are_found_in_any_letter_case():
    assert presets.get("Three players") is presets.get("three-PLAYERS") is presets.THREE_PLAYERS
    assert [getattr(presets, name) for name in presets.names()] == [
        *map(presets.get, presets.names())
    ]
    assert presets.get(" basic ") == Rules()
    with refused("unknown preset 'standrd': did you mean 'STANDARD'?", InvalidRulesError):
        presets.get("standrd")
    with refused("name must be a str, not NoneType", TypeError):
        presets.get(None)


def test_seats_and_teams_have_the_names_that_messages_use():
    assert [Rules().seat_name(3), Rules().team_name(1)] == ["West", "East-West"]
    assert [Rules(players=2).seat_name(1), Rules(solo=True).team_name(2)] == ["Seat 1", "South"]
    with refused("team must be from 0 to 1, not -1"):
        Rules().team_name(-1)
    with refused("seat must be from 0 to 3, not -1"):
        Rules().seat_name(-1)


def test_a_bid_of_zero_is_nil_only_where_nil_is_played():
    bids = Bid(0), Bid(0, blind=True), Bid(1), None
    assert [Rules().is_nil(bid) for bid in bids] == [True, True, False, False]
    assert not Rules(zero_bid="plain").is_nil(Bid(0))
    with refused("bid must be a Bid or None, not 0", TypeError):
        Rules().is_nil(0)


def test_rules_have_no_subclasses():
    with refused("house rules are data: set options of Rules, in place of a subclass", TypeError):
        type("Mine", (Rules,), {})


def test_only_a_seat_in_a_team_of_two_has_a_partner():
    assert [*map(Rules().partner_of, range(4))] == [2, 3, 0, 1]
    assert Rules(solo=True).partner_of(0) is Rules(players=3).partner_of(0) is None
    with refused("seat must be from 0 to 3, not 4"):
        Rules().partner_of(4)


def test_the_bidding_starts_on_the_dealers_left_unless_the_table_says_otherwise():
    assert Rules(bidding_order="dealer").bidders(1) == (1, 2, 3, 0)
    with pytest.raises(InvalidRulesError, match="one team after the other needs partners"):
        Rules(bidding_order="teams", players=3)
    assert Rules(bidding_order="teams").bidders(1) == (2, 0, 3, 1)
    assert (Rules().bidders(1), Rules(players=3).bidders(2)) == ((2, 3, 0, 1), (0, 1, 2))
    with refused("dealer must be from 0 to 3, not 4"):
        Rules().bidders(4)
