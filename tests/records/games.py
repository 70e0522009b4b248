"""Games in which anything may happen at any moment."""

from random import Random

from hypothesis import strategies as st

import spades
from spades import apply, can_claim, deal, legal_actions, testing, view
from tests import house

CUSTOM = [house.NO_ONES, house.AT_LEAST_ELEVEN, house.TEN_DOUBLES, house.MUST_BEAT]
SWAPS = {"exchange": True, "exchange_deficit": None, "exchange_cards": 1}


def next_state(state, rng):
    """Mostly an ordinary move. The less is left of a round, the likelier is an interruption."""
    legal, lot = legal_actions(state), rng.random() * (4 + 4 * state.rules.hand_size)
    if lot < 0.6 or (lot < 4 and not legal):
        team, forfeit = rng.randrange(len(state.scores)), rng.randrange(2) * bool(legal)
        return spades.penalize(state, team, forfeit=forfeit, adjustment=rng.choice([0, -20, 7]))
    if lot > 3 + 4 * state.rules.hand_size and rng.random() < 0.15:
        return spades.resign(state, rng.randrange(state.rules.players))
    if not legal:
        return deal(state, seed=rng.randrange(1000))
    if lot < 0.8:
        return spades.redeal(state, next_dealer=rng.random() < 0.5)
    if can_claim(view(state, state.to_act)) and rng.random() < 0.7:
        return spades.claim(state, state.to_act)
    return apply(state, rng.choice(legal))


@st.composite
def eventful_games(draw, players=(2, 3, 4)):
    """Every state of up to two rounds, under any rules, custom ones included."""
    rules = draw(testing.rules().filter(lambda rules: rules.players in players))
    rng = Random(draw(st.integers(0, 10**6)))
    rules = rules.replace(custom=rng.sample(CUSTOM, rng.choice([0, 0, 1, 2])))
    if len(rules.teams[0]) == 2 and rules.bidding == "free" and rng.random() < 0.5:
        rules = rules.replace(exchange_bid="any", **SWAPS)
    limits = rules.bag_limit or 10, rules.set_limit or 1, rules.set_streak_limit or 1
    scores = [
        spades.Score(rng.randrange(-99, 300), *map(rng.randrange, limits)) for _ in rules.teams
    ]
    states = [spades.new_game(rules, dealer=rng.randrange(rules.players), scores=scores)]
    while not states[-1].is_over and states[-1].round_number <= 2:
        states.append(next_state(states[-1], rng))
    return states
