import asyncio
import threading

import pytest

import spades
from docs.examples.online import room

from .clients import SMALL, Visitor, is_over, join, next_to_act, open_table, start_game
from .serving import async_test, eventually, name_of, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")


def names(visitor):
    return [seat["name"] for seat in visitor.table["seats"]]


@async_test
async def test_friends_sit_move_and_stand_until_the_host_starts(tmp_path):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        friend, late = await join(host), await join(host)
        await host.sit(0, "  Host \n of all ")
        assert await friend.refused(type="sit", seat=0, name="Friend") == "seat_taken"
        await friend.sit(1, "Friend")
        await friend.sit(2, "Friend")
        await late.sit(3, "Late")
        await late.send(type="stand")
        await late.until(lambda table: table["view"]["seat"] is None)
        assert names(late) == ["Host of all", None, "Friend", None]

        assert await friend.refused(type="start") == "not_allowed"
        await host.send(type="start")
        await late.until(lambda table: table["turn"])
        assert [seat["bot"] for seat in late.table["seats"]] == [False, True, False, True]
        assert await host.refused(type="start") == "started"
        assert await friend.refused(type="stand") == "started"
        assert await late.refused(type="sit", seat=3, name="Late") == "started"


@async_test
async def test_a_name_is_short_and_printable_in_any_script(tmp_path):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        for name in ["", "  ", "x" * 21, "a\x1b[2J", "\u202e", "\ud800", "\u200d"]:
            assert await host.refused(type="sit", seat=0, name=name) == "bad_name"
        for seat, name in enumerate(["x" * 20, "<b>北</b>", "👩\u200d🚀"]):
            await host.sit(seat, name)
            assert names(host)[seat] == name


@async_test
async def test_a_name_can_be_seen_and_told_from_the_others(tmp_path):
    invisible = ["\u3164", "\u2800", "\uffa0\ufe0f", "\u0301", "\u200b", "\U000e0041", "\u2065"]
    doubled = ["ZOË", "Zoe\u0308", "Zo\u200dë \u3164", "\uff3aoë", "south"]
    england = "\U0001f3f4\U000e0067\U000e0062\U000e0065\U000e006e\U000e0067\U000e007f"
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        friend = await join(host)
        await host.sit(1, "Zoë")
        await host.sit(0, "Zoë")
        for name in *invisible, *doubled:
            assert await friend.refused(type="sit", seat=1, name=name) == "bad_name", ascii(name)
        for seat, name in (1, "\U0001fae9"), (2, england), (3, "West"):
            await friend.sit(seat, name)


@async_test
async def test_a_host_sits_and_starts_in_one_step_or_does_neither(tmp_path):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        friend = await join(host)
        assert await friend.refused(type="start", seat=1, name="Bo") == "not_allowed"
        assert await host.refused(type="start", seat=1, name="") == "bad_name"
        await host.send(type="start", seat=2, name="Anna")
        await host.until(lambda table: table["turn"])
        assert names(host) == [None, None, "Anna", None]


@async_test
async def test_only_a_player_frees_a_seat_whose_owner_left_before_the_start(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "GRACE", 0.01)
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        friend, other, watcher = await join(host), await join(host), await join(host)
        await friend.sit(1, "Bo")
        await other.sit(2, "Cy")
        assert await host.refused(type="free", seat=1) == "not_allowed"
        await friend.socket.close()
        await other.socket.close()
        await host.until(lambda table: all(seat["may_free"] for seat in table["seats"][1:3]))
        assert await watcher.refused(type="free", seat=1) == "not_allowed"
        await host.send(type="free", seat=1)
        await host.send(type="start")
        assert await host.refused(type="free", seat=2) == "started"
        await host.until(lambda table: table["turn"])
        assert names(host) == [None, None, "Cy", None]


@async_test
async def test_only_the_player_who_keeps_the_table_waiting_is_idle(tmp_path):
    async with serving(tmp_path, idle=0.05) as server:
        players = await start_game(*server.at, {}, 4)
        seat = players[0].view["to_act"]
        other = players[seat - 1]
        await other.until(lambda table: table["seats"][seat]["idle"])
        assert [each["idle"] or each["away"] for each in other.table["seats"]].count(True) == 1
        assert await other.refused(type="bot", seat=(seat + 1) % 4) == "not_allowed"
        await players[seat].move()
        assert await other.refused(type="bot", seat=seat) == "not_allowed"


@async_test
async def test_a_player_may_start_when_the_host_is_idle(tmp_path):
    async with serving(tmp_path, idle=0.05) as server:
        friend = await join(await open_table(*server.at, {}))
        await friend.sit(1, "Friend")
        await friend.until(lambda table: table["may_start"])


