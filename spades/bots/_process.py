"""A running program that answers a line with a line, and never outlives this process."""

import os
import sys
import weakref
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from threading import Thread

LONGEST_ANSWER = 1000
# Seconds for a program to end by itself, once its input or its output has closed.
_GRACE = 1
# The guard leads the program's process group, and kills the group at a line or at the end of
# its input. That end comes however this process dies, and the group holds the program's children.
_GUARD = "/bin/sh", "-c", "read line; kill -s KILL 0"


class Process:
    """A program that is ended by `stop`, when nothing refers to it, or when Python exits."""

    def __init__(self, command: Sequence[str]) -> None:
        guard = None
        if sys.platform != "win32":
            guard = Popen(_GUARD, stdin=PIPE, stdout=DEVNULL, process_group=0)
        try:
            group = guard.pid if guard else None
            self._program = Popen(command, stdin=PIPE, stdout=PIPE, process_group=group)
        except BaseException:
            _kill_group(guard)
            raise
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes] = SimpleQueue()
        # A pipe cannot be given a time limit on every system, but a queue can.
        relayed = self._program, self._questions, self._answers
        Thread(target=_relay, args=relayed, daemon=True).start()
        self.stop = weakref.finalize(
            self, _stop, os.getpid(), self._program, guard, self._questions
        )

    def ask(self, line: bytes, timeout: float) -> bytes | None:
        """Send a line and return the answer: empty if the output has closed, `None` if late."""
        self._questions.put(line)
        try:
            return self._answers.get(timeout=timeout)
        except Empty:
            # A child of the program may hold the output open after the program has ended.
            return None if self._program.poll() is None else b""

    def exit_status(self) -> int | None:
        """Wait a moment for the program to end. The status is `None` if it does not."""
        with suppress(TimeoutExpired):
            self._program.wait(_GRACE)
        return self._program.returncode


def _relay(
    program: Popen[bytes], questions: SimpleQueue[bytes | None], answers: SimpleQueue[bytes]
) -> None:
    """Pass each question in and its answer out. At `None`, close the program's input."""
    assert program.stdin is not None
    assert program.stdout is not None
    with program.stdout, suppress(OSError), program.stdin:
        for question in iter(questions.get, None):
            with suppress(OSError):  # A program that has ended is found by its closed output.
                program.stdin.write(question)
                program.stdin.flush()
            answers.put(program.stdout.readline(LONGEST_ANSWER))


def _stop(
    parent: int,
    program: Popen[bytes],
    guard: Popen[bytes] | None,
    questions: SimpleQueue[bytes | None],
) -> None:
    if os.getpid() != parent:  # This is a fork's copy, and the parent still needs its program.
        return
    questions.put(None)
    try:
        with suppress(TimeoutExpired):
            program.wait(_GRACE)
    finally:
        _kill_group(guard)
        program.kill()
        program.wait()


def _kill_group(guard: Popen[bytes] | None) -> None:
    if guard:
        guard.communicate(b"\n")
