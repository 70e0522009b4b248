"""Tables that earlier releases saved. `tables.json` has what each release showed to seat 0."""

import asyncio
import json
import shutil
from pathlib import Path

import pytest

from docs.examples.online import store

from .clients import Visitor, is_over
from .serving import async_test, serving

pytestmark = pytest.mark.usefixtures("bots_in_threads")

STORED = Path(__file__).parents[1] / "stored"
TABLES = sorted(STORED.glob("*/tables/*.json"))
FROM_THE_VIEW = ["phase", "round_number", "to_act", "hand", "bids", "trick", "tricks_won", "winner"]


def token_of(seat):
    return f"token-of-seat-{seat}".ljust(32, "-")


def facts(frame):
    return {
        "turn": frame["turn"],
        "rematch": frame["rematch"],
        "names": [seat["name"] for seat in frame["seats"]],
        "bots": [seat["bot"] for seat in frame["seats"]],
        "points": [score["points"] for score in frame["view"]["scores"]],
        "bags": [score["bags"] for score in frame["view"]["scores"]],
    } | {key: frame["view"][key] for key in FROM_THE_VIEW}


@pytest.mark.parametrize("stored", TABLES, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
@async_test
async def test_a_table_saved_by_an_earlier_release_opens_whole_and_plays_on(tmp_path, stored):
    shown = json.loads(stored.parent.with_suffix(".json").read_bytes())[stored.stem]
    path = Path(shutil.copy(stored, tmp_path))
    saved = store.load(path)
    rules = json.loads(json.loads(stored.read_bytes())["record"])["rules"]
    assert rules.items() <= saved.state.rules.to_dict().items()

    async with serving(tmp_path) as server:
        session, url = server.at
        players = [
            Visitor(session, f"{url}/tables/{path.stem}", token_of(seat))
            for seat, name in enumerate(shown["names"])
            if name and not shown["bots"][seat]
        ]
        assert facts(await players[0].connect()) == shown
        for player in players[1:]:
            await player.connect()
        if not saved.started:
            await players[0].send(type="start")
        await asyncio.gather(*(player.play(lambda legal: legal[-1]) for player in players))

    assert all(is_over(player.table) for player in players)
    table = store.load(path)
    assert table.state.history[: len(saved.state.history)] == saved.state.history
    assert (table.seed, table.host, table.players) == (saved.seed, saved.host, saved.players)
