"""The score of a game with real cards: what was written down, and what it comes to."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from operator import attrgetter
from typing import Self

from attrs import evolve, field, frozen

import spades
from spades import Round, Rules, Score, SpadesError
from spades._cli.score.entries import ADJUSTMENT, FORFEIT, ByTeam, Entry, T
from spades._cli.score.names import TableNames
from spades._core.bidding import bids_itself
from spades._core.paper import DealerNeededError, checked_bids, checked_tricks
from spades._core.scoring import as_scores

MOST_ROUNDS = 1000


@frozen
class Paper:
    """The rounds so far, and the one in play."""

    names: TableNames = field(eq=attrgetter("rules", "given"))
    #: Any standings that were given, for before the first round on the sheet.
    start: tuple[Score | int, ...] | None = None
    first_number: int = 1
    entries: tuple[Entry, ...] = ()
    #: What each of the entries comes to.
    rounds: tuple[Round, ...] = ()
    in_play: Entry = field(factory=Entry)

    @property
    def rules(self) -> Rules:
        """The rules of the table."""
        return self.names.rules

    @property
    def next_number(self) -> int:
        """The number of the round in play, or of the one to come."""
        return self.first_number + len(self.rounds)

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each team's standing."""
        return self.rounds[-1].scores if self.rounds else as_scores(self.rules, self.start)

    @property
    def winner(self) -> int | None:
        """The team that has won, or `None`."""
        return self.rounds[-1].winner if self.rounds else None

    @property
    def needs_bids(self) -> bool:
        """Whether the round to come is bid, and has no bids yet."""
        return not (self.in_play.bids or bids_itself(self.rules, self.next_number))

    def lacks_dealer(self, entry: Entry) -> bool:
        """Do these bids depend on their order, which nothing on the sheet tells?"""
        try:
            self._check_bids(entry)
        except SpadesError as error:
            return isinstance(error, DealerNeededError)
        return False

    def untold_nil(self, entry: Entry) -> int | None:
        """Find a seat that bid nil, and whose own tricks the team's do not tell."""
        for team, bids, tricks in zip(self.rules.teams, entry.bids, entry.tricks, strict=False):
            if len(tricks) < len(bids) and any(tricks):
                for seat, bid in zip(team, bids, strict=True):
                    if self.rules.is_nil(bid):
                        return seat
        return None

    def after(self, entry: Entry) -> Self:
        """Enter the next round. If it is unfinished, check what it has and keep it in play."""
        if (winner := self.winner) is not None:
            raise SpadesError(
                f"the game is already over: {self.names.teams[winner]} won in round "
                f"{self.next_number - 1}"
            )
        if len(self.rounds) == MOST_ROUNDS:
            raise SpadesError(f"a score sheet may have at most {MOST_ROUNDS:,} rounds")
        with self._in_our_names():
            if not entry.tricks or self.untold_nil(entry) is not None:
                with suppress(DealerNeededError):
                    self._check_bids(entry)
                if entry.tricks:
                    checked_tricks(self.rules, _plain(entry.tricks))
                return evolve(self, in_play=entry)
            played = self._scored(entry)
        rounds, entries = (*self.rounds, played), (*self.entries, entry)
        return evolve(self, entries=entries, rounds=rounds, in_play=Entry())

    def reopened(self, number: int) -> Self:
        """Go back to a round, and put it in play as it was entered."""
        at = number - self.first_number
        if not 0 <= at < len(self.rounds):
            raise SpadesError(f"round {number} is not on the sheet")
        entries, rounds = self.entries[:at], self.rounds[:at]
        return evolve(self, entries=entries, rounds=rounds, in_play=self.entries[at])

    def followed_by(self, old: Self) -> Self:
        """Enter again the later rounds of an older sheet, after a change to an earlier one."""
        paper = self
        for entry in (*old.entries, old.in_play)[len(self.entries) :]:
            try:
                paper = paper.after(entry) if entry != Entry() else paper
            except SpadesError as error:
                message = f"then round {paper.next_number} could not stand: {error}"
                raise SpadesError(message) from None
        return paper

    def _dealer(self, entry: Entry) -> int | None:
        """Give the dealer. If none is written down, the deal moved left (rule 2.1)."""
        last = self.rounds[-1].dealer if self.rounds else None
        if entry.dealer is None and last is not None:
            return (last + 1) % self.rules.players
        return entry.dealer

    def _check_bids(self, entry: Entry) -> None:
        if entry.bids:
            bids = _plain(entry.bids)
            checked_bids(self.rules, bids, self.scores, self.next_number, self._dealer(entry))

    def _scored(self, entry: Entry) -> Round:
        teams = range(len(self.rules.teams))
        return spades.score_round(
            self.rules,
            _plain(entry.bids) or None,
            _plain(entry.tricks),
            self.scores,
            round_number=self.next_number,
            dealer=self._dealer(entry),
            forfeits=[entry.penalties.get((FORFEIT, team), 0) for team in teams],
            adjustments=[entry.penalties.get((ADJUSTMENT, team), 0) for team in teams],
        )

    @contextmanager
    def _in_our_names(self) -> Iterator[None]:
        try:
            yield
        except SpadesError as error:
            raise SpadesError(self.names.put_in(str(error))) from None


def _plain(by_team: ByTeam[T]) -> list[T | tuple[T, ...]]:
    """Give `score_round` a team's one value bare, and its partners' values as a pair."""
    return [values if values[1:] else values[0] for values in by_team]
