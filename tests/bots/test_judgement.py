"""Positions with a right answer, among them each fault that players report of other bots."""

from random import Random

import pytest

from spades import (
    BLIND_NIL,
    NIL,
    Card,
    Discard,
    Exchange,
    Keep,
    Look,
    Rules,
    Score,
    View,
    deal,
    new_game,
    parse_cards,
    presets,
    view,
)
from spades.bots import HeuristicBot, SearchBot

BASIC = presets.BASIC
LEFT = Rules(opening_lead="left")
SWAPPING = Rules(exchange=True, exchange_deficit=None, exchange_bid="nil")


@pytest.fixture(params=[HeuristicBot(), SearchBot(effort=400)], ids=repr)
def bot(request):
    return request.param


def choice(bot, rules, hand, *actions, seat=None, scores=None):
    """Ask the next seat. West deals, and actions go clockwise but for a stated `(seat, action)`."""
    by, told = 0, []
    for action in actions:
        by, action = action if isinstance(action, tuple) else (by, action)
        told.append((by, action))
        by = (by + 1) % 4
    seat = by if seat is None else seat
    seen = View.from_table(rules, seat=seat, dealer=3, hand=hand, actions=told, scores=scores)
    return bot(seen, Random(0))


def card(bot, rules, hand, bids, plays="", **options):
    return str(choice(bot, rules, hand, *bids.split(), *plays.split(), **options).card)


@pytest.mark.parametrize(
    ("options", "best"),
    [
        ({"bag_limit": None}, "AH"),
        ({"bag_penalty": 0}, "AH"),
        ({"bag_limit": 1}, "4H"),
        ({"bag_limit": None, "overtrick_points": -10}, "4H"),
    ],
)
def test_it_avoids_an_overtrick_only_where_bags_cost_something(bot, options, best):
    # Nobody needs a trick. With no spades in the deck, the ace wins now or, unled, never.
    kept = parse_cards("2H 3H 4H KH AH 2D 3D 4D")
    removed = [each for each in BASIC.deck if each not in kept]
    rules = LEFT.replace(zero_bid="plain", removed=removed, **options)
    assert card(bot, rules, "4H AH", "0 0 0 0", "KH 2H 3H") == best


@pytest.mark.parametrize(
    ("bids", "plays"), [("0 5 4 3", "3C 9C 7C"), ("4 0 4 5", "9C 3C JC"), ("4 4 0 3", "9C 7C 3C")]
)
def test_it_keeps_its_winners_while_it_chases_or_covers_a_nil(bot, bids, plays):
    hand = "2D 3D 6D 7D 9D JD AD 3H 5H 7H 8H TH AH"
    assert card(bot, LEFT, hand, bids, plays) not in ("AD", "AH")


def test_it_overtakes_its_partners_nil(bot):
    hand = "2C QC 4D 8D KD AD 3H 9H KH 4S 9S QS AS"
    assert card(bot, LEFT, hand, "3 0 3 5", "5C 9C 7C") == "QC"


def test_it_ruffs_to_save_its_partners_nil(bot):
    hand = "2D 4D 8D KD AD 3H 5H 9H KH 4S 9S QS AS"
    assert card(bot, LEFT, hand, "3 0 3 5", "5C 9C 7C").endswith("S")


def test_it_plays_high_in_front_of_its_partners_nil(bot):
    hand = "2C AC 4D 8D KD AD 3H 9H KH 4S 9S QS AS"
    assert card(bot, LEFT, hand, "3 5 3 0", "4C") == "AC"


def test_it_lets_an_opponents_nil_win(bot):
    hand = "2C QC 4D 8D KD AD 3H 9H KH 4S 9S QS AS"
    assert card(bot, LEFT, hand, "3 3 0 4", "5C 7C 9C") == "2C"


def test_a_nil_plays_its_highest_card_that_loses(bot):
    hand = "2C JC AC 2D 4D 6D 8D 2H 3H 5H 9H 2S 4S"
    assert card(bot, LEFT, hand, "4 4 4 0", "5C QC 9C") == "JC"


def test_it_wins_as_cheaply_as_it_can(bot):
    hand = "2C QC AC 4D 8D KD 3H 9H KH 4S 9S QS AS"
    assert card(bot, LEFT, hand, "3 3 3 4", "5C 7C JC") == "QC"


def test_it_does_not_ruff_its_partners_winner(bot):
    hand = "2D 4D 8D KD AD 3H 5H 9H KH 4S 9S QS AS"
    assert not card(bot, LEFT, hand, "3 3 2 5", "5C AC 7C").endswith("S")


def test_heuristic_bot_remembers_a_void_and_leads_for_its_partner_to_ruff():
    hand = "3C 5C 4D 7D 8D TD 3H 6H 9H JH 4S 9S"
    assert card(HeuristicBot(), LEFT, hand, "2 3 4 4", "AC 2C 2D 4C", seat=0).endswith("C")


def test_it_bids_no_less_beside_its_partners_nil(bot):
    hand = "3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS"
    beside_nil, beside_three = (choice(bot, BASIC, hand, bid, "3") for bid in ("nil", "3"))
    assert beside_nil.tricks >= max(beside_three.tricks, 5)


