import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    Card,
    IllegalActionError,
    Look,
    ParseError,
    Phase,
    Reason,
    SpadesError,
    View,
    legal_actions,
    records,
    testing,
    view,
)
from tests.core.test_game import EVERY_ACTION
from tests.tables import after, games, miniature, refused, table, viewers


def account(known):
    names = "seat dealer hand actions scores round_number offered drawn discarded"
    return {name: getattr(known, name) for name in names.split()}


def awaits_lowest_club(known):
    is_first_lead = known.phase is Phase.PLAY and not known.trick and not known.tricks
    return is_first_lead and known.rules.opening_lead == "lowest_club"


@settings(max_examples=50)
@given(games(rounds=1), st.data())
def test_a_seats_own_account_gives_its_view(states, data):
    seat = data.draw(st.sampled_from(viewers(states[0])))
    for known in (view(state, seat) for state in states if state.to_act is not None):
        if not awaits_lowest_club(known) or known.to_act == seat:
            told = View.from_table(known.rules, **account(known))
            assert (told, legal_actions(told)) == (known, legal_actions(known))


@settings(max_examples=200)
@given(testing.views(), st.data())
def test_a_garbled_account_is_refused_or_is_true_to_what_it_says(known, data):
    told, actions = account(known), list(known.actions)
    seats = st.integers(0, known.rules.players - 1)
    for _ in range(data.draw(st.integers(1, 2))):
        place = data.draw(st.integers(0, len(actions)))
        new = st.tuples(
            seats,
            st.sampled_from([None, *EVERY_ACTION])
            | st.sampled_from([a for _, a in actions] or [None]),
        )
        actions[place : place + data.draw(st.integers(0, 1))] = data.draw(st.lists(new, max_size=2))
    try:
        rebuilt = View.from_table(known.rules, **told | {"actions": actions})
    except SpadesError:
        return
    if rebuilt.to_act is not None:
        assert [m for m in rebuilt.actions if m[1] != Look()] == [
            m for m in actions if m[1] != Look()
        ]
    assert rebuilt.hand == known.hand


CARDS = "2C 3C 4C 5C 2H 3H 4H 5H 2S 3S 4S 5S"


def heard(actions, hand="2C 2H 2S", seat=0, **options):
    pairs = [text.split(maxsplit=1) for text in actions.split(",") if text]
    moves = [(int(by), None if action == "?" else action) for by, action in pairs]
    rules = miniature(CARDS, **{"opening_lead": "left"} | options)
    return View.from_table(rules, seat=seat, dealer=3, hand=hand, actions=moves)


BIDS = "0 1,1 1,2 1,3 1"
SWAP = {"exchange": True, "exchange_deficit": None, "exchange_cards": 1}
WHIZ = {"bidding": "whiz", "double_nil": True}


def test_missing_looks_are_implied():
    known = heard("0 2,1 blind nil", hand="3c 3♥ 3S", seat=2, blind_nil=True)
    assert [f"{by} {action}" for by, action in known.actions] == [
        "0 look",
        "0 bid 2",
        "1 blind nil",
        "2 look",
    ]
    assert heard("0 2,1 blind nil", hand=None, seat=2, blind_nil=True).actions == known.actions[:-1]


def test_an_account_may_run_to_the_end_of_the_round():
    real = after(table("2S/3S/AS/4S"), "1,1,1,1, AS,4S,2S,3S")
    known = View.from_table(real.rules, seat=0, dealer=3, hand="", actions=real.history[1:])
    assert (known, known.rounds) == (view(real, 0), real.rounds)


def test_the_lowest_clubs_holder_must_be_known():
    with refused("nobody can tell whose turn it is until 2C is led: add that card"):
        heard(BIDS, hand="3C 2H 2S", opening_lead="lowest_club")
    swap = f"{BIDS},0 exchange,0 give 2C,2 give 3C,1 decline,3 decline"
    assert heard(swap, hand="3C 2H 2S", opening_lead="lowest_club", **SWAP).to_act == 2
    three = miniature("2C 3C 2S 3S 2H 3H", players=3, opening_lead="lowest_club", bidding="mirror")
    assert (
        View.from_table(
            three, seat=0, dealer=2, hand="2H 3H", actions=[(0, "0"), (1, "2"), (2, "0")]
        ).to_act
        == 2
    )


