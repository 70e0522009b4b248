import asyncio
import errno
import json
import os
import threading

import pytest
from aiohttp import ClientSession

import spades
from docs.examples.online import room, store
from docs.examples.online.table import Table
from spades import records

from .clients import SMALL, Visitor, next_to_act, open_table, start_game
from .process import Process
from .serving import async_test, eventually, file_of, name_of, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")


def full_disk(descriptor):
    raise OSError(errno.ENOSPC, "No space left on device")


@async_test
async def test_a_server_killed_in_mid_trick_goes_on_where_it_was(tmp_path):
    with Process(tmp_path, "--pace", "0") as server:
        async with ClientSession() as session:
            players = await start_game(session, server.url, {**SMALL, "max_rounds": 2}, 4)
            while len((player := await next_to_act(players)).view["trick"]) < 2:
                await player.move(player.view["legal"][-1])
            before = [(each.table["turn"], each.view) for each in players]
            seed = store.load(file_of(player, tmp_path)).seed

            server.kill()
            server.start()
            for each in players:
                await each.connect()
            assert [(each.table["turn"], each.view) for each in players] == before

            await players[3].send(type="bot", seat=3)
            await asyncio.gather(*(each.play(lambda legal: legal[-1]) for each in players[:3]))
    game = store.load(file_of(player, tmp_path)).state
    second_deal = spades.deal(spades.new_game(game.rules, round_number=2), seed=seed)
    assert second_deal.history[0] in game.history


@async_test
async def test_nobody_hears_of_a_move_until_it_is_on_disk(tmp_path, monkeypatch):
    syncing, may_finish = threading.Event(), threading.Event()
    async with serving(tmp_path) as server:
        player = await next_to_act(await start_game(*server.at, {}, 4))
        monkeypatch.setattr(os, "fsync", lambda _: syncing.set() or may_finish.wait(30))
        moving = asyncio.create_task(player.move())
        await eventually(syncing.is_set)
        assert (await Visitor(player.session, player.url).connect())["turn"] == 1
        assert not moving.done()
        may_finish.set()
        await moving
        assert store.load(file_of(player, tmp_path)).turn == 2


@async_test
async def test_a_move_that_cannot_be_saved_is_refused_and_changes_nothing(tmp_path, monkeypatch):
    async with serving(tmp_path) as server:
        player = await next_to_act(await start_game(*server.at, {}, 4))
        saved = file_of(player, tmp_path).read_bytes()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            assert await player.refused(type="move", turn=1, action="bid 5") == "not_saved"
            with pytest.raises(AssertionError, match="not_saved"):
                await open_table(*server.at, {})
        assert [path.read_bytes() for path in tmp_path.iterdir()] == [saved]
        assert len(server.rooms) == 1
        await player.move("bid 2")
        assert [bid for bid in player.view["bids"] if bid] == ["bid 2"]


@async_test
async def test_a_bot_goes_on_when_the_disk_recovers(tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(room, "RETRY", 0.01)
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {"target": 10**9, "floor": None})
        await host.send(type="start")
        await host.until(lambda table: table["turn"])
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full_disk)
            await eventually(lambda: caplog.text.count("No space left") > 1)
        turn = server.rooms[name_of(host)].table.turn
        await host.until(lambda table: table["turn"] > turn)


@async_test
async def test_a_table_file_is_private_and_holds_no_token(tmp_path):
    folder = tmp_path / "tables"
    async with serving(folder) as server:
        (player,) = await start_game(*server.at, {}, 1)
    path = file_of(player, folder)
    if os.name == "posix":  # Windows has access lists, and reports no such modes.
        assert (folder.stat().st_mode & 0o777, path.stat().st_mode & 0o777) == (0o700, 0o600)
    assert player.token not in path.read_text()
    table = store.load(path)
    assert not any(secret in repr(table) for secret in (table.seed, table.host))


@async_test
async def test_damaged_files_are_reported_and_stop_no_other_table(tmp_path, caplog):
    table = Table.open(spades.Rules(), "host").dealt()
    store.save(table, tmp_path / "sound.json")
    text = (tmp_path / "sound.json").read_text()
    changes = [
        {"players": []},
        {"players": [{"name": 1}] * 4},
        {"seed": None},
        {"record": "{}"},
        {"record": records.dumps(spades.view(table.state, 0))},
    ]
    damaged = ["", text[:200], "[]", "[" * 10**5, "\udcff"]
    damaged += [json.dumps(json.loads(text) | change) for change in changes]
    for number, each in enumerate(damaged):
        (tmp_path / f"{number}.json").write_text(each, errors="surrogateescape")
    (tmp_path / "folder.json").mkdir()

    async with serving(tmp_path) as server:
        assert {name: each.table for name, each in server.rooms.items()} == {"sound": table}
    assert caplog.text.count("Skipping") == len(damaged) + 1
    assert len([*tmp_path.iterdir()]) == len(damaged) + 2
