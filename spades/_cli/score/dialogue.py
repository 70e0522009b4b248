"""Asking for each round's bids and tricks, and letting a slip be corrected."""

import re
from collections.abc import Callable
from typing import TypeVar

from spades import ParseError, SpadesError, scoresheet
from spades._cli.score.paper import Bids, Paper, read_bid, read_count, read_tricks
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import verdict
from spades._show.names import printable, seat_names
from spades._values.words import listed

T = TypeVar("T")

_HELP = """\
Type a number for each seat, in this order: {seats}.
A bid may also be nil or blind nil. After a slip, undo takes back the last answer,
and fix 2 asks for round 2 again. To stop early, type quit."""


class Scorer:
    """A dialogue that fills in a `Paper`."""

    def __init__(self, paper: Paper, terminal: Terminal) -> None:
        #: The finished rounds. It is whole whenever the dialogue is broken off.
        self.paper = paper
        #: Why the latest answer was refused, if it was.
        self.refusal: SpadesError | None = None
        self._terminal = terminal
        self._seats = seat_names(paper.rules)
        # The rounds before the one being asked for: fewer than `paper` has, during a fix.
        self._earlier = paper
        self._bids: Bids | None = None

    def run(self) -> None:
        """Ask until the game is over and the last round is confirmed, or until `EOFError`."""
        self._help()
        while (answer := self._terminal.ask(self._question())) or self._earlier.winner is None:
            try:
                self._take(answer)
                self.refusal = None
            except SpadesError as error:
                self.refusal = error
                self._terminal.print(printable(str(error)), style="yellow")

    def _question(self) -> str:
        if self._earlier.winner is not None:
            won = verdict(self.paper.rules, self._earlier.winner)
            return f"{won} Press Enter to finish, or type undo:"
        wanted = "bids" if self._wants_bids() else "tricks"
        return f"Round {self._earlier.next_number} {wanted} ({', '.join(self._seats)}):"

    def _wants_bids(self) -> bool:
        return self._bids is None and self._earlier.needs_bids

    def _take(self, answer: str) -> None:
        match answer.split():
            case [] | ["help" | "?"]:
                self._help()
            case ["undo"]:
                self._undo()
            case ["fix", *number]:
                self._fix(read_count(" ".join(number), "the round to fix"))
            case _ if self._wants_bids():
                bids = self._each(answer, read_bid)
                self._earlier.check_bids(bids)
                self._bids = bids
            case _:
                self._enter(self._each(answer, read_tricks))

    def _help(self) -> None:
        words = _HELP.format(seats=listed(self._seats, "and")).replace("\n", " ")
        self._terminal.print(words, end="\n\n")

    def _each(self, answer: str, read: Callable[[str, str], T]) -> list[T]:
        """Read one entry for each seat."""
        entries = re.findall(r"blind nil|[^\s,;]+", answer)
        if len(entries) != len(self._seats):
            raise ParseError(
                f"type one entry for each of the {len(self._seats)} seats, not {len(entries)}; "
                "or undo, fix, help or quit"
            )
        return [read(entry, seat) for entry, seat in zip(entries, self._seats, strict=True)]

    def _enter(self, tricks: list[int]) -> None:
        """Score the round, and again any that came after it."""
        paper = self._earlier.after(self._bids or [None] * len(tricks), tricks)
        for later in self.paper.rounds[len(paper.rounds) :]:
            try:
                paper = paper.after(later.bids, later.tricks_won)
            except SpadesError as error:
                raise SpadesError(f"then round {later.number} could not stand: {error}") from None
        changed = paper.rounds[len(self._earlier.rounds) :]
        self.paper = self._earlier = paper
        self._bids = None
        self._terminal.verbatim(f"\n{scoresheet(paper.rules, changed)}\n")

    def _undo(self) -> None:
        if self._bids is not None:
            self._bids = None
        elif self._earlier != self.paper:
            self._earlier = self.paper
        elif self.paper.rounds:
            last = self.paper.rounds[-1]
            self.paper = self._earlier = self.paper.before(last.number)
            self._bids = last.bids if self.paper.needs_bids else None
        else:
            raise SpadesError("there is nothing to undo")

    def _fix(self, number: int) -> None:
        if not 1 <= number <= len(self.paper.rounds):
            raise SpadesError(f"round {number} is not on the sheet")
        self._earlier, self._bids = self.paper.before(number), None
