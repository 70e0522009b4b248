"""Reading a score sheet, and writing the CSV of `--save`.

A sheet is read rightly or refused: every cell that holds something is used, checked, or named.
Reading a round takes the cells that it uses out of its row. Any other cell that could change the
score must agree with the round as scored, or it stops the command. The rest are named in a warning.
"""

import csv
import re
from collections import Counter
from io import StringIO

from attrs import astuple, evolve

from spades import NIL, Bid, ParseError, Round, SpadesError
from spades._cli.score import header, paper
from spades._cli.score.header import BAGS, BID, DEALER, NOTES, PLAY, ROUND, SCORE, TRICKS, Column
from spades._cli.score.paper import PENALTIES, UNFINISHED, Entry, Paper, Seats, Setup, number_in
from spades._cli.score.spreadsheet import DELIMITERS, ERROR, MOST_COLUMNS, Row, read_worksheets
from spades._core.paper import order_may_matter
from spades._core.words import listed, quoted

#: The text of a row by column, without the blanks.
Cells = dict[Column, str]

# A saved option is one cell, so that it outlasts the moving of columns.
_OPTION = re.compile(r"spades\s--(rules|names|start|round)\s(.+)")
# A spreadsheet would take text that starts so for a formula, but not after an apostrophe.
_FORMULA = "(?='*[-=+@])"

# What a cell may say of a nil, a blind bid or a penalty.
_NO = re.compile(r"(?i)0([.,]0+)?|no?|none|n/a|false|falsch|faux|falso|\[ ?\]|[-.☐□]")
_NIL_OR_BLIND = re.compile(r"(?i)(\d+\W*)?(\b(blind|nil|bn)\b\W*)+\d*")
# What a row that is no round may say.
_CLOSING = re.compile(r"(?i)((grand |sub-?)?total|sum|final|end|winner|result|bag|score)s?\b")
_AVERAGE = re.compile(r"(?i)(average|avg|mean|median)s?\b")
_NEW_GAME = re.compile(r"(?i)rematch|(new|next|second) game|(game|match)\W*\d")
_CARRIED = re.compile(r"(?i)carr[yi]|brought|previous|last|so far|standing|handicap|scores?\W*$")
_POINTS = re.compile(r"(?<![\w/:.-])(-?\d{2,3})(?![\w:-]|[./]\d+[./])")  # Not in a date or a time.
_SECOND_GAME = "a second game seems to begin here: give it a sheet of its own"


def read_sheet(data: bytes, given: Setup) -> tuple[Paper, list[str]]:
    """Score a file, and give any warnings. A sheet that is in doubt raises `SpadesError`."""
    worksheets = read_worksheets(data, header.header_fit)
    fits = {name: fit for name in worksheets if (fit := header.header_fit(worksheets[name])) > 1}
    if not fits:
        raise ParseError("found no header: a row must name columns such as We bid and We tricks")
    best = max(fits, key=fits.__getitem__)
    options, rows = _take_options(worksheets[best])
    reader = _Reader(rows, given.resuming(options) if options else given)
    if options.get("rules") not in (None, paper.written_rules(reader.paper.rules)):
        reader.warnings.pop("sum", None)  # The saved scores are those of other rules.
    warnings = [*reader.warnings.values()]
    if others := [quoted(name) for name in fits if name != best]:
        warnings.append(f"only the worksheet {quoted(best)} is scored, not {listed(others)}")
    if reader.unused:
        warnings.append(f"not used: {listed(reader.unused, 'and')}")
    return reader.paper, warnings


