"""The library and the second referee play the same games, and must never differ."""

from operator import attrgetter
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import spades
import spades.testing
from spades import presets
from tests.proofs.reach import SIGNS, Moment, possible, shown
from tests.proofs.referee import (
    DEFAULTS,
    JOKERS,
    USUAL_CARDS,
    Referee,
    RefusalError,
    teams_of,
    with_defaults,
)
from tests.proofs.test_conformance import NUMBERED, Library

ROUNDS = 3
MOST_GAMES = 60
# Sections 1 and 8 set the table, and rule 6.13 is for paper alone.
RULES_OF_PLAY = {number for number in NUMBERED if number[0] not in "18"} - {"6.13"}
SELDOM_DRAWN = "3.6"  # Its sign needs Suicide and a minimum bid at once.
ACTIONS = ["keep", "discard", "look", "blind nil", "nil", "decline", "exchange"]
DEFICITS = [name for name in DEFAULTS if name.endswith("_deficit")]

# For each option, values on both sides of every line that section 8 draws.
VALUES = {
    "players": [4, 3, 2],
    "top_trumps": [["LJ"], ["BJ", "LJ", "2S"], ["2C", "BJ", "2H"], ["AC"], ["BJ"] * 2],
    "removed": [
        [],
        ["2C"],
        ["2C", "2D"],
        ["2C", "2D", "2H", "2S"],
        ["2C", "2C", "2D", "2H", "2S"],
        ["2C", "2D", "2H", "2S", "BJ"],
        USUAL_CARDS[:16],
        [card for card in USUAL_CARDS if card[0] not in "QKA"],
        [card for card in USUAL_CARDS if card[0] != "A"],
        USUAL_CARDS,
    ],
    "bidding": ["free", "suicide", "whiz", "mirror", "team"],
    "blind_bid": [0, 1, 3, 13, 14],
    "boston_wins": ["bid", "always"],
    "zero_bid": ["nil", "plain", "forbidden"],
    "min_team_bid": [-1, 1, 2, 4, 13, 14],
    "exchange_bid": ["any", "nil", "blind_nil"],
    "exchange_cards": [0, 1, 3, 13, 14],
    "opening_lead": ["right", "left", "high_bidder", "lowest_club"],
    "failed_nil_tricks": ["help", "bags", "ignored"],
    "set_penalty": ["bid", "shortfall", "none"],
    "target": [None, -200, -199, 0, 100],
    "floor": [None, -50, 0, 499, 500],
    **{name: [not value] for name, value in DEFAULTS.items() if type(value) is bool},
    **{name: [-1, 0, 55] for name in DEFAULTS if name.endswith("_bonus")},
    **dict.fromkeys(
        ["bag_penalty", "overtrick_points", "ten_bid_penalty", "boston_bid_stake"], (-1, 0, 55)
    ),
    **dict.fromkeys(DEFICITS, (None, -1, 0, 55)),
    **dict.fromkeys(["bag_limit", "max_rounds", "set_limit", "set_streak_limit"], (None, 0, 1, 3)),
}

# The rules that no preset has. Short hands keep these games quick.
SHORT = {"removed": [card for card in USUAL_CARDS if card[0] not in "JQKA"]}
HOUSE_RULES = [
    SHORT | {"first_round_bids_itself": True, "spades_on_first_trick": False, "max_rounds": 2},
    SHORT | {"opening_lead": "lowest_club", "cap_team_bid": True, "boston_bonus": 50},
    SHORT | {"min_team_bid": 2, "bidding": "suicide"},
    SHORT | {"blind_bid": 2, "blind_nil": True, "blind_set_doubled": False, "exact_total": False},
    SHORT | {"boston_wins": "always", "bags_reset": True, "set_streak_limit": 2},
    {"bidding": "team", "ten_bid_penalty": 100, "boston_bid_stake": 70},
]

seeds = st.integers() | st.text()
generators = st.randoms(use_true_random=True)


def counts(rules, rng):
    """Sets and streaks up to their limits, where a tie can leave them."""
    limits = {"sets": rules.set_limit, "set_streaks": rules.set_streak_limit}
    return {
        name: [rng.randint(0, limit or 0) for _ in teams_of(rules)]
        for name, limit in limits.items()
    }


@st.composite
def starts(draw, options):
    """A start near the target, the floor or a deficit, where mistakes would show."""
    rules = with_defaults(options)
    base = draw(st.sampled_from([0, rules.target or 0, rules.floor or 0]))
    gaps = st.sampled_from([0, *(getattr(rules, name) for name in DEFICITS)])
    nudges = st.sampled_from([0, 1, -1, 10, -10, 20, -20]) | st.integers(-200, 200)
    bags = st.integers(0, (rules.bag_limit or 20) - 1)
    return {
        "dealer": draw(st.integers(0, rules.players - 1)),
        "lot": draw(st.none() | seeds),
        "round_number": draw(st.integers(1, 3)),
        "scores": [[base - (draw(gaps) or 0) + draw(nudges), draw(bags)] for _ in teams_of(rules)],
        **counts(rules, draw(generators)),
    }


