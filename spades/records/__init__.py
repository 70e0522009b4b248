"""Save and load games, read and write a round as text, and read house rules from a file.

A record is JSON that holds a game's rules, its start, each deal and each action. Reading one
replays it through the rules. Bad content raises a `SpadesError` that says where the fault is. A
file that cannot be opened or written raises `OSError`.
"""

from spades._extras import publish
from spades.records._from_text import from_text
from spades.records._reading import load, load_rules, load_tags, loads
from spades.records._to_text import to_text
from spades.records._writing import dumps, save

__all__ = ["dumps", "from_text", "load", "load_rules", "load_tags", "loads", "save", "to_text"]
publish(__name__)
