import json

from hypothesis import given

from spades import Score, View, legal_actions, new_game, testing, view
from tests.tables import after, miniature, random_game, table


def test_a_view_is_written_under_its_own_names():
    scores = [Score(-5, 3, sets=1), Score(0, 0)]
    state = table("2C 3C/4C 5C/6C 7C/8C 9S", set_limit=3, scores=scores)
    state = after(state, "1,0,1,2, 6C,8C,2C,4C, 9S")
    plays = [[2, "6C"], [3, "8C"], [0, "2C"], [1, "4C"]]
    bids = ["bid 1", "nil", "bid 1", "bid 2"]
    assert view(state, 0).to_dict() == {
        "rules": state.rules.to_dict(),
        "seat": 0,
        "phase": "play",
        "to_act": 0,
        "round_number": 1,
        "dealer": 3,
        "scores": [
            {"points": -5, "bags": 3, "sets": 1, "set_streak": 0},
            {"points": 0, "bags": 0, "sets": 0, "set_streak": 0},
        ],
        "winner": None,
        "is_over": False,
        "bids": bids,
        "contracts": [2, 2],
        "hand": ["3C"],
        "hand_sizes": [1, 1, 1, 0],
        "trick": [[3, "9S"]],
        "tricks": [{"plays": plays, "winner": 3}],
        "tricks_won": [0, 0, 0, 1],
        "spades_broken": True,
        "actions": [
            *map(list, enumerate(bids)),
            *([seat, f"play {card}"] for seat, card in [*plays, [3, "9S"]]),
        ],
        "voids": [[], [], [], []],
        "ending": None,
        "forfeits": [0, 0],
        "adjustments": [0, 0],
        "offered": None,
        "drawn": [],
        "discarded": [],
        "legal": ["play 3C"],
    }
    assert type(view(state, 0).to_dict()["phase"]) is str


@given(testing.views(interruptions=True))
def test_any_view_is_ready_for_json(known):
    written = known.to_dict()
    assert json.loads(json.dumps(written)) == written
    public = {name for name in dir(View) if not name.startswith("_")}
    assert written.keys() == public - {"rounds", "from_table", "to_dict"} | {"legal"}
    assert written["legal"] == [*map(str, legal_actions(known))]


def test_it_does_not_grow_with_the_game():
    rules = miniature("AC AD AH AS", floor=None, target=10**9)
    first, *_, last = random_game(new_game(rules), 1, 200)
    sizes = [len(json.dumps(view(state, 0).to_dict())) for state in (first, last)]
    assert sizes[1] < sizes[0] + 20


def test_voids_are_the_suits_that_a_seat_has_failed_to_follow():
    hands = "2C 3C 2H 3H/4C 4D 5D 6D/2D 3D 2S 3S/4H 5H 6H 7H"
    state = after(table(hands, opening_lead="left"), "1,1,1,1, 2C,4C,2D,4H, 4D,3D,5H")
    assert state.voids == view(state, None).voids == ((), (), ("clubs",), ("clubs", "diamonds"))
