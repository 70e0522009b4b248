"""Values that have gained fields since they were first released."""

from typing import Any

from attrs import Attribute, fields

#: The metadata of a field that was added later.
ADDED = {"added": True}


class Extensible:
    """Keeps a value's old pickles loading, and its `repr` and its JSON as they were.

    An added field has a default, and is shown only when it differs from that.
    """

    __slots__ = ()

    def __repr__(self) -> str:
        written = (f"{name}={value!r}" for name, value in shown_fields(self).items())
        return f"{type(self).__name__}({', '.join(written)})"

    def __getstate__(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in _fields(self)}

    def __setstate__(self, stored: dict[str, Any]) -> None:
        for field in _fields(self):
            object.__setattr__(self, field.name, stored.get(field.name, field.default))


def shown_fields(value: object) -> dict[str, Any]:
    """Give the fields of an attrs value that its `repr` and its JSON show."""
    return {
        field.name: getattr(value, field.name)
        for field in _fields(value)
        if field.repr and (field.metadata != ADDED or getattr(value, field.name) != field.default)
    }


def _fields(value: Any) -> "tuple[Attribute[Any], ...]":
    return tuple(fields(type(value)))