def as_csv(game: Paper) -> bytes:
    """Write all that was entered, with the running scores, and the options below the rounds."""
    entries = [*game.entries, game.in_play] if game.in_play != Entry() else game.entries
    rows = [_saved_row(game, at, entry) for at, entry in enumerate(entries)]
    possible = _saved_row(game, len(game.rounds), Entry())
    headings = [h for h in possible if h.endswith((ROUND, *PLAY)) or any(r[h] != "" for r in rows)]
    writer = csv.writer(text := StringIO())
    for cells in (headings, *([str(row[each]) for each in headings] for row in rows)):
        writer.writerow(re.sub(rf"^(?!-\d+\Z){_FORMULA}", "'", cell) for cell in cells)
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
        #: The first warning of each sort; and as an ordered set, the names of what was not used.
        self.warnings, self.unused = dict[str, str](), dict[str, None]()
        #: By line, the cells of each round; and by name, the first line of each game.
        self._rounds, self._games = dict[int, Cells](), dict[str, int]()
        self._top, headings, body = header.find_table(rows)
        row, others = self._top[-1], rows[: rows.index(self._top[0])]
        try:
            unheaded = {at: "" for each in others + body for at in each.cells}
            self._columns, names = header.read_columns(unheaded | headings, setup.table())
            self.paper, self._names, self._rules = setup.paper(names), names, names.rules
            for column in self._columns:
                if column.is_assumed and column.kind in (*PLAY, *PENALTIES):
                    whose = f"{column.heading} is taken to be for {names.of(column.seats)}"
                    self.warnings.setdefault("assumed", f"{whose}: reorder --names if not")
            for row in body:
                self._check_shape(row)
                if self._is_round(cells := self._cells(row)):
                    self._rounds[row.line] = dict(cells)
                    self._read_round(cells, may_renumber=bool(setup.start) and not setup.round)
                    for column, text in cells.items():
                        self._check_left_over(row.line, column, text)
                else:
                    others.append(row)
            for row in others:
                self._check_other_row(row.line, self._cells(row))
        except SpadesError as error:
            raise SpadesError(f"line {row.line}: {error}") from None
        if 1 < len(self._games) < len(self._rounds):  # Some tables call every round a game.
            raise ParseError(f"line {[*self._games.values()][1]}: {_SECOND_GAME}")

    def _cells(self, row: Row) -> Cells:
        """Put a row under the columns. One that repeats the header has no cells."""
        cells = {}
        for column in () if row.cells in [each.cells for each in self._top] else self._columns:
            text = row.cells.get(column.at, "").strip()
            if column.topic == header.BOTH:  # Such as 7/8, or 7 alone until the round is played.
                parts = [*re.split(r"/|(?<=\w) ?[-\u2013](?= ?\d)", text, maxsplit=1), ""]
                text = parts[PLAY.index(column.kind)].strip()
            if text and (column.kind in (NOTES, DEALER) or not paper.is_blank(text)):
                cells[column] = text
        return cells

    def _check_shape(self, row: Row) -> None:
        """Refuse the signs that a round has slipped from under its headings."""
        width = max(each.width for each in self._top)
        ends_in_notes = any(c.kind == NOTES and c.at == width - 1 for c in self._columns)
        if any(at % MOST_COLUMNS >= width for at in row.cells) and not ends_in_notes:
            raise ParseError(f"the row has {row.width} cells, but the header has {width}")
        # Two stray quotation marks make one cell of the rounds between them.
        lines = [line for text in row.cells.values() for line in text.split("\n")[1:]]
        lines += [",".join(row.cells[0].split())] if [*row.cells] == [0] else []
        inner = (Row(0, dict(enumerate(re.split(f"[{DELIMITERS}]", line)))) for line in lines)
        if any(self._holds_round(self._cells(each)) for each in inner):
            raise ParseError("one cell holds a row: check separators and quotation marks")

    def _holds_round(self, cells: Cells) -> bool:
        """Are most bids and tricks filled in, with tricks nearer to one round's than to two?"""
        play = [column for column in self._columns if column.kind in PLAY]
        filled = [column for column in play if re.match(r"(?i)\d|nil|blind", cells.get(column, ""))]
        counts = re.findall(r"\d{1,9}", " ".join(cells[c] for c in filled if c.kind == TRICKS))
        return 2 * len(filled) > len(play) and sum(map(int, counts)) < 1.5 * self._rules.hand_size

    def _label(self, cells: Cells) -> str:
        """Give the words that a row has in place of a round's number, such as `Total`."""
        if (written := _text(cells, ROUND)) and _round_number(written) is None:
            return written
        column, first = next(iter(cells.items()), (self._columns[0], ""))
        if self._names.seats_of(first) or not (_CLOSING.match(first) or _AVERAGE.match(first)):
            return ""
        is_remark = written or (column.kind in (DEALER, NOTES) and not _AVERAGE.fullmatch(first))
        return "" if is_remark and self._holds_round(cells) else first

    def _is_round(self, cells: Cells) -> bool:
        """Tell a round, right or wrong, from a footer, a remark or a template's empty row."""
        play = {column: text for column, text in cells.items() if column.kind in PLAY}
        if label := self._label(cells):
            # The totals of one round look just like it.
            is_copy = [play.items() <= each.items() for each in self._rounds.values()] == [True]
            is_summary = _AVERAGE.match(label) or (is_copy and "total" in label.lower())
            return self._holds_round(cells) and not is_summary
        if any(column.kind == BID for column in play) or self.paper.bids_itself:
            return bool(play)
        return any(number_in(text) not in (0, self._rules.hand_size) for text in play.values())

    def _read_round(self, cells: Cells, *, may_renumber: bool) -> None:
        """Score a round, and take the cells that it is read from out of the row."""
        game, label, number = self.paper, self._label(cells), _round_number(_take(cells, ROUND))
        is_unfinished = any(c.kind == TRICKS and cells[c].endswith(UNFINISHED) for c in cells)
        if number and may_renumber and not game.rounds:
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
            raise ParseError(f"this row is a round: write {expected} in place of {quoted(label)}")

    def _entry(self, cells: Cells) -> Entry:
        """Take a round out of its cells. Its tricks may be still to come."""
        kinds, names, teams = {column.kind for column in cells}, self._names, self._rules.teams
        bids = tuple(self._bids(cells, team) for team in teams if BID in kinds)
        tricks = tuple(self._tricks(cells, team) for team in teams if TRICKS in kinds)
        penalties = Counter[tuple[str, int]]()
        for column in [each for each in cells if each.kind in PENALTIES]:
            if not _NO.fullmatch(text := cells.pop(column)):
                amount = paper.read_penalty(text, column.kind, names.of(column.seats))
                penalties[column.kind, self._rules.team_of(column.seats[0])] += amount
        text = _take(cells, DEALER) if order_may_matter(self._rules) else ""
        dealer = names.seat_of(text)
        if dealer is None and not paper.is_blank(text) and self.paper.next_dealer is not None:
            raise ParseError(f"the dealer must be {listed(names.seats)}, not {quoted(text)}")
        note = " ".join(cells.pop(column) for column in [*cells] if column.kind == NOTES)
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

    def _check_left_over(self, line: int, column: Column, text: str) -> None:
        """Check a cell that its round was not read from, or else name its column."""
        played = None if self.paper.in_play.bids else self.paper.rounds[-1]
        if column.kind == header.GAME or _NEW_GAME.match(text):
            self._games.setdefault(text, line)
        if header.SCORING.search(column.topic) or ERROR.fullmatch(column.heading[1:-1]):
            self._check_agrees(column, text, played)
        elif column.kind in (SCORE, BAGS) and played:
            self._check_own_sum(line, column, text, played)
        elif column.kind != header.TEAM or self._names.seats_of(text) != column.seats:
            self.unused[column.heading] = None
            is_bid = column.topic == BID if column.seats else column.topic.endswith(BID)
            is_nil = is_bid and text.lower() in ("0", "n") and self._rules.is_nil(NIL)
            if is_nil or _NIL_OR_BLIND.fullmatch(text) or (is_bid and ERROR.fullmatch(text)):
                self._check_agrees(column, f"{text} (nil)" if is_nil else text, played)

    def _check_agrees(self, column: Column, text: str, played: Round | None) -> None:
        """Refuse a cell that tells of something which the round does not have."""
        named, said = self._names.seats_of(text), text.lower()
        # `N` says no, unless it could be North's nil on a sheet with only the teams' bids.
        may_be_north = played and not played.bids[0] and column.topic == "nil" and not column.seats
        if named and (said != "n" or (may_be_north and not self._names.given)):
            said = "yes"
        elif text.isdecimal() and re.search("nil.* (tricks|books|got|taken)", column.topic):
            said = "made" if text == "0" else "failed"
        seats = named or column.seats or range(self._rules.players)
        agrees = played and any(self._agrees(column.topic, said, played, seat) for seat in seats)
        if ERROR.fullmatch(text) or not (agrees or _NO.fullmatch(said)):
            raise ParseError(
                f"{quoted(text)} under {column.heading} is not in the round as scored: check "
                "--rules, and write a nil or a blind bid in the bid (4+nil, 4+blind nil, blind 6), "
                "tricks lost under We forfeit, and other points under We adjustment"
            )

    def _agrees(self, topic: str, text: str, played: Round, seat: int) -> bool:
        """Does a round have the bid or the penalty that is ticked, or the number written?"""
        team, bid, says = self._rules.team_of(seat), played.bids[seat], f"{topic} {text}"
        items, forfeit = played.items[team], played.forfeits[team]
        # Ordinary points are left out, so that `We renege: 1` does not pass for one bag.
        amounts = [forfeit, *astuple(evolve(items, contract=min(items.contract, 0), overtricks=0))]
        is_there = bool(forfeit or items.adjustment)
        if re.search(r"\b(nil|blind|bn)", says):
            facts = {
                "nil": bid and self._rules.is_nil(bid),
                "blind|bn": bid and bid.blind,
                "double|both": played.contracts[team] == 0,
                "made|won": items.nil >= 0,
                "fail|set|lost|pen": items.nil <= 0,
            }
            is_there = all(
                fact for words, fact in facts.items() if re.search(rf"\b({words})", says)
            )
            amounts = [1, bid.tricks, items.nil] if bid and is_there else []
        if (number := number_in(text)) is None:
            return is_there and not re.search(r"\d\d", text)  # A tick, a name or a word.
        return number in amounts or ("pen" in topic and -number in amounts)  # Its sign may be off.

    def _check_own_sum(self, line: int, column: Column, text: str, played: Round) -> None:
        """Warn of a score that is neither a team's running score nor its points for the round."""
        teams = [*map(self._rules.team_of, column.seats or range(self._rules.players))]
        sums = [n for team in teams for n in (played.scores[team].points, played.items[team].total)]
        given = number_in(re.sub(r" ?/ ?\d\d?$", "", text))  # A score may have its bags, as 153/3.
        if given in ([played.scores[team].bags for team in teams] if column.kind == BAGS else sums):
            return
        if column.kind == BAGS or not column.seats:  # It may count something else, such as money.
            self.unused[column.heading] = None
        elif given is None:
            self.unused[f"{quoted(text)} under {column.heading} on line {line}"] = None
        else:
            name, right = self._names.teams[teams[0]], min(sums, key=lambda n: abs(n - given))
            slip = f"in round {played.number}: it gives {name} {given}, but the rules give {right}"
            self.warnings.setdefault("sum", f"line {line}: the sheet first adds up wrongly {slip}")

    def _check_other_row(self, line: int, cells: Cells) -> None:
        """Name a row that is no round, unless it could change the score."""
        self.unused[f"line {line}"] = None
        above = [each for at, each in self._rounds.items() if at < line]
        below, is_title = [*self._rounds.values()][len(above) :], line < self._top[0].line
        label = (self._label(cells) or next(iter(cells.values()), "")).lower()
        if is_title and self._holds_round(cells):
            raise ParseError("this round is above the header")
        is_end = not cells or _CLOSING.match(label) or any(c.kind == TRICKS for c in cells)
        if above and below and (_NEW_GAME.match(label) or (is_end and not _text(below[0], ROUND))):
            raise ParseError(f"{_SECOND_GAME}, or delete this row")
        for column, text in () if is_title or _AVERAGE.match(label) else cells.items():
            if header.SCORING.search(column.topic) and not _NO.fullmatch(text):
                marks = [each[column] for each in above if not _NO.fullmatch(each.get(column, "0"))]
                totals = (len(marks), sum(number_in(mark) or 0 for mark in marks))
                if not (_CLOSING.match(label) and number_in(text) in totals):
                    raise ParseError(f"{quoted(text)} under {column.heading} belongs in a round")
            elif header.SCORING.search(label) and "total" not in label and number_in(text):
                # A row such as `Bag penalty` is about the round above it.
                played = (None, *self.paper.rounds, None)[len(above)]
                self._check_agrees(column._replace(topic=label), text, played)
        if not above:
            self._check_standings(cells, is_title=is_title)

    def _check_standings(self, cells: Cells, *, is_title: bool) -> None:
        """Refuse points above the first round that the game neither starts from nor ends on."""
        texts = (text for c, text in cells.items() if c.kind != ROUND or not text.isdecimal())
        parts = _POINTS.split("  ".join(texts))  # Words and points, by turns.
        says_so = any(_CARRIED.search(each) or self._names.seats_of(each) for each in parts[:-1:2])
        ours = [score.points for score in (*self.paper.first(0).scores, *self.paper.scores)]
        found = {*map(int, parts[1::2])} - {*ours, self._rules.hand_size, self._rules.target}
        if found and (says_so or not is_title or not "".join(parts[::2]).strip()):
            raise ParseError("give standings from before the first round as --start 253/3,180/0")


def _text(cells: Cells, kind: str, seats: Seats = ()) -> str:
    return next((cells[each] for each in cells if (each.kind, each.seats) == (kind, seats)), "")


def _take(cells: Cells, kind: str, seats: Seats = ()) -> str:
    return next((cells.pop(each) for each in cells if (each.kind, each.seats) == (kind, seats)), "")


def _round_number(text: str) -> int | None:
    return number_in(re.sub(r"(?i)^(round|hand)?[\s#]*|\.$", "", text))
