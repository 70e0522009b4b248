"""Fit every number of `HeuristicBot`: `python -m tests.fitting.heuristic`.

It starts from round guesses, not from today's weights, and rewrites `weights.py` and
`play_weights.py`. It needs the `dev` extra and about 15 minutes of CPU time.

1. The search of release 1.0.0 values every legal card in some 100,000 positions (`lessons.py`).
2. The weights of the play are fitted to those values (`play.py`).
3. The bot plays itself, and its other numbers are fitted to what happened (`numbers.py`).
4. With those numbers, steps 2 and 3 are done once more.
"""

import subprocess
import sys
from pathlib import Path

from spades.bots._heuristic import play_weights, weights
from tests.fitting.heuristic import lessons, numbers, play, self_play

#: The games of self-play in each pass.
GAMES = 60, 300


def main():
    numbers.put(numbers.GUESSES)
    for turn, games in enumerate(GAMES):
        play_weights.WEIGHTS = play.fit(lessons.positions(share=1 if turn else 4))
        numbers.fit([self_play.game(f"fitting/{turn}", game) for game in range(games)])
    files = Path(play_weights.__file__), Path(weights.__file__)
    files[0].write_text(play.source(play_weights.WEIGHTS), "utf-8")
    files[1].write_text(numbers.source(files[1].read_text("utf-8")), "utf-8")
    subprocess.run([sys.executable, "-m", "ruff", "format", *files], check=True)


if __name__ == "__main__":
    main()
