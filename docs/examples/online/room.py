"""A table while the server runs: its open pages, its timers, and its bots' turns."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from attrs import define, evolve, field, frozen

import spades

from . import bots, store
from .frames import events_since_deal, table_frame
from .table import Away, RefusedError, Table

#: The most pages that each player may have open at a table, and all watchers together.
MAX_PAGES = 20
#: Seconds without a page open before a visitor has left. A reload takes less.
GRACE = 10.0
#: Seconds before a bot's move or a deal that could not be saved is tried again.
RETRY = 2.0

log = logging.getLogger(__name__)


@frozen
class Settings:
    """What all the rooms of a server share."""

    bot: bots.Bot
    #: Seconds that a bot's move takes.
    pace: float
    #: Seconds that a person may keep the others waiting.
    idle: float
    #: Adds a new table to the server, and returns its name.
    add: Callable[[Table], Awaitable[str]]


@define(eq=False)
class Page:
    """One open connection."""

    key: str = field(repr=False)
    has_update: asyncio.Event = field(factory=asyncio.Event)


class Room:
    """Changes a table one step at a time, and saves each step before any page is told."""

    def __init__(self, table: Table, path: Path, settings: Settings) -> None:
        self.table = table
        self.path = path
        self.pages: list[Page] = []
        self.changed_at = path.stat().st_mtime
        self._settings = settings
        self._lock = asyncio.Lock()
        self._autoplay: asyncio.Task[None] | None = None
        # Whether a bot's move or a deal is waiting for the disk.
        self._stalled = False
        # A timer for each person whose page has just closed. After a restart, that is everyone.
        self._leaving: dict[str, asyncio.TimerHandle] = {}
        for key in self._members():
            self._start_grace_period(key)
        # The person whose time for this turn is up.
        self._idle_player: str | None = None
        self._start_idle_timer()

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
        if key == self.table.awaited:  # Someone who has just come back is not idle.
            self._restart_idle_timer()
        self._broadcast()
        try:
            yield page
        finally:
            self.pages.remove(page)
            if self.table.is_member(key):
                self._start_grace_period(key)
            elif not self.table.started:  # There is one guest fewer to wait for.
                self._broadcast()

    async def frames(self, page: Page) -> AsyncIterator[dict[str, Any]]:
        """Yield the table whenever it changes, with the events since the last frame.

        Nothing queues up for a slow page: it skips to the newest table, and misses no event.
        The first frame also has the round so far.
        """
        past = spades.events(self.table.state, self.table.seat_of(page.key))
        sent, first = len(past), {"log": events_since_deal(past)}
        while await page.has_update.wait():
            page.has_update.clear()
            events = spades.events(self.table.state, self.table.seat_of(page.key), since=sent)
            sent += len(events)
            yield table_frame(self.table, page.key, self._away(), self._present()) | {
                "events": [event.to_dict() for event in events],
                "pace": self._settings.pace,
                "stalled": self._stalled,
                **first,
            }
            first = {}

    async def handle(self, key: str, message: object) -> None:
        """Carry out a visitor's message, or raise and change nothing."""
        async with self._lock:
            await self._commit(self.table.after(key, message, self._away()))

    async def rematch(self, key: str) -> None:
        """Open the next table, only once however many ask. This table then links to it."""
        async with self._lock:
            following = self.table.for_rematch(key)
            if self.table.rematch is None:
                await self._commit(evolve(self.table, rematch=await self._settings.add(following)))

    def close(self) -> None:
        """Stop the bots and the timers."""
        if self._autoplay:
            self._autoplay.cancel()
        for timer in self._idle_timer, *self._leaving.values():
            timer.cancel()

    async def _commit(self, table: Table) -> None:
        await save(table, self.path)
        before, self.table = self.table, table
        self.changed_at, self._stalled = time.time(), False
        if not table.started or (table.turn, table.awaited) != (before.turn, before.awaited):
            self._restart_idle_timer()
        self._broadcast()

    def _broadcast(self) -> None:
        for page in self.pages:
            page.has_update.set()
        if self._autoplay is None or self._autoplay.done():
            self._autoplay = asyncio.create_task(self._play_for_bots())

    async def _play_for_bots(self) -> None:
        """Deal, and move for the bots, as long as somebody is there to see it."""
        while self.pages and (table := self.table).started and not table.state.is_over:
            seat = table.state.to_act
            if seat is None:
                await asyncio.sleep(10 * self._settings.pace)
                following = table.dealt()
            elif table.is_bot(seat):
                view = spades.view(table.state, seat)
                pause = self._settings.pace * (2.5 if view.tricks and not view.trick else 1)
                choosing = bots.choose(self._settings.bot, view)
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
                self._broadcast()
                await asyncio.sleep(RETRY)

    def _members(self) -> set[str]:
        return {self.table.host, *(player.key for player in self.table.players if player)}

    def _present(self) -> set[str]:
        return {page.key for page in self.pages}

    def _away(self) -> Away:
        left = self._members() - self._present() - self._leaving.keys()
        return {key: "left" if key in left else "idle" for key in {*left, self._idle_player} if key}

    def _start_idle_timer(self) -> None:
        def time_is_up() -> None:
            self._idle_player = self.table.awaited
            if self._idle_player:
                self._broadcast()

        self._idle_player = None
        self._idle_timer = asyncio.get_running_loop().call_later(self._settings.idle, time_is_up)

    def _restart_idle_timer(self) -> None:
        self._idle_timer.cancel()
        self._start_idle_timer()

    def _start_grace_period(self, key: str) -> None:
        def give_up() -> None:
            del self._leaving[key]
            self._broadcast()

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
