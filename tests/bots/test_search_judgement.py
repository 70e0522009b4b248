"""Positions in which `SearchBot` must weigh the rules, the score or a near-tie."""

from random import Random

import pytest

from spades import BLIND_NIL, NIL, Bid, Look, Rules, Score, View, parse_cards, play_game, presets
from spades.analysis import advise
from spades.bots import SearchBot
from tests.benchmarks.search import policy_bot

LEFT = Rules(opening_lead="left")
TOURNAMENT = presets.TOURNAMENT
ALL_SPADES = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"
WEAK = "3C 5C 7C JC 3D 8D 9D 4H 6H 9H TH 4S 7S"
MIDDLING = "3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS"
STRONG = "3C AC 4D KD AD 5H KH 9S KS AS 2S LJ BJ"


def seen(rules, hand, actions="", *after, seat=None, scores=None):
    """Make the next seat's view. West deals, and `actions` go clockwise from North."""
    told = [(turn % 4, action) for turn, action in enumerate(actions.split())]
    seat = len(told) % 4 if seat is None else seat
    return View.from_table(
        rules, seat=seat, dealer=3, hand=hand, actions=[*told, *after], scores=scores
    )


def choice(*position, seed=0, **options):
    return SearchBot(effort=400)(seen(*position, **options), Random(seed))


def chances(*position, **options):
    return {each.action: each.win_chance for each in advise(seen(*position, **options), effort=400)}


@pytest.mark.parametrize(
    ("rules", "bids", "best"),
    [
        (presets.BASIC, "", 13),
        (presets.STANDARD, "nil 3", 13),
        (presets.STANDARD, "3 3 3", 10),
        (presets.SOLO, "3", 13),
        (Rules(bidding="team"), "", 13),
        (Rules(bidding="team"), "3 3", 13),
    ],
)
def test_with_all_the_spades_its_team_bids_thirteen(rules, bids, best):
    assert choice(rules, ALL_SPADES, bids) == Bid(best)


@pytest.mark.parametrize("seed", range(3))
def test_it_passes_middling_spades_on_a_nil(seed):
    rules = presets.INTERNET.replace(
        blind_nil=False, exchange=True, exchange_bid="nil", exchange_deficit=None
    )
    hand = "2C 4C 6C JC 3D 5D 9D 2H 6H 7S 8S 9S JS"
    gift = choice(rules, hand, "nil 3 4 3", (0, "exchange"), seed=seed)
    assert gift.card in parse_cards("7S 8S 9S JS")


def test_it_bids_a_nil_that_only_the_exchange_makes_safe():
    hand, swapping = "2C 3C 5C 2D 4D 6D 2H 3H 5H 7H 2S KS AS", {"exchange_bid": "nil"}
    assert choice(Rules(exchange=True, exchange_deficit=None, **swapping), hand) == NIL
    assert choice(Rules(), hand) != NIL


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("hand", "trick", "good"),
    [
        ("3C 4C 8C 9C 3D 4D 7D 8D JD 3S 7S 9S AS", "KH 5H 9H", "3S"),
        ("3C 4C 8C 9C 3D 4D 7D 8D JD 3S 7S 9S AS", "KH 5H 5S", "7S"),
        ("3C 4C 8C 9C KC 3D 4D 7D 8D AD 2S 3S 5S", "KH 5H 9S", "3C 4C 8C 9C 3D 4D 7D 8D"),
    ],
)
def test_it_ruffs_as_low_as_it_can_and_never_under(hand, trick, good, seed):
    assert choice(LEFT, hand, f"3 3 3 3 {trick}", seed=seed).card in parse_cards(good)


@pytest.mark.parametrize("lead", [0, 300, 10**6])
def test_it_sets_the_leader_however_far_behind_it_is(lead):
    # North needs both tricks. West's ace takes this one, at the price of a bag.
    kept = parse_cards("2H 3H 4H KH AH 2D 3D 4D")
    removed = [card for card in Rules().deck if card not in kept]
    rules = LEFT.replace(solo=True, zero_bid="plain", removed=removed, target=10**7, bag_penalty=20)
    scores = [lead, 0, 0, 0]
    assert str(choice(rules, "4H AH", "2 0 0 0 KH 2H 3H", scores=scores)) == "play AH"


@pytest.mark.parametrize(
    ("hand", "least", "most"),
    [(WEAK, 0, 1), (MIDDLING, 2, 4), (STRONG, 7, 9), ("A.KQ53.AKJ93.K94", 3, 4)],
)
def test_it_hints_what_its_hand_is_worth(hand, least, most):
    assert least <= choice(TOURNAMENT, hand).tricks <= most


def test_it_bids_the_teams_total():
    assert (
        5 <= choice(TOURNAMENT, MIDDLING, "3 3").tricks < choice(TOURNAMENT, MIDDLING, "6 1").tricks
    )


def test_it_stretches_to_ten_only_where_ten_pays():
    dear = TOURNAMENT.replace(ten_bid_bonus=0, ten_bid_penalty=200)
    assert choice(dear, STRONG, "2 3").tricks < choice(TOURNAMENT, STRONG, "2 3").tricks == 10


