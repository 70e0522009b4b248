import asyncio
import json
import socket

import pytest
from aiohttp import WSCloseCode, WSServerHandshakeError, web
from yarl import URL

from docs.examples.online import lobby, room
from docs.examples.online import server as http

from .clients import SMALL, Visitor, is_over, join, next_to_act, open_table, start_game
from .serving import async_test, eventually, file_of, name_of, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")

TOKEN = "t" * 32
MALFORMED = [
    "", "{", "null", "[]", "7", '"start"', "{}", "[" * 2000, '{"type": ["move"]}',
    '{"type": "cheat"}', '{"type": "hello"}', '{"type": "move", "action": "bid 3"}',
    '{"type": "move", "turn": true, "action": "bid 3"}',
    '{"type": "move", "turn": 1.0, "action": "bid 3"}',
    '{"type": "move", "turn": 1, "action": 3}',
    '{"type": "move", "turn": 1, "action": "dance"}',
    '{"type": "move", "turn": 1, "action": "play \\ud800"}',
    '{"type": "claim"}', '{"type": "claim", "turn": null}', '{"type": "claim", "turn": true}',
    '{"type": "bot", "seat": -1}', '{"type": "bot", "seat": 4}', '{"type": "bot", "seat": true}',
    '{"type": "sit", "seat": NaN, "name": "x"}', '{"type": "sit", "seat": 0, "name": 1}',
]  # fmt: skip


async def post(server, body, **options):
    session, url = server.at
    async with session.post(f"{url}/tables", data=json.dumps(body), **options) as reply:
        return reply.status, await reply.json()


@async_test
async def test_bad_messages_get_errors_and_disturb_nobody(tmp_path):
    async with serving(tmp_path) as server:
        players = await start_game(*server.at, {}, 4)
        player = await next_to_act(players)
        other = players[player.view["seat"] - 1]
        saved, received = file_of(player, tmp_path).read_bytes(), len(other.received)

        for text in MALFORMED:
            await player.socket.send_str(text)
            assert (await player.error())["reason"] == "malformed", text
        await player.socket.send_bytes(b"\xff\x00\xfe")
        assert (await player.error())["reason"] == "malformed"
        assert await player.refused(type="back", pad="x" * http.MAX_MESSAGE) == "too_large"
        assert await player.refused(type="move", turn=1, action="bid 14") == "bid_not_allowed"
        assert await player.refused(type="move", turn=1, action="AS") == "wrong_phase"
        assert file_of(player, tmp_path).read_bytes() == saved

        await player.move()
        await other.until(lambda table: table["turn"] == 2)
        assert len(other.received) == received + 1


@async_test
async def test_a_refusal_names_the_rule_or_the_options_at_fault(tmp_path):
    async with serving(tmp_path) as server:
        player = await next_to_act(await start_game(*server.at, {"zero_bid": "forbidden"}, 4))
        await player.send(type="move", turn=1, action="nil")
        error = await player.error()
        assert (error["rule"], error["allowed"]) == ("3.2", player.view["legal"])
        assert player.view["restriction"]["rule"] == "3.2"
        _, error = await post(server, {"token": TOKEN, "rules": {"solo": True, "exchange": True}})
        assert error["options"] == ["exchange", "solo"]


@async_test
async def test_a_move_out_of_turn_is_refused(tmp_path):
    async with serving(tmp_path) as server:
        players = await start_game(*server.at, {}, 4)
        other = players[players[0].view["to_act"] - 1]
        assert await other.refused(type="move", turn=1, action="bid 3") == "not_your_turn"


@async_test
async def test_a_repeated_move_counts_once_though_it_would_be_legal_again(tmp_path):
    async with serving(tmp_path) as server:
        (player,) = await start_game(*server.at, {"players": 2}, 1)
        turn = (await player.until(lambda table: table["view"]["legal"]))["turn"]
        await player.move("keep")
        await player.until(lambda table: "keep" in table["view"]["legal"])
        assert await player.refused(type="move", turn=turn, action="keep") == "stale"
        assert server.rooms[name_of(player)].table.turn == turn + 2


@async_test
async def test_two_pages_of_one_seat_cannot_both_move(tmp_path):
    async with serving(tmp_path) as server:
        player = await next_to_act(await start_game(*server.at, {}, 4))
        twin = Visitor(player.session, player.url, player.token)
        await twin.connect()
        for page, action in [(player, "bid 3"), (twin, "bid 4")]:
            await page.send(type="move", turn=1, action=action)
        errors = [asyncio.create_task(page.error()) for page in (player, twin)]
        (error,), (silence,) = await asyncio.wait(errors, return_when=asyncio.FIRST_COMPLETED)
        silence.cancel()
        assert error.result()["reason"] == "stale"


@async_test
async def test_a_huge_message_ends_only_its_own_connection(tmp_path):
    async with serving(tmp_path) as server:
        player = await next_to_act(await start_game(*server.at, {}, 4))
        watcher = await join(player)
        await watcher.socket.send_str("x" * http.MAX_READ)
        assert (await watcher.socket.receive()).data == WSCloseCode.MESSAGE_TOO_BIG
        await player.move()


@async_test
async def test_a_page_that_reads_nothing_holds_up_nobody(tmp_path, monkeypatch):
    send, stuck, unstuck = web.WebSocketResponse.send_json, [], asyncio.Event()

    async def blocking_the_watcher(socket, frame):
        if frame["turn"] and frame["view"]["seat"] is None:
            stuck.append(frame)
            await unstuck.wait()
        await send(socket, frame)

    monkeypatch.setattr(web.WebSocketResponse, "send_json", blocking_the_watcher)
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {**SMALL, "max_rounds": 1})
        watcher = await join(host)
        await host.sit(0, "Host")
        await host.send(type="start")
        await host.play(lambda legal: legal[-1])
        assert len(stuck) == 1
        unstuck.set()
        await watcher.until(is_over)
        assert len(stuck) == 2
        assert sum(text.count('"trick_won"') for text in watcher.received) >= 4


