"""Play the same moves on the library and on the second referee, and compare every fact."""

from operator import attrgetter

from hypothesis import strategies as st

import spades
import spades.testing
from tests.proofs.custom_rules import CUSTOM_RULES
from tests.proofs.reach import Moment, possible, shown
from tests.proofs.referee import (
    DEFAULTS,
    JOKERS,
    USUAL_CARDS,
    Referee,
    RefusalError,
    teams_of,
    with_defaults,
)
from tests.proofs.test_conformance import Library

ROUNDS = 3
ACTIONS = ["keep", "discard", "look", "blind nil", "nil", "decline", "exchange"]
DEFICITS = [name for name in DEFAULTS if name.endswith("_deficit")]

seeds = st.integers() | st.text()
generators = st.randoms(use_true_random=True)
custom_names = st.just([]) | st.lists(st.sampled_from([*CUSTOM_RULES]), max_size=4, unique=True)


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


def interruption(facts, rng):
    """Any interruption. Those that throw play away are rare, so that most rounds are finished."""
    seat, team = rng.randrange(len(facts["hands"])), rng.randrange(len(facts["teams"]))
    penalty = rng.choice([{"forfeit": 1}, {"adjustment": -25}, {"forfeit": 3, "adjustment": 10}])
    steps = [
        ("claim", {"seat": rng.choice([seat, facts["turn"] or 0])}),
        ("penalize", {"team": team, **penalty}),
        ("redeal", {"next_dealer": rng.random() < 0.5}),
        ("resign", {"seat": seat}),
    ]
    has_little_to_lose = not any(facts["tricks_won"])
    return rng.choices(steps, [10, 8, 6 if has_little_to_lose else 0.5, 1])[0]


def any_step(referee, facts, seed, rng):
    """A deal, a move or an interruption, as the name of a method and its arguments."""
    if facts["may_claim"] and rng.random() < 0.5:
        return "claim", {"seat": facts["turn"]}
    if rng.random() < 0.5 / facts["hand_size"]:
        return interruption(facts, rng)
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
    when = {"round_number": played.number, "dealer": played.dealer}
    penalties = {"forfeits": played.forfeits, "adjustments": [i.adjustment for i in played.items]}
    sheets = [(played.bids, played.tricks_won)]
    if None not in played.bids:
        sheets.append(by_team(rules, played))
    for sheet in sheets:
        paper = spades.score_round(rules, *sheet, scores, **when, **penalties)
        assert outcome(paper) == outcome(played), sheet


def play_side_by_side(options, start, seed, rng):
    """Play a few rounds on both, and give the signs of the rules that were reached."""
    library, referee = Library(options, **start), Referee(options, **start)
    facts, signs, reached = referee.facts(), possible(referee.rules), set()
    assert library.facts() == facts
    while facts["round_number"] < start["round_number"] + ROUNDS:
        method, step = any_step(referee, facts, seed, rng)
        scores = library.state.scores
        refused = refusal(getattr(referee, method), **step)
        assert refusal(getattr(library, method), **step) == refused, (facts, step)
        before, facts = facts, referee.facts()
        assert library.facts() == facts, (before, step)
        moment = Moment(referee, before, method, step, refused, facts)
        reached |= shown(moment, signs - reached)
        if moment.scored:
            check_on_paper(library.rules, scores, library.state.rounds[-1])
        if refused == "game_over":
            break
    return reached
