"""A release, taken from the git history, as the peer of a benchmark.

To compare a bot with a released one on the same deals, read the `margin` of a match:

    arena.match(Timed(HeuristicBot()), Released("HeuristicBot"), rules, games=200, seed=1)
"""

import re
import subprocess
import sys
import time
import zipfile
from importlib import import_module
from io import BytesIO
from pathlib import Path
from tempfile import mkdtemp

from attrs import astuple

from spades import legal_actions, parse_action

V1_0_0, V1_1_0 = "3a6a775", "a6a7b50"
ROOT = Path(__file__).parents[2]
# Kept between runs, so that Numba compiles the released code only once.
FOLDER = ROOT / "build" / "released"


def released(commit=V1_0_0):
    """Import a release under another name, so that it can run beside today's package."""
    name = f"spades_{commit}"
    if not (FOLDER / name).exists():
        git = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", f"{commit}:spades"]
        FOLDER.mkdir(parents=True, exist_ok=True)
        unpacked = Path(mkdtemp(dir=FOLDER))
        zipfile.ZipFile(BytesIO(subprocess.check_output(git, cwd=ROOT))).extractall(unpacked)
        for path in unpacked.rglob("*.py"):
            text = re.sub(r'(?<=from )spades\b|(?<=")spades(?=\.)', name, path.read_text("utf-8"))
            path.write_text(text.replace("import spades\n", f"import {name} as spades\n"), "utf-8")
        unpacked.rename(FOLDER / name)
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    return import_module(name)


class Timed:
    """A bot, and the CPU time that it has taken over moves that were not forced."""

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
        return f"{1000 * self.seconds / self.moves:.2f} ms a move"


class Released(Timed):
    """A released bot, on its own core. Putting a view into its terms is not counted in its time."""

    def __init__(self, name, commit=V1_1_0, **options):
        self.commit = commit
        super().__init__(getattr(released(commit).bots, name)(**options))
        self.rules = {}

    def choose(self, view, rng):
        old = released(self.commit)
        if view.rules not in self.rules:
            options = {name: view.rules.to_dict()[name] for name in old.Rules().to_dict()}
            self.rules[view.rules] = old.Rules.from_dict(options)
        counts = len(astuple(old.Score(0, 0)))
        seen = old.View.from_table(
            self.rules[view.rules],
            seat=view.seat,
            dealer=view.dealer,
            hand=None if view.hand is None else [str(card) for card in view.hand],
            actions=[(seat, action and str(action)) for seat, action in view.actions],
            scores=[old.Score(*astuple(score)[:counts]) for score in view.scores],
            round_number=view.round_number,
        )
        return parse_action(str(super().choose(seen, rng)))
