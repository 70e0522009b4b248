"""Reading a score sheet, and writing the CSV of `--save`.

A sheet is read rightly or refused: every cell that holds something is used, checked against the
score, or named in a warning.
"""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import TypeAlias

from attrs import astuple, evolve

from spades import BLIND_NIL, NIL, Bid, ParseError, ScoreItems, SpadesError
from spades._cli.score import header, paper
from spades._cli.score.header import BAGS, BID, DEALER, NOTES, PLAY, ROUND, SCORE, TRICKS, Column
from spades._cli.score.paper import PENALTIES, UNFINISHED, Entry, Paper, Seats, Setup, number_in
from spades._cli.score.spreadsheet import DELIMITERS, ERROR, NO_VALUE, Row, read_worksheets
from spades._core.paper import order_may_matter
from spades._core.words import listed, quoted

#: The text of a row by column. Reading a cell takes it out, so what is left was not used.
Cells: TypeAlias = dict[Column, str]
_Table: TypeAlias = tuple[list[str], list[Row]]

# A saved option is one cell, so that it outlasts the moving of columns.
_OPTION = re.compile(r"spades\s--(rules|names|start|round)\s(.+)")
# A spreadsheet would take text that starts so for a formula, but not after an apostrophe.
_FORMULA = "(?='*[-=+@])"
_NO = re.compile(r"(?i)0([.,]0+)?|no?|none|n/a|false|falsch|faux|falso|\[ ?\]|[-.☐□]")
_YES = re.compile(r"(?i)yes|y|x|true|\[x\]|[✓✔☑☒✅]\ufe0f?")
_CROWDED = re.compile(rf"(?i)((\d\d?|nil|blind)[{DELIMITERS} +]+){{4}}")
_NIL_TRICKS = "nil.* (tricks|books|got|taken)"
# The words that begin a row which is no round.
_TOTAL, _STATISTIC = "(grand |sub ?)?(total|sum)", "average|avg|mean|median|m(ax|in)(imum)?"
_ENDING, _NEW_GAME = "final|end|winner|result", r"rematch|(new|next|second) game|(game|match) \d+"
_CLOSING = f"{_TOTAL}|{_STATISTIC}|{_ENDING}|bag|score"
_CARRIED = "carry|carried|brought|previous|so far|standing|handicap|^(start|score)s?$|start.* score"


def read_sheet(data: bytes, given: Setup) -> tuple[Paper, list[str]]:
    """Score a file, and give any warnings. A sheet that is in doubt raises `SpadesError`."""
    worksheets = read_worksheets(data, header.header_fit)
    fits = {name: fit for name in worksheets if (fit := header.header_fit(worksheets[name]))[0] > 1}
    if not fits:
        raise ParseError("found no header: a row must name columns such as We bid and We tricks")
    best = max(fits, key=fits.__getitem__)
    options, rows = _take_options(worksheets[best])
    saved = Setup.from_options(options)
    reader = _Reader(rows, saved.resumed_with(given) if options else given)
    if saved.rules in (None, reader.paper.rules):  # Other rules make the saved scores out of date.
        reader.check_own_scores()
    if others := [quoted(name) for name in fits if name != best]:
        reader.warnings.append(f"only the worksheet {quoted(best)} is scored, not {listed(others)}")
    if reader.unused:
        reader.warnings.append(f"not used: {listed(reader.unused, 'and')}")
    return reader.paper, reader.warnings


def as_csv(game: Paper) -> bytes:
    """Write all that was entered, with the running scores, and the options below the rounds."""
    entries = [*game.entries, game.in_play] if game.in_play != Entry() else game.entries
    rows = [_saved_row(game, at, entry) for at, entry in enumerate(entries)]
    needed = [ROUND, *(f"{team} {kind}" for team in game.names.teams for kind in PLAY)]
    possible = _saved_row(game, len(game.rounds), Entry())
    headings = [each for each in possible if each in needed or any(r[each] != "" for r in rows)]
    writer = csv.writer(text := StringIO())
    table: list[list[str | int]] = [
        [*headings],
        *([row[each] for each in headings] for row in rows),
    ]
    for cells in table:
        writer.writerow(re.sub(f"^{_FORMULA}", "'", c) if isinstance(c, str) else c for c in cells)
    writer.writerows([f"spades --{name} {value}"] for name, value in game.options().items())
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to see UTF-8.


