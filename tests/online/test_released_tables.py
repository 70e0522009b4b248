"""Tables that release 1.0.0 saved, and the frame that it sent to seat 0 of each."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from docs.examples.online import store

from .clients import Visitor, is_over
from .serving import in_a_loop, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")

TABLES = Path(__file__).with_name("tables_1_0")
FRAMES = json.loads(Path(__file__).with_name("frames_1_0.json").read_bytes())


def token_of(seat):
    return f"token-of-seat-{seat}".ljust(32, "-")


def as_far_as(old, new):
    """Leave out the keys that were added since: a frame may gain keys, but never lose one."""
    if isinstance(old, dict):
        return {key: as_far_as(old[key], new[key]) for key in old}
    if isinstance(old, list) and len(old) == len(new):
        return [as_far_as(*pair) for pair in zip(old, new, strict=True)]
    return new


@pytest.mark.parametrize("name", ["lobby", "mid_round", "mid_exchange", "finished"])
@in_a_loop
async def test_a_table_saved_by_the_first_release_opens_whole_and_plays_on(tmp_path, name):
    path = Path(shutil.copy(TABLES / f"{name}.json", tmp_path))
    saved, released = store.load(path), FRAMES[name]
    async with serving(tmp_path) as server:
        session, url = server.at
        players = [
            Visitor(session, f"{url}/tables/{name}", token_of(number))
            for number, seat in enumerate(released["seats"])
            if seat["name"] and not seat["bot"]
        ]
        assert as_far_as(released, await players[0].connect()) == released
        for player in players[1:]:
            await player.connect()
        if released["may_start"]:
            await players[0].send(type="start")
        await asyncio.gather(*(player.play(lambda legal: legal[-1]) for player in players))
    assert all(is_over(player.table) for player in players)
    table = store.load(path)
    assert table.state.history[: len(saved.state.history)] == saved.state.history
    assert (table.seed, table.host, table.players) == (saved.seed, saved.host, saved.players)
