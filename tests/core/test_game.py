import copy
import pickle
from itertools import pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import (
    BLIND_NIL,
    Bid,
    Card,
    Decline,
    Discard,
    Exchange,
    Give,
    IllegalActionError,
    Keep,
    Look,
    Phase,
    Play,
    Reason,
    Rules,
    Score,
    State,
    apply,
    deal,
    legal_actions,
    new_game,
    records,
    testing,
    undo,
    view,
)
from tests.invariants import check_invariants
from tests.tables import (
    USUAL,
    after,
    games,
    miniature,
    random_game,
    refusal,
    refused,
    replayed,
    table,
)

EVERY_ACTION = [
    *map(Bid, [*range(20), 99]),
    *(Bid(tricks, blind=True) for tricks in range(1, 20)),
    *(BLIND_NIL, Look(), Exchange(), Decline(), Keep(), Discard()),
    *(kind(card) for kind in (Give, Play) for card in (*USUAL, Card("BJ"), Card("LJ"))),
]


def snapshot(state):
    names = "phase to_act hands bids trick tricks spades_broken scores rounds winner history"
    return [getattr(state, name) for name in names.split()], legal_actions(state)


@given(games(rounds=3))
def test_no_card_is_lost_and_no_game_lacks_a_move(states):
    for state in states:
        check_invariants(state)


@settings(max_examples=25)
@given(games(rounds=1))
def test_apply_accepts_exactly_the_legal_actions_and_changes_nothing(states):
    for state in states:
        before, accepted = snapshot(state), []
        for action in EVERY_ACTION:
            try:
                apply(state, action, by=state.to_act)
            except IllegalActionError:
                continue
            accepted.append(action)
        assert sorted(accepted, key=str) == sorted(legal_actions(state), key=str)
        assert snapshot(state) == before


@given(games())
def test_equal_histories_give_equal_states(states):
    twin = copy.copy(states[0])
    for before, state in pairwise(states):
        twin = replayed(twin, state.history[-1:])
        assert (twin, hash(twin), type(twin)) == (state, hash(state), State)
        assert state != before


@given(games(rounds=4))
def test_a_rounds_items_add_up_to_its_change_in_score(states):
    scores = states[0].scores
    for played in states[-1].rounds:
        assert sum(played.tricks_won) == len(played.tricks) == states[0].rules.hand_size
        for old, won, new in zip(scores, played.items, played.scores, strict=True):
            parts = won.contract, won.nil, won.overtricks, won.bag_penalty, won.bonus
            assert sum(parts) == won.total == new.points - old.points
        scores = played.scores
    assert scores == states[-1].scores


BASIC_SCORING = {
    "nil_bonus": 100,
    "blind_nil_bonus": 200,
    "overtrick_points": 1,
    "bag_limit": 10,
    "bag_penalty": 100,
    "ten_bid_bonus": 0,
    "boston_bonus": 0,
    "ten_bid_penalty": 0,
    "boston_bid_stake": 0,
    "bags_reset": False,
}


@given(games(testing.rules().map(lambda rules: rules.replace(**BASIC_SCORING)), rounds=6))
def test_under_the_basic_scoring_bags_are_points_modulo_ten(states):
    assert all(score.bags == score.points % 10 for state in states for score in state.scores)


@given(games())
def test_turning_the_table_turns_the_result(states):
    def turned(values):
        return (*values[-1:], *values[:-1])

    start, seats = states[0], states[0].rules.players
    twin = new_game(start.rules, dealer=(start.dealer + 1) % seats, scores=turned(start.scores))
    for state, entry in zip(states[1:], states[-1].history, strict=True):
        is_move = isinstance(entry[0], int)
        twin = replayed(twin, [((entry[0] + 1) % seats, entry[1]) if is_move else entry])
        for name in ("hands", "bids", "tricks_won", "scores"):
            assert getattr(twin, name) == turned(getattr(state, name))
        assert twin.winner == (
            None if state.winner is None else (state.winner + 1) % len(start.scores)
        )


@settings(max_examples=30)
@given(games())
def test_undo_takes_back_every_step(states):
    for before, state in pairwise(states):
        assert undo(state) == before
        assert snapshot(undo(state)) == snapshot(before)
    with refused("there is nothing to undo: this game has not been dealt yet"):
        undo(states[0])