def _saved_row(game: Paper, at: int, entry: Entry) -> dict[str, str | int]:
    names, is_scored = game.names, at < len(game.rounds)
    row: dict[str, str | int] = {ROUND: game.first_number + at}
    row[DEALER] = "" if entry.dealer is None else names.seats[entry.dealer]
    for team, name in enumerate(names.teams):
        tricks = "+".join(map(str, entry.tricks[team])) if entry.tricks else ""
        row[f"{name} {BID}"] = game.written_bids(entry.bids[team]) if entry.bids else ""
        row[f"{name} {TRICKS}"] = tricks + UNFINISHED if tricks and not is_scored else tricks
        row |= {f"{name} {kind}": entry.penalties.get((kind, team), "") for kind in PENALTIES}
        row[f"{name} {SCORE}"] = game.rounds[at].scores[team].points if is_scored else ""
        row[f"{name} {BAGS}"] = game.rounds[at].scores[team].bags if is_scored else ""
    return row | {NOTES: entry.note}


def _take_options(rows: list[Row]) -> tuple[dict[str, str], list[Row]]:
    """Take a saved sheet's options out of its rows, and tidy the text of the other cells."""
    options, rest = {}, []
    for row in rows:
        # In the header or in a round, text that looks like an option is only a name or a note.
        numbers = [text for text in row.cells.values() if re.match(r"\d|nil|blind", text)]
        cells, may_be_option = {}, len(numbers) < 3 and ROUND not in row.cells.values()
        for at, raw in row.cells.items():
            if may_be_option and (match := _OPTION.fullmatch(raw)):
                options[match[1]] = " ".join(match[2].split())
            elif text := re.sub(f"^'{_FORMULA}|[\ufeff\u200b]", "", raw).strip(" \t\xa0"):
                cells[at] = text
        rest += [row._replace(cells=cells)] if cells else []
    return options, rest


