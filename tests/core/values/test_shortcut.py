import attrs
import pytest

from spades._values.shortcut import constructor, copier, evolver


@attrs.frozen
class Pair:
    left: int = attrs.field(converter=abs)
    _right: int | None


def test_each_function_makes_a_frozen_value_and_leaves_the_old_one_alone():
    old = constructor(Pair)(-1, 2)
    made = [
        old,
        copier(Pair, "_right")(old, 3),
        evolver(Pair)(old, _right=None),
        evolver(Pair)(old),
    ]
    assert [(type(each), each.left, each._right) for each in made] == [
        (Pair, -1, 2),
        (Pair, -1, 3),
        (Pair, -1, None),
        (Pair, -1, 2),
    ]
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made[1].left = 0
