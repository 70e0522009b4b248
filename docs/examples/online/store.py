"""Tables on disk, a file for each. A file holds the seed and every hand, so it is private."""

import json
import logging
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from attrs import asdict

import spades
from spades import records

from .table import Player, Table

log = logging.getLogger(__name__)


def save(table: Table, path: Path) -> None:
    """Save atomically, so that a crash leaves the old file or the new one, never half of either."""
    text = json.dumps(_document(table))
    descriptor, temporary = tempfile.mkstemp(".tmp", dir=path.parent)  # Only its owner can read it.
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)


def load(path: Path) -> Table:
    """Read a table back. The library replays its game, and so checks every move."""
    match json.loads(path.read_bytes()):
        case {
            "seed": str(seed),
            "host": str(host),
            "players": list(players),
            "turn": int(turn),
            "record": str(record),
            **rest,
        } if isinstance(rematch := rest.get("rematch"), str | None):
            state = records.loads(record)
            if isinstance(state, spades.State) and len(players) == state.rules.players:
                return Table(state, seed, host, tuple(map(_player, players)), turn, rematch)
    raise ValueError("not a saved table")


def load_all(folder: Path) -> Iterator[tuple[Path, Table]]:
    """Read every table in a folder. A damaged file is reported, and left as it is."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in sorted(folder.glob("*.json")):
        try:
            yield path, load(path)
        except (OSError, ValueError, RecursionError) as error:
            log.warning("Skipping %s: %s", path, error)


def _document(table: Table) -> dict[str, object]:
    # A record keeps the decks dealt so far. The seed is needed for the later deals.
    return {
        "seed": table.seed,
        "host": table.host,
        "players": [player and asdict(player) for player in table.players],
        "turn": table.turn,
        "rematch": table.rematch,
        "record": records.dumps(table.state),
    }


def _player(saved: object) -> Player | None:
    match saved:
        case None:
            return None
        case {"name": str(name), "key": str(key), "bot": bool(bot)}:
            return Player(name, key, bot)
    raise ValueError("a seat is damaged")
