"""Training data for the choice of a card, from release 1.0.0, which never changes.

Its `HeuristicBot` plays whole games. At each choice of a card, its compiled search plays every
legal card out in some likely deals. The data is cached beside the released code, a round a line.
"""

import json
from collections import Counter
from importlib import import_module
from random import Random

import numpy as np

from spades import Rules, Score, apply, deal, new_game, parse_action, presets, view
from tests.benchmarks.released import FOLDER, NAME, released

GAMES, DEALS = 315, 32
#: The share of cards that are played at random, to reach positions that the old bot would not.
EPSILON = 0.04
TABLES = [
    *[presets.STANDARD, presets.BASIC] * 7,
    *[presets.BASIC.replace(zero_bid="forbidden")] * 3,
    presets.JOKERS.replace(bag_limit=None, overtrick_points=0),
    presets.STANDARD.replace(solo=True, exchange=False),
    presets.THREE_PLAYERS,
    presets.TWO_PLAYERS,
]
FILE = FOLDER / f"teacher-{GAMES}-{DEALS}.jsonl"


def positions():
    """Yield each view with its legal cards' endings."""
    if not FILE.exists():
        lines = [json.dumps(each) + "\n" for game in range(GAMES) for each in rounds(game)]
        FILE.write_text("".join(lines), "utf-8")
    with FILE.open(encoding="utf-8") as lines:
        for saved in map(json.loads, lines):
            state = new_game(
                Rules.from_dict(saved["rules"]),
                dealer=saved["dealer"],
                scores=[Score(*each) for each in saved["scores"]],
                round_number=saved["round_number"],
            )
            state = deal(state, seed=saved["seed"])
            for action, endings in saved["moves"]:
                if endings:
                    yield view(state, state.to_act), endings
                state = apply(state, parse_action(action))


def rounds(game):
    """Play a game, and yield what is needed to replay each round, with its endings."""
    old, table = released(), TABLES[game % len(TABLES)]
    rules = old.Rules.from_dict({name: table.to_dict()[name] for name in old.Rules().to_dict()})
    bot, rng, seed = old.bots.HeuristicBot(), Random(game), f"lesson/{game}"
    state = old.new_game(rules, dealer=game % rules.players)
    while not state.is_over:
        start, state, moves = state, old.deal(state, seed=seed), []
        while state.to_act is not None:
            seen = old.view(state, state.to_act)
            legal = old.legal_actions(seen)
            is_choice = state.phase is old.Phase.PLAY and len(legal) > 1
            action = rng.choice(legal) if is_choice and rng.random() < EPSILON else bot(seen, rng)
            moves.append((str(action), endings(seen, legal, rng) if is_choice else None))
            state = old.apply(state, action)
        yield {
            "rules": rules.to_dict(),
            "seed": seed,
            "dealer": start.dealer,
            "round_number": start.round_number,
            "scores": [(score.points, score.bags) for score in start.scores],
            "moves": moves,
        }


def endings(seen, legal, rng):
    """For each legal card, count how often the round ends with each seat's tricks."""
    search = import_module(f"{NAME}.bots._search.choosing")
    rules, story = seen.rules, search.story_of(seen)
    setting = search.laws_of(rules), search.scene_of(seen, seen.seat), search.worth_of(rules)
    cards = np.array([search.mask(rules, [play.card]) for play in legal])
    deals, outcomes = np.empty((DEALS, 4), np.int64), np.empty((len(cards), DEALS), np.int64)
    search.imagine(*setting, story, search._possible_hands(seen, rng), rng.getrandbits(63), deals)
    search.try_out(*setting, story[-1], False, cards, deals, outcomes)
    return [
        [(search.unpacked(outcome, rules.players)[1], n) for outcome, n in Counter(row).items()]
        for row in outcomes.tolist()
    ]