@pytest.mark.parametrize(
    ("rules", "spades", "is_nil"),
    [
        (BASIC, "3S 4S", True),
        (BASIC, "3S AS", False),
        (BASIC, "QS KS", False),
        (BASIC.replace(top_trumps=("BJ", "LJ")), "3S BJ", False),
        (BASIC.replace(top_trumps=("2S",)), "3S 2S", False),
    ],
)
def test_it_bids_nil_on_a_low_hand_but_not_with_top_spades(bot, rules, spades, is_nil):
    assert (choice(bot, rules, f"3C 4C 5C 7C 2D 3D 6D 3H 4H 5H 8H {spades}") == NIL) is is_nil


def test_heuristic_bot_bids_more_nils_where_the_rules_favour_them():
    def nils(rules):
        states = (deal(new_game(rules), seed=seed) for seed in range(150))
        return sum(HeuristicBot()(view(state, 1), Random(0)) == NIL for state in states)

    usual = nils(BASIC)
    assert nils(Rules(nil_bonus=30)) < usual < nils(Rules(nil_bonus=300, floor=None))
    assert nils(SWAPPING) > 2 * usual
    assert nils(presets.SUICIDE.replace(blind_nil=False)) > 2 * usual
    assert nils(Rules(solo=True)) < usual / 2


def test_it_passes_its_high_spades_when_it_exchanges_on_a_nil(bot):
    hand, bids = "2C 5C KC 3D 4D 9D 2H 6H 7H QH 3S KS AS", ("nil", "3", "5", "3")
    assert choice(bot, SWAPPING, hand, *bids) == Exchange()
    first = choice(bot, SWAPPING, hand, *bids, "exchange", seat=0)
    rest = hand.replace(str(first.card), "")
    second = choice(bot, SWAPPING, rest, *bids, "exchange", (0, first), seat=0)
    assert {first.card, second.card} == {Card("AS"), Card("KS")}


def test_it_passes_low_cards_back_to_a_nil(bot):
    hand = "2C 9C AC 8D TD KD 7H 9H JH AH 2S 8S QS KS AS"
    gifts = "exchange", (0, "give AS"), (0, "give KS")
    assert choice(bot, SWAPPING, hand, "nil", "3", "5", "3", *gifts, seat=2).card is Card("2C")


@pytest.mark.parametrize(
    ("rules", "scores", "best"),
    [
        (presets.INTERNET, [0, 0], Look()),
        (presets.INTERNET, [150, 470], BLIND_NIL),
        (presets.INTERNET, [350, 470], BLIND_NIL),
        (presets.STANDARD, [100, 250], BLIND_NIL),
        (presets.STANDARD.replace(blind_nil_deficit=None), [450, 100], Look()),
    ],
)
def test_it_bids_blind_when_the_score_or_the_exchange_calls_for_it(bot, rules, scores, best):
    assert choice(bot, rules, None, scores=scores) == best


def test_it_does_not_leave_its_partners_blind_nil_uncovered(bot):
    assert choice(bot, presets.STANDARD, None, "blind nil", "3", scores=[100, 250]) == Look()


def test_heuristic_bot_risks_a_doubtful_nil_only_when_behind():
    bot = HeuristicBot()
    hand = "3C 7C JC 2D 8D QD 4H 6H 9H KH 4S 7S JS"
    assert choice(bot, BASIC, hand, "4", "3", scores=[330, 440]) == NIL
    assert choice(bot, BASIC, hand, "4", "3", scores=[440, 330]) != NIL


@pytest.mark.parametrize("lead", [-(10**9), -20_000, 5_000, 20_000, 10**9])
def test_it_still_bids_its_hand_when_the_game_is_as_good_as_decided(bot, lead):
    hand, rules = "3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS", Rules(floor=None)
    scores = [Score(min(lead, 0), 0), Score(min(-lead, 0), 0)]
    assert 3 <= choice(bot, rules, hand, "3", "3", scores=scores).tricks <= 6


def test_it_still_bids_its_hand_after_an_opponents_wild_bid(bot):
    assert choice(bot, BASIC, "3C 9C AC 4D QD KD 5H TH KH 4S 9S QS AS", "3", "13").tricks >= 3


def test_it_bids_higher_where_being_set_costs_nothing(bot):
    def tricks_bid(rules):
        states = (deal(new_game(rules), seed=seed) for seed in range(20))
        return sum(bot(view(state, 1), Random(0)).tricks for state in states)

    strict = Rules(zero_bid="forbidden")
    assert tricks_bid(strict.replace(set_penalty="none")) > tricks_bid(strict) + 2


def test_search_bot_bids_what_it_needs_to_win_the_last_round():
    # North-South will make their 4. From 25 behind, only a contract of 7 passes them.
    def wests_bid(points):
        hand, scores = "3C 9C AC 4D 8D KD 5H TH QH 4S 6S 9S TS", [Score(300, 0), Score(points, 0)]
        return choice(
            SearchBot(effort=400), Rules(max_rounds=1), hand, "2", "3", "2", scores=scores
        )

    assert wests_bid(325).tricks < wests_bid(275).tricks == 4


@pytest.mark.parametrize(("top", "best"), [("2S", Keep()), ("AH", Keep()), ("9H", Discard())])
def test_it_draws_spades_and_aces(bot, top, best):
    rules = presets.TWO_PLAYERS
    deck = sorted(rules.deck, key=lambda each: each is not Card(top))
    assert bot(view(deal(new_game(rules), deck=deck), 1), Random(0)) == best