@pytest.mark.parametrize(
    ("actions", "arguments", "message"),
    [
        (
            "1 1",
            {},
            "action 1 (East: bid 1) is illegal (not_your_turn): it is North's turn, not East's",
        ),
        (
            "0 1,1 2C",
            {"hand": "3C 2H 2S"},
            "action 2 (East: play 2C) is illegal (wrong_phase): 'play 2C' is not possible now: East must bid",
        ),
        (
            f"{BIDS},0 2C,1 2C",
            {"hand": "2H 2S"},
            "action 6 (East: play 2C): 2C has already been played",
        ),
        (
            f"{BIDS},0 2C,2 2C",
            {"hand": "2H 2S"},
            "action 6 (South: play 2C) is illegal (not_your_turn): it is East's turn, not South's",
        ),
        (
            f"{BIDS},0 2C,1 2H",
            {"hand": "2H 2S"},
            "action 6 (East: play 2H): 2H is still in the hand",
        ),
        (
            f"{BIDS},0 2C,1 3H,2 3C,3 4C,3 4H,0 2H,1 5C",
            {"hand": "2S"},
            "action 11 (East: play 5C): East's earlier cards show that it has no clubs left",
        ),
        (
            f"{BIDS},0 2C,1 3H,2 4H,3 5H",
            {"hand": "2H 2S"},
            "action 8 (West: play 5H): no deal of the unseen cards fits this and all before it",
        ),
        (
            f"{BIDS},0 3C,1 2H",
            {"hand": "2C 2S", "seat": 1},
            "action 6 (East: play 2H) is illegal (must_follow_suit): East must follow clubs: play 2C",
        ),
        (
            f"{BIDS},1 3C",
            {"opening_lead": "lowest_club"},
            "action 5 (East: play 3C): the first lead must be 2C (rule 5.1)",
        ),
        (
            "0 1,1 4",
            WHIZ,
            "action 2 (East: bid 4): East cannot hold the number of spades that it bid (rule 3.5)",
        ),
        (
            "0 1,1 2,2 2",
            WHIZ,
            "action 3 (South: bid 2): no deal of the unseen cards fits this and all before it",
        ),
        (
            "0 1,1 3,2 0,3 0,0 2C,1 3H",
            {"hand": "2H 2S", **WHIZ},
            "action 6 (East: play 3H): East cannot hold the number of spades that it bid (rule 3.5)",
        ),
        (
            "0 2",
            WHIZ,
            "action 1 (North: bid 2) is illegal (bid_not_allowed): North may not bid 2, since a Whiz bid is nil or the number of spades held (rule 3.5): bid 0 or 1",
        ),
        ("0 1,1 ?", {}, "action 2 (East: give): this table has no exchange"),
        (
            "0 1,1 ?",
            SWAP,
            "action 2 (East: give) is illegal (wrong_phase): no card can be given now",
        ),
        (
            f"{BIDS},0 exchange,0 ?",
            SWAP,
            "action 6 (North: give): a given card is seen by both partners and by nobody else (rule 4.4)",
        ),
        (
            f"{BIDS},0 decline,1 exchange,1 give 5C",
            SWAP,
            "action 7 (East: give 5C): a given card is seen by both partners and by nobody else (rule 4.4)",
        ),
        (
            f"{BIDS},0 decline,1 exchange,1 ?,1 ?,1 ?,1 ?",
            SWAP,
            "action 8 (East: give) is illegal (not_your_turn): it is West's turn, not East's",
        ),
        (
            f"{BIDS},0 exchange,0 give 2C,2 give 3C,1 decline,3 decline,0 2H,1 2C",
            {"hand": "3C 2S", **SWAP},
            "action 11 (East: play 2C): 2C cannot be East's: it is South's",
        ),
        (
            "0 keep",
            {},
            "action 1 (North: keep) is illegal (wrong_phase): 'keep' is not possible now: North must bid",
        ),
        (
            "",
            {"hand": "2C"},
            "the hand and the seat's actions account for 1 card dealt, but the hand size is 3",
        ),
        (
            f"{BIDS},0 2C,0 3C",
            {"hand": "2H 2S"},
            "action 6 (North: play 3C) is illegal (not_your_turn): it is East's turn, not North's",
        ),
        ("", {"hand": "2C 2C AS"}, "cards in the hand are not in this game: AS; doubled: 2C"),
        ("0 AS", {}, "action 1: cards in the action are not in this game: AS"),
        ("4 1", {}, "the seat of action 1 must be from 0 to 3, not 4"),
        ("", {"seat": 4}, "seat must be from 0 to 3, not 4"),
        ("", {"seat": None}, "a spectator sees no cards: pass hand=None, and no cards of the draw"),
        (
            "",
            {"hand": None},
            "the hand is not hidden now: pass the cards that it holds, even if none",
        ),
        (
            "",
            {"seat": 1, "blind_nil": True},
            "the hand is still hidden from the seat (rule 3.8): pass hand=None",
        ),
        ("0 1," * 97, {}, "97 actions are more than one round can have"),
    ],
)
def test_an_impossible_history_names_what_is_at_fault(actions, arguments, message):
    with refused(message):
        heard(actions, **arguments)


