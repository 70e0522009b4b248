"""Fit every number of `HeuristicBot`: `python -m tests.fitting.heuristic`.

It starts from round guesses, not from today's weights, and rewrites `weights.py`.
It needs the `dev` extra and about ten minutes of CPU time.

1. The search of release 1.0.0 values every legal card in some 100,000 positions (`teacher.py`).
2. The weights of the play are fitted to those values (`play.py`).
3. The bot plays itself, and its other numbers are fitted to what happened (`numbers.py`).
"""

import subprocess
import sys
from pathlib import Path

from spades.bots._heuristic import bidding, weights
from tests.fitting.heuristic import numbers, play, self_play, teacher

#: The plain games of self-play. Half as many with extra nils are added.
GAMES = 190


def main():
    numbers.set_weights(numbers.GUESSES)
    bidding.LOOK_DISCOUNT = 1  # Blind bids in lost games would distort the data.
    weights.PLAY = play.fit(teacher.positions())
    numbers.fit(
        plain=[self_play.game("plain", game, extra_nils=False) for game in range(GAMES)],
        exploring=[self_play.game("wild", game, extra_nils=True) for game in range(GAMES // 2)],
    )
    path = Path(weights.__file__)
    text = numbers.source(path.read_text("utf-8").partition("\nPLAY = ")[0])
    path.write_text(f"{text}\nPLAY = {play.source(weights.PLAY)}\n", "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


if __name__ == "__main__":
    main()
