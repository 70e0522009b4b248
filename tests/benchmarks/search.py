"""`SearchBot`'s strength and manners: `python -m tests.benchmarks.search`.

Against another bot, the games are in pairs, on the same deals with the sides swapped. A bot's time
is CPU time, for moves that are not forced. Against itself, this counts the rounds that have a wild
bid: a number that is three or more tricks from what `HeuristicBot` would bid in its place.
"""

import argparse
from itertools import pairwise
from random import Random

from spades import Bid, arena, play_game, presets, view
from spades._core.runner import game_states
from spades.bots import HeuristicBot, SearchBot
from spades.bots._search.search import Search
from tests.benchmarks.released import Released, Timed

WILD = 3


def policy_bot(view, rng):
    """The search's policy, with no search."""
    search = Search(view, rng)
    return search.choices[search.race(0)][0]


OTHERS = {
    "released": lambda effort: Released("SearchBot", effort=effort),
    "heuristic": lambda effort: Timed(HeuristicBot()),
    "policy": lambda effort: Timed(policy_bot),
}


def compare(bot, other, rules, games, seed, rounds):
    play_game([bot, other] * 2, rules, seed=0, round_limit=1)  # Compiling is not counted.
    for each in bot, other:
        each.seconds = each.moves = 0
    result = arena.match(bot, other, rules, games=games, seed=seed, round_limit=rounds)
    return f"{result}\n{result.a.rounds} rounds; a takes {bot}, and b {other}"


def is_wild(before, after):
    seat, bid = after.history[-1]
    if not isinstance(bid, Bid) or bid.blind or not bid.tricks:
        return False
    usual = HeuristicBot()(view(before, seat), Random(0))
    return usual.tricks > 0 and abs(bid.tricks - usual.tricks) >= WILD


def wild_rounds(bot, rules, games, seed, rounds):
    wild, played = set(), 0
    for game in range(games):
        states = list(game_states([bot] * rules.players, rules, f"{seed}/{game}", rounds))
        moves = [pair for pair in pairwise(states) if pair[0].to_act is not None]
        wild |= {(game, before.round_number) for before, after in moves if is_wild(before, after)}
        played += len(states[-1].rounds)
    return f"{len(wild)} of {played} rounds ({len(wild) / played:.1%}) have a wild bid"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=[*OTHERS, "itself"], default="released")
    parser.add_argument("--released", action="store_true", help="measure the released bot")
    parser.add_argument("--rules", type=presets.get, default=presets.STANDARD)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=100, help="the most in a game")
    parser.add_argument("--effort", type=int, nargs="+", default=[SearchBot().effort])
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    setting = options.rules, options.games, options.seed, options.rounds
    for effort in options.effort:
        bot = OTHERS["released"](effort) if options.released else Timed(SearchBot(effort=effort))
        if options.against == "itself":
            found = wild_rounds(bot, *setting)
        else:
            found = compare(bot, OTHERS[options.against](effort), *setting)
        print(f"\neffort {effort}, against {options.against}\n{found}", flush=True)


if __name__ == "__main__":
    main()