def test_it_bids_a_likely_boston_only_where_that_wins_a_game_that_is_slipping_away():
    position = "AC KC AD AH TS JS QS KS AS 2S 2D LJ BJ", "1 0"
    rules, scores = TOURNAMENT.replace(blind_bid=None), [Score(0, 0), Score(300, 0)]
    assert choice(rules, *position, scores=scores) == Bid(13)
    assert choice(rules.replace(boston_wins="never"), *position, scores=scores).tricks < 13


def test_it_fears_a_last_set():
    def cost_of_boldness(sets):
        values = chances(TOURNAMENT, MIDDLING, "3 3", scores=[Score(200, 0, sets), Score(200, 0)])
        return 1 - values[Bid(7)] / values[Bid(5)]

    assert cost_of_boldness(2) > 1.3 * cost_of_boldness(0) > 0


def test_it_bids_a_blind_number_when_nothing_less_will_do_and_not_when_well_ahead():
    rules = TOURNAMENT.replace(blind_bid_deficit=None)
    assert choice(rules, None, scores=[Score(380, 0), Score(480, 0)]).blind
    assert choice(rules, None, scores=[Score(450, 0), Score(200, 0)]) == Look()


def test_it_bids_blind_nil_when_only_that_can_catch_the_leaders():
    values = chances(presets.INTERNET, None, scores=[340, 470])
    assert values[BLIND_NIL] > values[Look()] > 0.02


def test_it_bids_nil_for_the_largest_bonus_that_the_rules_accept():
    assert choice(Rules(nil_bonus=2**63 - 1), "3C 4C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S") == NIL


@pytest.mark.parametrize("lead", [-190, -95, -60, 60, 95, 190])
def test_it_never_bids_to_be_set_for_the_sake_of_a_blind_exchange(lead):
    hand, scores = "J82.K94.863.9752", [Score(200 + lead, 0), Score(200, 0)]
    looks = [(2, "look")] if lead <= -100 else []
    bid = choice(presets.STANDARD, hand, "", *before_south(lead), *looks, seat=2, scores=scores)
    assert bid.tricks <= 3


def before_south(lead):
    """North bids 4 and East 3, after looking if they are far enough behind to have to."""
    north, east = [(0, "look")] * (lead <= -100), [(1, "look")] * (lead >= 100)
    return *north, (0, "4"), *east, (1, "3")


@pytest.mark.parametrize(
    ("rules", "points", "best"), [(TOURNAMENT, 460, 4), (TOURNAMENT, 450, 5), (Rules(), 451, 2)]
)
def test_it_bids_no_more_than_it_needs_to_go_out(rules, points, best):
    hand, scores = "AK93.K85.AK4.A73", [Score(points, 0), Score(300, 0)]
    assert choice(rules, hand, "3 3", scores=scores) == Bid(best)


@pytest.mark.parametrize("effort", [1, 10, 400])
@pytest.mark.parametrize("seed", range(3))
def test_it_gives_up_no_nil_of_its_own_side_for_points(effort, seed):
    def card(hand, actions):
        return SearchBot(effort=effort)(seen(cheap, hand, actions), Random(seed)).card

    # The nil is worth so little that points alone would give it up.
    cheap = LEFT.replace(nil_bonus=10)
    assert card("A93.A2.K8543.K92", "5 nil 7 1 4H 9H 3H") in parse_cards("AH")
    assert card("Q2..K85432.J9532", "6 5 1 nil KH 4H 3H") not in parse_cards("QS 2S")


def test_it_gives_up_its_nil_to_save_the_game():
    # North's team has bid both tricks, and West's ace would set it.
    kept = parse_cards("2H 3H 4H KH AH 2D 3D 2S")
    rules = LEFT.replace(removed=[card for card in Rules().deck if card not in kept], nil_bonus=10)
    position = rules, "4H AH", "1 1 1 nil KH 2H 3H"
    assert str(choice(*position, scores=[Score(490, 0), Score(470, 0)])) == "play AH"
    assert str(choice(*position, scores=[Score(190, 0), Score(170, 0)])) == "play 4H"


@pytest.mark.parametrize("name", ["STANDARD", "TOURNAMENT", "TWO_PLAYERS"])
def test_one_deal_is_too_little_evidence_to_leave_the_policy(name):
    rules, agrees = presets.get(name), []

    def bot(view, rng):
        action = policy_bot(view, rng)
        agrees.append(SearchBot(effort=1)(view, rng) == action)
        return action

    play_game([bot] * rules.players, rules, seed=1, round_limit=2)
    assert sum(agrees) > 0.95 * len(agrees)


def test_it_does_not_bluff_the_last_bidder_into_a_nil():
    bids = (1, "nil"), (2, "blind nil")
    table = {"seat": 3, "dealer": 0, "hand": "Q63.754.K9.T9852", "scores": [324, 452]}
    known = View.from_table(presets.STANDARD, actions=bids, **table)
    assert SearchBot(effort=400)(known, Random(0)).tricks <= 4
