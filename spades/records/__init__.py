"""Save and load games, and read house rules from a file.

A record is JSON that holds a game's rules, its start, each deal and each action. Reading one
replays it through the rules. Bad content raises a `SpadesError` that says where the fault is. A
file that cannot be opened or written raises `OSError`.
"""

from spades._extras import publish
from spades.records._reading import load, load_rules, load_tags, loads
from spades.records._writing import dumps, save

__all__ = ["dumps", "load", "load_rules", "load_tags", "loads", "save"]
publish(__name__)
