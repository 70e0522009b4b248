"""The tricks that `set_up` invents, with decks so small that every history can be seen."""

import pytest

from spades import IllegalActionError, SpadesError, set_up
from tests.inference.test_set_up import voids
from tests.tables import miniature, spelled

MUST_BREAK = {"must_break_spades": True}
NO_EARLY_SPADE = {"spades_on_first_trick": False}
MIRROR = {"bidding": "mirror"}
TWO_TO_FIVE = " ".join(rank + suit for suit in "CDHS" for rank in "2345")


def small(hands, gone, won, *, leader=0, trick="", bids=None, **options):
    """Set up hands that are set apart by `/`, in a deck of these cards alone."""
    each = hands.split("/")
    rules = miniature(" ".join([*each, gone, trick]), players=len(each), **options)
    to_act, bids = (leader + len(trick.split())) % len(each), bids or [1] * len(each)
    return set_up(rules, hands=each, bids=bids, to_act=to_act, tricks_won=won, trick=trick)


@pytest.mark.parametrize(
    ("hands", "gone", "won", "others", "fewest"),
    [
        pytest.param("AS/KS/QS", "2C 2D 2H", [1, 0, 0], {}, 2, id="nobody followed"),
        pytest.param("AS/AC/KC", "2C 3C 2S", [1, 0, 0], {}, 1, id="a ruff"),
        pytest.param("AS/AC/KC", "2C 3C 2S", [1, 0, 0], NO_EARLY_SPADE, 3, id="a forced ruff"),
        pytest.param("AS/AD/AC", "2D 3D 2S", [1, 0, 0], NO_EARLY_SPADE, 3, id="not a forced lead"),
        pytest.param("AS/AD/KD", "2S 3S 2D", [1, 0, 0], MUST_BREAK, 4, id="a forced spade lead"),
        pytest.param("//AH", "2C 3C 4C", [1, 0, 0], {"trick": "AC AD"}, 1, id="void only now"),
        pytest.param("///KC", "2C 3C 4C 2H", [1, 0, 0, 0], {"trick": "AC AD KD"}, 2, id="one of two followed before"),
        pytest.param("AD AH AS/AC KD KS/KC QD QH", "2C 3C 2D 2S 3S 4S", [1, 1, 0], MUST_BREAK | {"leader": 1}, 2, id="the ruffer lost its spade lead"),
        pytest.param("AS/KS/QS", "2C 3C 2D 3D 4D 2H", [1, 1, 0], {"opening_lead": "lowest_club"}, 1, id="too few clubs for all to follow"),
        pytest.param("//2H", "3C 4C 3H", [1, 0, 0], {"trick": "2C 2D"}, 1, id="a discard on show"),
        pytest.param("/3D/", "2C 2D 3S", [0, 0, 1], {"trick": "2S 2H", "leader": 2}, 2, id="one of two on show"),
        pytest.param("AC AH/AD KH/KC QH", "2C 3C 2S 3S 4S 5S", [1, 1, 0], MUST_BREAK, 1, id="a ruff broke spades"),
        pytest.param("AC AH/AD KH/KC QH", "2C 3C 2S 2H 3H 4H", [1, 1, 0], MIRROR | {"bids": [0, 1, 0]}, 1, id="the bid spade went first"),
        pytest.param("2C/4S/3C", "2D 2S 3S", [0, 0, 1], MIRROR | {"bids": [0, 2, 1], "leader": 2}, 1, id="a bid of no spades"),
        pytest.param("AC AD AH/KD KH KS QS", TWO_TO_FIVE, [1, 1], MUST_BREAK | {"trick": "AS"}, 1, id="a discarded spade breaks nothing"),
        pytest.param("/2H", "2C 3C 3H 2S 4S 5S", [1, 0], MUST_BREAK | {"trick": "3S"}, 1, id="a ruff shows less than a forced lead"),
        pytest.param("AH/KH/", "2C 3C 2D 3D 4D 4H", [1, 0, 1], MUST_BREAK | {"trick": "AS", "leader": 2}, 3, id="a forced lead on show"),
    ],
)  # fmt: skip
def test_the_invented_tricks_show_the_fewest_voids(hands, gone, won, others, fewest):
    state = small(hands, gone, won, **others)
    assert (list(state.tricks_won), len(voids(state))) == (won, fewest)


BIDDING = "if each seat was dealt the spades that it bid (rule 3.5)"
BREAKING = "in which a seat was free to break spades (rule 5.4)"
WINNING = "with these winners, under these rules"


@pytest.mark.parametrize(
    ("hands", "gone", "won", "others", "cause"),
    [
        ("/3S/", "2H 2S 4S", [0, 0, 1], MIRROR | {"trick": "2C 3H", "leader": 2}, BIDDING),
        ("AH/AC/KC", "2C 2S 3S", [1, 0, 0], MUST_BREAK, BREAKING),
        ("AH/KH/QH", "2H 3H 2S", [1, 0, 0], MUST_BREAK, BREAKING),
        ("AC AS/AD KS/KC QS", "2C 3C 4C 2S 3S 4S", [1, 1, 0], MUST_BREAK, BREAKING),
        ("AC AD AH/KC KD KH KS", "2C 3C 4C 2D 3D 4D 2H 3H 4H 2S 3S 4S", [1, 0], MUST_BREAK | {"trick": "AS"}, BREAKING),
        ("AC/AH/KH", "2H 3H 2S", [1, 0, 0], NO_EARLY_SPADE, WINNING),
        ("AH AD/AC KH/KC QH", "2C 3C 2H", [1, 0, 0], MUST_BREAK, WINNING),
    ],
)  # fmt: skip
def test_a_position_that_no_tricks_lead_to_is_refused_with_the_cause(
    hands, gone, won, others, cause
):
    with pytest.raises(SpadesError, match=r"^no legal play leads to this position") as caught:
        small(hands, gone, won, **others)
    assert str(caught.value).endswith((f" trick {cause}", f" tricks {cause}"))


def test_a_spade_lead_with_no_spade_gone_is_refused_as_play_would():
    with pytest.raises(IllegalActionError, match="may not lead a spade until"):
        small("AH/KH KS/QH QS", "2C 3C 4C", [1, 0, 0], trick="AS", **MUST_BREAK)


def test_the_lowest_club_wins_the_first_trick_where_it_is_the_only_club():
    state = small("AD AH/KD KH/QD QH", "2C 3C 2D 3D 2H 3H", [2, 0, 0], opening_lead="lowest_club")
    assert spelled(trick.plays[0][1] for trick in state.tricks) == "2C 3C"


def test_a_nil_that_must_have_ruffed_takes_no_other_trick():
    hands, gone = "AC JC AD AS/KC KD KH KS/QC QD QH QS", "2C 3C 4C 2D 3D 4D 2H 3H 2S"
    state = small(hands, gone, None, leader=1, bids=[0, 2, 1])
    assert (state.tricks_won[0], len(voids(state))) == (1, 1)


def test_a_choice_of_voids_that_is_slow_to_decide_gets_another_turn(monkeypatch):
    monkeypatch.setattr("spades._inference.earlier_tricks._TRIES_PER_CHOICE", 6)
    monkeypatch.setattr("spades._inference.earlier_tricks._TRIES_PER_SIZE", 1)
    hands, gone = "AC AD AH AS/KD KH KS QS/QC QD QH JS", "2C 3C 2S 2H 3H 4H"
    assert small(hands, gone, [1, 1, 0]).tricks_won == (1, 1, 0)
