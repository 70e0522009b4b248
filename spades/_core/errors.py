"""The library's errors, and the checks on arguments that raise them."""

from collections.abc import Iterable, Mapping, Set
from copy import copy
from typing import SupportsIndex, TypeVar

from spades._core.words import quoted

T = TypeVar("T")
_E = TypeVar("_E", bound="SpadesError")

# A game's numbers fit in 64 bits, so that any language can read its record.
LARGEST = 2**63 - 1


class SpadesError(ValueError):
    """The base class of the library's errors: an invalid value, file or move."""


class InvalidRulesError(SpadesError):
    """An option that is unknown, out of range, or at odds with another.

    >>> try:
    ...     Rules(players=3, exchange=True)
    ... except InvalidRulesError as error:
    ...     print(error.options)
    ('exchange', 'players')
    """

    def __init__(self, *args: object, options: tuple[str, ...] = ()) -> None:
        super().__init__(*args)
        #: The names of the options at fault.
        self.options = options


class UnknownOptionError(InvalidRulesError, TypeError):
    """A misspelt option, which in a call is also a bad keyword argument."""

    __module__ = "spades"


class ParseError(SpadesError):
    """Text that is malformed."""


class CustomRuleError(SpadesError):
    """The function of a custom rule raised, or returned the wrong type."""

    __module__ = "spades"


class BotError(SpadesError):
    """A bot failed in a match, or its program crashed, timed out or gave an invalid answer."""

    __module__ = "spades.arena"

    def __init__(self, message: str, seed: str = "", record: str = "") -> None:
        super().__init__(message)  # The record stays out of `args`, and so out of logs.
        #: The seed of that game, for `play_game`. Empty outside a match.
        self.seed = seed
        #: The game up to the bot's turn, for `records.loads`. It shows every hand. Empty outside
        #: a match.
        self.record = record


def with_context(error: _E, where: str) -> _E:
    """Copy an error, with all its fields, and say in front of its message where it arose."""
    again = copy(error)
    again.args = (*error.args[:-1], f"{where}: {error}")
    return again


def wrong_type(name: str, wanted: str, value: object) -> TypeError:
    """Make the error for a value of the wrong type."""
    return TypeError(f"{name} must be {wanted}, not {quoted(value)}")


def instance(name: str, value: object, kind: type[T]) -> T:
    """Return the value, if it is of that class."""
    if not isinstance(value, kind):
        # The class alone is named: the value might be somebody's hand.
        raise TypeError(f"{name} must be a {kind.__name__}, not {type(value).__name__}")
    return value


def integer(name: str, value: object) -> int:
    """Return a plain `int`. NumPy's integers will do; `True` and `2.0` will not."""
    if type(value) is int:
        return value
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise wrong_type(name, "a whole number", value)
    return int(value.__index__())


def whole(name: str, value: object, least: int = -LARGEST, most: int = LARGEST) -> int:
    """Return a plain `int` within the bounds."""
    number = integer(name, value)
    if least <= number <= most:
        return number
    if most < LARGEST:
        bounds = f"from {least} to {most}"
    else:
        bounds = f"at least {least}" if number < least else f"at most {most}"
    raise SpadesError(f"{name} must be {bounds}, not {quoted(number)}")


def flag(name: str, value: object) -> bool:
    """Return a real `bool`: the text `"no"` would count as true."""
    if not isinstance(value, bool):
        raise wrong_type(name, "True or False", value)
    return value


def in_order(name: str, values: Iterable[T]) -> tuple[T, ...]:
    """Return the values as a tuple, unless they are text, a set or a mapping."""
    if type(values) is tuple:
        return values
    if isinstance(values, str | bytes | Set | Mapping) or not isinstance(values, Iterable):
        raise wrong_type(name, "a list or a tuple", values)
    return tuple(values)


def one_each(name: str, values: Iterable[T], count: int, owner: str) -> tuple[T, ...]:
    """Return the values, if there is one for each seat or team."""
    given = in_order(name, values)
    if len(given) != count:
        raise SpadesError(f"{name} must hold one for each {owner}: {count}, not {len(given)}")
    return given
