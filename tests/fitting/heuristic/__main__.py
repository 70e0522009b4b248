"""Fit every number of `HeuristicBot`: `python -m tests.fitting.heuristic`.

It starts from round guesses, not from today's weights, and rewrites `weights.py` and
`play_weights.py`. It needs the `dev` extra and about ten minutes of CPU time.

1. The search of release 1.0.0 values every legal card in some 100,000 positions (`lessons.py`).
2. The weights of the play are fitted to those values (`play.py`).
3. The bot plays itself, and its other numbers are fitted to what happened (`numbers.py`).
"""

import subprocess
import sys
from pathlib import Path

from spades.bots._heuristic import bidding, play_weights, weights
from tests.fitting.heuristic import lessons, numbers, play, self_play

#: The plain games of self-play. Half as many wild ones go with them.
GAMES = 190


def main():
    numbers.put(numbers.GUESSES)
    bidding.DESPERATE_LOOK = 1  # The plain games should have no bids made in despair.
    play_weights.WEIGHTS = play.fit(lessons.positions())
    numbers.fit(
        plain=[self_play.game("plain", game, is_wild=False) for game in range(GAMES)],
        wild=[self_play.game("wild", game, is_wild=True) for game in range(GAMES // 2)],
    )
    files = Path(play_weights.__file__), Path(weights.__file__)
    files[0].write_text(play.source(play_weights.WEIGHTS), "utf-8")
    files[1].write_text(numbers.source(files[1].read_text("utf-8")), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", *files], check=True)


if __name__ == "__main__":
    main()
