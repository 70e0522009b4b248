"""Fit every number of `HeuristicBot`: `python -m tests.fitting.heuristic`.

It starts from round guesses, not from today's weights, and rewrites `weights.py`.

1. `SearchBot` values every legal card in some games (`teacher.py`).
2. The weights of the play are fitted to those values (`play.py`).
3. The bot plays itself, and its other numbers are fitted to what happened (`numbers.py`).
4. The play is fitted again, since its goals and features use those numbers.
"""

import subprocess
import sys
from pathlib import Path

from spades.bots import HeuristicBot
from spades.bots._heuristic import weights
from tests.fitting.chances import CHANCES
from tests.fitting.heuristic import numbers, play, self_play, teacher

#: The teacher's games, and the plain games of self-play. Half as many with extra nils are added.
TAUGHT, GAMES = 380, 380


def main():
    CHANCES.reset()  # They are fitted to this bot's games, so it must not depend on their fit.
    numbers.NUMBERS.reset()
    bot = HeuristicBot()
    lessons = [lesson for game in range(TAUGHT) for lesson in teacher.lessons(game)]
    weights.PLAY = play.fit(lessons)
    numbers.fit(
        plain=[self_play.game(bot, "plain", n, extra_nils=False) for n in range(GAMES)],
        exploring=[self_play.game(bot, "wild", n, extra_nils=True) for n in range(GAMES // 2)],
    )
    numbers.NUMBERS.write()
    path, table = Path(weights.__file__), play.source(play.fit(lessons))
    text = path.read_text("utf-8").partition("\nPLAY = ")[0]
    path.write_text(f"{text}\nPLAY = {table}\n", "utf-8", newline="\n")
    subprocess.run([sys.executable, "-m", "ruff", "format", path], check=True)


if __name__ == "__main__":
    main()
