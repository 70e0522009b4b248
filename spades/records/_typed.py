"""The words of a typed round: its lines and keys, and how each kind of value is spelled."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import unquote

from spades import Action, Card, CustomRule, ParseError, Rules, Score, parse_action, parse_cards
from spades._core.actions import Decline, Exchange, Give
from spades._core.custom import named_custom_rules
from spades._core.errors import one_each
from spades._core.scoring import as_scores, bags_are_last_digit
from spades._core.words import listed, quoted, unknown
from spades.records._documents import located, unique
from spades.records._reading import changed_preset

_KEYS = (
    "Rules", "Custom", "Round", "Dealer", "Scores", "Sets", "Set streaks", "Forfeits",
    "Adjustments", "Bids", "Exchange", "Leader", "Tricks", "Claim", "Redeal", "Resigned",
)  # fmt: skip
_COMPASS = ("North", "East", "South", "West")
# A key may be singular or plural, and a seat's may be its initial.
_SPELLINGS = {key.lower().removesuffix("s") + end: key for key in _KEYS for end in ("", "s")}
_SPELLINGS |= {word.lower(): name for name in _COMPASS for word in (name, name[0])}

_SEAT = r"(?:north|east|south|west|seat ?\d|[nesw])"
_NUMBER = r"[-+]?\d{1,19}"
_BID = r"(?:bids? )?(?:look|bn|(?:blind )?(?:nil|\d{1,19}))"
_TRICK_NUMBER = r"(?i)trick #?(\d\d?)\b[.:)]?|(\d\d?)[.:)]"
# After a seat's line, `S: AKJ4` is its spades, and not South's hand.
_SUIT_LINE = (
    r"(?i)(?:spades|hearts|diamonds|clubs|[hdc]) ?:.*|s ?:(?:[-\dtjqka ,]|void)+(?:[hdc] ?:.*)?"
)
_QUOTES = "\"'\u2018\u2019\u201c\u201d"
# Phones lengthen dashes, and a chat's bold and code marks are copied with the text.
_PLAIN = str.maketrans("\u2010\u2013\u2014\u2212", "----", "*`")


class Line(NamedTuple):
    """A line of the text, or a part of one, without its key."""

    where: str
    text: str


class Typed:
    """A text, split into the lines of each key."""

    def __init__(self, text: str) -> None:
        self.lines: dict[str, list[Line]] = {}
        key = ""
        for where, line in _plain_lines(text):
            with located(where):
                key, value = self._split(key, line)
            self.lines.setdefault(key, []).append(Line(where, value.strip(_QUOTES + " ")))

    @property
    def seats(self) -> list[str]:
        """The keys that give a seat's hand. One with no cards, or with `?`, gives none."""
        hands = {key: lines for key, lines in self.lines.items() if key not in _KEYS}
        return [key for key, lines in hands.items() if any(t not in ("", "?") for _, t in lines)]

    def where(self, key: str) -> str:
        """Name the line on which a key stands."""
        return self.lines[key][0].where

    @contextmanager
    def value(self, key: str) -> Iterator[str]:
        """Give a key's text, which is empty if it is missing. Any error gets the key's line."""
        lines = self.lines.get(key, [Line(key, "")])
        with located(lines[0].where):
            yield " ".join(line.text for line in lines).strip()

    def _split(self, current: str, line: str) -> tuple[str, str]:
        """Find a line's key and value. A line with no key goes on with the current one."""
        is_hand = current not in ("", *_KEYS)
        if is_hand and re.fullmatch(_SUIT_LINE, line):
            return current, line
        if current == "Bids" and re.fullmatch(rf"(?i)(?:{_SEAT} ?: ?{_BID}[, ]*)+", line):
            return current, line
        if re.match(r"(?i)trick #?\d+ ?[:.)]", line):
            return "Tricks", line
        named = re.match(r"(?i)(?:- )?(seat ?\d|[a-z][a-z _]*?) ?:(.*)", line)
        word, _, rest = line.partition(" ")
        if named or _SPELLINGS.get(word.lower()) in _KEYS:
            name, value = named.groups() if named else (word, rest)
            if (key := _key(name)) in self.lines:
                raise ParseError(f"{key} is given twice: it is also on {self.where(key)}")
            return key, value
        if not (is_hand or current in ("Bids", "Exchange", "Tricks")):
            raise ParseError(
                f"{quoted(line)} has no key: write it as in 'Dealer: West', or start a note with #"
            )
        return current, line


