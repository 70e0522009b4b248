import threading

import pytest
from attrs import evolve

import spades
from docs.examples.online import store

from .clients import Visitor, is_over, open_table
from .positions import after, claimable, seated, token_of
from .secrecy import assert_nothing_leaked
from .serving import async_test, eventually, file_of, name_of, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")


async def visit(server, name, *people):
    session, url = server.at
    visitors = [Visitor(session, f"{url}/tables/{name}", token_of(each)) for each in people]
    for visitor in visitors:
        await visitor.connect()
    return visitors


@async_test
async def test_a_claim_shows_one_hand_to_everyone_and_outlives_the_server(tmp_path):
    table = claimable("Anna", "Bo", max_rounds=1)
    shown = {"type": "claimed", "seat": 0, "hand": ["AD", "KS", "AS"]}
    async with serving(tmp_path) as server:
        name = await server.lobby.add(table)
        anna, bo, watcher = everyone = await visit(server, name, "Anna", "Bo", "Watcher")
        assert [each.view["can_claim"] for each in everyone] == [True, False, False]
        assert await anna.refused(type="claim", turn=table.turn - 1) == "stale"
        assert await bo.refused(type="claim", turn=table.turn) == "not_your_turn"
        assert await watcher.refused(type="claim", turn=table.turn) == "no_seat"
        await anna.send(type="claim", turn=table.turn)
        for visitor, seat in zip(everyone, [0, 1, None], strict=True):
            assert shown in (await visitor.until(is_over))["events"]
            assert_nothing_leaked(visitor.received, file_of(anna, tmp_path), seat)
        assert await anna.refused(type="claim", turn=table.turn) == "stale"
    async with serving(tmp_path) as server:
        (watcher,) = await visit(server, name, "Watcher")
    assert shown in watcher.table["log"]
    assert watcher.view["rounds"][0]["tricks_won"] == [4, 0, 0, 0]


@async_test
async def test_a_claim_that_is_not_sure_is_refused(tmp_path):
    table = after(seated(spades.Rules(opening_lead="left"), "Anna"), *["bid 3"] * 4)
    async with serving(tmp_path) as server:
        (anna,) = await visit(server, await server.lobby.add(table), "Anna")
        assert not anna.view["can_claim"]
        assert await anna.refused(type="claim", turn=table.turn) == "claim_not_sure"


@async_test
async def test_a_player_whose_seat_a_bot_holds_can_neither_claim_nor_resign(tmp_path):
    table = claimable("Anna")
    table = evolve(table, players=(evolve(table.players[0], bot=True), None, None, None))
    async with serving(tmp_path, pace=10) as server:
        (anna,) = await visit(server, await server.lobby.add(table), "Anna")
        assert await anna.refused(type="claim", turn=table.turn) == "not_allowed"
        assert await anna.refused(type="resign") == "not_allowed"


@async_test
async def test_nobody_resigns_before_the_start(tmp_path):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        await host.sit(0, "Anna")
        assert await host.refused(type="resign") == "not_allowed"


@async_test
async def test_a_resignation_overrules_a_thinking_bot_and_outlives_the_server(tmp_path):
    asked, may_answer = threading.Event(), threading.Event()

    def slow(view, rng):
        asked.set()
        may_answer.wait(30)
        return spades.NIL

    table = after(seated(spades.Rules(), None, "Anna", "Bo"))
    async with serving(tmp_path, slow) as server:
        name = await server.lobby.add(table)
        anna, bo, watcher = everyone = await visit(server, name, "Anna", "Bo", "Watcher")
        await eventually(asked.is_set)
        assert await watcher.refused(type="resign") == "no_seat"
        await anna.send(type="resign")
        for visitor in everyone:
            await visitor.until(is_over)
        assert await bo.refused(type="resign") == "game_over"
        may_answer.set()
        await eventually(server.rooms[name_of(anna)]._autoplay.done)
    path = file_of(anna, tmp_path)
    assert store.load(path).state == spades.resign(table.state, 1)
    assert_nothing_leaked(anna.received, path, 1)
    assert_nothing_leaked(bo.received, path, 2)
    async with serving(tmp_path) as server:
        (watcher,) = await visit(server, name, "Watcher")
    assert {"type": "resigned", "seat": 1} in watcher.table["log"]
    assert (watcher.view["ending"], watcher.view["winner"]) == ("resignation", 0)
