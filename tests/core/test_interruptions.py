"""Claims, resignations, redeals and penalties (section 9 of the rules)."""

import pickle
from hashlib import shake_256
from itertools import pairwise
from random import Random

import pytest

from spades import (
    Card,
    Claimed,
    Dealt,
    GameOver,
    IllegalActionError,
    Penalized,
    Phase,
    Reason,
    Redealt,
    Resigned,
    RoundScored,
    Rules,
    View,
    apply,
    can_claim,
    claim,
    deal,
    determinize,
    events,
    legal_actions,
    new_game,
    parse_cards,
    penalize,
    presets,
    redeal,
    resign,
    score_round,
    set_up,
    undo,
    view,
)
from tests.tables import after, miniature, random_game, refused, table

HANDS = "AC AS KS/2C QS 2H/3C 3H 4H/4C 5H 6H"
ON_LEAD = after(table(HANDS, opening_lead="left"), "3,1,0,1, AC,2C,3C,4C")
OVER = resign(new_game(), 0)


def on_lead(hand, unseen, **options):
    cards = unseen.split()
    hands = [hand, *(cards[first::3] for first in range(3))]
    return set_up(Rules(**options), hands=hands, bids=[4, 3, 3, 2], to_act=0)


def error_of(transition, *arguments, **options):
    with pytest.raises(IllegalActionError) as caught:
        transition(*arguments, **options)
    return caught.value


def finished(state):
    while legal := legal_actions(state):
        state = apply(state, legal[0])
    return state


@pytest.mark.parametrize(
    ("hand", "unseen", "may_claim"),
    [
        ("AS KS", "QS 2H 3H 4H 5H 6H", True),
        ("AS 2H", "QS 3C 4C 5C 6C 7C", True),
        ("AS AH", "QS JS 2H 3H 4C 5C", False),
        ("AH 2H", "KH 3C 4C 5C 6C 7C", True),
        ("AH 2H", "KH 3H 4C 5C 6C 7C", False),
    ],
)
def test_a_seat_may_claim_only_if_it_is_sure(hand, unseen, may_claim):
    state = on_lead(hand, unseen)
    assert can_claim(view(state, 0)) is may_claim
    if may_claim:
        assert claim(state, 0).rounds[-1].tricks_won[0] == state.tricks_won[0] + 2
    else:
        error = error_of(claim, state, 0)
        assert (error.reason, error.rule, error.seat) == (Reason.CLAIM_NOT_SURE, "9.1", 0)
        assert (
            str(error)
            == "North may not claim, since another seat might still win a trick (rule 9.1)"
        )


def test_a_seat_that_may_not_lead_its_spade_cannot_draw_the_trumps():
    hands = "AC AS AH/2C QS 2D/3C 3D 4D/4C 5D 6D"
    for must_break in (False, True):
        state = table(hands, opening_lead="left", must_break_spades=must_break)
        assert can_claim(view(after(state, "3,1,0,1, AC,2C,3C,4C"), 0)) is not must_break


def test_a_card_that_the_seat_discarded_in_the_draw_is_not_unseen():
    rules = miniature("AC KH AH 2C 3C 4C 5C 2D", players=2, opening_lead="left")
    for deck, may_claim in [
        ("AC AH 2C 3C KH 4C 5C 2D", True),
        ("AC 4C 2C 3C KH AH 5C 2D", True),
        ("AC 4C 2C AH KH 3C 5C 2D", False),
    ]:
        state = after(deal(new_game(rules, dealer=1), deck=deck), "keep,keep,keep,keep, 1,1, AC,2C")
        assert can_claim(view(state, 0)) is may_claim


def test_a_claim_shows_the_hand_and_scores_the_round_with_no_invented_play():
    state = claim(ON_LEAD, 0)
    played, shown = state.rounds[-1], parse_cards("KS AS")
    assert (played.claimed_by, played.claimed, played.tricks_won) == (0, shown, (3, 0, 0, 0))
    assert (played.tricks, played.scores) == (ON_LEAD.tricks, finished(ON_LEAD).scores)
    assert state.history == (*ON_LEAD.history, Claimed(0, shown))
    assert events(state, None)[-2:] == (Claimed(0, shown), RoundScored(played))
    assert Claimed(0, shown).to_dict() == {"type": "claimed", "seat": 0, "hand": ["KS", "AS"]}


