"""Numba's cache saves time, and can cost nothing else."""

import errno
import importlib
import os
import sys

import numba
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("error")

SOURCE = """
from spades.fast._compiling import compiled, entry

@compiled
def tricks(record):
    return record.tricks

@entry
def doubled(record):
    return 2 * tricks(record)
"""
RECORD = np.array([(3,)], [("tricks", "i8")])[0]


@pytest.fixture
def fresh(tmp_path, monkeypatch):
    """Give a way to load a compiled function anew, as another run of a program would."""
    (tmp_path / "tiny_kernel.py").write_text(SOURCE, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def load():
        sys.modules.pop("tiny_kernel", None)
        return importlib.import_module("tiny_kernel").doubled

    return load


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_cache_file_is_replaced(fresh, tmp_path, suffix, kept):
    fresh()(RECORD)
    (path,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(kept * path.stat().st_size))
    first, second = fresh(), fresh()
    assert first(RECORD) == second(RECORD) == 6
    assert not first.stats.cache_hits
    assert second.stats.cache_hits


def test_a_full_disk_is_done_without_even_if_the_cache_is_damaged(fresh, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    fresh()(RECORD)
    monkeypatch.setattr(os, "replace", full)
    for suffix in "nbc", "nbi":
        os.truncate(*tmp_path.rglob(f"*.{suffix}"), 0)
        assert fresh()(RECORD) == 6


def test_one_function_takes_a_record_and_a_longer_one_without_a_warning(fresh):
    doubled, longer = fresh(), np.array([(4, 0)], [("tricks", "i8"), ("bags", "i8")])[0]
    assert (doubled(RECORD), doubled(longer)) == (6, 8)
