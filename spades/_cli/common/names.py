"""The players' names: from `--names`, and in a record's tags."""

import re
import unicodedata
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping, Sequence

from spades import Rules, SpadesError
from spades._show.names import seat_names
from spades._values.words import listed, quoted

LONGEST_NAME = 40
# The last three are the commas of Chinese, Japanese and Arabic keyboards.
_COMMA = re.compile("[,\uff0c\u3001\u060c]")


def add_names(parser: ArgumentParser, meaning: str = "the players, clockwise from North") -> None:
    """Add `--names`, which gives a tuple of names."""
    parser.add_argument("--names", type=_split, help=f"{meaning}, as in Ann,Bob,Cy,Di")


def players(
    rules: Rules, given: Sequence[str] | None, tags: Mapping[str, str] | None = None
) -> tuple[str, ...] | None:
    """Give a name for each seat: those of `--names`, or else a record's, or else `None`."""
    seats = seat_names(rules)
    if given is None:
        tagged = [(tags or {}).get(seat, "").strip()[:LONGEST_NAME] for seat in seats]
        names = tuple(name or seat for name, seat in zip(tagged, seats, strict=True))
        return names if any(tagged) else None
    if len(given) != len(seats):
        raise SpadesError(
            f"--names needs {len(seats)} names, not {len(given)}: those of "
            f"{listed(seats, 'and')}, with commas between them"
        )
    return tuple(given)


def as_tags(rules: Rules, names: Sequence[str] | None) -> dict[str, str]:
    """Give the tags that keep names in a record, such as `{"North": "Ann"}`."""
    return dict(zip(seat_names(rules), names, strict=True)) if names else {}


def _split(text: str) -> tuple[str, ...]:
    # An argument that is not in the system's encoding holds surrogates, which no file can.
    text = unicodedata.normalize("NFC", text.encode(errors="backslashreplace").decode())
    names = tuple(" ".join(name.split()) for name in _COMMA.split(text))
    seen = set()
    for name in names:
        if not 0 < len(name) <= LONGEST_NAME:
            raise ArgumentTypeError(
                f"a name must have 1 to {LONGEST_NAME} characters, unlike {quoted(name)}"
            )
        if name.casefold() in seen:
            raise ArgumentTypeError(f"{quoted(name)} is there twice: add an initial")
        seen.add(name.casefold())
    return names
