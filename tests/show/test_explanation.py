import pytest
from hypothesis import given

from spades import Rules, explain, presets, testing
from spades._core.options import OPTIONS
from spades._show.explanation import sections
from tests.tables import refused


def test_the_basic_game_in_full():
    assert sections(Rules()) == {
        "Table": (
            "Four play in two teams, North-South and East-West.",
            "The deck is the usual 52 cards.",
            "Each player is dealt 13 cards.",
        ),
        "Bidding": (
            "From the dealer's left, each player bids a number of tricks.",
            "A bid of 0 is nil, a promise to take no trick.",
            "Partners may not both bid nil.",
        ),
        "Play": (
            "The player on the dealer's right leads first.",
            "Follow suit if you can.",
            "The highest spade wins the trick, or with no spade the highest card of the suit led, and the winner leads next.",
            "Spades need not be broken before they are led.",
        ),
        "Scoring": (
            "A team's contract is the sum of its bids.",
            "Making it wins 10 points a trick bid; failing loses as much.",
            "Each trick beyond it is a bag, worth 1 point.",
            "Bags carry over, and a team loses 100 points for every 10 bags.",
            "A nil wins or loses 100 points.",
            "The tricks of a failed nil count toward the contract.",
        ),
        "The end": (
            "The game ends when a team has more than 500 points or when a team has less than -200 points.",
            "The highest score wins; on a tie, another round is played.",
        ),
    }
    assert explain(Rules()) == sum(sections(Rules()).values(), ())


def news(rules, beside=presets.BASIC):
    return " ".join(sentence for sentence in explain(rules) if sentence not in explain(beside))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (
            {"top_trumps": "BJ LJ 2D"},
            "The deck is the usual 52 cards, with BJ and LJ, without 2C and 2H. These count as spades and beat all others, highest first: BJ, LJ and 2D.",
        ),
        (
            {"bidding": "suicide"},
            "From the dealer's left, each player bids a number of tricks, and exactly one of two partners must bid nil.",
        ),
        (
            {"bidding": "whiz", "double_nil": True},
            "From the dealer's left, each player bids nil or the number of spades that they hold. Partners may both bid nil.",
        ),
        (
            {"bidding": "mirror", "zero_bid": "plain"},
            "From the dealer's left, each player bids the number of spades that they hold. A bid of 0 is an ordinary bid: there is no nil.",
        ),
        (
            {"bidding": "team"},
            "From the dealer's left, each player bids a number of tricks, but a team's first bid is only a hint to the partner. A team's contract is its second bid, or its first if the second is nil.",
        ),
        (
            {"bidding": "team", "zero_bid": "forbidden"},
            "From the dealer's left, each player bids a number of tricks, but a team's first bid is only a hint to the partner. Nobody may bid 0. A team's contract is its second bid.",
        ),
        (
            {"blind_nil": True},
            "A player may bid blind nil, before looking at the cards, at any score. A nil wins or loses 100 points, and a blind nil 200.",
        ),
        (
            {"blind_bid": 6},
            "A team's first bidder may bid 6 or more blind, before looking at the cards, if their team is at least 100 points behind. That number is the whole contract, and the partner does not bid. A contract that was bid blind wins double if it is made, and loses double if it fails.",
        ),
        (
            {"exchange": True},
            "After the bidding, any player may give the partner 2 cards and get as many back, if their team is at least 100 points behind. A team swaps at most once a round.",
        ),
        ({"opening_lead": "left"}, "The player on the dealer's left leads first."),
        (
            {"opening_lead": "high_bidder"},
            "The highest bidder leads first; on a tie, the earliest.",
        ),
        ({"opening_lead": "lowest_club"}, "Whoever holds the lowest club, 2C, leads it first."),
        (
            {"must_break_spades": True},
            "No spade may be led until one has been played, unless the leader has nothing else.",
        ),
        (
            {"failed_nil_tricks": "bags"},
            "The tricks of a failed nil are bags, and do not count toward the contract.",
        ),
        ({"failed_nil_tricks": "ignored"}, "The tricks of a failed nil count for nothing."),
        (
            {"set_penalty": "shortfall"},
            "Making it wins 10 points a trick bid; failing loses 10 a trick short.",
        ),
        ({"set_penalty": "none"}, "Making it wins 10 points a trick bid; failing scores nothing."),
        ({"overtrick_points": -1}, "Each trick beyond it is a bag, worth -1 point."),
        ({"bag_limit": None}, "Bags bring no penalty."),
        (
            {"bags_reset": True},
            "Bags carry over, and a team loses 100 points on reaching 10 bags, and starts again at 0.",
        ),
        (
            {"must_exceed": False, "max_rounds": 8},
            "The game ends when a team has at least 500 points, when a team has at most -200 points or after 8 rounds.",
        ),
        (
            {"boston_wins": "bid"},
            "Bidding and taking every trick, a Boston, wins the game at once.",
        ),
        (
            {"boston_wins": "always"},
            "Bidding and taking every trick, a Boston, wins the game at once. So does taking every trick on a lower bid, unless a nil or the contract fails.",
        ),
        (
            {"set_limit": 3, "set_streak_limit": 2, "floor": None},
            "A team is out after failing 3 contracts or 2 contracts in a row. The game ends when a team has more than 500 points or when a team is out. The highest score among those who are not out wins; on a tie, another round is played.",
        ),
    ],
)
def test_an_option_brings_its_own_sentences(options, words):
    assert news(Rules(**options)) == words