class _Reader:
    """Scores the rows of a sheet, and keeps account of what it did not use."""

    def __init__(self, rows: list[Row], setup: Setup) -> None:
        self._top = header.header_rows(rows)
        self._rounds: list[tuple[int, Cells]] = []
        #: The first line of each game that the rounds name.
        self._games: dict[str, int] = {}
        #: The names of the columns and the rows that were not used, as an ordered set.
        self.unused: dict[str, None] = {}
        row, body = self._top[-1], [row for row in rows if row.line > self._top[-1].line]
        others = [row for row in rows if row.line < self._top[0].line]
        try:
            self._headings = header.headings_of(self._top, max(max(r.cells) for r in rows) + 1)
            headings, body = _side_by_side(self._top, self._headings, body)
            self._columns, self._names, self.warnings = header.read_columns(headings, setup.table())
            self.paper, self._rules = setup.paper(self._names), self._names.rules
            for row in body:
                self._check_shape(row)
                if self._is_header(row) or not self._is_round(self._cells(row)):
                    others.append(row)
                else:
                    self._read_round(row, may_renumber=bool(setup.start) and not setup.round)
            for row in others:
                self._check_other_row(row)
        except SpadesError as error:
            raise SpadesError(f"line {row.line}: {error}") from None
        if 1 < len(self._games) < len(self._rounds):  # Some tables call every round a game.
            line = [*self._games.values()][1]
            raise ParseError(f"line {line}: a second game begins: give it a sheet of its own")

    def _is_header(self, row: Row) -> bool:
        return any(row.cells == each.cells for each in self._top)

    def _of(self, *kinds: str) -> list[Column]:
        return [column for column in self._columns if column.kind in kinds]

    def _cells(self, row: Row) -> Cells:
        cells = {}
        for column in self._columns:
            text = row.cells.get(column.at, "").strip()
            if column.topic == header.BOTH:  # Such as 7/8, or 7 alone until the round is played.
                parts = [*re.split(r"/|(?<=\w) ?[-\u2013](?= ?\d)", text, maxsplit=1), ""]
                text = parts[PLAY.index(column.kind)].strip()
            if text and (column.kind in (NOTES, DEALER) or not paper.is_blank(text)):
                cells[column] = text
        return cells

    def _check_shape(self, row: Row) -> None:
        """Refuse the signs that a round has slipped from under its headings."""
        width, notes = max(each.width for each in self._top), [each.at for each in self._of(NOTES)]
        if any(width <= at < len(self._headings) for at in row.cells) and width - 1 not in notes:
            raise ParseError(f"the row has {row.width} cells, but the header has {width}")
        # Two stray quotation marks make one cell of the rounds between them.
        lines = [line for text in row.cells.values() if "\n" in text for line in text.split("\n")]
        inner = (Row(0, dict(enumerate(re.split(f"[{DELIMITERS}]", line)))) for line in lines)
        is_crowded = len(row.cells) == 1 and _CROWDED.match(row.cells.get(0, ""))
        if is_crowded or any(self._is_whole(self._cells(each)) for each in inner):
            raise ParseError("one cell holds a row: check separators and quotation marks")

    def _is_whole(self, cells: Cells) -> bool:
        """Does a row have bids, and tricks for several teams that add up to a round?"""
        tricks = [_count(text) for column, text in cells.items() if column.kind == TRICKS]
        is_bid = any(column.kind == BID for column in cells)
        return is_bid and len(tricks) > 1 and sum(tricks) == self._rules.hand_size

    def _is_total(self, column: Column, text: str) -> bool:
        """Is this the sum of a column's numbers in the rounds so far, or the count of its ticks?"""
        above = [cells[column] for _, cells in self._rounds if column in cells]
        ticks = sum(not _NO.fullmatch(each) for each in above)
        if column.kind == TRICKS:
            return _count(text) == sum(map(_count, above))
        return number_in(text) in (ticks, sum(number_in(each) or 0 for each in above))

    def _label(self, cells: Cells) -> str:
        """Give the words that a row has in place of a round's number."""
        if (number := _text(cells, ROUND)) and _round_number(number) is None:
            return header.topic_of(number) or number
        column, first = min(cells.items(), default=(self._columns[0], ""))
        if self._names.seats_of(first) or number_in(first) is not None:
            return ""
        label = header.topic_of(first)
        if column.kind == NOTES or number:  # Beside a round, these words are only a remark.
            return label if _says(_TOTAL, label) and not self._is_whole(cells) else ""
        return label if _says(_CLOSING, label) or all(c.kind not in PLAY for c in cells) else ""

    def _is_round(self, cells: Cells) -> bool:
        """Tell a round, right or wrong, from a template's empty row, a footer or a remark."""
        label, size = self._label(cells), self._rules.hand_size
        play = [text for column, text in cells.items() if column.kind in PLAY]
        if not play or _says(_STATISTIC, label):
            return False
        if not label:
            is_bid = any(column.kind == BID for column in cells) or self.paper.bids_itself
            return is_bid or not {*map(number_in, play)} <= {0, size}
        is_small = max(map(_count, play)) <= size or not _says(_CLOSING, label)
        if not is_small or 2 * len(play) <= len(self._of(*PLAY)):
            return False
        is_total = all(self._is_total(each, cells.get(each, "")) for each in self._of(TRICKS))
        return not (is_total and (self._rounds[1:] or _says(_TOTAL, label)))

    def _read_round(self, row: Row, *, may_renumber: bool) -> None:
        cells, game = self._cells(row), self.paper
        for column, text in cells.items():
            if ERROR.fullmatch(text) and column.kind in (*PLAY, *PENALTIES, ROUND):
                raise ParseError(f"{self._cell(column, text)} is no value: type one in its place")
        self._rounds.append((row.line, dict(cells)))
        is_unfinished = any(c.kind == TRICKS and cells[c].endswith(UNFINISHED) for c in cells)
        label, written = self._label(cells), _take(cells, ROUND)
        if (number := _round_number(written)) and may_renumber and not game.rounds:
            game = evolve(game, first_number=number)  # A game taken up may go on with any round.
        expected, entry = game.next_number, self._entry(cells)
        if game.in_play.bids:
            raise SpadesError(f"round {expected} has no tricks, but another round follows it")
        if number not in (None, expected):
            raise SpadesError(f"round {expected} comes next, but this row is round {number}")
        if entry.tricks and game.lacks_dealer(entry):
            seats = listed(self._names.seats)
            raise SpadesError(f"the order of these bids matters: name the Dealer, as {seats}")
        if game.untold_nil(entry) is not None and not is_unfinished:
            advice = "write each partner's in the order of the bids, as 6+0 for 4+nil"
            raise SpadesError(f"a nil needs its bidder's own tricks: {advice}")
        self.paper = game.after(entry)
        if label:
            word = quoted(written or next(iter(row.cells.values())))
            raise ParseError(f"this row is a round: write {expected} in place of {word}")
        for column, text in cells.items():
            if column.kind == header.GAME or _says(_NEW_GAME, header.topic_of(text)):
                self._games.setdefault(text, row.line)
            self._check_unused(column, text, self.paper)

    def _entry(self, cells: Cells) -> Entry:
        """Take a round out of its cells. Its tricks may be still to come."""
        kinds, names, teams = {column.kind for column in cells}, self._names, self._rules.teams
        bids = tuple(self._bids(cells, team) for team in teams if BID in kinds)
        tricks = tuple(self._tricks(cells, team) for team in teams if TRICKS in kinds)
        penalties = Counter[tuple[str, int]]()
        for column in self._of(*PENALTIES):
            if not _NO.fullmatch(text := cells.pop(column, "0")):
                amount = paper.read_penalty(text, column.kind, names.of(column.seats))
                penalties[column.kind, self._rules.team_of(column.seats[0])] += amount
        text = _take(cells, DEALER) if order_may_matter(self._rules) else ""
        dealer = names.seat_of(text)
        if dealer is None and not paper.is_blank(text) and self.paper.next_dealer is not None:
            raise ParseError(f"the dealer must be {listed(names.seats)}, not {quoted(text)}")
        note = " ".join(cells.pop(column) for column in self._of(NOTES) if column in cells)
        return Entry(bids, tricks, {key: n for key, n in penalties.items() if n}, dealer, note)

    def _bids(self, cells: Cells, team: Seats) -> tuple[Bid, ...]:
        texts = {seat: text for seat in team if (text := _text(cells, BID, (seat,)))}
        own = {seat: paper.read_bid(text, self._names.seats[seat]) for seat, text in texts.items()}
        # A blind number is the whole team's, so the partner may have written nothing (rule 3.11).
        if len(own) < len(team) and not any(bid.blind and bid.tricks for bid in own.values()):
            who = self._names.of(tuple(seat for seat in team if seat not in own))
            if not (text := _take(cells, BID, team)):
                raise ParseError(f"a round needs a bid from every seat or team, but {who} has none")
            bids = paper.read_team(text, who, paper.read_bid, len(team))
            if len(bids) > 1 or all(bid.tricks for bid in own.values()):
                return bids
            own = {seat: own.get(seat, bids[0]) for seat in team}
        for seat in texts:
            _take(cells, BID, (seat,))
        return tuple(own.values())

    def _tricks(self, cells: Cells, team: Seats) -> tuple[int, ...]:
        names = self._names
        texts = {seat: text for seat in team if (text := _take(cells, TRICKS, (seat,)))}
        own = {seat: paper.read_tricks(text, names.seats[seat]) for seat, text in texts.items()}
        if len(own) == len(team):
            return tuple(own.values())
        text = _take(cells, TRICKS, team).rstrip(UNFINISHED)
        who = names.of(team if text else tuple(seat for seat in team if seat not in own))
        tricks = paper.read_team(text, who, paper.read_tricks, len(team))
        for seat, count in own.items():
            tricks = paper.divided(sum(tricks), team, seat, count, names.seats[seat])
        return tricks

    def _check_unused(self, column: Column, text: str, game: Paper) -> None:
        """Check a cell that no round was read from against the latest round, or else name it."""
        named, topic = self._names.seats_of(text), column.topic
        if header.SCORING.search(topic):
            if _NO.fullmatch(text) and not (text == "0" and re.search(_NIL_TRICKS, topic)):
                return
        elif column.kind in (SCORE, BAGS):
            return
        else:
            self.unused[self._heading(column)] = None
            if topic.endswith(BID) and text.lower() in ("0", "n") and self._rules.is_nil(NIL):
                named, text = None, "nil"
            if named or not re.fullmatch(r"(?i)(\d+\W*)?(\b(blind|nil|bn)\b\W*)+\d*", text):
                return
        seats = named or column.seats or range(self._rules.players)
        if not any(_agrees(topic, "yes" if named else text, game, seat) for seat in seats):
            raise ParseError(
                f"{self._cell(column, text)} is not in the round as scored: check --rules, and "
                "write a nil or a blind bid in the bid (4+nil, 4+blind nil, blind 6), tricks lost "
                "under We forfeit, and other points under We adjustment"
            )

    def _check_other_row(self, row: Row) -> None:
        """Refuse a row that is no round but could change the score, and name any other."""
        cells, is_title = self._cells(row), row.line < self._top[0].line
        label, kinds = self._label(cells), {column.kind for column in cells}
        done = sum(line < row.line for line, _ in self._rounds)
        if is_title and self._is_whole(cells):
            raise ParseError("this round is above the header")
        if 0 < done < len(self._rounds):
            may_end = TRICKS in kinds or _says(_ENDING, label)
            if _says(_NEW_GAME, label) or (may_end and not _text(self._rounds[done][1], ROUND)):
                raise ParseError("a game may end here: give each its own sheet, or delete this row")
        if self._is_header(row):
            return
        for column, text in () if is_title or _says(_STATISTIC, label) else cells.items():
            if header.SCORING.search(column.topic):
                is_total = _says(_CLOSING, label) and self._is_total(column, text)
                if not (is_total or _NO.fullmatch(text)):
                    raise ParseError(f"{self._cell(column, text)} belongs in the row of its round")
            elif header.SCORING.search(label) and not _says(_TOTAL, label) and number_in(text):
                # A row such as `Bag penalty` is about the round above it.
                self._check_unused(column._replace(topic=label), text, self.paper.first(done))
        if not done and self._has_standings(cells, is_title=is_title):
            raise ParseError("give standings from before the first round as --start 253/3,180/0")
        if is_title or label or NOTES in kinds or not kinds & {ROUND, TRICKS}:
            self.unused[f"line {row.line}"] = None

    def _has_standings(self, cells: Cells, *, is_title: bool) -> bool:
        """Does a row hold points that are neither the game's first standings nor its last?"""
        texts = [text for column, text in cells.items() if column.kind != ROUND]
        if any(re.search(_CARRIED, header.topic_of(text)) for text in cells.values()):
            texts += re.findall(r"(?<![\w/:.-])-?\d{2,3}(?![\w:.-])", " ".join(cells.values()))
        elif is_title and self._label(cells) and not any(map(self._names.seats_of, cells.values())):
            texts = [text for column, text in cells.items() if column.kind == SCORE]
        scores = (*self.paper.first(0).scores, *self.paper.scores)
        found = {*map(_points, texts)} - {n for score in scores for n in astuple(score)}
        return any(points and points < (self._rules.target or 1000) for points in found)

    def check_own_scores(self) -> None:
        """Warn of the first score that the table added up wrongly, and of one that is no number."""
        slips = []
        for column in self._of(SCORE, BAGS):
            teams = sorted({*map(self._rules.team_of, column.seats or range(self._rules.players))})
            ways = (BAGS,) if column.kind == BAGS else ("points", "total")
            wrong = min(([*self._slips(column, t, way)] for t in teams for way in ways), key=len)
            # A column that is nobody's, and never a score, may be a total of tricks or of money.
            filled = sum(column in cells for _, cells in self._rounds)
            if column.kind == SCORE and (column.seats or len(wrong) < filled):
                slips += wrong
            elif wrong:
                self.unused[self._heading(column)] = None
        first = {is_number: f"line {n}: {text}" for n, is_number, text in sorted(slips)[::-1]}
        self.warnings += first.values()

    def _slips(self, column: Column, team: int, way: str) -> Iterator[tuple[int, bool, str]]:
        """Compare a column with a team's running `points` or `bags`, or each round's `total`."""
        for (line, cells), played in zip(self._rounds, self.paper.rounds, strict=False):
            right = getattr((played.items if way == "total" else played.scores)[team], way)
            if (given := _points(cells.get(column, str(right)))) is None:
                yield line, False, f"{self._cell(column, cells[column])} is no whole number"
            elif given != right:
                slip = f"the sheet first adds up wrongly in round {played.number}: it gives"
                name = self._names.teams[team]
                yield line, True, f"{slip} {name} {given}, but the rules give {right}"

    def _heading(self, column: Column) -> str:
        at = column.at % len(self._headings)
        return quoted(self._headings[at]) if self._headings[at] else f"column {at + 1}"

    def _cell(self, column: Column, text: str) -> str:
        what = "a formula with no stored value" if text == NO_VALUE else quoted(text)
        return f"{what} under {self._heading(column)}"