def refusal(attempt, *args, **kwargs):
    try:
        attempt(*args, **kwargs)
    except RefusalError as error:
        return str(error)
    return None


def sensible_move(facts, rng):
    """A legal move. Most bids lean low, so that contracts are made and bags mount."""
    legal = facts["legal"]
    if facts["phase"] == "bid":
        legal = legal[-1:] if rng.random() < 0.1 else legal[: rng.randint(2, len(legal) + 1)]
    return facts["turn"], rng.choice(legal)


def wild_move(facts, rng):
    """Any move at all, often with a card that is really held."""
    seat = rng.randrange(len(facts["hands"]))
    if facts["turn"] is not None and rng.random() < 0.8:
        seat = facts["turn"]
    card = rng.choice(facts["hands"][seat] * 20 + USUAL_CARDS + JOKERS)
    other = rng.choice([*ACTIONS, f"give {card}", f"blind {rng.randint(1, 14)}"])
    return seat, rng.choice([f"play {card}", f"bid {rng.randint(1, 19)}", other])


def lopsided(rules, rng):
    """A deck that deals the best cards to every other seat, for Bostons and high contracts."""
    places = sorted(range(len(rules.deck)), key=lambda place: (place % 2, rng.random()))
    return [card for _, card in sorted(zip(places, rules.deck, strict=True))]


def any_step(referee, facts, seed, rng):
    """A deal or a move, as the name of a method and its arguments."""
    if facts["phase"] == "deal":
        cards = {"seed": seed} if rng.random() < 0.7 else {"deck": lopsided(referee.rules, rng)}
        return "deal", cards | {"cut": rng.randrange(len(facts["deck"]))}
    choices = [wild_move] if facts["phase"] == "over" else [sensible_move, sensible_move, wild_move]
    seat, action = rng.choice(choices)(facts, rng)
    return "move", {"seat": seat, "action": action}


def by_team(rules, played):
    """A round's bids and tricks as a scorer writes them: by team, with a pair where a nil needs it."""
    bids, tricks = [], []
    for seats, contract in zip(rules.teams, played.contracts, strict=True):
        own, won = [played.bids[s] for s in seats], [played.tricks_won[s] for s in seats]
        apart = len(seats) == 2 and any(map(rules.is_nil, own))
        bids.append(own if apart else own[0] if own[0].blind else contract)
        tricks.append(won if apart else sum(won))
    return bids, tricks


def check_on_paper(rules, scores, played):
    """A round that was played comes out the same from paper, by seat and by team."""
    outcome = attrgetter("items", "scores", "contracts", "taken", "made", "winner", "ending")
    sheets = [(played.bids, played.tricks_won)]
    if None not in played.bids:
        sheets.append(by_team(rules, played))
    for sheet in sheets:
        paper = spades.score_round(
            rules, *sheet, scores, round_number=played.number, dealer=played.dealer
        )
        assert outcome(paper) == outcome(played), sheet


def play_side_by_side(options, start, seed, rng):
    """Play a few rounds on both, and give the signs of the rules that were reached."""
    library, referee = Library(options, **start), Referee(options, **start)
    facts, reached = referee.facts(), set()
    assert library.facts() == facts
    while facts["round_number"] < start["round_number"] + ROUNDS:
        method, step = any_step(referee, facts, seed, rng)
        scores = library.state.scores
        refused = refusal(getattr(referee, method), **step)
        assert refusal(getattr(library, method), **step) == refused, (facts, step)
        before, facts = facts, referee.facts()
        assert library.facts() == facts, (before, step)
        moment = Moment(referee.rules, before, step, refused, facts)
        reached |= shown(moment)
        if moment.scored:
            check_on_paper(library.rules, scores, library.state.rounds[-1])
        if refused == "game_over":
            break
    return reached


def seeded_start(rules, rng):
    """Teams far enough apart for a deficit, a bag from the penalty, and often near the end."""
    best = rng.choice([0, rules.target - 20])
    scores = [[best - 150 * team, rules.bag_limit - 1] for team in range(len(teams_of(rules)))]
    rng.shuffle(scores)
    return {"lot": rng.getrandbits(32), "round_number": 1, "scores": scores, **counts(rules, rng)}


def unreached(options):
    """Play seeded games until every rule that these options have is reached, or give up."""
    rules, rng = with_defaults(options), Random(1)
    missing = possible(rules)
    for seed in range(MOST_GAMES):
        missing -= play_side_by_side(options, seeded_start(rules, rng), seed, rng)
        if not missing:
            break
    return missing


@pytest.mark.parametrize("name", presets.names())
def test_they_agree_under_the_preset_on_a_full_deck_and_each_of_its_rules_is_reached(name):
    assert not unreached(presets.get(name).to_dict())


@pytest.mark.parametrize("options", HOUSE_RULES, ids=lambda options: [*options][-1])
def test_they_agree_under_rules_that_no_preset_has_and_each_is_reached(options):
    assert not unreached(options)


