"""A bot written in any language, which runs as a subprocess."""

import asyncio
import json
import os
import shlex
import sys
import weakref
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import asynccontextmanager, closing, suppress
from functools import partial
from random import Random
from subprocess import DEVNULL, PIPE
from threading import Thread, current_thread
from typing import Any, Self, cast

from attrs import field, frozen

from spades import Action, ParseError, SpadesError, View, parse_action
from spades._core.errors import BotError, in_order, wrong_type
from spades._core.words import quoted
from spades.bots._random import choices

# So that a seed fits the plain integer of any language.
_SEED_BITS = 31
_LONGEST_TIMEOUT = 24 * 60 * 60
_LONGEST_ANSWER = 1000
# The seconds that a program has to exit by itself, once its input or its output has closed.
_GRACE = 1


def _command(command: Iterable[str | os.PathLike[str]]) -> tuple[str, ...]:
    words = tuple(map(os.fsdecode, in_order("command", command)))
    if not words:
        raise SpadesError("command must name a program, as in ['node', 'bot.js']")
    return words


def _timeout(timeout: float) -> float:
    if isinstance(timeout, bool) or not isinstance(timeout, int | float):
        raise wrong_type("timeout", "a number of seconds", timeout)
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise SpadesError(
            f"timeout must be above 0 and at most {_LONGEST_TIMEOUT} seconds, not {quoted(timeout)}"
        )
    return timeout


@frozen
class ProgramBot:
    """Asks another program for each move, so that a bot can be written in any language.

    For each move the program reads one line of JSON, `{"view": ..., "seed": ...}`, and writes
    one line: an action as text. `view` is `View.to_dict()`. If the program cannot start,
    crashes, is silent or writes nonsense, `arena.BotError` is raised, and says which.

    The program starts at the first move, and once more for each thread that asks at the same
    time. It ends with a match, a `with` block or `close`, or else when the bot is dropped.

    >>> import sys, spades
    >>> program = "import sys\\nfor question in sys.stdin: print('bid 3', flush=True)"
    >>> state = spades.deal(spades.new_game(), seed=1)
    >>> with ProgramBot([sys.executable, "-c", program]) as bot:
    ...     bot(spades.view(state, state.to_act), Random(1))
    Bid(3)
    """

    #: The program and its arguments. No shell reads them.
    command: tuple[str, ...] = field(converter=_command)
    #: The seconds allowed for a move, up to a day. The first includes the time to start.
    timeout: float = field(default=10, converter=_timeout, kw_only=True)
    # The running programs that wait for a question, by the id of the process that started them.
    _idle: defaultdict[int, list["_Program"]] = field(
        factory=partial(defaultdict, list), init=False, eq=False, repr=False
    )

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        choices(view)
        question = json.dumps({"view": view.to_dict(), "seed": rng.getrandbits(_SEED_BITS)})
        idle = self._idle[os.getpid()]
        try:
            program = idle.pop()
        except IndexError:
            program = _Program(self.command)
        try:
            action = program.ask(question, self.timeout)
        except BaseException as error:
            program.stop()  # Otherwise a late answer would be taken for the next move.
            if isinstance(error, BotError):
                raise BotError(f"the program `{shlex.join(self.command)}` {error}") from None
            raise
        idle.append(program)
        return action

    def close(self) -> None:
        """End the program. A later move starts it again."""
        with suppress(IndexError):
            while True:
                self._idle[os.getpid()].pop().stop()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Callable[..., Self], tuple[tuple[str, ...]]]:
        return partial(type(self), timeout=self.timeout), (self.command,)


def close_programs(bots: Iterable[object]) -> None:
    """End the programs of any `ProgramBot` among these."""
    for bot in bots:
        if isinstance(bot, ProgramBot):
            bot.close()


class _Program:
    """A running program. It is ended by `stop`, by garbage collection, or when Python exits.

    Its event loop has a thread of its own, because the caller's thread may be running a loop
    already, as in a notebook or a server.
    """

    def __init__(self, command: Sequence[str]) -> None:
        self._started: Future[_Connection] = Future()
        stopped: Future[None] = Future()
        thread = Thread(target=_run_loop, args=(command, self._started, stopped), daemon=True)
        thread.start()
        self.stop = weakref.finalize(self, _stop, os.getpid(), thread, stopped)

    def ask(self, question: str, timeout: float) -> Action:
        """Send a question, and wait for the answer."""
        try:
            connection = self._started.result()
        except OSError as error:
            raise BotError(f"could not start: {error.strerror}") from None
        answer = connection.ask(question, timeout)
        return asyncio.run_coroutine_threadsafe(answer, connection.loop).result()


