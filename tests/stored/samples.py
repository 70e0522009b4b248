"""A sample of every public value, made only with what release 1.0.0 offered.

At a release, `python -m tests.stored.samples` stores them in a folder named after it.
"""

import json
import pickle
from pathlib import Path

import spades
from spades import (
    NIL,
    Bid,
    Card,
    Rules,
    Score,
    ScoreItems,
    SpadesError,
    arena,
    bots,
    events,
    new_game,
    parse_action,
    presets,
    records,
    view,
)
from tests.tables import after, random_game, table

PRESETS = "basic standard internet suicide whiz mirror jokers solo three_players two_players"
ACTIONS = "3,nil,blind nil,look,exchange,decline,keep,discard,give AS,play BJ"


def moments():
    """A state and a view under each preset, and of each phase."""
    found = {}
    for seed, name in enumerate(PRESETS.split()):
        rules = presets.get(name)
        scores = [Score(101 * team, team) for team in range(len(rules.teams))]
        game = random_game(new_game(rules, dealer=1, scores=scores, round_number=3), seed, 2)
        found[name] = game[-20]
    options = {"exchange": True, "exchange_deficit": None, "exchange_cards": 1, "blind_nil": True}
    found["hidden"] = after(table("2C/3C/4C/5C", max_rounds=1, **options), "blind nil")
    found["exchange"] = after(found["hidden"], "look,1,1,look,1,exchange,give 2C")
    found["over"] = after(found["exchange"], "give 4C,decline,decline,2C,5C,4C,3C")
    found["draw"] = after(spades.deal(new_game(presets.TWO_PLAYERS), seed=1), "keep,discard")
    found["deal"] = new_game()
    return found | {f"{name}_view": view(state, 1) for name, state in found.items()}


def raised(call):
    try:
        call()
    except SpadesError as error:
        return error
    raise AssertionError("nothing was raised")


def first_choice(known, rng):
    return spades.legal_actions(known)[0]


def values():
    games = moments()
    told = events(games["over"], 2) + events(games["draw"], 1)
    return games | {
        "rules": [*map(presets.get, PRESETS.split()), Rules(top_trumps="BJ", removed="3C")],
        "cards": [*Rules().deck, Card("BJ"), Card("LJ")],
        "actions": [*map(parse_action, ACTIONS.split(","))],
        "enums": [*spades.Suit, *spades.Rank, *spades.Phase, *[*spades.Reason][:11]],
        "scores": [Score(-52, 8), ScoreItems(80, -100, 1, -100, 50)],
        "rounds": [
            *games["over"].rounds,
            spades.score_round(Rules(), [NIL, 2, 8, 2], [1, 3, 7, 2]),
        ],
        "tricks": games["basic"].tricks,
        "events": told,
        "bots": [bots.RandomBot(), bots.HeuristicBot()],
        "result": arena.match(first_choice, bots.RandomBot(), Rules(max_rounds=2), games=4, seed=1),
    }


def errors():
    return [
        raised(lambda: new_game(dealer=9)),
        raised(lambda: Card("XX")),
        raised(lambda: Rules(floor=900)),
        raised(lambda: Rules(blindnil=True)),
        raised(lambda: spades.apply(spades.deal(new_game(), seed=1), Bid(14))),
        arena.BotError("bot a failed", "seed", records.dumps(new_game())),
    ]


def store(folder):
    folder.mkdir()
    everything = values() | {"errors": errors(), "search_bot": bots.SearchBot(effort=77)}
    for protocol in (2, 5):
        (folder / f"protocol_{protocol}.pickle").write_bytes(pickle.dumps(everything, protocol))
    texts = {name: records.dumps(value) for name, value in moments().items()}
    (folder / "records.json").write_text(json.dumps(texts, indent=0) + "\n")
    told = [event.to_dict() for event in everything["events"]]
    (folder / "events.json").write_text(json.dumps(told) + "\n")


if __name__ == "__main__":
    store(Path(__file__).with_name(spades.__version__))
