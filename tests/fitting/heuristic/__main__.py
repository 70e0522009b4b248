"""Fit the weights of `HeuristicBot`: `python -m tests.fitting.heuristic [--numbers]`.

It starts from round guesses, not from today's weights, and rewrites `weights.py`.
It needs the `dev` extra and about five minutes of CPU time.

1. `SearchBot` values every legal card in some games (`teacher.py`).
2. The weights of the play are fitted to those values (`play.py`).
3. With `--numbers`, the bot then plays itself, and its other numbers are fitted to what happened
   (`numbers.py`). That does not give the numbers that it comes with, which are from such a fit for
   release 1.1.0. The fit varies much with the games, and today's bids too many nils, so measure
   the result with `tests.benchmarks.strength`.
"""

import argparse
import subprocess
import sys
from pathlib import Path

from spades.bots import HeuristicBot
from spades.bots._heuristic import weights
from tests.fitting.chances import CHANCES
from tests.fitting.heuristic import numbers, play, self_play, teacher

#: The teacher's games, and the plain games of self-play. Half as many with extra nils are added.
TAUGHT, GAMES = 200, 152


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--numbers", action="store_true", help="fit the other numbers too")
    options = parser.parse_args()
    CHANCES.reset()  # They are fitted to this bot's games, so it must not depend on their fit.
    numbers.NUMBERS.reset()
    weights.PLAY = play.fit(lesson for game in range(TAUGHT) for lesson in teacher.lessons(game))
    if options.numbers:
        bot = HeuristicBot()
        numbers.fit(
            plain=[self_play.game(bot, "plain", n, extra_nils=False) for n in range(GAMES)],
            exploring=[self_play.game(bot, "wild", n, extra_nils=True) for n in range(GAMES // 2)],
        )
        numbers.NUMBERS.write()
    path = Path(weights.__file__)
    text = path.read_text("utf-8").partition("\nPLAY = ")[0]
    path.write_text(f"{text}\nPLAY = {play.source(weights.PLAY)}\n", "utf-8", newline="\n")
    subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


if __name__ == "__main__":
    main()
