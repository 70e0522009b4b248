import asyncio
import json
from random import Random

import pytest

import spades
from docs.examples.online import frames, store
from spades import presets

from .clients import SMALL, is_over, join, start_game
from .secrecy import assert_nothing_leaked
from .serving import async_test, file_of, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")

SHORT = {**SMALL, "max_rounds": 1}


def first(legal):
    return legal[0]


async def play_out(folder, rules, people, choose):
    async with serving(folder) as server:
        players = await start_game(*server.at, rules, people)
        watcher = await join(players[0])
        await asyncio.gather(watcher.until(is_over), *(each.play(choose) for each in players))
    return players, watcher, file_of(watcher, folder)


@pytest.mark.parametrize("preset", presets.names())
@async_test
async def test_every_preset_is_played_to_its_end_and_nothing_leaks(tmp_path, preset):
    rules = presets.get(preset).replace(max_rounds=2).to_dict()
    players, watcher, path = await play_out(tmp_path, rules, 2, Random(preset).choice)
    game = store.load(path).state
    for seat, visitor in [*enumerate(players), (None, watcher)]:
        assert visitor.view["winner"] == game.winner is not None
        scores = visitor.view["rounds"][-1]["scores"]
        assert [score["points"] for score in scores] == [score.points for score in game.scores]
        assert_nothing_leaked(visitor.received, path, seat)


@async_test
async def test_blind_nil_and_the_exchange_are_seen_only_by_the_partners(tmp_path):
    def choose(legal):
        return next(
            (each for each in ("blind nil", "exchange", "bid 1") if each in legal), legal[0]
        )

    rules = {**SHORT, "blind_nil": True, "exchange": True, "exchange_deficit": None}
    players, watcher, path = await play_out(tmp_path, rules, 4, choose)
    assert watcher.view["rounds"][0]["bids"].count("blind nil") == 2
    for seat, player in enumerate(players):
        assert any('"cards_received"' in text for text in player.received)
        assert any('"phase": "bid"' in text and '"hand": null' in text for text in player.received)
        assert_nothing_leaked(player.received, path, seat)
    assert_nothing_leaked(watcher.received, path, None)


@async_test
async def test_a_page_hears_each_of_its_events_once_and_in_order(tmp_path):
    (player,), _, path = await play_out(tmp_path, {**SMALL, "max_rounds": 3}, 1, first)
    received = [event for text in player.received for event in json.loads(text)["events"]]
    assert received == [event.to_dict() for event in spades.events(store.load(path).state, 0)]


@async_test
async def test_a_page_that_connects_again_is_told_its_own_round_so_far(tmp_path):
    async with serving(tmp_path) as server:
        (player,) = await start_game(*server.at, {**SMALL, "players": 2, "max_rounds": 2}, 1)
        await player.play(first)
        log = (await player.connect())["log"]
    path = file_of(player, tmp_path)
    events = [event.to_dict() for event in spades.events(store.load(path).state, 0)]
    assert (log[0]["type"], log[0]["round_number"]) == ("dealt", len(player.view["rounds"]))
    assert log == events[-len(log) :]
    assert_nothing_leaked(player.received, path, 0)


@pytest.mark.parametrize("preset", presets.names())
def test_a_game_keeps_its_name_at_any_length_and_with_the_forms_house_rules(preset):
    def name(rules):
        words = frames.describe_rules(rules)
        return words["preset"], words["changed"]

    rules = presets.get(preset)
    assert name(rules.replace(target=None, max_rounds=3)) == (preset, False)
    assert name(rules.replace(must_break_spades=not rules.must_break_spades)) == (preset, True)
    assert name(rules.replace(nil_bonus=1)) == (None, True)


@async_test
async def test_the_last_trick_of_the_game_stays_in_sight(tmp_path):
    _, watcher, path = await play_out(tmp_path, SHORT, 1, first)
    trick = store.load(path).state.rounds[-1].tricks[-1]
    plays = [[seat, str(card)] for seat, card in trick.plays]
    assert watcher.view["last_trick"] == {"plays": plays, "winner": trick.winner}


@async_test
async def test_the_check_for_leaks_catches_a_server_that_shows_a_hand(tmp_path, monkeypatch):
    def careless(table, *visitor):
        return frames.table_frame(table, *visitor) | {"oops": [*map(str, table.state.hands[1])]}

    monkeypatch.setattr("docs.examples.online.room.table_frame", careless)
    (player,), _, path = await play_out(tmp_path, SHORT, 1, first)
    with pytest.raises(AssertionError, match="seat 0 was shown"):
        assert_nothing_leaked(player.received, path, 0)