@async_test
async def test_a_finished_game_has_one_rematch_which_outlives_the_server(tmp_path):
    async with serving(tmp_path) as server:
        players = await start_game(*server.at, {**SMALL, "max_rounds": 1}, 2)
        watcher = await join(players[0])
        assert await players[0].refused(type="rematch") == "not_allowed"
        await asyncio.gather(*(each.play(lambda legal: legal[-1]) for each in players))
        assert await watcher.refused(type="rematch") == "not_allowed"
        for each in players:
            await each.send(type="rematch")
        for each in players:
            assert await each.refused(type="start") == "started"
        link = (await players[0].until(lambda table: table["rematch"]))["rematch"]
    async with serving(tmp_path) as server:
        first = server.rooms.pop(name_of(watcher)).table
        ((name, again),) = server.rooms.items()
        assert (link, first.rematch) == (f"/tables/{name}", name)
        assert (again.table.players, again.table.turn) == (first.players, 1)
        assert again.table.seed != first.seed


@async_test
async def test_a_seat_belongs_to_its_token(tmp_path):
    async with serving(tmp_path) as server:
        (player,) = await start_game(*server.at, {}, 1)
        await player.until(lambda table: table["view"]["legal"])
        await player.socket.close()
        stranger = await join(player)
        assert (stranger.view["seat"], stranger.view["hand"]) == (None, None)
        move = {"type": "move", "turn": player.table["turn"], "action": player.view["legal"][0]}
        assert await stranger.refused(**move) == "no_seat"

        reloaded = Visitor(player.session, player.url, player.token)
        assert (await reloaded.connect())["view"] == player.view


@async_test
async def test_a_reload_is_not_leaving(tmp_path):
    async with serving(tmp_path) as server:
        host, friend = await start_game(*server.at, {}, 2)
        await friend.socket.close()
        await eventually(lambda: len(server.rooms[name_of(host)].pages) == 1)
        assert await host.refused(type="bot", seat=1) == "not_allowed"


@async_test
async def test_a_bot_takes_over_from_a_player_who_has_left(tmp_path, monkeypatch):
    monkeypatch.setattr(room, "GRACE", 0.01)
    async with serving(tmp_path) as server:
        host, friend = await start_game(*server.at, {**SMALL, "max_rounds": 1}, 2)
        watcher = await join(host)
        assert await host.refused(type="bot", seat=1) == "not_allowed"
        await friend.socket.close()
        await host.until(lambda table: table["seats"][1]["may_call_bot"])
        assert await watcher.refused(type="bot", seat=1) == "not_allowed"
        await host.send(type="bot", seat=1)
        await host.play(lambda legal: legal[-1])
        assert is_over(host.table)


@async_test
async def test_a_player_who_comes_back_is_not_overruled_by_the_thinking_bot(tmp_path):
    asked, may_answer = threading.Event(), threading.Event()

    def slow(view, rng):
        asked.set()
        may_answer.wait(30)
        return spades.NIL

    async with serving(tmp_path, slow) as server:
        player = await next_to_act(await start_game(*server.at, {}, 4))
        seat, turn = player.view["seat"], player.table["turn"]
        assert await player.refused(type="back") == "not_allowed"
        await player.send(type="bot", seat=seat)
        await eventually(asked.is_set)
        assert await player.refused(type="move", turn=turn, action="bid 3") == "not_allowed"
        await player.send(type="back")
        await player.until(lambda table: not table["seats"][seat]["bot"])
        may_answer.set()
        await eventually(server.rooms[name_of(player)]._autoplay.done)
        await player.move("bid 3")
        assert player.view["bids"][seat] == "bid 3"


@pytest.mark.parametrize("seated", [["Host", "Bo", None, None], ["North", "HOST", None, None]])
@async_test
async def test_a_player_may_start_once_the_host_has_left_who_is_kept_a_seat(
    tmp_path, monkeypatch, seated
):
    monkeypatch.setattr(room, "GRACE", 0.01)
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {})
        friend, watcher = await join(host), await join(host)
        await friend.sit(1, seated[1])
        await host.socket.close()
        await friend.until(lambda table: table["may_start"])
        assert await watcher.refused(type="start") == "not_allowed"
        await friend.send(type="start")
        await friend.until(lambda table: table["view"]["hand"])
        assert names(friend) == seated
        assert (await host.connect())["view"]["seat"] == 0


@async_test
async def test_bots_rest_while_nobody_is_there(tmp_path):
    async with serving(tmp_path) as server:
        host = await open_table(*server.at, {"target": 10**9, "floor": None})
        await host.send(type="start")
        await host.until(lambda table: table["turn"] > 3)
        await host.socket.close()
        resting = server.rooms[name_of(host)]
        await eventually(resting._autoplay.done)
        turn = resting.table.turn
        await host.connect()
        await host.until(lambda table: table["turn"] > turn)
