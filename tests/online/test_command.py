import re
import socket
import subprocess

import psutil
import pytest
from aiohttp import ClientSession

from docs.examples.online.server import STATIC

from .clients import open_table, start_game
from .process import COMMAND, ROOT, Process
from .serving import async_test, eventually


def run(*options):
    command = [*COMMAND, *map(str, options)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@async_test
async def test_the_server_stays_on_loopback_and_leaves_no_worker_behind_if_killed(tmp_path):
    with Process(tmp_path, "--pace", "0") as server:
        process = psutil.Process(server.process.pid)
        # On Windows the event loop has loopback connections of its own.
        assert {each.laddr.ip for each in process.net_connections()} == {"127.0.0.1"}
        async with ClientSession() as session:
            async with session.get(server.url) as page:
                assert "default-src 'self'" in page.headers["Content-Security-Policy"]
            host = await open_table(session, server.url, {})
            await host.send(type="start")
            await host.until(lambda table: table["turn"] > 1)
            workers = process.children()
            assert workers
            server.kill()
    await eventually(lambda: not any(map(is_running, workers)))


@async_test
async def test_the_idle_time_is_an_option(tmp_path):
    with Process(tmp_path, "--idle", "0.01") as server:
        async with ClientSession() as session:
            host, _ = await start_game(session, server.url, {"players": 2}, 2)
            await host.until(lambda table: any(seat["idle"] for seat in table["seats"]))


def test_only_bots_that_need_no_arguments_are_offered():
    assert "--bot {HeuristicBot,RandomBot,SearchBot}" in run("--help").stdout


def test_a_port_in_use_is_one_line_of_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("--folder", tmp_path, "--port", port)
    assert result.returncode == 1
    # Each system has its own words for the cause, but Python adds the address.
    assert re.fullmatch(rf"Cannot start the server: .*\b{port}\b.*\n", result.stderr)


def test_a_folder_that_cannot_be_made_is_one_line_of_error(tmp_path):
    (tmp_path / "file").touch()
    result = run("--folder", tmp_path / "file", "--port", 0)
    assert result.returncode == 1
    assert re.fullmatch(r"Cannot start the server: .*file'\n", result.stderr)


@pytest.mark.parametrize("path", sorted(STATIC.iterdir()), ids=lambda path: path.name)
def test_the_page_names_no_other_site_and_writes_no_markup(path):
    text = path.read_text(encoding="utf-8").replace("http://www.w3.org/2000/svg", "")
    assert not re.search(r"://|innerHTML|outerHTML|insertAdjacentHTML|document\.write", text)
