"""The pure Python bots and the arena, under a table's own rules and penalties."""

from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from random import Random

import pytest

from spades import (
    NIL,
    Bid,
    CustomRule,
    Rules,
    Score,
    View,
    apply,
    arena,
    deal,
    new_game,
    penalize,
    play_game,
    presets,
    set_up,
    view,
)
from spades._inference import sampling
from spades.bots import HeuristicBot, RandomBot
from tests import house

ODD_RULES = [
    house.MUST_BEAT,
    house.AT_LEAST_ELEVEN,
    CustomRule("nil", "Bid nil.", allows_bid=lambda _, bid: not bid.tricks),
    CustomRule("slam", "Bid 13.", allows_bid=lambda _, bid: bid.tricks == 13),
    CustomRule("ends", "Bid nil or 9.", allows_bid=lambda _, bid: bid.tricks in (0, 9)),
    CustomRule("seeing", "No blind bids.", allows_bid=lambda _, bid: not bid.blind),
    CustomRule("none", "Nothing is allowed.", allows_bid=lambda *_: False),
    CustomRule("odd", "Play an odd card.", allows_card=lambda _, card: card.rank % 2 == 1),
]


@pytest.mark.parametrize("rule", ODD_RULES, ids=lambda rule: rule.name)
@pytest.mark.parametrize("name", ["INTERNET", "TOURNAMENT", "THREE_PLAYERS", "TWO_PLAYERS"])
def test_the_bots_play_a_round_under_a_rule_that_leaves_odd_choices(name, rule):
    rules = presets.get(name).replace(custom=[rule])
    bots = [HeuristicBot(), RandomBot(), HeuristicBot(), HeuristicBot()][: rules.players]
    assert len(play_game(bots, rules, seed=1, round_limit=1).rounds) == 1


def test_it_bids_when_it_cannot_imagine_a_deal_that_fits_the_bids(monkeypatch):
    def counts_spades(view, bid):
        return bid.tricks <= 6 or sum(card.suit == "spades" for card in view.hand) >= bid.tricks

    monkeypatch.setattr(sampling, "_MOST_DRAWS", 20)
    rules = Rules(custom=[CustomRule("long", "Seven needs spades.", allows_bid=counts_spades)])
    hands = [rules.deck[39:], *(rules.deck[seat:39:3] for seat in range(3))]
    deck = [card for cards in zip(*hands, strict=True) for card in cards]
    seen = view(apply(deal(new_game(rules, dealer=3), deck=deck), Bid(13)), 1)
    assert 1 <= HeuristicBot()(seen, Random(0)).tricks <= 3


def test_it_bids_for_custom_points():
    def bid(*custom):
        hand, bids = "3C 7C AC 2D 8D KD 4H 6H 9H KH 4S 7S QS", [*enumerate(["4", "4", "3"])]
        seen = View.from_table(Rules(custom=custom), seat=3, dealer=3, hand=hand, actions=bids)
        return HeuristicBot()(seen, Random(0))

    def for_daring(played, team):
        return 250 * (NIL in played.bids[team::2])

    assert bid() != NIL == bid(CustomRule("daring", "Bidding nil earns 250.", points=for_daring))


@pytest.mark.parametrize(
    ("team", "penalty", "card"),
    [
        (0, {"adjustment": -1}, "3H"),
        (0, {"forfeit": 1}, "AH"),  # The contract now needs this trick.
        (0, {"adjustment": 250}, "AH"),  # Only the overtrick's point reaches the target.
    ],
)
def test_it_counts_a_penalty_that_is_waiting(team, penalty, card):
    state = set_up(
        Rules(opening_lead="left", must_exceed=False, bag_limit=20),
        hands=["3H AH", "2D", "4C", "5C"],
        bids=[3, 3, 2, 3],
        to_act=0,
        tricks_won=[3, 3, 2, 3],
        trick="4H 5H 9H",
        scores=[Score(199, 12), Score(200, 0)],
    )
    seen = view(penalize(state, team, **penalty), 0)
    assert str(HeuristicBot()(seen, Random(0)).card) == card


def one_point(played, team):
    return 1


def test_a_process_pool_plays_custom_rules_and_counts_their_points():
    plain = Rules(max_rounds=1, custom=[house.NO_ONES, house.MUST_BEAT])
    rules = plain.replace(custom=[*plain.custom, CustomRule("one", "Score 1.", points=one_point)])
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        result = arena.match(RandomBot(), RandomBot(), rules, games=4, seed=1, executor=pool)
    without = arena.match(RandomBot(), RandomBot(), plain, games=4, seed=1)
    assert result.a.points == without.a.points + without.a.rounds
