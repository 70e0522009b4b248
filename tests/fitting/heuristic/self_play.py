"""Games of a bot against itself, with some bids that it would not have chosen."""

from math import exp
from random import Random

from spades import BLIND_NIL, NIL, Bid, Phase, apply, deal, legal_actions, new_game, presets, view
from spades.bots._heuristic.cards import Memory, nil_risk

TABLES = [
    *[presets.STANDARD, presets.BASIC] * 6,
    presets.BASIC.replace(zero_bid="forbidden"),
    presets.INTERNET,
    presets.TOURNAMENT,
    presets.TOURNAMENT,
    presets.STANDARD.replace(solo=True, exchange=False),
    presets.THREE_PLAYERS,
    presets.TWO_PLAYERS,
]
#: How often a seat tries a blind nil, a nil that is sure, and a bid one higher or lower.
BLIND_NILS, NILS, OTHER_NUMBERS = 0.05, 0.5, 0.06
MOST_ROUNDS = 30


def game(bot, seed, number, *, extra_nils):
    """Play a game, and give each round as its states, from the deal to the score."""
    rules, seed = TABLES[number % len(TABLES)], f"{seed}/{number}"
    state, rng, rounds = new_game(rules, dealer=number % rules.players), Random(seed), []
    while not state.is_over and len(rounds) < MOST_ROUNDS:
        rounds.append([state := deal(state, seed=seed)])
        while state.to_act is not None:
            rounds[-1].append(
                state := apply(state, explore(bot, view(state, state.to_act), rng, extra_nils))
            )
    return rounds


def explore(bot, seen, rng, extra_nils):
    rules, legal = seen.rules, legal_actions(seen)
    if (
        extra_nils
        and seen.phase is Phase.BID
        and not any(rules.is_nil(seen.bids[seat]) for seat in rules.teams[rules.team_of(seen.seat)])
    ):
        if BLIND_NIL in legal and rng.random() < BLIND_NILS:
            return BLIND_NIL
        if (
            NIL in legal
            and rules.is_nil(NIL)
            and rng.random() < NILS * exp(-nil_risk(Memory(seen)))
        ):
            return NIL
    action = bot(seen, rng)
    if isinstance(action, Bid) and action.tricks and rng.random() < OTHER_NUMBERS:
        other = Bid(action.tricks + rng.choice([-1, 1]))
        return other if other.tricks and other in legal else action
    return action