@async_test
async def test_a_silent_connection_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(http, "HEARTBEAT", 0.5)
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        # A client that is not reading answers no ping.
        await eventually(lambda: not server.rooms[name_of(host)].pages)


@async_test
async def test_a_page_that_gives_up_connecting_leaves_no_error_in_the_log(tmp_path, caplog):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        url = URL(f"{host.url}/socket")
        # The loop stands still meanwhile, so the page is gone before the server reads this.
        with socket.create_connection((url.host, url.port)) as page:
            page.sendall(
                f"GET {url.path} HTTP/1.1\r\nHost: {url.authority}\r\nUpgrade: websocket\r\n"
                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
            )
        await join(host)
    assert caplog.text == ""


@async_test
async def test_a_connection_needs_a_table_and_a_long_token(tmp_path):
    async with serving(tmp_path) as server:
        session, url = server.at
        host = await open_table(session, url, {})
        for visitor, reason in [
            (Visitor(session, f"{url}/tables/none"), "no_table"),
            (Visitor(session, host.url, "short"), "malformed"),
            (Visitor(session, host.url, ["t"] * 32), "malformed"),
            (Visitor(session, host.url, "\ud800" * 32), "malformed"),
        ]:
            assert (await visitor.connect())["reason"] == reason
            assert (await visitor.socket.receive()).data == WSCloseCode.POLICY_VIOLATION


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1", "null"])
@async_test
async def test_a_page_from_another_origin_is_turned_away(tmp_path, origin):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        with pytest.raises(WSServerHandshakeError, match="403"):
            await host.connect(origin=origin)
        status, _ = await post(server, {"token": TOKEN, "rules": {}}, headers={"Origin": origin})
        assert status == 403
        assert (await host.connect(origin=server.at[1]))["type"] == "table"


@pytest.mark.parametrize(
    ("body", "advice"),
    [
        ([], "token and rules"),
        ({"token": "short", "rules": {}}, "at least 32"),
        ({"token": TOKEN, "rules": "basic"}, "map options"),
        ({"token": TOKEN, "rules": {"taget": 1}}, "did you mean 'target'"),
        ({"token": TOKEN, "rules": {"target": "high"}}, "target"),
        ({"token": TOKEN, "rules": {"target": 10**100}}, "target must be at most"),
        ({"token": TOKEN, "rules": {"players": 3, "exchange": True}}, "exchange"),
        ({"token": TOKEN * 100, "rules": {}}, "at most 2048 bytes"),
    ],
)
@async_test
async def test_a_bad_request_opens_no_table(tmp_path, body, advice):
    async with serving(tmp_path) as server:
        status, error = await post(server, body)
        assert (status, server.rooms, [*tmp_path.iterdir()]) == (400, {}, [])
        assert advice in error["message"]


@async_test
async def test_a_list_of_tables_needs_a_token_and_has_only_that_persons(tmp_path):
    async with serving(tmp_path) as server:
        session, url = server.at
        host, friend = await start_game(session, url, {}, 2)
        watcher = await join(host)
        for visitor, links in (host, [host.url]), (friend, [host.url]), (watcher, []):
            async with session.post(f"{url}/my-tables", json={"token": visitor.token}) as reply:
                assert [url + table["url"] for table in await reply.json()] == links
        for body in "", "[]", "{}", '{"token": "short"}':
            async with session.post(f"{url}/my-tables", data=body) as reply:
                assert (reply.status, (await reply.json())["reason"]) == (400, "malformed")


@async_test
async def test_watchers_cannot_keep_a_player_out(tmp_path):
    async with serving(tmp_path) as server:
        (player,) = await start_game(*server.at, {}, 1)
        watchers = [await join(player) for _ in range(room.MAX_PAGES)]
        assert all(watcher.table for watcher in watchers)
        assert (await Visitor(player.session, player.url).connect())["reason"] == "full"
        assert (await player.connect())["view"]["seat"] == 0


@async_test
async def test_only_a_finished_or_abandoned_table_is_evicted(tmp_path, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_TABLES", 3)
    request = {"token": TOKEN, "rules": {}}
    async with serving(tmp_path) as server:
        (finished,) = await start_game(*server.at, {**SMALL, "max_rounds": 1}, 1)
        await finished.play(lambda legal: legal[-1])
        (playing,) = await start_game(*server.at, {}, 1)
        await playing.until(lambda table: table["view"]["legal"])
        waiting = await open_table(*server.at, {})
        for each in server.rooms.values():
            each.changed_at -= 2 * lobby.KEEP_UNSTARTED
        assert (await post(server, request))[0] == 503

        for visitor in finished, playing, waiting:
            await visitor.socket.close()
        await eventually(lambda: not any(each.pages for each in server.rooms.values()))
        for leaving in finished, waiting:
            assert (await post(server, request))[0] == 201
            assert not file_of(leaving, tmp_path).exists()
        assert (await post(server, request))[1]["reason"] == "full"

        server.rooms[name_of(playing)].changed_at -= lobby.KEEP_UNFINISHED
        replies = await asyncio.gather(post(server, request), post(server, request))
        assert sorted(status for status, _ in replies) == [201, 503]
        assert len([*tmp_path.iterdir()]) == 3