@pytest.mark.parametrize(
    ("state", "seat", "reason"),
    [
        (OVER, 0, Reason.GAME_OVER),
        (new_game(), 0, Reason.WRONG_PHASE),
        (ON_LEAD, 1, Reason.NOT_YOUR_TURN),
        (ON_LEAD, None, Reason.NOT_YOUR_TURN),
        (table(HANDS), 0, Reason.WRONG_PHASE),
        (after(table("AS/2C/3C/4C", opening_lead="left"), "1,1,0,0"), 0, Reason.CLAIM_NOT_SURE),
        (after(on_lead("2H 3H", "AS 4H 5H KS 6H 7H"), "2H"), 1, Reason.CLAIM_NOT_SURE),
    ],
)
def test_a_claim_at_the_wrong_moment_is_refused(state, seat, reason):
    assert not can_claim(view(state, seat))
    assert error_of(claim, state, seat).reason is reason


@pytest.mark.parametrize("state", [new_game(), table(HANDS), ON_LEAD])
def test_a_seat_may_resign_at_any_time(state):
    over = resign(penalize(state, 0, adjustment=50), 3)
    assert (over.phase, over.winner, over.ending) == (Phase.OVER, 0, "resignation")
    assert (over.rounds, over.scores, over.adjustments) == ((), state.scores, (0, 0))
    assert over.hands == ((),) * 4
    assert events(over, 1)[-2:] == (Resigned(3), GameOver(0))
    assert "wins by resignation" in over._repr_svg_()


@pytest.mark.parametrize(
    ("scores", "seat", "winner"),
    [([90, 10, 20, 0], 0, 2), ([10, 90, 10, 10], 1, 2), ([10, 10, 0, 0], 2, 0)],
)
def test_the_best_of_the_others_wins_and_on_a_tie_the_next_clockwise(scores, seat, winner):
    assert resign(new_game(Rules(solo=True), scores=scores), seat).winner == winner


def test_every_game_says_why_it_is_over():
    state = after(table("2C/3C/4C/5C", max_rounds=1), "1,1,1,0")
    assert (state.ending, finished(state).ending) == (None, "rounds")


def test_nothing_interrupts_a_game_that_is_over_and_a_spectator_cannot_resign():
    errors = [error_of(resign, OVER, 1), error_of(redeal, OVER), error_of(penalize, OVER, 0)]
    assert {error.reason for error in errors} == {Reason.GAME_OVER}
    assert error_of(resign, ON_LEAD, None).reason is Reason.NOT_YOUR_TURN


def test_a_redeal_keeps_the_rounds_number_and_its_dealer_unless_the_deal_passes():
    same, passed = redeal(ON_LEAD), redeal(ON_LEAD, next_dealer=True)
    assert (same.phase, same.round_number, same.dealer, passed.dealer) == (Phase.DEAL, 1, 3, 0)
    assert (same.bids, same.tricks, same.rounds) == ((None,) * 4, (), ())
    assert events(deal(passed, seed=1), None)[-2:] == (Redealt(0), Dealt(1, 0))
    assert error_of(redeal, same).reason is Reason.WRONG_PHASE


def test_each_redeal_has_its_own_shuffle_and_the_next_round_its_usual_one():
    def deck(text):
        keys = shake_256(text.encode()).digest(8 * 52)
        return tuple(
            sorted(Rules().deck, key=lambda card: keys[8 * Rules().deck.index(card) :][:8])
        )

    state = deal(new_game(), seed=7)
    for redeals in (1, 2):
        state = deal(penalize(redeal(state), 0, adjustment=1), seed=7)
        assert state.history[-1] == deck(f"spades/1/1.{redeals}/7")
    assert deal(finished(state), seed=7).history[-1] == deck("spades/1/2/7")


def test_penalties_add_up_and_score_as_on_paper():
    state = penalize(deal(penalize(new_game(), 0, adjustment=-5), seed=1), 1, forfeit=1)
    state = penalize(penalize(after(state, "3,3,3,3"), 1, forfeit=2), 0, adjustment=-20)
    assert (state.forfeits, view(state, None).adjustments) == ((0, 3), (-25, 0))
    assert "forfeits 0 3, adjustments -25 0" in repr(state)
    assert all(words in state._repr_svg_() for words in ("forfeit 3", "adjustment -25"))
    end = finished(state)
    played = end.rounds[-1]
    paper = score_round(
        Rules(), played.bids, played.tricks_won, forfeits=[0, 3], adjustments=[-25, 0]
    )
    assert (played.items, played.scores, played.forfeits) == (paper.items, paper.scores, (0, 3))
    assert (end.forfeits, end.adjustments) == ((0, 0), (0, 0))


