"""What one row of a sheet holds: a round, a closing row, or only a remark."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from spades import Bid, ParseError
from spades._cli.score import entries
from spades._cli.score.entries import (
    PENALTIES,
    UNFINISHED,
    Entry,
    Seats,
    T,
    is_blank,
    read_bid,
    read_team,
    read_tricks,
)
from spades._cli.score.sheet.header import Column, Layout
from spades._cli.score.sheet.headings import BID, DEALER, NIL, NOTES, ROUND, TRICKS
from spades._cli.score.sheet.rows import DELIMITERS, Row
from spades._scoring.paper_bids import order_may_matter

_TOTALS = re.compile(r"(total|sum)s?:?", re.IGNORECASE)
_CLOSING = re.compile(
    r"(?i)\W*(final|end|game over|winner|result|standing|bag|score|(\w+ |sub-?)?total)s?\b"
)


class Cells(NamedTuple):
    """A row under its header."""

    row: Row
    layout: Layout

    def under(self, column: Column) -> str:
        """Give the text in a column. A row may stop short of it."""
        return "".join(self.row.cells[column.at : column.at + 1])

    def text(self, kind: str, seats: Seats | None = None) -> str:
        """Give the text in the first column of a kind that is for these seats, or for nobody."""
        return next((self.under(c) for c in self.layout.of(kind) if c.seats == seats), "")

    @property
    def label(self) -> str:
        """The row's round, or else the first thing that is written in it."""
        return self.text(ROUND) or next(filter(None, self.row.cells))

    def is_closing(self) -> bool:
        """Is this a row of totals, or one such as `Final score`?"""
        first, number = next(filter(None, self.row.cells)), self.text(ROUND)
        is_full, is_note = all(self.all(BID, TRICKS)), first in self.all(NOTES)
        if _TOTALS.fullmatch(first) and not (is_note and number):
            return True
        if not number:
            return bool(_CLOSING.match(first)) and not (is_full or is_note)
        if not is_full:
            return bool(_CLOSING.match(number)) or not re.search(r"\d", number)
        # Tricks that add up are those of a last round that was called Final.
        tricks = sum(map(int, re.findall(r"\d{1,9}", " ".join(self.all(TRICKS)))))
        return bool(_CLOSING.match(number)) and tricks != self.layout.names.rules.hand_size

    def check_title(self) -> None:
        """Refuse a round above the header, where sorting a sheet can put it."""
        if all(cell.isdecimal() for cell in self.all(TRICKS)):
            raise ParseError("this round is above the header")

    def is_round(self, width: int, delimiter: str) -> bool:
        """Are bids or tricks written here? Refuse the signs that cells have slipped."""
        cells, notes = self.row.cells, [column.at for column in self.layout.of(NOTES)]
        has_play = self._has(BID, TRICKS)
        last = max(column.at for column in self.layout.of(BID, TRICKS))
        # Two stray quotation marks swallow the lines between them; a wrong delimiter, one line.
        suspects = [
            line
            for at, lines in self.row.broken.items()
            for line in lines
            if delimiter and line.count(delimiter) >= max(at, last)
        ]
        if not has_play or not any(cells[1:]):
            suspects += [cell for at, cell in enumerate(cells) if at not in notes]
        entry, seats = r"\b(?:\d\d?|nil|blind)\b", self.layout.names.rules.players
        crowd = re.compile(rf"(?:{entry}[{DELIMITERS} +]+){{{seats}}}{entry}", re.IGNORECASE)
        if any(map(crowd.search, suspects)):
            raise ParseError(
                "one cell holds a row of numbers: check separators and quotation marks"
            )
        if '"' in "".join(self.all(BID, TRICKS)):
            raise ParseError("check the quotation marks")
        if delimiter and any(cells[width:]) and width - 1 not in notes:
            raise ParseError(f"the row has {len(cells)} cells, but the header has {width}")
        if not has_play and self._penalties():
            raise ParseError("a forfeit or an adjustment belongs in the row of its round")
        return has_play

    def entry(self) -> Entry:
        """Read the round. Its tricks may be still to come."""
        names = self.layout.names
        bids = tuple(map(self._bids, names.rules.teams)) if self._has(BID) else ()
        tricks = tuple(map(self._tricks, names.rules.teams)) if self._has(TRICKS) else ()
        is_marked = any(cell.lower() not in ("", "-", "0", "no") for cell in self.all(NIL))
        if is_marked and all(bid.tricks and not bid.blind for team in bids for bid in team):
            raise ParseError("write a nil or a blind bid in the team's bid, as 4+nil or blind 6")
        # A name that fits no seat is a fault only if the bids turn out to need a dealer.
        dealer = names.seat_of(self.text(DEALER)) if order_may_matter(names.rules) else None
        note = " ".join(filter(None, self.all(NOTES)))
        return Entry(bids, tricks, self._penalties(), dealer, note)

    def all(self, *kinds: str) -> list[str]:
        """Give the text in every column of these kinds."""
        return [self.under(column) for column in self.layout.of(*kinds)]

    def _has(self, *kinds: str) -> bool:
        return not all(map(is_blank, self.all(*kinds)))

    def _own(self, kind: str, team: Seats, read: Callable[[str, str], T]) -> dict[int, T]:
        """Read what the partners have in columns of their own."""
        texts = {seat: self.text(kind, (seat,)) for seat in team}
        names = self.layout.names.seats
        return {seat: read(text, names[seat]) for seat, text in texts.items() if not is_blank(text)}

    def _bids(self, team: Seats) -> tuple[Bid, ...]:
        own, text = self._own(BID, team, read_bid), self.text(BID, team)
        # A blind number is the whole team's, so the partner may have written nothing (rule 3.11).
        if len(own) == len(team) or any(bid.blind and bid.tricks for bid in own.values()):
            return tuple(own.values())
        if is_blank(text):
            who = self.layout.names.of(tuple(seat for seat in team if seat not in own))
            raise ParseError(f"a round needs a bid from every seat or team, but {who} has none")
        bids = read_team(text, self.layout.names.of(team), read_bid, len(team))
        if len(bids) == 1 and any(bid.tricks == 0 for bid in own.values()):
            return tuple(own.get(seat, bids[0]) for seat in team)
        return bids

    def _tricks(self, team: Seats) -> tuple[int, ...]:
        names = self.layout.names
        own, text = self._own(TRICKS, team, read_tricks), self.text(TRICKS, team)
        if len(own) == len(team):
            return tuple(own.values())
        who = team if text else tuple(seat for seat in team if seat not in own)
        tricks = read_team(text.removesuffix(UNFINISHED), names.of(who), read_tricks, len(team))
        for seat, count in own.items():
            tricks = entries.divided(sum(tricks), team, seat, count, names.seats[seat])
        return tricks

    def _penalties(self) -> dict[tuple[str, int], int]:
        names, found = self.layout.names, Counter[tuple[str, int]]()
        for column in self.layout.of(*PENALTIES):
            if column.seats and not is_blank(text := self.under(column)):
                amount = entries.read_penalty(text, column.kind, names.of(column.seats))
                found[column.kind, names.rules.team_of(column.seats[0])] += amount
        return {whose: amount for whose, amount in found.items() if amount}