def test_errors_keep_their_kind_and_reason():
    with pytest.raises(IllegalActionError) as caught:
        heard("1 1")
    assert caught.value.reason is Reason.NOT_YOUR_TURN
    with pytest.raises(ParseError, match=r"^action 2: 'pass' is not an action"):
        heard("0 1,1 pass")


@pytest.mark.parametrize(
    ("actions", "message"),
    [
        (["3"], "action 1 must be a (seat, action) pair, not '3'"),
        ([(0, "3", 1)], "action 1 must be a (seat, action) pair, not (0, '3', 1)"),
        ([(0, 3)], "action 1 must be an action, its text or None, not 3"),
        ("3", "actions must be a list or a tuple, not '3'"),
    ],
)
def test_actions_are_pairs(actions, message):
    with refused(message, TypeError):
        View.from_table(miniature(CARDS), seat=None, dealer=0, hand=None, actions=actions)


TWO = miniature("2C 3C 4C 5C 6C 7C 8C 9C", players=2)
DRAW = [(0, "keep"), (1, "keep"), (0, "discard"), (1, "keep")]
DRAWN = {"actions": DRAW, "hand": "2C 3C", "drawn": "2C 3C", "discarded": "4C 5C"}


def test_a_two_player_account_gives_the_cards_of_the_draw():
    known = View.from_table(
        TWO, seat=0, dealer=1, hand="2C", actions=DRAW[:2], drawn="2C", discarded="4C", offered="9c"
    )
    assert (known.offered, known.hand_sizes) == (Card("9C"), (1, 1))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"hand": ""}, "the seat is deciding on a card: pass offered"),
        ({"hand": "", "seat": 1, "offered": "2C"}, "the seat is not deciding on a card"),
        (
            DRAWN | {"discarded": "4C"},
            "the seat has drawn 2 times, so drawn and discarded need that many cards each, not 2 and 1",
        ),
        (DRAWN | {"discarded": "4C 2C"}, "cards in the draw are doubled: 2C"),
        (DRAWN | {"offered": "9C"}, "a seat sees only 4 cards in the draw (rule 2.3)"),
        (DRAWN | {"hand": "9C 2C"}, "the hand and the actions disagree about 3C 9C"),
        (
            DRAWN | {"actions": [*DRAW, (1, "keep")]},
            "action 5 (Seat 1: keep) is illegal (not_your_turn): it is Seat 0's turn, not Seat 1's",
        ),
        (
            DRAWN | {"actions": [*DRAW, (0, "1"), (1, "1"), (0, "4C")]},
            "action 7 (Seat 0: play 4C): 4C cannot be Seat 0's: it was discarded",
        ),
        (
            DRAWN | {"actions": [*DRAW, (0, "1"), (1, "1"), (0, "9C")]},
            "action 7 (Seat 0: play 9C): Seat 0 does not hold 9C",
        ),
        (
            {"hand": None, "seat": None, "offered": "2C"},
            "a spectator sees no cards: pass hand=None, and no cards of the draw",
        ),
        (
            {"hand": None, "seat": None, "drawn": "2C"},
            "a spectator sees no cards: pass hand=None, and no cards of the draw",
        ),
    ],
)
def test_an_impossible_draw_is_refused(arguments, message):
    with refused(message):
        View.from_table(TWO, dealer=1, **{"seat": 0} | arguments)


