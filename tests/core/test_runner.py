from random import Random

import pytest

from spades import (
    Bid,
    IllegalActionError,
    Phase,
    Reason,
    Rules,
    SpadesError,
    deal,
    first_dealer,
    legal_actions,
    new_game,
    play_game,
    view,
)
from spades.arena import BotError
from spades.bots import RandomBot
from tests.tables import miniature, refused

BOTS = [RandomBot()] * 4


def test_a_seed_fixes_the_lot_the_deals_and_the_bots():
    state = play_game(BOTS, seed="7")
    assert state.is_over
    assert state == play_game(iter(BOTS), Rules(), seed=7) != play_game(BOTS, seed=8)
    assert state.history[0] == deal(new_game(), seed=7).history[0]
    for seed in range(4):
        assert play_game(BOTS, seed=seed).rounds[0].dealer == first_dealer(Rules(), seed)


def test_without_a_seed_games_differ():
    assert play_game(BOTS).history[0] != play_game(BOTS).history[0]


def test_weak_teams_with_no_floor_stop_at_the_limit():
    endless = miniature("AC AD AH AS", floor=None, target=10**9)
    state = play_game(BOTS, endless, seed=1)
    assert (state.phase, len(state.rounds), state.winner) == (Phase.DEAL, 1000, None)
    assert len(play_game(BOTS, endless, seed=1, round_limit=1).rounds) == 1


def test_each_seat_has_a_generator_of_its_own_that_is_not_the_seeds():
    first = {}

    def spy(known, rng):
        first.setdefault(known.seat, rng.random())
        return legal_actions(known)[0]

    play_game([spy] * 4, seed=7, round_limit=1)
    assert len({*first.values(), Random(7).random(), Random("7").random()}) == 6
    # Seeded games must repeat in every release. SHAKE-256 of "spades/bot/0/7", from openssl:
    assert (
        first[0]
        == Random(
            bytes.fromhex("07541f95531abe62fe399cf5c8f8dea413e03694f769eb7024ae9d21f6cb235f")
        ).random()
    )


def test_a_bot_that_raises_is_named():
    def broken(known, rng):
        raise KeyError("oops")

    with pytest.raises(SpadesError) as caught:
        play_game([*BOTS[:2], broken, BOTS[3]], seed=1)
    assert str(caught.value) == "in round 1, the bot in seat 2 (South) raised KeyError('oops')"
    assert isinstance(caught.value.__cause__, KeyError)


def test_a_bots_own_error_keeps_its_class_and_gains_its_seat():
    def silent(known, rng):
        raise BotError("the program is silent")

    with refused("in round 1, the bot in seat 1 (East): the program is silent", BotError):
        play_game([BOTS[0], silent, *BOTS[2:]], seed=1)
    assert vars(BotError("silent")) == {"seed": "", "record": ""}


def test_a_bot_that_moves_illegally_is_named():
    with pytest.raises(IllegalActionError) as caught:
        play_game([*BOTS[:2], lambda known, rng: Bid(99)], Rules(players=3), seed=1)
    assert caught.value.reason is Reason.BID_NOT_ALLOWED
    assert str(caught.value).startswith(
        "in round 1, the bot in seat 2 made an illegal move: Seat 2 may"
    )


def test_a_bot_that_returns_no_action_is_named():
    with pytest.raises(
        SpadesError, match=r"seat 0 \(North\) made no move: action must be .* not None"
    ):
        play_game([lambda known, rng: None, *BOTS[1:]], seed=1)


def test_the_table_is_checked_before_play():
    with refused("bots must hold one for each seat: 4, not 3"):
        play_game(BOTS[:3])
    with refused("round_limit must be at least 1, not 0"):
        play_game(BOTS, round_limit=0)
    with refused("the bot in seat 0 must be a function or a callable instance, not 3", TypeError):
        play_game([3] * 4)
    with pytest.raises(TypeError, match="callable instance"):
        play_game([RandomBot] * 4)


def test_a_bot_cannot_choose_out_of_turn():
    with refused("a bot can choose only from the view of the seat whose turn it is"):
        RandomBot()(view(new_game(), 0), Random(0))
