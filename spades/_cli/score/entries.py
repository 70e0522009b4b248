"""Bids, tricks and points as people write them, in a cell or at the prompt."""

import re
from collections.abc import Callable, Mapping
from typing import TypeAlias, TypeVar

from attrs import field, frozen

from spades import BLIND_NIL, NIL, Bid, ParseError, Rules, SpadesError
from spades._cli.display import bid_name
from spades._cli.score.names import whose
from spades._core.words import counted, quoted

T = TypeVar("T")
#: For each team, one value for the whole team, or one for each partner in seat order.
ByTeam: TypeAlias = tuple[tuple[T, ...], ...]
#: One seat, or the seats of a team.
Seats: TypeAlias = tuple[int, ...]

#: Ends a team's tricks on a saved sheet while its nil's own tricks are still to come.
UNFINISHED = "?"
FORFEIT, ADJUSTMENT = PENALTIES = ("forfeit", "adjustment")

# A spreadsheet may show 3 as 3.0 or 3,00. Three zeros could be a thousand.
_NUMBER = re.compile(r"'?([-+]?\d{1,9})(?:[.,]00?)?")
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_BID_WORDS = {
    **dict.fromkeys(("nil", "n"), NIL),
    **dict.fromkeys(("blindnil", "blind", "bn"), BLIND_NIL),
}
_BLIND_NUMBER = re.compile(r"(?:blind|b)([1-9]\d?)|([1-9]\d?)(?:blind|b)")


@frozen
class Entry:
    """A round as it was written down. One that is still in play lacks its tricks."""

    bids: ByTeam[Bid] = ()
    tricks: ByTeam[int] = ()
    #: By kind and team.
    penalties: Mapping[tuple[str, int], int] = field(factory=dict)
    dealer: int | None = None
    note: str = ""


def is_blank(text: str) -> bool:
    """Is nothing written here, or only a dash?"""
    return text.translate(_MINUS_SIGNS) in ("", "-")


def number_in(text: str) -> int | None:
    """Read a whole number with its sign, if the text is one."""
    signed = re.sub(r"^\((.*)\)$", r"-\1", text.strip())  # Accountants write -30 as (30).
    match = _NUMBER.fullmatch(signed.translate(_MINUS_SIGNS))
    return int(match[1]) if match else None


def read_number(text: str, what: str, *, signed: bool = False) -> int:
    """Read a whole number, which may be below 0 only if it is `signed`."""
    number = number_in(text)
    if number is None or (number < 0 and not signed):
        raise ParseError(f"{what} must be a whole number, not {quoted(text) if text else 'empty'}")
    return number


def read_tricks(text: str, who: str) -> int:
    """Read a count of tricks. To many people, none is `nil`."""
    return 0 if text.lower() == "nil" else read_number(text, f"{whose(who)} tricks")


def read_bid(text: str, who: str) -> Bid:
    """Read a bid: `3`, `nil`, `blind nil` or `blind 6`."""
    word = re.sub(r"\s|\b[-_]\b|_", "", text.lower())
    if word in _BID_WORDS:
        return _BID_WORDS[word]
    if match := _BLIND_NUMBER.fullmatch(word):
        return Bid(int(match[1] or match[2]), blind=True)
    if (tricks := number_in(text)) is None or tricks < 0:
        raise ParseError(
            f"{whose(who)} bid must be such as 3, nil, blind nil or blind 6, not {quoted(text)}"
        )
    return Bid(tricks)


def read_team(text: str, who: str, read: Callable[[str, str], T], size: int) -> tuple[T, ...]:
    """Read what a team of `size` seats wrote: one value, or each partner's, as in `4+nil`."""
    parts = re.split(r"(?<=\w)\s?(?:[+&/]|\band\b)\s?", text)
    return tuple(read(part, who) for part in (parts if len(parts) == size else [text]))


def divided(total: int, team: Seats, seat: int, own: int, who: str) -> tuple[int, ...]:
    """Give each partner's tricks, from the team's and one partner's own."""
    if own > total:
        raise SpadesError(f"{who} cannot have {own} of a team's {counted(total, 'trick')}")
    return tuple(own if each == seat else total - own for each in team)


def written_bids(rules: Rules, bids: tuple[Bid, ...]) -> str:
    """Write a team's bids as `read_team` takes them."""
    return "+".join(bid_name(rules, bid) for bid in bids)


def read_penalty(text: str, kind: str, who: str) -> int:
    """Read a forfeit in tricks, or an adjustment in signed points."""
    return read_number(text, f"{whose(who)} {kind}", signed=kind == ADJUSTMENT)