@pytest.mark.parametrize("name", ["offered", "drawn", "discarded"])
def test_only_two_players_draw(name):
    with refused("offered, drawn and discarded belong to the two-player draw"):
        View.from_table(miniature(CARDS), seat=0, dealer=0, hand="2C 3C 4C", **{name: "5C"})


def test_a_card_played_in_mid_draw_is_at_fault_whatever_follows():
    actions = [(0, "keep"), (0, "2C"), (0, "keep"), (0, "keep")]
    with pytest.raises(IllegalActionError, match=r"^action 2 \(Seat 0: play 2C\)"):
        View.from_table(TWO, seat=None, dealer=1, hand=None, actions=actions)


def test_a_nil_bidder_who_must_hold_every_spade_cannot_hold_the_lowest_club():
    rules = miniature("2C 3C 2S 3S 4S 2H", players=3, opening_lead="lowest_club", bidding="whiz")
    actions = [(0, "0"), (1, "0"), (2, "1")]
    assert View.from_table(rules, seat=0, dealer=2, hand="3C 2H", actions=actions).to_act == 2


def test_a_saved_view_remembers_who_holds_the_lowest_club():
    known = view(after(table("3C/4C/2C/5C", opening_lead="lowest_club"), "1,1,1,1"), 0)
    assert pickle.loads(pickle.dumps(known)).to_act == 2


def test_two_players_cannot_leave_out_the_draw():
    advice = "pass each keep and discard among the actions, and the seat's own cards as drawn and discarded"
    with refused(f"two players draw their hands: {advice}"):
        View.from_table(TWO, seat=0, dealer=1, hand="2C")


THREE = miniature("2C 3C 4C 2H 3H 4H", players=3, opening_lead="lowest_club")


def test_three_players_neither_draw_nor_guess_which_of_two_leads():
    told = {"seat": 0, "dealer": 2, "hand": "2H 3H"}
    with refused("offered, drawn and discarded belong to the two-player draw"):
        View.from_table(THREE, **told, drawn="2H")
    bids = [(0, "1"), (1, "1"), (2, "1")]
    with refused("nobody can tell whose turn it is until 2C is led: add that card"):
        View.from_table(THREE, **told, actions=bids)
    with refused("action 4 (Seat 0: keep): there is no stock to draw from"):
        View.from_table(THREE, **told, actions=[*bids, (0, "keep")])


def test_a_miscounted_hand_is_reported_though_the_seat_has_exchanged():
    with refused(
        "the hand and the seat's actions account for 2 cards dealt, but the hand size is 3"
    ):
        heard(f"{BIDS},0 exchange,0 give 2C", hand="2H", **SWAP)


def test_a_seat_cannot_give_more_cards_than_it_holds():
    actions = f"{BIDS},0 decline,1 exchange,1 ?,1 ?,1 ?,1 ?"
    with refused("action 10 (East: give): East has no card to give"):
        heard(actions, **SWAP | {"exchange_cards": 3})


def test_an_account_is_of_the_round_that_it_names():
    known = View.from_table(THREE, seat=None, dealer=0, hand=None, round_number=5, scores=[1, 2, 3])
    assert (known.round_number, known.scores[2].points) == (5, 3)
    with pytest.raises(IllegalActionError, match=r"^action 2 "):
        heard("0 1," * 96)


@pytest.mark.parametrize("name", ["hand", "drawn", "discarded"])
def test_cards_of_the_wrong_type_name_their_argument(name):
    with refused(f"{name} must be a list or a tuple, not 1", TypeError):
        View.from_table(TWO, seat=0, dealer=1, **{"hand": "", name: 1})


@pytest.mark.parametrize(
    ("to_act", "message"),
    [(0, "it cannot be North's turn"), (4, "to_act must be from 0 to 3, not 4")],
)
def test_a_saved_view_cannot_claim_another_turn(to_act, message):
    text = records.dumps(view(table("3C/4C/2C/5C", dealer=0), 0))
    with refused(f"round 1 (current): {message}"):
        records.loads(text.replace('"to_act": 1', f'"to_act": {to_act}'))


def test_an_exchange_that_the_seat_saw_may_come_before_one_that_it_did_not():
    swaps = "0 exchange,0 give 2C,2 give 3C,1 exchange,1 ?,3 ?"
    assert heard(f"{BIDS},{swaps}", hand="3C 2H 2S", **SWAP).phase is Phase.PLAY
