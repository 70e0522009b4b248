"""Runs the bots in worker processes. In threads they would hold the GIL, and slow the server."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from multiprocessing.connection import Pipe, wait
from random import Random
from threading import Thread
from typing import Any, TypeAlias

from loky import get_reusable_executor  # type: ignore[import-untyped, unused-ignore]

import spades

Bot: TypeAlias = Callable[[spades.View, Random], spades.Action]

# Workers wait on this pipe, which closes when the server ends, even if it is killed.
_READ_END, _WRITE_END = Pipe(duplex=False)

log = logging.getLogger(__name__)


async def choose(bot: Bot, view: spades.View) -> spades.Action:
    """Ask a bot for its move. If it fails, make a random one, since people are waiting."""
    legal = spades.legal_actions(view)
    if len(legal) == 1:
        return legal[0]
    try:
        # All tables share this pool, and loky replaces it if a worker dies.
        pool = get_reusable_executor(timeout=None, initializer=_start_worker, initargs=(_READ_END,))
        action = await asyncio.wrap_future(pool.submit(bot, view, Random()))
        return legal[legal.index(action)]
    except Exception:
        log.exception("A bot failed, so its seat makes a random move")
        return Random().choice(legal)


def _start_worker(pipe: Any) -> None:
    """Run at a lower priority than the server, leave Ctrl-C to it, and exit when it does."""

    def exit_with_server() -> None:
        wait([pipe])
        os._exit(1)

    Thread(target=exit_with_server, daemon=True).start()
    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