def _agrees(topic: str, text: str, game: Paper, seat: int) -> bool:
    """Is what a cell says of a seat's nil, blind bid, bonus or penalty in the latest round?"""
    team, says = game.rules.team_of(seat), f"{text.lower()} {topic}"
    is_scored = game.rounds and not game.in_play.bids
    entry = game.entries[-1] if is_scored else game.in_play
    items = game.rounds[-1].items[team] if is_scored else ScoreItems()
    amounts = [entry.penalties.get((kind, team), 0) for kind in PENALTIES]
    if sort := re.search("nil (or )?blind|blind nil|nil|blind|bn", says):
        place = game.rules.teams[team].index(seat)
        bids = entry.bids[team] if entry.bids else (Bid(1),)
        bid = bids[place % len(bids)]
        is_nil = game.rules.is_nil(bid)
        fits = {"nil": is_nil, "blind": bid.blind, "bn": bid.blind, "blind nil": bid == BLIND_NIL}
        outcome = bool(re.search("made|won", says)) - bool(re.search("fail|set|lost", says))
        if not fits.get(sort[0], is_nil or bid.blind) or outcome * items.nil < 0:
            return False
        if not re.search(r"^\W*\d+\W*$|\d\d|#|double|both", text.lower()):
            return True  # A tick, a name or a word.
        amounts = [1, sum(not each.tricks for each in bids), bid.tricks, items.nil]
        if re.search(_NIL_TRICKS, topic) and is_scored:
            amounts = [entry.tricks[team][place % len(entry.tricks[team])]]
    elif "bag" in topic:
        amounts = [items.bag_penalty]
    elif "bonus" in topic:
        amounts += [items.bonus, items.nil, items.bonus + items.nil]
    elif re.search(r"\bpen", topic) and not re.search("ren[ei]g|revok", topic):
        amounts += [n for n in astuple(items) if n < 0]
    if re.search(r"\bpen|lost|failed", topic):  # A loss may be written without its sign.
        amounts += [-n for n in amounts if n < 0]
    if re.search("adjusted|after|incl", topic):
        amounts += [items.total, game.scores[team].points]
    return number_in(text) in amounts or bool(_YES.fullmatch(text) and any(amounts))


