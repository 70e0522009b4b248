import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from docs.examples.online import bots, room
from tests.online.process import Process

from .people import Person
from .stage import staging

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    path = next(found, None) or pytest.fail("these tests need chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="session")
def server(folder):
    with Process(folder, "--pace", "0") as process:
        yield process


@pytest.fixture
def new_stage(tmp_path, monkeypatch):
    """Start a server with options of its own. Whoever closes a page has left at once."""
    monkeypatch.setattr(room, "GRACE", 0.01)
    with ThreadPoolExecutor() as pool, ExitStack() as stack:
        monkeypatch.setattr(bots, "get_reusable_executor", lambda **options: pool)
        yield lambda **options: stack.enter_context(staging(tmp_path, **options))


@pytest.fixture
def stage(new_stage):
    return new_stage(idle=600)


@pytest.fixture
def open_page(browser):
    """Open a page in a browser profile of its own, and afterwards check how it behaved."""
    people = []

    def open_page(url, kind=Person, **options):
        people.append(kind(browser, url, **options))
        return people[-1]

    yield open_page
    for person in people:
        person.page.context.close()
        assert person.errors == []
        assert all(url.startswith(person.site) for url in person.fetched)
