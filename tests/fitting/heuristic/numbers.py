"""Fit the numbers of `weights.py` to self-play, through the bot's own formulas."""

from itertools import pairwise
from math import exp, log
from statistics import mean, pvariance

import numpy as np

from spades import Phase, view
from spades.bots._heuristic import weights
from spades.bots._heuristic.bidding import nil_chances
from spades.bots._heuristic.cards import Memory, evaluate, expected_tricks, nil_risk, promised
from spades.bots._heuristic.forecast import Forecast, expect
from tests.fitting.tuning import Constants, log_loss

NUMBERS = Constants(
    weights, SIDE=0.9, SIDE_GUARDED=0.75, SIDE_BARE=0.5, SIDE_RUFFED=0.8, SPADE_GUARDED=0.75,
    SPADE_BARE=0.75, SPADE_LONG=0.3, RUFF=0.9, TWO_PLAYERS=1.0, THREE_PLAYERS=1.2, NIL_BASE=0.02,
    NIL_SIDE=3.5, NIL_SIDE_RANK=0.55, NIL_GUARD=0.5, NIL_DISCARD=0.8, NIL_DUCKED=2.0, NIL_SPADE=1.5,
    NIL_SPADE_RANK=0.55, NIL_SPADE_LONG=1.5, NIL_OUTLASTS=4.0, NIL_COVER=0.4, NIL_ALONE=3.5,
    NIL_OPPOSED=0.7, NIL_CHOSEN=0.35, NIL_UNSEEN=1.5, NIL_PASSED=0.5, NIL_SURVIVES=0.7,
    TYPICAL_HANDS=((0.15, 0.55, 0.4), (0.425, 0.8, 2.0), (0.425, 1.4, 4.0)),
    MARGIN=0.5, NIL_TRICKS=0.15, COVERING=0.6, VARIANCE_BID=3.5, VARIANCE_UNBID=5.0,
    VARIANCE_NIL=8.0, LEFT_BY_NIL=0.5, SPREAD=0.45, SPREAD_ALONE=1.5, SPREAD_GROWTH=0.05,
    OWN_NEED=0.1, OPPONENTS_NEED=0.2,
)  # fmt: skip
#: The share of hands that stand for those good for a nil.
NIL_HANDS = 0.15


def fit(plain, exploring):
    """Fit every number. A game is a list of rounds, and a round a list of states.

    The `exploring` games have nils that the bot would not bid, so they only serve to value hands.
    """
    numbers, nils = bids_in(plain)
    more_numbers, more_nils = bids_in(exploring)
    hands = [cards for _, cards, _, _ in numbers + nils if cards and cards.rules.players == 4]
    fit_tricks(numbers + more_numbers)
    fit_nils(nils + more_nils, hands)
    fit_chosen_nils(nils)
    fit_typical_hands(hands)
    fit_forecast(numbers, nils, hands, [states for game in plain for states in game])


def bids_in(games):
    """List the numbers bid, and the nils: the view, its cards, all the bids, and the tricks."""
    numbers, nils = [], []
    for states in (states for game in games for states in game):
        table = next(state for state in states if state.phase not in (Phase.DRAW, Phase.BID))
        for before, after in pairwise(states):
            seat = before.to_act
            if before.phase is Phase.BID and (bid := after.bids[seat]):
                seen, won = view(before, seat), states[-1].rounds[-1].tricks_won
                if seen.rules.is_nil(bid):
                    nils.append((seen, seen.hand and Memory(seen), table, won))
                elif seen.hand:
                    numbers.append((seen, Memory(seen), table, won))
    return numbers, nils


def has_no_nil(table):
    return not any(map(table.rules.is_nil, table.bids))


def fit_tricks(numbers):
    """A nil changes what the others try to take, so hands are counted in rounds without one."""
    hands = [(cards, won[seen.seat]) for seen, cards, table, won in numbers if has_no_nil(table)]
    NUMBERS.tune(
        "SIDE SIDE_GUARDED SIDE_BARE SIDE_RUFFED SPADE_GUARDED SPADE_BARE SPADE_LONG RUFF "
        "TWO_PLAYERS THREE_PLAYERS",
        lambda: [(expected_tricks(cards) - tricks) ** 2 / 2 for cards, tricks in hands],
    )


