"""Fit the numbers of `weights.py` to self-play, through the bot's own formulas."""

import re
from itertools import pairwise
from math import exp, log, sqrt
from statistics import mean, pvariance

import numpy as np
from scipy.optimize import least_squares

from spades import Phase, view
from spades.bots._heuristic import hand_value, weights, win_chance
from spades.bots._heuristic.forecast import Forecast, expect
from spades.bots._heuristic.hand_value import likely_tricks, nil_danger, value_of
from spades.bots._heuristic.memory import Memory
from spades.bots._heuristic.nil_chance import nil_chances

GUESSES = {
    "SIDE": 0.95, "SIDE_GUARDED": 0.8, "SIDE_BARE": 0.3, "SIDE_RUFFED": 1.0,
    "SPADE_GUARDED": 0.75, "SPADE_BARE": 0.5, "SPADE_LONG": 0.8, "RUFF": 1.0,
    "TWO_PLAYERS": 0.9, "THREE_PLAYERS": 1.1, "NIL_BASE": 0.02, "NIL_SIDE": 1.4,
    "NIL_SIDE_RANK": 0.6, "NIL_GUARD": 0.65, "NIL_DISCARD": 0.8, "NIL_DUCKED": 2.0,
    "NIL_SPADE": 1.5, "NIL_SPADE_RANK": 0.5, "NIL_SPADE_LONG": 1.5, "NIL_OUTLASTS": 2.5,
    "NIL_COVER": 0.5, "NIL_ALONE": 5.0, "NIL_CHOSEN": 0.3, "NIL_UNSEEN": 1.5,
    "NIL_PASSED": 0.62, "NIL_SURVIVES": 0.75,
    "TYPICAL_HANDS": ((0.15, 0.5, 0.3), (0.425, 0.8, 1.5), (0.425, 1.4, 4.0)), "MARGIN": 0.4,
    "DOUBT_BID": 1.3, "DOUBT_UNBID": 4.0, "DOUBT_NIL": 0.1, "LEFT_BY_NIL": 0.3, "SPREAD": 0.55,
    "SPREAD_GROWTH": 0.4, "EFFORT": 0.6, "RESISTANCE": 0.6, "PACE": 60.0, "SWING": 60.0,
    "LAST_ROUND": 0.1, "BAGS": 1.0, "BAGS_SPREAD": 1.1, "SETS": 0.15,
}  # fmt: skip
#: The share of hands that stand for those good for a nil.
NIL_HANDS = 0.15
#: The most evaluations of a fit, apart from those for its slopes.
STEPS = 5


def put(numbers):
    """Change the bot's numbers, and have it forget what it worked out from the old ones."""
    vars(weights).update(numbers)
    for function in [*vars(hand_value).values(), *vars(win_chance).values()]:
        if hasattr(function, "cache_clear"):
            function.cache_clear()


def source(text):
    """Write the numbers into the text of `weights.py`."""

    def line(match):
        return f"{match[1]} = {getattr(weights, match[1])}"

    return re.sub(r"(?m)^([A-Z_]+) = [-\d.,() ]*[\d)]", line, text)


def tune(names, misses):
    """Lower the squares of the misses by changing some numbers, each held lightly to its guess."""
    names = names.split()
    guesses = np.log([GUESSES[name] for name in names])

    def residuals(logs):
        put({name: exp(each) for name, each in zip(names, logs, strict=True)})
        return np.concatenate([misses(), 3 * (logs - guesses)])

    start = np.log([getattr(weights, name) for name in names])
    found = np.exp(least_squares(residuals, start, max_nfev=STEPS, ftol=1e-3).x)
    put({name: round(float(each), 3) for name, each in zip(names, found, strict=True)})


def surprise(chance):
    """Give a miss whose square measures how unlikely an outcome was thought."""
    return sqrt(-2 * log(max(chance, 1e-3)))


def fit(games):
    """Fit every number. A game is a list of rounds, and a round a list of states."""
    rounds = [states for game in games for states in game]
    numbers, nils = [], []
    for states in rounds:
        table = next(state for state in states if state.phase not in (Phase.DRAW, Phase.BID))
        for before, after in pairwise(states):
            seat = before.to_act
            if before.phase is Phase.BID and (bid := after.bids[seat]):
                seen, won = view(before, seat), states[-1].rounds[-1].tricks_won
                if seen.rules.is_nil(bid):
                    nils.append((seen, seen.hand and Memory(seen), table, won))
                elif seen.hand:
                    numbers.append((seen, Memory(seen), table, won))
    fit_tricks(numbers)
    fit_nils(nils)
    fit_typical_hands([cards for _, cards, _, _ in numbers + nils if cards])
    fit_forecast(numbers, nils, rounds)
    fit_win_chance([game[-1][-1] for game in games if game[-1][-1].is_over])