def _stop(owner: int, thread: Thread, stopped: Future[None]) -> None:
    if os.getpid() == owner:  # A fork must leave its parent's program alone.
        stopped.set_result(None)
        if thread is not current_thread():  # The garbage collector may run in any thread.
            thread.join()


class _Connection(asyncio.SubprocessProtocol):
    """The pipes to a program.

    `asyncio.subprocess.Process` would not serve: its `wait` also waits for the pipes to close,
    which never happens while the output is unread or a child of the program holds it open.
    """

    def __init__(self) -> None:
        self.loop = asyncio.get_running_loop()
        self.exited: asyncio.Future[int | None] = self.loop.create_future()
        self._output = asyncio.StreamReader(limit=_LONGEST_ANSWER - 1)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._process = cast(asyncio.SubprocessTransport, transport)
        self.input = cast(asyncio.WriteTransport, self._process.get_pipe_transport(0))
        self._output.set_transport(cast(asyncio.ReadTransport, self._process.get_pipe_transport(1)))

    def pipe_data_received(self, fd: int, data: bytes) -> None:
        self._output.feed_data(data)

    def pipe_connection_lost(self, fd: int, exc: Exception | None) -> None:
        if fd == 1:
            self._output.feed_eof()

    def process_exited(self) -> None:
        self.exited.set_result(self._process.get_returncode())

    async def ask(self, question: str, timeout: float) -> Action:
        """Write a line, and read the answer. A `BotError` says what the program did wrong."""
        if not self.input.is_closing():
            self.input.write(f"{question}\n".encode())
        try:
            line = await asyncio.wait_for(self._output.readline(), timeout)
        except ValueError:
            raise BotError(f"wrote nonsense: a line of {_LONGEST_ANSWER} bytes or more") from None
        except TimeoutError:
            if not self.exited.done():
                raise BotError(
                    f"was silent until its timeout of {timeout} s: "
                    "it must end each answer with a newline, and flush it"
                ) from None
            line = b""
        if not line:
            raise BotError(f"crashed: {await self._how_it_ended()} before it answered")
        try:
            return parse_action(line.decode("utf-8-sig", errors="replace").strip())
        except ParseError as error:
            raise BotError(f"wrote nonsense: {error}") from None

    async def _how_it_ended(self) -> str:
        await asyncio.wait([self.exited], timeout=_GRACE)
        if (status := self._process.get_returncode()) is None:
            return "it closed its output"
        return f"signal {-status} ended it" if status < 0 else f"it exited with status {status}"


def _run_loop(command: Sequence[str], started: Future[_Connection], stopped: Future[None]) -> None:
    new_loop = asyncio.new_event_loop
    if sys.platform == "win32":  # Jupyter makes the default a loop that has no subprocesses.
        new_loop = asyncio.ProactorEventLoop
    try:
        with asyncio.Runner(loop_factory=new_loop) as runner:
            runner.run(_supervise(command, started, stopped))
    except Exception as error:
        if started.done():
            raise
        started.set_exception(error)


async def _supervise(
    command: Sequence[str], started: Future[_Connection], stopped: Future[None]
) -> None:
    """Start a program and, once it is `stopped`, close its input and then kill it."""
    # In a session of its own, the terminal cannot suspend it, and its children form one group.
    process, connection = await asyncio.get_running_loop().subprocess_exec(
        _Connection, *command, stderr=None, start_new_session=True
    )
    stop: asyncio.Future[Any] = asyncio.wrap_future(stopped)
    with closing(process):
        async with _killed_afterwards(process):
            started.set_result(connection)
            await asyncio.wait([stop, connection.exited], return_when=asyncio.FIRST_COMPLETED)
            connection.input.close()
            await asyncio.wait([connection.exited], timeout=_GRACE)
        await stop
        await asyncio.wait([connection.exited], timeout=_GRACE)


@asynccontextmanager
async def _killed_afterwards(process: asyncio.SubprocessTransport) -> AsyncIterator[None]:
    """Kill a program when the block ends: on POSIX with its children, even if Python is killed."""
    if sys.platform == "win32":
        yield
        with suppress(ProcessLookupError):
            process.kill()
    else:
        # A killed Python runs no code, so this takes another process, which sees its input close.
        script = f"read line; kill -s KILL -- -{process.get_pid()}"
        watchdog = await asyncio.create_subprocess_shell(
            script, stdin=PIPE, stdout=DEVNULL, stderr=DEVNULL, start_new_session=True
        )
        yield
        await watchdog.communicate(b"\n")
