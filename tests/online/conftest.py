import itertools
from concurrent.futures import ThreadPoolExecutor
from random import Random
from types import SimpleNamespace

import pytest

from docs.examples.online import bots, table


@pytest.fixture(autouse=True)
def _known_seeds(monkeypatch):
    seeds = (f"known-seed-{number}" for number in itertools.count())
    rng = Random(0)
    monkeypatch.setattr(bots, "Random", lambda: rng)
    monkeypatch.setattr(table, "secrets", SimpleNamespace(token_hex=lambda: next(seeds)))


@pytest.fixture
def bots_in_threads(monkeypatch):
    """Threads start sooner than processes, and share their memory with the test."""
    with ThreadPoolExecutor() as pool:
        monkeypatch.setattr(bots, "get_reusable_executor", lambda **options: pool)
        yield