def _plain_lines(text: str) -> Iterator[Line]:
    """Split a text at line ends and semicolons, and drop notes and what pasting adds."""
    for number, line in enumerate(unicodedata.normalize("NFKC", text).split("\n"), 1):
        visible = "".join(char for char in line if unicodedata.category(char) != "Cf")
        bare = " ".join(visible.split()).lstrip(">\u2022 ")
        if not re.fullmatch(r"#.*|```\w*", bare):
            for part in bare.partition(" # ")[0].translate(_PLAIN).split(";"):
                if words := part.strip(_QUOTES + " "):
                    yield Line(f"line {number}", words)


def _key(name: str) -> str:
    name = name.lower().replace("_", " ")
    if re.fullmatch(r"seat ?\d", name):
        return f"Seat {name[-1]}"
    if name not in _SPELLINGS:
        raise ParseError(unknown("key", name, [*_KEYS, *_COMPASS]))
    return _SPELLINGS[name]


# The table


def rules_in(typed: Typed, custom: Iterable[CustomRule]) -> Rules:
    """Read a preset, the options that differ from it, and the names of any custom rules."""
    with typed.value("Custom") as text:
        names = [unquote(name.strip(_QUOTES + " ")) for name in text.split(",") if name.strip()]
        own = named_custom_rules(names, custom)
    with typed.value("Rules") as text:
        parts = re.split(r"\b(\w+) ?=", text.lower())
        preset, *words = (part.strip(_QUOTES + ",. ") for part in parts)
        options = [("preset", re.sub("[ -]", "_", preset))] if preset else []
        options += zip(words[::2], map(_option_value, words[1::2]), strict=True)
        return changed_preset(unique(options), ()).replace(custom=own)


def _option_value(word: str) -> Any:
    if re.fullmatch(_NUMBER, word):
        return int(word)
    return {"true": True, "yes": True, "false": False, "no": False}.get(word, word)


def seat_in(rules: Rules, text: str) -> int:
    """Read a seat's name or initial. Three players have only numbers."""
    names = [rules.seat_name(seat) for seat in range(rules.players)]
    for seat, name in enumerate(names):
        short = name[0] if name in _COMPASS else str(seat)
        if text.lower().replace(" ", "").rstrip(".,") in (
            name.lower(),
            short.lower(),
            f"seat{seat}",
        ):
            return seat
    raise ParseError(f"{quoted(text)} is not a seat at this table: write {listed(names)}")


def seat_and_rest(rules: Rules, text: str) -> tuple[int, str]:
    """Read the seat with which a text starts, and return what follows it as well."""
    found = re.match(rf"(?i)({_SEAT})\b[:, ]*(?:(?:gives|passes|shows) )?(.*)", text)
    name, rest = found.groups() if found else (text, "")
    return seat_in(rules, name), rest


def number_in(text: str) -> int:
    """Read a whole number."""
    if not re.fullmatch(_NUMBER, text.rstrip(".")):
        raise ParseError(f"{quoted(text)} is not a whole number")
    return int(text.rstrip("."))


def numbers_in(rules: Rules, text: str) -> list[int]:
    """Read a number for each team. With no text, each is 0."""
    return [*map(int, _by_team(rules, text, _NUMBER, "0, 3"))] if text else [0] * len(rules.teams)


def scores_in(rules: Rules, text: str) -> tuple[Score, ...]:
    """Read each team's `points/bags`, or its points alone where they tell the bags (rule 6.6)."""
    scores: list[Score | int] = []
    for entry in _by_team(rules, text, rf"{_NUMBER}(?: ?/ ?\d{{1,19}})?", "253/3, -40/0"):
        points, *bags = map(int, entry.split("/"))
        if not (bags or bags_are_last_digit(rules)):
            raise ParseError(f"under these rules, write the bags too, as in {points}/0 (rule 6.6)")
        scores.append(Score(points, bags[0]) if bags else points)
    return as_scores(rules, scores)


def _by_team(rules: Rules, text: str, pattern: str, sample: str) -> tuple[str, ...]:
    """Read an entry for each team: in the teams' order, or each after its team's seats."""
    entries = _entries(rules, text, pattern, sample)
    if any(seats for seats, _ in entries):
        entries.sort()
        if tuple(seats for seats, _ in entries) != rules.teams:
            names = map(rules.team_name, range(len(rules.teams)))
            raise ParseError(f"name each team once, or none: they are {listed(names, 'and')}")
    return one_each("this line", [entry for _, entry in entries], len(rules.teams), "team")


