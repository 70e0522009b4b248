"""How an option is declared, and how a value is checked against its declaration."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from types import NoneType
from typing import Any, Literal, NamedTuple, get_args, get_origin

from attrs import Attribute, field

from spades._values.cards import ALL_CARDS, Card, Cards, as_cards, as_hand
from spades._values.checks import flag, whole, wrong_type
from spades._values.errors import InvalidRulesError, SpadesError, UnknownOptionError
from spades._values.words import listed, unknown


class Option(NamedTuple):
    """One option of `Rules`, as it is declared."""

    name: str
    type: Any
    default: Any
    #: The number of the rule that it belongs to.
    rule: str
    #: What it does, for the reference and for comments in a rules file.
    description: str
    #: The least that a number may be (rule 8.8).
    least: int | None = None
    #: The lowest and highest numbers that tables are likely to use, which `spades.testing` draws.
    usual: tuple[int, int] | None = None
    #: What `explain` says when it is not at its default, if one sentence will do: `{}` is the
    #: value. Options that `explain` must weigh together have none.
    sentence: str | None = None

    @classmethod
    def of(cls, declared: "Attribute[Any]") -> "Option":
        """Read the declaration of a field."""
        return cls(declared.name, declared.type, declared.default, **declared.metadata)

    @property
    def choices(self) -> tuple[Any, ...]:
        """The values that it takes, if it takes one of a few."""
        return get_args(self.type) if get_origin(self.type) is Literal else ()

    @property
    def takes_none(self) -> bool:
        """Whether `None` switches it off."""
        return NoneType in get_args(self.type)

    def checked(self, value: object) -> object:
        """Return a value in its plain form, if it is of this option's type."""
        try:
            if self.type is bool:
                return flag(self.name, value)
            if self.choices:
                return self._chosen(value)
            if self.name == "players":
                return whole(self.name, value, 2, 4)
            if self.type is int or (self.type == int | None and value is not None):
                return whole(self.name, value)
        except SpadesError as error:
            raise InvalidRulesError(str(error), options=(self.name,)) from None
        return value

    def _chosen(self, value: object) -> object:
        if not isinstance(value, str):
            raise wrong_type(self.name, listed(map(repr, self.choices)), value)
        if value not in self.choices:
            raise SpadesError(unknown(self.name, value, self.choices))
        return self.choices[self.choices.index(value)]


def option(default: Any, rule: str, description: str, **more: Any) -> Any:
    """Declare an option. `more` may give its `least`, `usual` and `sentence`."""
    return field(default=default, metadata={"rule": rule, "description": description, **more})


def check_names(names: Iterable[object], known: Collection[str]) -> None:
    """Refuse the first name that is not an option, and suggest the one that was meant."""
    for name in names:
        if name not in known:
            raise UnknownOptionError(unknown("option", name, known), options=(str(name),))


def ranked_cards(cards: Cards) -> tuple[Card, ...]:
    """Convert `top_trumps`, whose order is their rank."""
    with _reading("top_trumps"):
        return as_cards("top_trumps", cards)


def removed_cards(cards: Cards | None) -> tuple[Card, ...] | None:
    """Convert `removed`, sorted so that equal decks make equal rules."""
    if cards is None:
        return None
    with _reading("removed"):
        return tuple(sorted(as_hand("removed", cards), key=ALL_CARDS.index))


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Name the option in any fault with one of its cards."""
    try:
        yield
    except SpadesError as error:
        raise InvalidRulesError(f"{name}: {error}", options=(name,)) from None
