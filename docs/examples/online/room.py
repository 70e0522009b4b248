"""A table in use: its visitors, its bots, and the order in which things happen."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, frozen

import spades

from . import store
from .bots import Bots
from .frames import round_so_far, table_frame
from .table import Away, RefusedError, Table

#: For all who watch a table together, and for each of its players.
MAX_PAGES = 20
#: Seconds without a page open before a visitor has left. A reload takes less.
GRACE = 10.0
#: Seconds before a bot's move or a deal that could not be saved is tried again.
RETRY = 2.0

log = logging.getLogger(__name__)


@frozen
class House:
    """What all the rooms of a server share."""

    bots: Bots
    #: Seconds that a bot's move takes.
    pace: float
    #: Seconds that a person may keep the others waiting.
    idle: float
    #: Finds a room for a new table, and gives its name.
    add: Callable[[Table], Awaitable[str]]


@define(eq=False)
class Page:
    """One open connection."""

    key: str = field(repr=False)
    news: asyncio.Event = field(factory=asyncio.Event)


class Room:
    """Changes a table one step at a time, and saves each step before anyone hears of it."""

    def __init__(self, table: Table, path: Path, house: House) -> None:
        self.table = table
        self.path = path
        self.pages: list[Page] = []
        self.changed_at = path.stat().st_mtime
        self._house = house
        self._lock = asyncio.Lock()
        self._autoplay: asyncio.Task[None] | None = None
        # Whether a bot's move or a deal is waiting for the disk.
        self._stalled = False
        # Those whose page has just closed. After a restart, that is everyone.
        self._leaving: dict[str, asyncio.TimerHandle] = {}
        for key in self._members():
            self._wait_for(key)
        # The person whose time for this turn is up.
        self._idler: str | None = None
        self._start_the_clock()

    @contextmanager
    def visit(self, key: str) -> Iterator[Page]:
        """Let a page in. Watchers are counted apart, so that they cannot keep a player out."""
        is_member = self.table.is_member
        keys = [page.key for page in self.pages]
        if (
            keys.count(key) if is_member(key) else sum(not is_member(k) for k in keys)
        ) >= MAX_PAGES:
            raise RefusedError("full", "too many pages are open at this table")
        self.pages.append(page := Page(key))
        self._announce()
        try:
            yield page
        finally:
            self.pages.remove(page)
            if self.table.is_member(key):
                self._wait_for(key)

    async def frames(self, page: Page) -> AsyncIterator[dict[str, Any]]:
        """Yield the table whenever there is news, with the events since the last frame.

        Nothing queues up for a slow page: it skips to the newest table, and misses no event.
        The first frame also has the round so far.
        """
        past = spades.events(self.table.state, self.table.seat_of(page.key))
        told, first = len(past), {"log": round_so_far(past)}
        while await page.news.wait():
            page.news.clear()
            events = spades.events(self.table.state, self.table.seat_of(page.key), since=told)
            told += len(events)
            yield table_frame(self.table, page.key, self._away()) | {
                "events": [event.to_dict() for event in events],
                "pace": self._house.pace,
                "stalled": self._stalled,
                **first,
            }
            first = {}

    async def handle(self, key: str, message: object) -> None:
        """Carry out a visitor's message, or raise and change nothing."""
        async with self._lock:
            await self._commit(self.table.after(key, message, self._away()))

    async def rematch(self, key: str) -> None:
        """Open the next table, once however many ask. This one keeps its game, and points there."""
        async with self._lock:
            following = self.table.again(key)
            if self.table.rematch is None:
                await self._commit(evolve(self.table, rematch=await self._house.add(following)))

    def close(self) -> None:
        """Stop the bots and the clocks."""
        if self._autoplay:
            self._autoplay.cancel()
        for timer in self._clock, *self._leaving.values():
            timer.cancel()

    async def _commit(self, table: Table) -> None:
        await save(table, self.path)
        before, self.table = self.table, table
        self.changed_at, self._stalled = time.time(), False
        if not table.started or (table.turn, table.awaited) != (before.turn, before.awaited):
            self._clock.cancel()
            self._start_the_clock()
        self._announce()

    def _announce(self) -> None:
        for page in self.pages:
            page.news.set()
        if self._autoplay is None or self._autoplay.done():
            self._autoplay = asyncio.create_task(self._play_on())

    async def _play_on(self) -> None:
        """Deal, and move for the bots, as long as somebody is there to see it."""
        while self.pages and (table := self.table).started and not table.state.is_over:
            seat = table.state.to_act
            if seat is None:
                await asyncio.sleep(10 * self._house.pace)
                following = table.dealt()
            elif table.is_bot(seat):
                view = spades.view(table.state, seat)
                pause = self._house.pace * (2.5 if view.tricks and not view.trick else 1)
                choosing = self._house.bots.choose(view)
                action, _ = await asyncio.gather(choosing, asyncio.sleep(pause))
                following = table.moved(seat, action)
            else:
                return
            try:
                async with self._lock:
                    if self.table is table:  # Its player may have come back meanwhile.
                        await self._commit(following)
            except RefusedError:
                self._stalled = True
                self._announce()
                await asyncio.sleep(RETRY)

    def _members(self) -> set[str]:
        return {self.table.host, *(player.key for player in self.table.players if player)}

    def _away(self) -> Away:
        left = self._members() - {page.key for page in self.pages} - self._leaving.keys()
        return {key: "left" if key in left else "idle" for key in {*left, self._idler} if key}

    def _start_the_clock(self) -> None:
        def time_is_up() -> None:
            self._idler = self.table.awaited
            if self._idler:
                self._announce()

        self._idler = None
        self._clock = asyncio.get_running_loop().call_later(self._house.idle, time_is_up)

    def _wait_for(self, key: str) -> None:
        def give_up() -> None:
            del self._leaving[key]
            self._announce()

        if key in self._leaving:
            self._leaving[key].cancel()
        self._leaving[key] = asyncio.get_running_loop().call_later(GRACE, give_up)


async def save(table: Table, path: Path) -> None:
    """Save in a thread, so that a slow disk holds up no other table."""
    try:
        await asyncio.to_thread(store.save, table, path)
    except (OSError, spades.SpadesError) as error:
        log.error("Cannot save %s: %s", path, error)
        why = "the server could not save that, so nothing has changed: try again"
        raise RefusedError("not_saved", why) from None
