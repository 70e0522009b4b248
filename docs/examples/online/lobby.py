"""All the tables of one server, and the limit on their number."""

import asyncio
import secrets
import time
from contextlib import suppress
from pathlib import Path

from . import store
from .bots import Bot
from .room import Room, Settings, save
from .table import RefusedError, Table

MAX_TABLES = 200
#: Seconds without a change before a table may be evicted: if not started, and if in play.
KEEP_UNSTARTED = 60 * 60
KEEP_UNFINISHED = 7 * 24 * 60 * 60


class Lobby:
    """The rooms, each under a name that cannot be guessed. It needs a running event loop."""

    def __init__(self, folder: Path, bot: Bot, pace: float, idle: float) -> None:
        self._folder = folder
        self._settings = Settings(bot, pace, idle, self.add)
        self._lock = asyncio.Lock()
        self.rooms = {
            path.stem: Room(table, path, self._settings) for path, table in store.load_all(folder)
        }
        self._damaged = {path.stem for path in folder.glob("*.json")} - self.rooms.keys()

    def find(self, name: str) -> Room:
        """Return the room of this name, or raise `RefusedError`."""
        if name in self._damaged:
            raise RefusedError("no_table", "this table's file is damaged, so its game cannot go on")
        if name not in self.rooms:
            raise RefusedError("no_table", "there is no such table: check the link")
        return self.rooms[name]

    def rooms_of(self, key: str) -> list[Room]:
        """List the unfinished tables that a person hosts or sits at, the latest first."""
        rooms = sorted(self.rooms.values(), key=lambda room: room.changed_at, reverse=True)
        return [
            room for room in rooms if room.table.is_member(key) and not room.table.state.is_over
        ]

    async def add(self, table: Table) -> str:
        """Save a new table and return its name. At the limit, an old table is evicted first."""
        async with self._lock:
            while len(self.rooms) >= MAX_TABLES:
                self._evict_one()
            path = self._folder / f"{secrets.token_hex(10)}.json"
            await save(table, path)
            self.rooms[path.stem] = Room(table, path, self._settings)
        return path.stem

    def close(self) -> None:
        """Stop playing. Everything is saved already."""
        for room in self.rooms.values():
            room.close()

    def _evict_one(self) -> None:
        unused = [room for room in self.rooms.values() if _can_be_evicted(room)]
        if not unused:
            raise RefusedError("full", f"all {MAX_TABLES} tables are in use: try again later")
        room = min(unused, key=lambda room: (not room.table.state.is_over, room.changed_at))
        self.rooms.pop(room.path.stem).close()
        with suppress(OSError):
            room.path.unlink()


def _can_be_evicted(room: Room) -> bool:
    keep = KEEP_UNFINISHED if room.table.started else KEEP_UNSTARTED
    return not room.pages and (room.table.state.is_over or time.time() - room.changed_at > keep)
