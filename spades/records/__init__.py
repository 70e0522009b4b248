"""Games and house rules in files.

A record is JSON: the rules, the start, each deal and the actions. Reading one replays it through
the rules. Bad content raises a `SpadesError` that says where; a file that cannot be opened or
written raises `OSError`.
"""

from collections.abc import Mapping
from os import PathLike

from spades import State, View
from spades.records import _files
from spades.records._documents import located
from spades.records._reading import loads, tags_in
from spades.records._rules_file import load_rules
from spades.records._writing import dumps

__all__ = ["dumps", "load", "load_rules", "load_tags", "loads", "save"]


def save(
    value: State | View, path: str | PathLike[str], *, tags: Mapping[str, str] | None = None
) -> None:
    """Write a record as `dumps` does, atomically: a crash or a full disk leaves the old file whole.

    A file that cannot be written raises `OSError`.

    >>> records.save(new_game(), "game.json")
    >>> records.load("game.json") == new_game()
    True
    """
    _files.write_atomically(path, dumps(value, tags=tags).encode())


def load(path: str | PathLike[str]) -> State | View:
    """Read the state or the view that a record file holds. It raises as `loads` does.

    >>> records.save(new_game(dealer=2), "game.json")
    >>> records.load("game.json").dealer
    2
    """
    with located(_files.name(path)):
        return loads(_files.read(path, _files.RECORD_LIMIT))


def load_tags(path: str | PathLike[str]) -> dict[str, str]:
    """Read a record file's tags, if any. A file that is no record raises `SpadesError`.

    >>> records.save(new_game(), "game.json", tags={"North": "Ann"})
    >>> records.load_tags("game.json")
    {'North': 'Ann'}
    """
    with located(_files.name(path)):
        return tags_in(_files.read(path, _files.RECORD_LIMIT))