def fit_nils(nils, all_hands):
    hands = [evaluate(cards) if cards else None for _, cards, _, _ in nils]

    def losses():
        return [
            nil_loss(seen, hand, table, seen.seat, won)
            for (seen, _, table, won), hand in zip(nils, hands, strict=True)
        ]

    NUMBERS.tune(
        "NIL_BASE NIL_SIDE NIL_SIDE_RANK NIL_GUARD NIL_DISCARD NIL_DUCKED NIL_SPADE NIL_SPADE_RANK "
        "NIL_SPADE_LONG NIL_OUTLASTS NIL_COVER NIL_ALONE NIL_OPPOSED NIL_PASSED",
        losses,
    )
    unseen = mean(exp(-nil_risk(cards)) for cards in all_hands)
    NUMBERS.set(NIL_UNSEEN=round(-log(unseen), 3))
    NUMBERS.tune("NIL_PASSED", losses)


def fit_chosen_nils(nils):
    """Fit the chance of a nil that was bid on a hand, as the seat to its left judges it."""
    cases = []
    for seen, cards, table, won in nils:
        if cards:
            other = view(table, (seen.seat + 1) % seen.rules.players)
            cases.append((other, evaluate(Memory(other)), table, seen.seat, won))
    NUMBERS.set(NIL_SURVIVES=round(mean(not won[seat] for *_, seat, won in cases), 3))
    NUMBERS.tune("NIL_CHOSEN", lambda: [nil_loss(*case) for case in cases])


def nil_loss(seen, hand, table, seat, won):
    made = nil_chances(seen, hand, table)[seat]
    return log_loss(1 - made if won[seat] else made)


def fit_typical_hands(hands):
    """Split the hands into those good for a nil, and the weaker and stronger halves of the rest."""
    values = sorted(
        (min(nil_risk(cards), 5), expected_tricks(cards) / (cards.rules.hand_size / 4))
        for cards in hands
    )
    cut = round(NIL_HANDS * len(values))
    rest = sorted(values[cut:], key=lambda value: value[1])
    kinds = values[:cut], rest[: len(rest) // 2], rest[len(rest) // 2 :]
    rows = [(len(kind) / len(values), *np.mean(kind, axis=0)[::-1].tolist()) for kind in kinds]
    NUMBERS.set(TYPICAL_HANDS=tuple(tuple(round(each, 3) for each in row) for row in rows))


def fit_forecast(numbers, nils, hands, rounds):
    """Fit the forecasts made once all have bid, and at one moment of each round's play."""
    views = [(view(table, seen.seat), won) for seen, _, table, won in numbers[::3]]
    for index, states in enumerate(rounds):
        plays = [state for state in states if state.phase is Phase.PLAY]
        state = plays[index % len(plays)]
        views.append((view(state, state.to_act), states[-1].rounds[-1].tricks_won))
    cases = []
    for seen, won in views:
        if not seen.rules.is_nil(seen.bids[seen.seat]):
            team = seen.rules.teams[seen.rules.team_of(seen.seat)]
            more = sum(
                won[s] - seen.tricks_won[s] for s in team if not seen.rules.is_nil(seen.bids[s])
            )
            cases.append((seen, evaluate(Memory(seen)), more))

    def loss_at(seen, hand, more):
        forecast = Forecast(seen, seen.seat, seen, expect(seen, seen.seat, hand.tricks), hand.sure)
        return log_loss(forecast.at_least[more] - forecast.at_least[more + 1])

    usual = [each for each in numbers if len(each[3]) == 4 and has_no_nil(each[2])]
    margins = [won[s.seat] - promised(view(table, s.seat), s.seat) for s, _, table, won in usual]
    NUMBERS.set(MARGIN=round(mean(margins), 3))
    NUMBERS.tune(
        "NIL_TRICKS COVERING VARIANCE_BID VARIANCE_NIL "
        "SPREAD SPREAD_ALONE SPREAD_GROWTH OWN_NEED OPPONENTS_NEED",
        lambda: [loss_at(*case) for case in cases],
    )

    # A hand that has not been bid has the added variance of the hands themselves.
    errors = [won[seen.seat] - expected_tricks(cards) for seen, cards, _, won in usual]
    unknown = pvariance([expected_tricks(cards) for cards in hands]) / pvariance(errors)
    NUMBERS.set(VARIANCE_UNBID=round(weights.VARIANCE_BID + unknown, 3))

    # What a nil's partner takes beyond what was expected of it, before the nil was bid.
    gains, claims = [], []
    for seen, cards, _, won in nils:
        if len(seen.rules.teams[0]) == 2:
            expected = expect(seen, seen.seat, expected_tricks(cards) if cards else None).tricks
            partner = seen.rules.partner_of(seen.seat)
            gains.append(won[partner] - expected[partner])
            claims.append(expected[seen.seat])
    NUMBERS.set(LEFT_BY_NIL=round(sum(gains) / sum(claims), 3))