def test_every_rule_of_play_has_a_sign_that_some_seeded_game_must_show():
    played = [*HOUSE_RULES, *(presets.get(name).to_dict() for name in presets.names())]
    assert set().union(*(possible(with_defaults(options)) for options in played)) == set(SIGNS)
    assert {sign.split()[0] for sign in SIGNS} >= RULES_OF_PLAY


def test_the_referee_knows_every_option_and_its_default():
    assert spades.Rules().to_dict() == DEFAULTS


def test_library_and_referee_agree_after_every_move_under_drawn_rules():
    games, reached = [], set()

    @settings(max_examples=2 * settings().max_examples)
    @given(rules=spades.testing.rules(), seed=seeds, rng=generators, data=st.data())
    def agree(rules, seed, rng, data):
        options = rules.to_dict()
        start = data.draw(starts(options))
        games.append((options, start))
        reached.update(play_side_by_side(options, start, seed, rng))

    agree()
    # Chance can miss a rule, so the drawn games that have it are played again with other cards.
    for seed, (options, start) in enumerate(games * 10):
        if possible(with_defaults(options)) - reached:
            reached.update(play_side_by_side(options, start, seed, Random(seed)))
    assert all(any(options[name] != DEFAULTS[name] for options, _ in games) for name in DEFAULTS)
    assert {sign.split()[0] for sign in reached} >= RULES_OF_PLAY - {SELDOM_DRAWN}


@given(rules=spades.testing.rules(), rng=generators)
def test_library_and_referee_agree_on_rounds_that_end_at_the_limits(rules, rng):
    """Random play seldom makes a high contract, or lands on the target or in a tie."""
    # The scores are chosen after the bids, so no bid may depend on them.
    options = rules.to_dict() | {"blind_nil_deficit": None, "blind_bid_deficit": None}
    for _ in range(10):
        number = rng.randint(1, (rules.max_rounds or 1) + 1)
        referee = Referee(options, round_number=number)
        referee.deal(seed=rng.getrandbits(32))
        while referee.phase != "play":
            referee.move(referee.turn, rng.choice(referee.legal_actions()))
        takers = rng.choices(referee.seats, k=3)
        winners = rng.choices(takers, k=rules.hand_size)
        paper = {"bids": referee.bids, "tricks_won": [winners.count(s) for s in referee.seats]}
        paper["forfeits"] = [rng.choice([0, 0, 0, 1, 3]) for _ in referee.teams]
        paper["adjustments"] = [rng.choice([0, 0, -25, 10]) for _ in referee.teams]

        limits = [rules.target or 0, rules.floor or 0, 0]
        scores = [
            [rng.choice(limits) + rng.choice([-1, 0, 0, 1]) - gain, 0]
            for gain, _ in referee.tally(**paper)["scores"]
        ]
        start = {"round_number": number, "scores": scores, **counts(referee.rules, rng)}
        expected = Referee(options, **start).tally(**paper)
        assert Library(options, **start).tally(**paper) == expected, (start, paper)


def can_be_bid(referee, bids):
    """Whether some legal bidding, with looks where they are needed, leaves these bids."""
    referee.deal(seed=1)
    while referee.phase == "draw":
        referee.move(referee.turn, "keep")
    while referee.phase == "bid":
        seat = referee.turn
        if referee.is_hidden(seat) and not bids[seat].startswith("blind"):
            referee.move(seat, "look")
        if refusal(referee.move, seat, bids[seat]):
            return False
    return referee.bids == bids


@given(rules=spades.testing.rules(), rng=generators, data=st.data())
def test_paper_takes_exactly_the_bids_that_could_have_been_made(rules, rng, data):
    assume(rules.bidding not in ("whiz", "mirror"))  # Their bids depend on the deal.
    options = rules.to_dict() | {"first_round_bids_itself": False}
    start = data.draw(starts(options))
    library, seats, size = Library(options, **start), range(rules.players), rules.hand_size
    for _ in range(20):
        numbers = [rng.randint(1, size), rng.randint(1, max(1, size // 3))]
        pool = ["nil", "blind nil", *[f"bid {n}" for n in numbers] * 3, f"blind {numbers[0]}"]
        bids = rng.choices(pool, k=rules.players)
        if rules.players == 4 and rng.random() < 0.3:
            bids[0] = bids[2] = pool[-1]
        try:
            taken = bool(library.tally(bids=bids, tricks_won=[size * (s == 0) for s in seats]))
        except spades.SpadesError:
            taken = False
        assert taken == can_be_bid(Referee(options, **start), bids), bids


@given(generators)
def test_the_library_accepts_exactly_the_options_that_the_referee_accepts(rng):
    """Change one option at a time and keep what is accepted, so as to stay near the line."""
    accepted = {}
    for name in rng.choices(list(DEFAULTS), k=100):
        options = accepted | {name: rng.choice([DEFAULTS[name], *VALUES[name]])}
        expected = refusal(Referee, options)
        assert refusal(Library, options) == expected, options
        if expected is None:
            accepted = options
