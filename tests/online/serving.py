"""A server inside the test's own event loop, where the test can reach its parts."""

import asyncio
import functools
from contextlib import asynccontextmanager
from types import SimpleNamespace

from aiohttp import ClientSession, TCPConnector, web

from docs.examples.online.server import LOBBY, make_app
from spades.bots import RandomBot


def async_test(test):
    @functools.wraps(test)
    def run(*args, **kwargs):
        asyncio.run(asyncio.wait_for(test(*args, **kwargs), 120))

    return run


@asynccontextmanager
async def serving(folder, bot=None, pace=0, **options):
    app = make_app(folder, bot or RandomBot(), pace, **options)
    runner = web.AppRunner(app, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        async with ClientSession(connector=TCPConnector(limit=0)) as session:
            yield SimpleNamespace(at=(session, url), lobby=app[LOBBY], rooms=app[LOBBY].rooms)
    finally:
        await runner.cleanup()


def name_of(visitor):
    return visitor.url.rpartition("/")[2]


def file_of(visitor, folder):
    return folder / f"{name_of(visitor)}.json"


async def eventually(condition):
    while not condition():
        await asyncio.sleep(0.005)