@given(testing.states(interruptions=True), st.data())
def test_states_and_views_survive_pickling_and_copying(state, data):
    seat = data.draw(st.none() | st.integers(0, state.rules.players - 1))
    for value in (state, view(state, seat)):
        for same in (pickle.loads(pickle.dumps(value)), copy.deepcopy(value), copy.copy(value)):
            assert (same, hash(same), same.rounds) == (value, hash(value), value.rounds)
            assert legal_actions(same) == legal_actions(value)
        for name in ("phase", "scores", "_legal", "anything"):
            with pytest.raises(AttributeError):
                setattr(value, name, None)
    assert snapshot(pickle.loads(pickle.dumps(state))) == snapshot(state)


def test_a_game_of_a_thousand_rounds_compares_hashes_copies_and_pickles():
    start = new_game(miniature("AC AD AH AS", target=None, floor=None, max_rounds=5000))
    one, other = (random_game(start, 1, 1000)[-1] for _ in range(2))
    assert len(one.rounds) == 1000
    assert (one, hash(one)) == (other, hash(other))
    assert (
        copy.deepcopy(one)
        == pickle.loads(pickle.dumps(one))
        == records.loads(records.dumps(one))
        == one
    )
    assert pickle.loads(pickle.dumps(view(one, 0))).rounds == one.rounds


def test_states_differ_by_rules_start_and_any_earlier_round():
    starts = [
        new_game(),
        new_game(dealer=1),
        new_game(round_number=2),
        new_game(scores=[1, 0]),
        new_game(Rules(target=9)),
    ]
    assert len(set(starts)) == 5
    assert new_game() != "a state"
    one = after(table("3S/4S/AS/2S"), "1,1,1,1, AS,2S,3S,4S")
    other = after(table("4S/3S/AS/2S"), "1,1,1,1, AS,2S,4S,3S")
    assert view(one, 0) == view(other, 0)
    assert one != other


def test_the_last_card_scores_the_round_and_clears_the_table():
    state = after(table("2S/3S/AS/4S"), "1,1,1,1, AS,4S,2S,3S")
    assert (state.phase, state.round_number, state.dealer, state.to_act) == (Phase.DEAL, 2, 0, None)
    assert (state.hands, state.bids, state.tricks) == (((),) * 4, (None,) * 4, ())
    assert (state.rounds[-1].dealer, state.rounds[-1].tricks[0].winner) == (3, 2)
    assert state.history[:2] == (spades.parse_cards("2S 3S AS 4S"), (0, Bid(1)))


def test_a_finished_game_keeps_its_last_round_and_takes_no_more():
    state = after(table("2S/3S/AS/4S", target=0), "0,1,1,1, AS,4S,2S,3S")
    assert (state.phase, state.round_number, state.dealer, state.winner) == (Phase.OVER, 1, 3, 0)
    assert refusal(state, "3", by=1) == "game_over: the game is over: team 0 has won"
    with refused("the game is over: team 0 has won", IllegalActionError):
        deal(state, seed=1)
    assert repr(state) == "<State: round 1, team 0 has won, scores 110/0 -20/0>"


def test_a_move_must_come_in_its_turn():
    waiting = "wrong_phase: 'bid 3' is not possible now: round 1 must be dealt first"
    assert refusal(new_game(), "3") == refusal(new_game(), "3", by=1) == waiting
    state = deal(new_game(), seed=1)
    assert refusal(state, "3", by=2) == "not_your_turn: it is East's turn, not South's"
    assert (
        refusal(deal(new_game(Rules(players=3)), seed=1), "AS", by=0)
        == "not_your_turn: it is Seat 1's turn, not Seat 0's"
    )
    assert apply(state, Bid(3), by=np.int8(1)) == apply(state, Bid(3))


def test_an_illegal_action_error_survives_pickling():
    error = pickle.loads(pickle.dumps(IllegalActionError(Reason.GAME_OVER, "over")))
    assert (error.reason, str(error)) == ("game_over", "over")
    assert isinstance(error, ValueError)
    assert repr(error) == "IllegalActionError(Reason.GAME_OVER, 'over')"


def test_a_small_values_repr_rebuilds_it():
    trick = spades.Trick([[0, Card("AS")], [1, Card("2S")]], 0)
    for value in (Phase.BID, spades.Suit.CLUBS, spades.Rank.ACE, trick, Score(-5, 5)):
        assert {eval(repr(value), vars(spades))} == {value}


