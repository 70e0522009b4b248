"""Players. A bot is any callable `(view, rng) -> Action`, where `rng` is a `random.Random`."""

from spades._extras import publish
from spades.bots._chances import win_chances
from spades.bots._heuristic import HeuristicBot
from spades.bots._program import ProgramBot
from spades.bots._random import RandomBot
from spades.bots._search import SearchBot

__all__ = ["HeuristicBot", "ProgramBot", "RandomBot", "SearchBot", "win_chances"]
publish(__name__)
