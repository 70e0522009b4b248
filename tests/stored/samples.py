"""A sample of every public value, by the release that first offered it.

At a release, `python -m tests.stored.samples` stores them in a folder named after it.
"""

import json
import pickle
import subprocess
import sys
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
    analysis,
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


def club_moments():
    """States and views under the rules that release 1.1.0 added."""
    found = {}
    for seed, name in enumerate(["jokers_deuces", "tournament"]):
        start = new_game(presets.get(name), dealer=1, scores=[Score(0, 0), Score(150, 0)])
        found[name] = random_game(start, seed, 2)[-20]
    options = {"blind_bid": 1, "blind_bid_deficit": None, "exact_total": False, "set_limit": 1}
    found["blind_number"] = after(table("2C/3C/4C/5C", **options), "blind 1,look")
    found["out"] = after(found["blind_number"], "1,0,4C,5C,2C,3C")
    return found | {f"{name}_view": view(state, 1) for name, state in found.items()}


def club_values():
    games, counting = club_moments(), Rules(set_limit=3, set_streak_limit=2)
    penalties = {"forfeits": [0, 3], "adjustments": [-25, 0]}
    return games | {
        "club_rounds": [
            *games["out"].rounds,
            spades.score_round(Rules(set_penalty="none"), [9, 4], [8, 5]),
            spades.score_round(counting, [(4, NIL), 6], [(6, 0), 7], dealer=2, **penalties),
        ],
        "club_events": events(games["out"], 0),
        "restriction": spades.restriction(view(after(table("2C/3C/4C/5C"), "0,1"), 2)),
        "advice": [advice := analysis.Advice(Bid(3), 0.5, 0.01, 12.0)],
        "decision": analysis.Decision(games["blind_number_view"], Bid(3), (advice,)),
        "league": arena.league(
            {"first": first_choice, "random": bots.RandomBot()},
            Rules(max_rounds=2),
            games=2,
            seed=1,
        ),
    }


def store(folder):
    folder.mkdir(exist_ok=True)
    others = {
        "errors": errors(),
        "search_bot": bots.SearchBot(effort=77),
        "program_bot": bots.ProgramBot(["node", "bot.js"], timeout=3),
        "paper_error": raised(
            lambda: spades.score_round(Rules(bidding="team"), [1, 2, 3, 4], [6, 7])
        ),
        "functions": [
            spades.apply,
            spades.play_game,
            spades.score_round,
            records.loads,
            arena.match,
        ],
    }
    for protocol in (2, 5):
        data = pickle.dumps(values() | club_values() | others, protocol)
        (folder / f"protocol_{protocol}.pickle").write_bytes(data)
    texts = {name: records.dumps(value) for name, value in (moments() | club_moments()).items()}
    texts["tagged"] = records.dumps(moments()["over"], tags={"North": "Zoë", "Event": "Final"})
    (folder / "records.json").write_text(json.dumps(texts, indent=0) + "\n")
    (folder / "rules").mkdir()
    for name in ("basic", "standard", "tournament", "two_players"):
        path = folder / "rules" / f"{name}.toml"
        subprocess.run([sys.executable, "-m", "spades", "rules", name, "--save", path], check=True)
        path.with_suffix(".json").write_text(json.dumps(presets.get(name).to_dict()) + "\n")


if __name__ == "__main__":
    store(Path(__file__).with_name(spades.__version__))