@pytest.mark.parametrize(("bid", "who"), [("nil", "a nil"), ("blind_nil", "a blind nil")])
def test_the_exchange_says_who_may_ask_for_it(bid, who):
    rules = Rules(exchange=True, exchange_bid=bid, blind_nil=True)
    assert sections(rules)["Exchange"][0].startswith(f"After the bidding, {who} bidder may give")


def test_players_without_partners_are_no_teams():
    solo = Rules(solo=True)
    assert not any(
        "Partners" in sentence for sentence in explain(solo) + explain(Rules(zero_bid="plain"))
    )
    assert news(solo).startswith(
        "There are 4 players, each alone. A player's contract is their bid. Bags carry over, and a player loses"
    )
    assert news(solo.replace(blind_bid=3, min_team_bid=4, blind_set_doubled=False), solo) == (
        "A player may bid 4 or more blind, before looking at the cards, if they are at least 100 points behind. "
        "A contract must be at least 4. "
        "A contract that was bid blind wins double if it is made, but loses only the usual amount if it fails."
    )
    assert news(solo.replace(blind_nil=True, blind_nil_deficit=1), solo).startswith(
        "A player may bid blind nil, before looking at the cards, if they are at least 1 point behind."
    )
    assert sections(Rules(players=2))["Table"][2] == (
        "Each player draws 13 cards from the stock: see the top card, then keep it and discard the next, or discard it and take the next."
    )


TITLES = {"3": "Bidding", "4": "Exchange", "5": "Play", "6": "Scoring", "7": "The end"}
EVERYTHING = Rules(
    blind_nil=True, blind_bid=6, exchange=True, top_trumps="BJ", max_rounds=9, set_limit=3
)


@pytest.mark.parametrize(
    "option", [o for o in OPTIONS.values() if o.sentence], ids=lambda o: o.name
)
def test_a_declared_sentence_is_said_once_in_its_own_section(option):
    value = not option.default if option.type is bool else 7
    rules, sentence = Rules(**{option.name: value}), option.sentence.format(value)
    assert (news(rules), sections(rules)[TITLES[option.rule[0]]][-1]) == (sentence, sentence)


@pytest.mark.parametrize(
    "name", sorted(OPTIONS.keys() - {"players", "solo", "top_trumps", "custom"})
)
def test_no_option_goes_unmentioned(name):
    """A new option fails here until it has a sentence."""
    option = OPTIONS[name]
    if option.choices:
        value = option.choices[-1] if name != "zero_bid" else "plain"
    else:
        value = "3C" if name == "removed" else not option.default if option.type is bool else 7
    base = Rules() if name in ("zero_bid", "blind_nil", "exchange") else EVERYTHING
    assert news(base.replace(**{name: value}), base)


@given(testing.rules())
def test_each_item_is_one_whole_sentence(rules):
    for sentence in explain(rules):
        assert (sentence[0].isupper(), sentence[-1], ". " in sentence) == (True, ".", False)


def test_only_rules_are_explained():
    with refused("rules must be a Rules, not str", TypeError):
        explain("basic")
