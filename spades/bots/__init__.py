"""Players. A bot is any callable `(view, rng) -> Action`, where `rng` is a `random.Random`."""

from spades.bots._heuristic import HeuristicBot
from spades.bots._program import ProgramBot
from spades.bots._random import RandomBot
from spades.bots._search import SearchBot

__all__ = ["HeuristicBot", "ProgramBot", "RandomBot", "SearchBot"]

# Pickles name this module, so that they still load if a class moves.
for _name in __all__:
    globals()[_name].__module__ = __name__