def _entries(
    rules: Rules, text: str, pattern: str, sample: str
) -> list[tuple[tuple[int, ...], str]]:
    """Split a list at commas and spaces. Each entry may follow the names of one or two seats."""
    entry = re.compile(rf"(?:({_SEAT})(?:[-/& ]?({_SEAT}))?[ :=]+)?({pattern})(?:[, ]+|$)")
    text, found, start = text.lower().strip(",. "), [], 0
    while start < len(text):
        if not (match := entry.match(text, start)):
            raise ParseError(f"cannot read {quoted(text[start:])}: write it as in {sample}")
        seats = sorted(seat_in(rules, name) for name in match.groups()[:2] if name)
        found.append((tuple(seats), match[3]))
        start = match.end()
    return found


# What happens in the round


def bids_in(rules: Rules, text: str) -> list[tuple[tuple[int, ...], Action]]:
    """Read bids and looks, each with the seat that is named before it, if one is."""
    spaced = re.sub(r"(?<=\w)-(?=\w)", " ", text)
    entries = _entries(rules, spaced, _BID, "3, nil, blind nil, 4")
    # In "3 N 4", N may be meant as nil.
    if len({len(seats) for seats, _ in entries}) > 1:
        raise ParseError("name the seat of every bid or of none, and write nil in full")
    words = [
        (seats, re.sub("bids? ", "", bid).replace("bn", "blind nil")) for seats, bid in entries
    ]
    return [(seats, parse_action(bid)) for seats, bid in words]


def exchange_in(rules: Rules, text: str) -> Iterator[tuple[int, Action | None]]:
    """Read what each seat answers or gives. A `?` is a card that was given unseen."""
    for part in re.split(rf"(?i), ?(?={_SEAT}\b)", text.strip(",. ")) if text else ():
        seat, rest = seat_and_rest(rules, part)
        if re.fullmatch("(?i)declines?|accepts?", rest):
            yield seat, Decline() if rest.lower().startswith("d") else Exchange()
        elif re.fullmatch(r"[?, ]+", rest):
            yield from [(seat, None)] * rest.count("?")
        elif cards := parse_cards(rest):
            yield from ((seat, Give(card)) for card in cards)
        else:
            raise ParseError("after a seat, write 'declines', or the cards that it gives")


def cards_played(rules: Rules, lines: list[Line]) -> Iterator[tuple[str, Card]]:
    """Read the cards in order, each with its line and trick. Refuse a trick that is not whole."""
    tricks = [(where, _pieces(text)) for where, text in lines if text]
    # A line's end is also a trick's, unless lines may have been wrapped, or hold one card each.
    is_wrapped = any(len(pieces) > 1 for _, pieces in tricks)
    ends_trick = not is_wrapped and any(" " in text for _, text in lines)
    count, last_end, fault = 0, 0, None
    for where, pieces in tricks:
        for index, piece in enumerate(pieces, 1):
            with located(where):
                cards = _numbered_trick(piece, count / rules.players + 1)
            if cards and fault:
                raise fault
            for card in cards:
                yield f"{where}, trick {count // rules.players + 1}", card
                count += 1
            if ends_trick or index < len(pieces):
                if count % rules.players:
                    fault = ParseError(
                        f"{where}, trick {last_end // rules.players + 1}: a trick has "
                        f"{rules.players} cards, not {count - last_end}"
                    )
                last_end = count


def _pieces(line: str) -> list[str]:
    """Split a line into tricks. Commas between single cards only separate those cards."""
    pieces = [piece.strip() for piece in re.split("[,/|]", line.replace("-", " ").rstrip("."))]
    return (
        pieces
        if any(" " in re.sub(_TRICK_NUMBER, "", p).strip() for p in pieces)
        else [" ".join(pieces)]
    )


def _numbered_trick(text: str, expected: float) -> tuple[Card, ...]:
    numbered = re.match(_TRICK_NUMBER, text)
    if numbered and (number := int(numbered[1] or numbered[2])) != expected:
        raise ParseError(f"trick {number} does not start here: count the cards before it")
    return parse_cards(text[numbered.end() if numbered else 0 :])
