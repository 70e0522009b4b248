"""The one shortcut around frozen constructors.

A frozen class sets each field through a function call, which would be most of the cost of a
move. The functions made here fill in an instance of a subclass whose fields can be assigned,
and freeze it by assigning its `__class__`. They check nothing, and nothing else sees the value
until it is frozen. For `Trick`, `constructor` writes this:

    def make(plays, winner):
        new = Thawed()
        new.plays = plays
        new.winner = winner
        new.__class__ = Frozen
        return new
"""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

from attrs import NOTHING, fields

T = TypeVar("T")

_ASSIGNABLE = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}


def constructor(cls: type[T]) -> type[T]:
    """Make a quick stand-in for a class's constructor. It needs every field, in order."""
    names = _names(cls)
    return cast(type[T], _function(cls, names, {name: name for name in names}))


def copier(cls: type[T], *given: str) -> Callable[..., T]:
    """Make a function of a value and then of these fields, which copies the others from it."""
    values = {name: name if name in given else f"old.{name}" for name in _names(cls)}
    return _function(cls, ["old", *given], values)


def evolver(cls: type[T]) -> Callable[..., T]:
    """Make a quick stand-in for `attrs.evolve`, which takes any fields by keyword."""
    values = {name: f"old.{name} if {name} is SAME else {name}" for name in _names(cls)}
    return _function(cls, ["old", *(f"{name}=SAME" for name in values)], values)


def _names(cls: Any) -> list[str]:
    return [field.name for field in fields(cls)]


def _function(
    cls: type[T], parameters: Iterable[str], values: Mapping[str, str]
) -> Callable[..., T]:
    lines = [
        f"def make({', '.join(parameters)}):",
        "new = Thawed()",
        *(f"new.{name} = {value}" for name, value in values.items()),
        "new.__class__ = Frozen",
        "return new",
    ]
    thawed = type(cls.__name__, (cls,), {"__slots__": (), **_ASSIGNABLE})
    scope: dict[str, Any] = {"Thawed": thawed, "Frozen": cls, "SAME": NOTHING}
    exec("\n    ".join(lines), scope)
    return cast(Callable[..., T], scope["make"])
