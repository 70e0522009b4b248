"""Public values are frozen, and attrs' tools work on one or refuse it clearly."""

import copy
import traceback

import attrs
import pytest

import spades
from spades import Bid, Card, Play, Rules, Score, deal, events, new_game, view
from spades._core.immutable import constructor
from tests.tables import after, refused, table

STATE = deal(new_game(), seed=1)
OVER = after(table("2C/3C/4C/5C", max_rounds=1), "1,1,1,1, 4C,5C,2C,3C")


@pytest.mark.parametrize("value", [Card("AS"), Bid(3), Rules(), STATE, view(STATE, 0)])
def test_an_immutable_value_is_its_own_copy(value):
    assert copy.copy(value) is copy.deepcopy(value) is value


@pytest.mark.parametrize("value", [STATE, view(STATE, 0)])
def test_a_state_or_a_view_cannot_be_changed_field_by_field(value):
    message = (
        f"a {type(value).__name__} cannot be made or changed field by field, since its fields "
        "depend on one another: use new_game, deal, apply and view"
    )
    with refused(message, TypeError):
        attrs.evolve(value, to_act=3)
    with pytest.raises(AttributeError):
        value.to_act = 3


def test_evolve_makes_a_whole_new_value():
    assert attrs.evolve(Rules(), players=3).hand_size == 17
    assert attrs.evolve(Bid(3), tricks=4) is Bid(4)
    assert attrs.evolve(Play(Card("AS")), card=Card("KS")) is Play(Card("KS"))
    assert attrs.evolve(OVER.scores[0], bags=2) == Score(-20, 2)
    assert attrs.evolve(OVER.rounds[0], number=2).contracts == (2, 2)


def test_asdict_of_rules_gives_the_options():
    assert Rules(**attrs.asdict(Rules(target=300))) == Rules(target=300)
    assert attrs.asdict(Rules()).keys() == Rules().to_dict().keys()


@pytest.mark.parametrize("value", [OVER, view(OVER, 0), spades.presets.JOKERS, *events(OVER, 0)])
def test_asdict_and_astuple_take_every_public_value(value):
    assert len(attrs.asdict(value)) == len(attrs.astuple(value)) == len(attrs.fields(type(value)))


def test_the_values_of_a_game_are_of_their_public_classes_and_frozen():
    played = OVER.rounds[0]
    values = played, played.tricks[0], played.items[0], played.scores[0], view(OVER, 0), OVER
    names = "Round", "Trick", "ScoreItems", "Score", "View", "State"
    for value, name in zip(values, names, strict=True):
        assert type(value) is getattr(spades, name)
        with pytest.raises(attrs.exceptions.FrozenInstanceError):
            setattr(value, attrs.fields(type(value))[0].name, None)


def test_cards_and_actions_line_up_in_columns():
    assert f"{Card('AS'):>4}|{Bid(3):<6}|{Play(Card('TD'))}" == "  AS|bid 3 |play TD"


@attrs.frozen
class Pair:
    left: int = attrs.field(converter=abs)
    _right: int | None


def test_a_generated_constructor_makes_a_frozen_value_and_leaves_the_old_one_alone():
    old = constructor(Pair)(-1, 2)
    added = constructor(Pair, "left", "_right", left=lambda new, left: left + new._right)
    made = [old, constructor(Pair, "_right")(old, 3), added(old, 10, 5)]
    assert [(type(each), each.left, each._right) for each in made] == [
        (Pair, -1, 2),
        (Pair, -1, 3),
        (Pair, 15, 5),
    ]
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        made[1].left = 0


def test_a_traceback_shows_the_source_of_a_generated_constructor():
    with pytest.raises(AttributeError) as caught:
        constructor(Pair, "_right")(None, 3)
    assert "new.left = old.left" in "".join(traceback.format_exception(caught.value))
