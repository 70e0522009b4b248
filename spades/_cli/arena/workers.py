"""A pool of processes that stops at once, and quietly, on Ctrl-C, a failure or a kill."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")

# Python on Windows can wait for no more than 61 workers.
_MOST_JOBS = 61 if sys.platform == "win32" else 1024
_DEAF = signal.SIGINT, signal.SIG_IGN


class _Pool(ProcessPoolExecutor):
    """Python 3.11 prints a traceback if a worker dies while a cancelled call is still queued."""

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future = super().submit(fn, *args, **kwargs)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


def cores() -> int:
    """Count the cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def workers(jobs: int) -> Iterator[Executor | None]:
    """Give an executor, or `None` when this process alone will do."""
    if jobs < 2:
        yield None
        return
    jobs, others = min(jobs, _MOST_JOBS), multiprocessing.active_children()
    # Spawned, since a forked worker could inherit a lock that one of a bot's threads holds.
    with _Pool(jobs, multiprocessing.get_context("spawn"), _prepare) as pool:
        try:
            _start(pool, jobs)
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():
                if worker not in others:
                    worker.kill()
            raise


def _start(pool: Executor, jobs: int) -> None:
    """Start the workers deaf to Ctrl-C, which could else reach them before their initializer."""
    handler = signal.signal(*_DEAF)
    try:
        for _ in range(jobs):
            pool.submit(os.getpid)
    finally:
        signal.signal(signal.SIGINT, handler)


def _prepare() -> None:
    """Make a worker deaf to Ctrl-C, and tie its life to its parent's."""
    signal.signal(*_DEAF)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
