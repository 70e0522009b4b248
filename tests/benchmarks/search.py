"""`SearchBot` against the released one: `python -m tests.benchmarks.search`.

The games are in pairs, on the same deals with the sides swapped. A bot's time is CPU time, for
moves that are not forced. With `--against heuristic`, the rules may be newer than the release.
"""

import argparse
import time
from importlib import import_module

from spades import arena, legal_actions, parse_action, play_game, presets
from spades.arena._results import combined
from spades.bots import HeuristicBot, SearchBot
from tests.benchmarks.released import NAME, released


class Timed:
    """A bot, and the time that it has taken."""

    def __init__(self, bot):
        self.bot, self.seconds, self.moves = bot, 0.0, 0

    def __call__(self, view, rng):
        legal = legal_actions(view)
        return legal[0] if len(legal) == 1 else self.choose(view, rng)

    def choose(self, view, rng):
        start = time.process_time()
        action = self.bot(view, rng)
        self.seconds += time.process_time() - start
        self.moves += 1
        return action

    def __str__(self):
        return f"{1000 * self.seconds / self.moves:.1f} ms a move"


class Released(Timed):
    """The released `SearchBot`. Putting a view into its terms is not counted in its time."""

    def __init__(self, effort):
        self.old = released()
        super().__init__(import_module(f"{NAME}.bots").SearchBot(effort=effort))

    def choose(self, view, rng):
        old = self.old
        options = {name: view.rules.to_dict()[name] for name in old.Rules().to_dict()}
        seen = old.View.from_table(
            old.Rules.from_dict(options),
            seat=view.seat,
            dealer=view.dealer,
            hand=None if view.hand is None else [str(card) for card in view.hand],
            actions=[(seat, action and str(action)) for seat, action in view.actions],
            scores=[old.Score(score.points, score.bags) for score in view.scores],
            round_number=view.round_number,
        )
        return parse_action(str(super().choose(seen, rng)))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", choices=["released", "heuristic"], default="released")
    parser.add_argument("--rules", type=presets.get, default=presets.STANDARD)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--effort", type=int, default=SearchBot().effort, help="of both bots")
    parser.add_argument("--seed", default="report")
    options = parser.parse_args()
    new = Timed(SearchBot(effort=options.effort))
    other = Released(options.effort) if options.against == "released" else Timed(HeuristicBot())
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
