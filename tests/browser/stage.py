"""A server in a thread of the test, to which a test can add a table in any position."""

import asyncio
import threading
from contextlib import AsyncExitStack, contextmanager

from spades.bots import HeuristicBot
from tests.online.serving import serving


class StagedServer:
    def __init__(self, loop, server):
        self._loop, self._lobby = loop, server.lobby
        self.url, self.rooms = server.at[1], server.rooms

    def add_table(self, table):
        """Add a table, and return its link."""
        name = asyncio.run_coroutine_threadsafe(self._lobby.add(table), self._loop).result()
        return f"{self.url}/tables/{name}"

    def table(self, link):
        return self.rooms[link.rpartition("/")[2]].table


@contextmanager
def staging(folder, **options):
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        entering = stack.enter_async_context(serving(folder, HeuristicBot(), **options))
        yield StagedServer(loop, asyncio.run_coroutine_threadsafe(entering, loop).result())
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()