def test_an_adjustment_outlasts_a_redeal_and_a_forfeit_does_not():
    state = redeal(penalize(ON_LEAD, 0, forfeit=1, adjustment=-10))
    assert (state.forfeits, state.adjustments) == ((0, 0), (-10, 0))
    assert error_of(penalize, state, 0, forfeit=1).reason is Reason.WRONG_PHASE


def test_a_penalty_that_makes_no_sense_is_refused():
    with refused("forfeit must be at least 0, not -1"):
        penalize(ON_LEAD, 0, forfeit=-1)
    with refused("team must be from 0 to 1, not 2"):
        penalize(ON_LEAD, 2, forfeit=1)
    with pytest.raises(ValueError, match="North-South's adjustment must be at most"):
        penalize(penalize(ON_LEAD, 0, adjustment=2**62), 0, adjustment=2**62)


def test_a_waiting_penalty_is_part_of_a_position():
    penalties = {"forfeits": [0, 2], "adjustments": [-5, 0]}
    real = penalize(penalize(ON_LEAD, 1, forfeit=2), 0, adjustment=-5)
    known = view(real, 1)
    assert known != view(ON_LEAD, 1)
    sampled = determinize(known, Random(1))
    assert view(sampled, 1) == known
    assert pickle.loads(pickle.dumps(sampled)) == sampled
    given = {"seat": 1, "dealer": 3, "hand": known.hand, "actions": known.actions}
    assert View.from_table(real.rules, **given, **penalties) == known
    made = set_up(real.rules, hands=real.hands, bids=real.bids, to_act=0, **penalties)
    assert finished(made).scores == finished(real).scores


def interrupted_game():
    states = [new_game(ON_LEAD.rules, dealer=3)]
    steps = [
        lambda state: penalize(state, 0, adjustment=5),
        lambda state: deal(state, seed=1),
        lambda state: penalize(state, 1, forfeit=1),
        lambda state: after(state, "2"),
        redeal,
        lambda state: deal(state, deck=ON_LEAD.history[0]),
        *(lambda state, move=move: apply(state, move[1]) for move in ON_LEAD.history[1:]),
        lambda state: penalize(state, 1, forfeit=1),
        lambda state: penalize(state, 1, adjustment=1),
        lambda state: claim(state, 0),
        lambda state: deal(state, seed=1),
        lambda state: redeal(state, next_dealer=True),
        lambda state: penalize(state, 1, adjustment=2),
        lambda state: resign(state, 2),
    ]
    for step in steps:
        states.append(step(states[-1]))
    return states


def test_each_interruption_is_in_the_history_and_can_be_undone():
    states = interrupted_game()
    for before, state in pairwise(states):
        assert (undo(state), state.history[:-1]) == (before, before.history)
        assert state != before
    assert states[-1].history[-3:] == (Redealt(1), Penalized(1, 0, 2), Resigned(2))
    assert all(isinstance(action, tuple) for s in states for action in view(s, 0).actions)


@pytest.mark.parametrize("seat", [0, 1, None])
def test_interruptions_only_append_to_the_events(seat):
    states = interrupted_game()
    every = events(states[-1], seat)
    for state in states:
        assert events(state, seat) == every[: len(events(state, seat))]
    for since in range(len(every) + 2):
        assert events(interrupted_game()[-1], seat, since=since) == every[since:]
        assert events(states[-1], seat, since=since) == every[since:]


def test_states_and_views_with_interruptions_come_through_a_pickle():
    for state in interrupted_game():
        for value in (state, view(state, 1), view(state, None)):
            loaded = pickle.loads(pickle.dumps(value))
            assert (loaded, loaded.rounds, loaded.ending) == (value, value.rounds, value.ending)


def test_the_draw_is_thrown_in_with_the_round():
    drawing = random_game(new_game(presets.TWO_PLAYERS), 1, 1)[9]
    again = deal(redeal(drawing), seed=1)
    assert (again.phase, view(again, 0).drawn) == (Phase.DRAW, ())
    assert isinstance(view(again, again.to_act).offered, Card)