def test_a_states_repr_shows_only_what_is_on_the_table():
    state = table("2C 3C/4C 5C/6C 7C/8C 9C", scores=[Score(5, 5), Score(0, 0)])
    assert repr(new_game()) == "<State: round 1, to be dealt, scores 0/0 0/0>"
    assert (
        repr(after(state, "0,2"))
        == "<State: round 1, bid: South to act, scores 5/5 0/0, bids 0 2 - ->"
    )
    assert repr(after(state, "0,2,1,1, 6C,8C,2C,4C, 9C,3C")) == (
        "<State: round 1, play: East to act, scores 5/5 0/0, bids 0 2 1 1, tricks 0 0 0 1, table 9C 3C>"
    )


DEALT = deal(new_game(), seed=1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: new_game(dealer=4), "dealer must be from 0 to 3, not 4"),
        (lambda: new_game(dealer=-1), "dealer must be from 0 to 3, not -1"),
        (lambda: new_game(round_number=0), "round_number must be at least 1, not 0"),
        (lambda: apply(DEALT, Bid(3), by=-3), "by must be from 0 to 3, not -3"),
        (lambda: apply(new_game(), Bid(3), by=4), "by must be from 0 to 3, not 4"),
        (lambda: view(DEALT, -1), "seat must be from 0 to 3, not -1"),
        (lambda: view(DEALT, 4), "seat must be from 0 to 3, not 4"),
        (lambda: spades.events(DEALT, 4), "seat must be from 0 to 3, not 4"),
        (lambda: spades.events(DEALT, 0, since=-1), "since must be at least 0, not -1"),
    ],
)
def test_impossible_arguments_are_named(call, message):
    with refused(message):
        call()


NOT_ACTION = "action must be an action, such as Bid(3) or parse_action('AS'), not"
NOT_RULES = "rules must be a Rules, not str"
NOT_STATE = "state must be a State, not View"
VIEW = view(DEALT, 1)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: apply(DEALT, 3), f"{NOT_ACTION} 3"),
        (lambda: apply(new_game(), "AS"), f"{NOT_ACTION} 'AS'"),
        (lambda: apply(DEALT, Bid(3), by=True), "by must be a whole number, not True"),
        (lambda: view(DEALT, True), "seat must be a whole number, not True"),
        (lambda: legal_actions(3), "state_or_view must be a State or a View, not 3"),
        (lambda: apply(VIEW, Bid(3)), NOT_STATE),
        (lambda: deal(VIEW, seed=1), NOT_STATE),
        (lambda: undo(VIEW), NOT_STATE),
        (lambda: view(VIEW, 0), NOT_STATE),
        (lambda: spades.stack_deck(VIEW, []), NOT_STATE),
        (lambda: spades.determinize(DEALT, Random()), "view must be a View, not State"),
        (lambda: spades.determinize(VIEW, 7), "rng must be a Random, not int"),
        (lambda: new_game("basic"), NOT_RULES),
        (lambda: spades.first_dealer("basic", 1), NOT_RULES),
        (lambda: spades.trick_winner("basic", "AS"), NOT_RULES),
        (lambda: spades.score_round("basic", [], []), NOT_RULES),
        (lambda: spades.game_winner("basic", [], 1), NOT_RULES),
        (lambda: spades.scoresheet("basic", []), NOT_RULES),
        (lambda: spades.play_game([], "basic"), NOT_RULES),
    ],
)
def test_arguments_of_the_wrong_type_are_named(call, message):
    with refused(message, TypeError):
        call()


def stored_values():
    options = {"exchange": True, "exchange_deficit": None, "blind_nil": True}
    state = after(table("2C/3C/4C/5C", exchange_cards=1, **options), "blind nil,look,1,1,look,1")
    state = after(state, "exchange,give 2C,give 4C,decline,decline,2C,5C,4C,3C")
    state = after(deal(state, seed=1), "blind nil")
    return state, view(state, 1), view(state, 2), state.rules, spades.events(state, 0)


def test_pickles_of_the_first_release_still_load():
    stored = pickle.loads(Path(__file__).with_name("stored.pickle").read_bytes())
    assert stored == stored_values()
    assert stored[1].rounds == stored[0].rounds


def test_a_new_game_has_nothing_to_undo_and_is_its_own_copy():
    state = new_game()
    with refused("there is nothing to undo: this game has not been dealt yet"):
        undo(state)
    assert copy.copy(state) is copy.deepcopy(state) is state
