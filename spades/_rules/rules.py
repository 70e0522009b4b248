"""House rules, as data."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Self, final

from attrs import evolve

from spades._rules.base import BaseRules
from spades._rules.bids import open_bids
from spades._rules.conflicts import check_conflicts
from spades._rules.declaring import check_names
from spades._rules.options import OPTIONS
from spades._values.actions import Bid
from spades._values.errors import InvalidRulesError
from spades._values.words import quoted


@final
class Rules(BaseRules):
    """The options of a table, given by keyword. With none set, this is the basic game.

    An option that is unknown, out of range or at odds with another raises `InvalidRulesError`,
    which names it. A value of the wrong type raises `TypeError`.

    >>> rules = Rules(players=3, target=300)
    >>> rules.hand_size, rules.teams
    (17, ((0,), (1,), (2,)))
    """

    __slots__ = ("_open_bids",)

    # A seat's bids by the tricks that its partner has bid, worked out once for every move.
    _open_bids: Mapping[int | None, tuple[Bid, ...]]

    # A type checker would take this signature in place of the options'.
    if not TYPE_CHECKING:  # pragma: no branch

        def __new__(cls, *_: Any, **options: Any) -> Self:
            """See the keywords before `__init__` does, to suggest the name that was meant."""
            check_names(options, OPTIONS)
            return super().__new__(cls)

    def __attrs_post_init__(self) -> None:
        super().__attrs_post_init__()
        check_conflicts(self)
        self._derive(_open_bids=open_bids(self))

    def __init_subclass__(cls) -> None:
        raise TypeError("house rules are data: set options of Rules, in place of a subclass")

    def replace(self, **options: Any) -> "Rules":
        """Make the same rules, but for these options. It raises as `Rules` does.

        >>> Rules(target=300).replace(blind_nil=True)
        Rules(blind_nil=True, target=300)
        """
        return evolve(self, **options)

    def to_dict(self) -> dict[str, Any]:
        """Give every option, ready for JSON: cards are lists of text.

        >>> Rules(top_trumps="BJ LJ").to_dict()["top_trumps"]
        ['BJ', 'LJ']
        """
        options = {name: getattr(self, name) for name in OPTIONS}
        return {
            name: [str(card) for card in value] if isinstance(value, tuple) else value
            for name, value in options.items()
        }

    @classmethod
    def from_dict(cls, options: Mapping[str, Any], /) -> "Rules":
        """Make rules from outside data, in which any fault is an `InvalidRulesError`.

        >>> Rules.from_dict({"target": 300})
        Rules(target=300)
        """
        if not isinstance(options, Mapping):
            raise InvalidRulesError(f"rules must map options to values, not {quoted(options)}")
        check_names(options, OPTIONS)
        try:
            return cls(**options)
        except TypeError as error:
            # The message of a wrong type begins with what it is about.
            at_fault = tuple(name for name in options if str(error).startswith(f"{name} "))
            raise InvalidRulesError(str(error), options=at_fault) from None

    def __repr__(self) -> str:
        changed = (
            f"{name}={tuple(value) if isinstance(value, list) else value!r}"
            for name, value in self._changed().items()
        )
        return f"Rules({', '.join(changed)})"

    def __reduce__(self) -> tuple[Callable[..., "Rules"], tuple[dict[str, Any]]]:
        return Rules.from_dict, (self._changed(),)

    def _changed(self) -> dict[str, Any]:
        """Give the options that differ from their defaults, as `to_dict` writes them."""
        return {
            name: value
            for name, value in self.to_dict().items()
            if getattr(self, name) != OPTIONS[name].default
        }


BASIC = Rules()
