"""Reading JSON and TOML that nobody has vouched for. Every fault becomes a `SpadesError`."""

import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any

from attrs import frozen

from spades import ParseError, SpadesError
from spades._values.errors import placed
from spades._values.words import listed, quoted, unknown

_MOST_DIGITS = 30
_MOST_DEPTH = 20
_MOST_DOTS = 200
# Beyond this, a float no longer holds every whole number.
_EXACT = 2**53
# Word processors curl quotes, and web pages hold no-break spaces.
_STRAIGHT = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")


@frozen(repr=False)
class _Object:
    """A JSON object as it was written, so that a doubled key is not lost."""

    pairs: list[tuple[str, Any]]

    def __repr__(self) -> str:
        return "an object"


class _Huge:
    """Stands for a number that would be slow even to read."""

    def __repr__(self) -> str:
        return "a huge number"


@contextmanager
def located(where: str) -> Iterator[None]:
    """Say where a fault lies. In a file, a value of the wrong type is malformed text."""
    try:
        yield
    except SpadesError as error:
        raise placed(error, where) from None
    except TypeError as error:
        raise ParseError(f"{where}: {error}") from None


def decoded(data: str | bytes) -> str:
    """Give the text that an editor saved, with any byte-order mark and any line ends."""
    # Outside tags, only comments and suit symbols go beyond ASCII, so a code page does no harm.
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str) -> object:
    """Read JSON, whose objects `mapping` and `fields` then open."""
    try:
        return _parse_json(text)
    except ParseError:
        # Only now, since a tag may hold a curled quote on purpose.
        return _parse_json(text.translate(_STRAIGHT))


def _parse_json(text: str) -> object:
    try:
        return json.loads(text, object_pairs_hook=_Object, parse_int=_integer, parse_float=_number)
    except json.JSONDecodeError as error:
        short = " (is it cut short?)" if not text.rstrip().endswith("}") else ""
        where = f"line {error.lineno}, column {error.colno}"
        raise ParseError(f"{where}: not valid JSON: {error.msg}{short}") from None
    except RecursionError:
        raise _too_deep(text) from None


def parse_toml(text: str) -> object:
    """Read TOML, and forgive `True` and `FALSE`, which can mean only one thing."""
    text = text.translate(_STRAIGHT)
    for number, line in enumerate(text.split("\n"), 1):
        # The parser's cost grows with the square of a dotted key's length.
        if line.count(".") > _MOST_DOTS and not line.lstrip().startswith("#"):
            raise ParseError(f"line {number}: nested too deeply")
        if re.match(rf"[^#]*?\d{{{_MOST_DIGITS}}}", line.replace("_", "")):
            raise ParseError(f"line {number}: a huge number")
    try:
        lowered = re.sub(r"(?i)=[ \t]*(true|false)\b", lambda found: found[0].lower(), text)
        return tomllib.loads(lowered, parse_float=_number)
    except tomllib.TOMLDecodeError as error:
        advice = 'give each option once, with words in quotes, as in floor = "none"'
        raise ParseError(f"not valid TOML: {error}; {advice}") from None
    except ValueError:
        raise ParseError("not valid TOML: a huge number") from None
    except RecursionError:
        raise _too_deep(text) from None


def mapping(value: object, spelled: Callable[[str], str] = str.lower) -> dict[str, Any]:
    """Open an object. Its keys are put in lower case, unless `spelled` says otherwise."""
    if not isinstance(value, _Object | dict):
        raise ParseError(f"expected an object with named values, not {quoted(value)}")
    opened: dict[str, Any] = {}
    for key, item in value.pairs if isinstance(value, _Object) else value.items():
        if spelled(key) in opened:
            raise ParseError(f"{quoted(key)} is given twice")
        opened[spelled(key)] = item
    return opened


def fields(
    value: object, keys: Collection[str], optional: Collection[str] = (), kind: str = "key"
) -> dict[str, Any]:
    """Open an object that must have these keys, and may have the optional ones."""
    opened = mapping(value)
    for key in opened:
        if key not in keys and key not in optional:
            raise ParseError(unknown(kind, key, [*keys, *optional]))
    if missing := [key for key in keys if key not in opened]:
        raise ParseError(f"missing {kind}: {listed(missing, 'and')}")
    return opened


def array(name: str, value: object) -> list[Any]:
    """Return the value, if it is a list."""
    if not isinstance(value, list):
        raise ParseError(f"{name} must be a list, not {quoted(value)}")
    return value


def _integer(digits: str) -> int | _Huge:
    return int(digits) if len(digits) <= _MOST_DIGITS else _Huge()


def _number(text: str) -> int | float:
    """Read `500.0` as 500, as JSON Schema does."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < _EXACT else number


def _too_deep(text: str) -> ParseError:
    depth = position = 0
    for bracket in re.finditer(r"[][{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > _MOST_DEPTH:
            position = bracket.start()
            break
    line = text.count("\n", 0, position) + 1
    return ParseError(f"line {line}: nested too deeply")
