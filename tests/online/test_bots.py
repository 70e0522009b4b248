import os
import threading

import pytest

import spades
from docs.examples.online import bots

from .clients import next_to_act, open_table, start_game
from .serving import async_test, eventually, serving

STATE = spades.deal(spades.new_game(), seed=1)
VIEW = spades.view(STATE, STATE.to_act)


def bids_seven(view, rng):
    return spades.Bid(7)


def bids_too_much(view, rng):
    return spades.Bid(14)


def raises(view, rng):
    raise RuntimeError("no idea")


def dies(view, rng):
    os._exit(1)


@pytest.mark.parametrize("bot", [bids_too_much, raises])
@async_test
async def test_a_failing_bot_is_reported_and_its_seat_still_moves(bots_in_threads, bot, caplog):
    assert await bots.choose(bot, VIEW) in spades.legal_actions(VIEW)
    assert "A bot failed" in caplog.text


@async_test
async def test_a_worker_that_dies_is_replaced(caplog):
    assert await bots.choose(dies, VIEW) in spades.legal_actions(VIEW)
    assert await bots.choose(bids_seven, VIEW) == spades.Bid(7)
    assert caplog.text.count("A bot failed") == 1


@async_test
async def test_people_play_on_while_a_bot_thinks_at_another_table(bots_in_threads, tmp_path):
    given, may_answer = [], threading.Event()

    def ponders(view, rng):
        given.append(view)
        may_answer.wait(30)
        return spades.legal_actions(view)[0]

    async with serving(tmp_path, ponders) as server:
        host = await open_table(*server.at, {})
        await host.send(type="start")
        await eventually(lambda: given)
        await (await next_to_act(await start_game(*server.at, {}, 4))).move()
        assert [type(each) for each in given] == [spades.View]
        may_answer.set()
