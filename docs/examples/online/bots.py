"""Runs the bots in worker processes. In threads they would hold the GIL, and slow the server."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from random import Random
from typing import TypeAlias

from loky import get_reusable_executor  # type: ignore[import-untyped, unused-ignore]

import spades

Bot: TypeAlias = Callable[[spades.View, Random], spades.Action]

#: Seconds without work before a worker exits, so that none stays long after a killed server.
WORKER_TIMEOUT = 30

log = logging.getLogger(__name__)


async def choose(bot: Bot, view: spades.View) -> spades.Action:
    """Ask a bot for its move. If it fails, make a random one, since people are waiting."""
    legal = spades.legal_actions(view)
    if len(legal) == 1:
        return legal[0]
    try:
        # All tables share this pool, and loky replaces it if a worker dies.
        pool = get_reusable_executor(timeout=WORKER_TIMEOUT, initializer=_start_worker)
        action = await asyncio.wrap_future(pool.submit(bot, view, Random()))
        return legal[legal.index(action)]
    except Exception:
        log.exception("A bot failed, so its seat makes a random move")
        return Random().choice(legal)


def _start_worker() -> None:
    """Run at a lower priority than the server, and leave Ctrl-C to it."""
    if sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
