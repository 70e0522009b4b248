"""What the immutable values have in common, and a quick way to make them."""

import linecache
from collections.abc import Callable
from typing import Any, Self, TypeVar, cast

from attrs import fields

T = TypeVar("T")


class Immutable:
    """A value that never changes, and so is its own copy."""

    __slots__ = ()

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        """Have Hypothesis and IPython print the `repr`, where they would list private fields."""
        printer.text(repr(self))


def constructor(cls: type[T], *replaced: str, **converters: Callable[..., Any]) -> Callable[..., T]:
    """Generate a quick constructor, which checks nothing, for a frozen attrs class.

    It takes every field, in order. If `replaced` names some fields, it takes a value and those
    fields instead, and copies the others from the value. A field with a converter is set last,
    to `converter(new, argument)`, where `new` is the object being built.

    A frozen class sets each field through a function call, which would be half the cost of a
    move. The generated function fills in an instance of a mutable subclass, and then freezes it
    by changing its class. For `constructor(Trick, "winner")` it is:

        def make(old, winner):
            new = Mutable()
            new.plays = old.plays
            new.winner = winner
            new.__class__ = Frozen
            return new
    """
    names = [field.name for field in fields(cast(Any, cls))]
    parameters = ", ".join(["old", *replaced] if replaced else names)
    values = {name: name if name in (replaced or names) else f"old.{name}" for name in names}
    for name in converters:
        values[name] = f"convert{name}(new, {values.pop(name)})"
    lines = [
        f"def make({parameters}):\n",
        "    new = Mutable()\n",
        *(f"    new.{name} = {value}\n" for name, value in values.items()),
        "    new.__class__ = Frozen\n",
        "    return new\n",
    ]
    source, filename = "".join(lines), f"<generated {cls.__name__}({parameters})>"
    linecache.cache[filename] = len(source), None, lines, filename  # Tracebacks read it there.
    plain = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    mutable = type(cls.__name__, (cls,), {"__slots__": (), **plain})
    scope: dict[str, Any] = {f"convert{name}": each for name, each in converters.items()}
    scope |= {"Mutable": mutable, "Frozen": cls}
    exec(compile(source, filename, "exec"), scope)
    return cast(Callable[..., T], scope["make"])