def _side_by_side(top: list[Row], headings: list[str], rows: list[Row]) -> _Table:
    """If a sheet has a row for each team, join each round's rows, and repeat the columns."""
    kinds = [*map(header.kind_of, headings)]
    if header.TEAM not in kinds or top[1:] or header.header_fit(top)[1]:
        return headings, rows
    place = {kind: at for at, kind in enumerate(kinds)}
    teams, joined, seen, last = dict[str, str](), list[Row](), set[str](), None
    for row in rows:
        name, number = (row.cells.get(place.get(kind, -1), "") for kind in (header.TEAM, ROUND))
        if row.cells == top[0].cells or _says(_TOTAL, name.lower()) or len(teams) > 4:
            joined.append(row)
            seen = set()
            continue
        key = paper.folded(name)
        if not (seen and name) or key in seen or paper.folded(number) not in ("", last):
            joined.append(Row(row.line, {}))
            seen, last = set(), paper.folded(number)
        if name:
            teams.setdefault(key, name)
            seen.add(key)
        offset = len(headings) * (1 + [*teams].index(key) if name else 1)
        for at, text in row.cells.items():
            if kinds[at] not in header.SHARED:
                joined[-1].cells[at + offset] = text
            elif at != place[header.TEAM] and joined[-1].cells.setdefault(at, text) != text:
                joined[-1].cells[at] += f" {text}"
    return headings + [f"{name} {each}" for name in teams.values() for each in headings], joined


def _text(cells: Cells, kind: str, seats: Seats = ()) -> str:
    return next((cells[each] for each in cells if (each.kind, each.seats) == (kind, seats)), "")


def _take(cells: Cells, kind: str, seats: Seats = ()) -> str:
    return next((cells.pop(each) for each in cells if (each.kind, each.seats) == (kind, seats)), "")


def _says(words: str, label: str) -> bool:
    return bool(re.match(rf"({words})s?\b", label))


def _round_number(text: str) -> int | None:
    return number_in(re.sub(r"(?i)^(round|hand)?[\s#]*|\.$", "", text))


def _count(text: str) -> int:
    """Add up the numbers in a cell such as `6+0`."""
    return sum(map(int, re.findall(r"\d{1,9}", text)))


def _points(text: str) -> int | None:
    """Read a score, which may have its bags after it, as `153/3`."""
    return number_in(re.sub(r" ?/ ?\d\d?$", "", text))
