"""Parsing JSON and TOML as people save them. Every fault becomes a `SpadesError`."""

import json
import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from spades import ParseError, SpadesError
from spades._core.errors import with_context
from spades._core.words import listed, quoted, unknown

# Word processors put in curly quotes, and text copied from a web page has no-break spaces.
_PLAIN_PUNCTUATION = str.maketrans("\u00a0\u201c\u201d\u2018\u2019", " \"\"''")


@contextmanager
def located(where: str) -> Iterator[None]:
    """Start any error's message with `where`. In a file, a wrong type is a `ParseError`."""
    try:
        yield
    except SpadesError as error:
        raise with_context(error, where) from None
    except TypeError as error:
        raise ParseError(f"{where}: {error}") from None


def decoded(data: str | bytes) -> str:
    """Decode UTF-8, UTF-16 or UTF-32, drop any byte-order mark and normalize the line ends."""
    # Replacing bad bytes lets a file open that has a comment in an old code page.
    text = data if isinstance(data, str) else data.decode(json.detect_encoding(data), "replace")
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def parse_json(text: str) -> object:
    """Parse JSON, and refuse an object that repeats a key."""
    with _parsing("JSON", "" if text.rstrip().endswith("}") else "; is the file cut short?"):
        try:
            return json.loads(text, object_pairs_hook=unique, parse_float=_number)
        except json.JSONDecodeError:
            # This comes second because a tag may hold a curly quote on purpose.
            text = text.translate(_PLAIN_PUNCTUATION)
            return json.loads(text, object_pairs_hook=unique, parse_float=_number)


def parse_toml(text: str) -> object:
    """Parse TOML, and accept `true` and `false` in any letter case."""
    text = text.translate(_PLAIN_PUNCTUATION)
    text = re.sub(r"(?i)=[ \t]*(true|false)\b", lambda found: found[0].lower(), text)
    # tomllib needs gigabytes for one key of 30,000 dotted parts, which fits in the size limit.
    if any(line.count(".") > 200 and line.lstrip()[0] != "#" for line in text.split("\n")):
        raise ParseError("not valid TOML: nested too deeply")
    with _parsing("TOML", '; give each option once, with words in quotes, as in floor = "none"'):
        return tomllib.loads(text, parse_float=_number)


def mapping(value: object, key: Callable[[str], str] = str.lower) -> dict[str, Any]:
    """Check that a value is an object, and convert its keys: to lower case, by default."""
    if not isinstance(value, dict):
        raise ParseError(f"expected an object with named values, not {quoted(value)}")
    return unique((key(name), item) for name, item in value.items())


def fields(
    value: object, required: Collection[str], optional: Collection[str] = (), kind: str = "key"
) -> dict[str, Any]:
    """Check that an object has the required keys, and no others but the optional ones."""
    given = mapping(value)
    for key in given:
        if key not in required and key not in optional:
            raise ParseError(unknown(kind, key, [*required, *optional]))
    if missing := [key for key in required if key not in given]:
        raise ParseError(f"missing {kind}: {listed(missing, 'and')}")
    return given


def array(name: str, value: object) -> list[Any]:
    """Check that a value is a list."""
    if not isinstance(value, list):
        raise ParseError(f"{name} must be a list, not {quoted(value)}")
    return value


@contextmanager
def _parsing(language: str, advice: str) -> Iterator[None]:
    """Turn whatever `json` or `tomllib` raises into a `ParseError`."""
    try:
        yield
    except (json.JSONDecodeError, tomllib.TOMLDecodeError) as error:
        raise ParseError(f"not valid {language}: {error}{advice}") from None
    except RecursionError:
        raise ParseError(f"not valid {language}: nested too deeply") from None
    except ValueError as error:  # A repeated key, or an integer of thousands of digits.
        raise ParseError(f"not valid {language}: {error}") from None


def unique(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dictionary, and refuse a key that is repeated."""
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise ParseError(f"{quoted(key)} is given twice")
        found[key] = value
    return found


def _number(text: str) -> int | float:
    """Read `500.0` as 500, as JSON Schema does, if a float holds that number exactly."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number
