"""What one row of a sheet holds: a round, a closing row, or only a remark."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from spades import Bid, ParseError
from spades._cli.score import entries
from spades._cli.score.entries import PENALTIES, UNFINISHED, Entry, Seats, T, is_blank
from spades._cli.score.sheet.columns import Layout
from spades._cli.score.sheet.header import BID, DEALER, NIL, NOTES, PLAY, ROUND, TRICKS
from spades._cli.score.sheet.rows import DELIMITERS, Row
from spades._core.paper import order_may_matter

_TOTALS = re.compile(r"(?i)(total|sum)s?:?")
_CLOSING = re.compile(r"(?i)(final|end|winner|result|bag|score|(grand |sub)?total)s?\b")
_NUMBER = r"\b(\d\d?|nil|blind)\b"


class Cells(NamedTuple):
    """A row under its header."""

    row: Row
    layout: Layout

    def all(self, *kinds: str) -> list[str]:
        """Give the text in every column of these kinds."""
        return [self.row.cell(column.at) for column in self.layout.of(*kinds)]

    def text(self, kind: str, seats: Seats = ()) -> str:
        """Give the text in the column of a kind that is for these seats, or for nobody."""
        return next((self.row.cell(c.at) for c in self.layout.of(kind) if c.seats == seats), "")

    def has(self, *kinds: str) -> bool:
        """Is anything written in a column of these kinds?"""
        return not all(map(is_blank, self.all(*kinds)))

    def is_closing(self, next_round: int) -> bool:
        """Is this a row of totals, or one such as `Final score`?"""
        first, number = next(filter(None, self.row.cells)), self.text(ROUND)
        is_note = first in self.all(NOTES)
        if _TOTALS.fullmatch(first):
            return not (is_note and str(next_round) in re.findall(r"\d+", number))
        if all(self.all(*PLAY)):
            return bool(_CLOSING.match(number)) and not self._is_whole_round()
        if number:
            return bool(_CLOSING.match(number)) or not re.search(r"\d", number)
        return bool(_CLOSING.match(first)) and not is_note

    def check_shape(self, width: int) -> None:
        """Refuse the signs that cells have slipped from under their headings."""
        notes = [column.at for column in self.layout.of(NOTES)]
        others = [cell for at, cell in enumerate(self.row.cells) if at not in notes]
        crowd = f"({_NUMBER}[{DELIMITERS} +]+){{{self.layout.names.rules.players}}}{_NUMBER}"
        is_crowded = any(re.search(crowd, cell, re.IGNORECASE) for cell in others)
        # Two stray quotation marks make one cell of the rounds between them.
        lines = (Row(0, re.split(f"[{DELIMITERS}]", line)) for line in self.row.quoted_lines)
        has_swallowed = any(Cells(line, self.layout)._is_whole_round() for line in lines)
        if has_swallowed or (is_crowded and not self.has(TRICKS)):
            raise ParseError("one cell holds a row: check separators and quotation marks")
        if '"' in "".join(self.all(*PLAY)):
            raise ParseError("check the quotation marks")
        if any(self.row.cells[width:]) and width - 1 not in notes:
            raise ParseError(f"the row has {len(self.row.cells)} cells, but the header has {width}")
        if not self.has(*PLAY) and self._penalties():
            raise ParseError("a forfeit or an adjustment belongs in the row of its round")

    def entry(self) -> Entry:
        """Read the round. Its tricks may be still to come."""
        names = self.layout.names
        bids = tuple(map(self._bids, names.rules.teams)) if self.has(BID) else ()
        tricks = tuple(map(self._tricks, names.rules.teams)) if self.has(TRICKS) else ()
        is_marked = any(cell.lower() not in ("", "-", "0", "no") for cell in self.all(NIL))
        if is_marked and all(bid.tricks and not bid.blind for team in bids for bid in team):
            raise ParseError("write a nil or a blind bid in the team's bid, as 4+nil or blind 6")
        # A name that fits no seat is a fault only if the bids turn out to need a dealer.
        dealer = names.seat_of(self.text(DEALER)) if order_may_matter(names.rules) else None
        note = " ".join(filter(None, self.all(NOTES)))
        return Entry(bids, tricks, self._penalties(), dealer, note)

    def _is_whole_round(self) -> bool:
        tricks = sum(map(int, re.findall(r"\d{1,9}", " ".join(self.all(TRICKS)))))
        return all(self.all(BID)) and tricks == self.layout.names.rules.hand_size

    def _own(self, kind: str, team: Seats, read: Callable[[str, str], T]) -> dict[int, T]:
        """Read what the partners have in columns of their own."""
        texts = {seat: self.text(kind, (seat,)) for seat in team}
        names = self.layout.names.seats
        return {seat: read(text, names[seat]) for seat, text in texts.items() if not is_blank(text)}

    def _bids(self, team: Seats) -> tuple[Bid, ...]:
        own, text = self._own(BID, team, entries.read_bid), self.text(BID, team)
        who = self.layout.names.of(tuple(seat for seat in team if seat not in own) or team)
        # A blind number is the whole team's, so the partner may have written nothing (rule 3.11).
        if len(own) == len(team) or any(bid.blind and bid.tricks for bid in own.values()):
            return tuple(own.values())
        if is_blank(text):
            raise ParseError(f"a round needs a bid from every seat or team, but {who} has none")
        bids = entries.read_team(text, who, entries.read_bid, len(team))
        if len(bids) == 1 and any(bid.tricks == 0 for bid in own.values()):
            return tuple(own.get(seat, bids[0]) for seat in team)
        return bids

    def _tricks(self, team: Seats) -> tuple[int, ...]:
        names = self.layout.names
        own, text = self._own(TRICKS, team, entries.read_tricks), self.text(TRICKS, team)
        if len(own) == len(team):
            return tuple(own.values())
        who = names.of(team if text else tuple(seat for seat in team if seat not in own))
        tricks = entries.read_team(text.rstrip(UNFINISHED), who, entries.read_tricks, len(team))
        for seat, count in own.items():
            tricks = entries.divided(sum(tricks), team, seat, count, names.seats[seat])
        return tricks

    def _penalties(self) -> dict[tuple[str, int], int]:
        names, found = self.layout.names, Counter[tuple[str, int]]()
        for at, kind, _, seats, _ in self.layout.of(*PENALTIES):
            if not is_blank(text := self.row.cell(at)):
                amount = entries.read_penalty(text, kind, names.of(seats))
                found[kind, names.rules.team_of(seats[0])] += amount
        return {whose: amount for whose, amount in found.items() if amount}
