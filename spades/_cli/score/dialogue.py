"""Asking for each round's bids and tricks, and letting a slip be corrected."""

import re
from collections.abc import Callable
from typing import NamedTuple

from attrs import evolve

from spades import ParseError, SpadesError, scoresheet
from spades._cli.score import entries
from spades._cli.score.entries import ADJUSTMENT, FORFEIT, Entry, read_number
from spades._cli.score.paper import Paper
from spades._cli.score.questions import how_to_answer, next_question
from spades._cli.terminal import Terminal
from spades._show.names import printable

_HELP = """\
  undo              take back the last answer
  fix 2             enter round 2 again
  forfeit TEAM 3    take tricks from a team, in the latest round
  adjust TEAM -30   add or take points; either may end with: round 2
  score             see the sheet
  quit              save the game and leave
"""


class _Step(NamedTuple):
    paper: Paper
    #: The sheet up to the round that is being asked for: all of it, but during a fix.
    asked: Paper


class Scorer:
    """A dialogue that fills in a `Paper`, and hands it to `keep` after every answer."""

    def __init__(self, paper: Paper, terminal: Terminal, keep: Callable[[Paper], None]) -> None:
        #: Why the latest answer was refused, if it was.
        self.refusal: SpadesError | None = None
        self._terminal, self._keep, self._names = terminal, keep, paper.names
        self._steps = [_Step(paper, paper)]

    @property
    def paper(self) -> Paper:
        """The sheet. It is whole whenever the dialogue is broken off."""
        return self._steps[-1].paper

    @property
    def _asked(self) -> Paper:
        return self._steps[-1].asked

    def run(self) -> None:
        """Ask until the game is over and the last round is confirmed, or until `EOFError`."""
        self._help()
        if self.paper.rounds or self.paper.in_play.bids:
            self._show(self.paper, 0)
        while True:
            question, read = next_question(self._asked)
            if not (answer := self._terminal.ask(question)) and self._asked.winner is not None:
                return
            try:
                self._take(answer, read)
                self.refusal = None
            except SpadesError as error:
                self.refusal = error
                self._terminal.print(printable(str(error)), style="yellow")
            self._keep(self.paper)

    def _take(self, answer: str, read: Callable[[str], Entry]) -> None:
        match answer.split():
            case [] | ["help" | "?"]:
                self._help()
            case ["score"]:
                self._show(self.paper, 0)
            case ["undo"]:
                self._undo()
            case ["fix", *words]:
                paper = self.paper.reopened(read_number(" ".join(words), "the round to fix"))
                blank = evolve(paper.in_play, bids=(), tricks=(), dealer=None)
                self._steps.append(_Step(self.paper, evolve(paper, in_play=blank)))
            case ["forfeit" | "adjust" | "adjustment" as verb, *words]:
                self._penalise(FORFEIT if verb == FORFEIT else ADJUSTMENT, " ".join(words))
            case _:
                self._enter(self._asked, read(answer))

    def _enter(self, before: Paper, entry: Entry) -> None:
        """Write down a round. If that finishes it, score again any that came after it."""
        asked = before.after(entry)
        is_finished = len(asked.rounds) > len(before.rounds)
        if is_finished:
            is_latest = len(before.rounds) == len(self.paper.rounds)
            asked = asked if is_latest else asked.followed_by(self.paper)
        is_whole = len(asked.rounds) >= len(self.paper.rounds)
        self._steps.append(_Step(asked if is_whole else self.paper, asked))
        if is_finished:
            self._show(asked, len(before.rounds))

    def _penalise(self, kind: str, text: str) -> None:
        """Penalise the round named, or else the one in play, or else the one just scored."""
        match = re.fullmatch(r"(.+?) (\S+)(?: (?:in )?round (\S+))?", text)
        if not match:
            example = "forfeit TEAM 3" if kind == FORFEIT else "adjust TEAM -30"
            raise ParseError(f"type {example}, or {example} round 2")
        team = self._names.read_team(match[1])
        amount = entries.read_penalty(match[2], kind, self._names.teams[team])
        paper = self._asked
        is_open = bool(paper.in_play.bids) or paper != self.paper
        latest = paper.next_number if is_open else paper.next_number - 1
        number = read_number(match[3], "the round") if match[3] else latest
        if not (is_open and number == latest):
            if not (match[3] or self.paper.rounds):
                raise SpadesError(f"enter a round before its {kind}")
            paper = self.paper.reopened(number)
        penalties = {**paper.in_play.penalties, (kind, team): amount}
        penalties = {whose: each for whose, each in penalties.items() if each}
        self._enter(paper, evolve(paper.in_play, penalties=penalties))
        self._terminal.print(f"Round {number} {kind} for {self._names.teams[team]}: {amount}")

    def _undo(self) -> None:
        if len(self._steps) > 1:
            self._steps.pop()
            return
        # The rounds of a resumed sheet were not answers, but are taken back as if they were.
        paper = self.paper
        if paper.in_play == Entry():
            if not paper.rounds:
                raise SpadesError("there is nothing to undo")
            paper = paper.reopened(paper.next_number - 1)
        keeps_bids = paper.in_play.bids and paper.in_play.tricks
        paper = evolve(paper, in_play=evolve(paper.in_play, tricks=()) if keeps_bids else Entry())
        self._steps = [_Step(paper, paper)]

    def _show(self, paper: Paper, first: int) -> None:
        sheet = scoresheet(paper.rules, paper.rounds[first:], names=self._names.given or None)
        if paper.in_play.bids:
            bids = ", ".join(entries.written_bids(paper.rules, each) for each in paper.in_play.bids)
            sheet += f"\n\nRound {paper.next_number} is bid: {bids}"
        self._terminal.verbatim(f"\n{sheet}\n")

    def _help(self) -> None:
        self._terminal.print(how_to_answer(self._names))
        self._terminal.verbatim(_HELP)
