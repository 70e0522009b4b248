"""What the library's immutable values have in common."""

import sys
from typing import Any, Self

from attrs import assoc


class Immutable:
    """A value that is its own copy, since it is shared or its fields depend on one another."""

    __slots__ = ()

    def __copy__(self) -> Self:
        # `assoc` writes into whatever `copy.copy` gives it, past every check.
        copier = sys._getframe(1).f_back
        if copier and copier.f_code is assoc.__code__:
            raise TypeError(f"attrs.assoc cannot change a {type(self).__name__}: make a new one")
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Have Hypothesis and IPython print the `repr`, where they would list private fields."""
        printer.text(repr(self))
