"""A player written in any language, which runs as a program of its own."""

import json
import os
import shlex
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Self

from attrs import field, frozen

from spades import Action, ParseError, SpadesError, View, parse_action
from spades._values.checks import in_order, wrong_type
from spades._values.errors import BotError
from spades._values.words import quoted
from spades.bots._process import LONGEST_ANSWER, Process
from spades.bots._random import choices

# So that a seed fits the plain integer of any language.
_SEED_BITS = 31
_LONGEST_TIMEOUT = 24 * 60 * 60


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
    _idle: defaultdict[int, list[Process]] = field(
        factory=partial(defaultdict, list), init=False, eq=False, repr=False
    )

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        choices(view)
        question = json.dumps({"view": view.to_dict(), "seed": rng.getrandbits(_SEED_BITS)})
        idle = self._idle[os.getpid()]
        try:
            process = idle.pop()
        except IndexError:
            process = self._start()
        try:
            action = self._answer(process, f"{question}\n".encode())
        except BaseException:
            process.stop()  # Or its late answer would be taken for the next move.
            raise
        idle.append(process)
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

    def _start(self) -> Process:
        try:
            return Process(self.command)
        except OSError as error:
            raise self._failure(f"could not start: {error.strerror}") from None

    def _answer(self, process: Process, question: bytes) -> Action:
        line = process.ask(question, self.timeout)
        if line is None:
            raise self._failure(
                f"was silent until its timeout of {self.timeout} s: "
                "it must end each answer with a newline, and flush it"
            )
        if not line:
            raise self._failure(f"crashed: {_ending(process.exit_status())} before it answered")
        if len(line) == LONGEST_ANSWER:
            raise self._failure(f"wrote nonsense: a line of {LONGEST_ANSWER} bytes or more")
        try:
            return parse_action(line.decode("utf-8-sig", errors="replace").strip())
        except ParseError as error:
            raise self._failure(f"wrote nonsense: {error}") from None

    def _failure(self, fault: str) -> BotError:
        return BotError(f"the program `{shlex.join(self.command)}` {fault}")


def close_programs(bots: Iterable[object]) -> None:
    """End the programs of any `ProgramBot` among these."""
    for bot in bots:
        if isinstance(bot, ProgramBot):
            bot.close()


def _ending(status: int | None) -> str:
    if status is None:
        return "it closed its output"
    return f"signal {-status} ended it" if status < 0 else f"it exited with status {status}"
