"""`SearchBot` against the released one: `python -m tests.benchmarks.search`.

The games are in pairs, on the same deals with the sides swapped. A bot's time is CPU time, for
moves that are not forced. With `--against heuristic`, the rules may be newer than the release.
"""

import argparse

from spades import arena, play_game, presets
from spades.arena._results import combined
from spades.bots import HeuristicBot, SearchBot
from tests.benchmarks.released import Released, Timed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=["released", "heuristic"], default="released")
    parser.add_argument("--rules", type=presets.get, default=presets.STANDARD)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--effort", type=int, default=SearchBot().effort, help="of both bots")
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    new = Timed(SearchBot(effort=options.effort))
    other = (
        Released("SearchBot", effort=options.effort)
        if options.against == "released"
        else Timed(HeuristicBot())
    )
    play_game([new, other] * 2, options.rules, seed=0, round_limit=1)  # Compiling is not counted.
    for bot in new, other:
        bot.seconds = bot.moves = 0

    total = None
    for pair in range(options.games // 2):
        result = arena.match(new, other, options.rules, games=2, seed=f"{options.seed}/{pair}")
        total = combined(total, result) if total else result
        print(f"\n{total}\na takes {new}, and b {other}", flush=True)


if __name__ == "__main__":
    main()
