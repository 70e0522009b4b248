"""Saving a game that has no file of its own."""

from contextlib import suppress
from pathlib import Path

from spades import State, View, records


def save_anew(game: State | View) -> Path:
    """Save to the first of `spades-1.json`, `spades-2.json` and so on that does not exist."""
    number = 0
    while True:
        number += 1
        path = Path(f"spades-{number}.json")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            records.save(game, path)
            return path