def fit_tricks(numbers):
    tune(
        "SIDE SIDE_GUARDED SIDE_BARE SIDE_RUFFED SPADE_GUARDED SPADE_BARE SPADE_LONG RUFF "
        "TWO_PLAYERS THREE_PLAYERS",
        lambda: [likely_tricks(cards) - won[seen.seat] for seen, cards, _, won in numbers],
    )


def fit_nils(nils):
    hands = [value_of(cards) if cards else None for _, cards, _, _ in nils]

    def misses():
        return [
            surprise(abs(bool(won[seen.seat]) - nil_chances(seen, hand, table)[seen.seat]))
            for (seen, _, table, won), hand in zip(nils, hands, strict=True)
        ]

    given = ("NIL_CHOSEN", "NIL_SURVIVES")
    tune(" ".join(name for name in GUESSES if name[:4] == "NIL_" and name not in given), misses)
    made = mean(not won[seen.seat] for seen, cards, _, won in nils if cards)
    put({"NIL_SURVIVES": round(made, 3), "NIL_CHOSEN": round(-log(made), 3)})


def fit_typical_hands(hands):
    """Part the hands into those good for a nil, and the weaker and stronger halves of the rest."""
    values = sorted(
        (min(nil_danger(cards), 5), likely_tricks(cards) / (cards.rules.hand_size / 4))
        for cards in hands
        if cards.rules.players == 4
    )
    cut = round(NIL_HANDS * len(values))
    rest = sorted(values[cut:], key=lambda value: value[1])
    kinds = values[:cut], rest[: len(rest) // 2], rest[len(rest) // 2 :]
    rows = [(len(kind) / len(values), *np.mean(kind, axis=0)[::-1].tolist()) for kind in kinds]
    put({"TYPICAL_HANDS": tuple(tuple(round(each, 3) for each in row) for row in rows)})


def fit_forecast(numbers, nils, rounds):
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
            cases.append((seen, value_of(Memory(seen)), more))

    def miss(seen, hand, more):
        forecast = Forecast(seen, seen.seat, seen, expect(seen, seen.seat, hand.tricks), hand.sure)
        return surprise(forecast.at_least[more] - forecast.at_least[more + 1])

    fours = [(seen, cards, won) for seen, cards, _, won in numbers if len(seen.rules.teams[0]) == 2]
    tricks = [won[seen.seat] for seen, _, won in fours]
    errors = [won[seen.seat] - likely_tricks(cards) for seen, cards, won in fours]
    put({"DOUBT_UNBID": round(pvariance(tricks) / pvariance(errors), 3)})
    names = "MARGIN DOUBT_BID DOUBT_NIL SPREAD SPREAD_GROWTH EFFORT RESISTANCE"
    tune(names, lambda: [miss(*case) for case in cases])

    # What a nil's partner takes beyond what was expected of it, before the nil was bid.
    gains, claims = [], []
    for seen, cards, _, won in nils:
        if len(seen.rules.teams[0]) == 2:
            expected = expect(seen, seen.seat, likely_tricks(cards) if cards else None).tricks
            partner = (seen.seat + 2) % 4
            gains.append(won[partner] - expected[partner])
            claims.append(expected[seen.seat])
    put({"LEFT_BY_NIL": round(sum(gains) / sum(claims), 3)})


def fit_win_chance(ends):
    ends = [end for end in ends if len(end.rules.teams) == 2]
    paces = [max(score.points for score in end.scores) / len(end.rounds) for end in ends]
    made = [each for end in ends for played in end.rounds for each in played.made]
    put({"PACE": round(mean(paces), 1), "SETS": round(1 - mean(made), 3)})
    tune(
        "SWING LAST_ROUND BAGS BAGS_SPREAD",
        lambda: [
            surprise(win_chance.win_chance(end.rules, played.scores, played.number, end.winner))
            for end in ends
            for played in end.rounds[:-1]
        ],
    )
