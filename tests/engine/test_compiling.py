"""The cache of compiled code saves time, and can cost nothing but a compile."""

import errno
import importlib
import os
import sys
import tempfile
import threading

import numba
import numpy as np
import pytest
from numba.core import event

pytestmark = pytest.mark.filterwarnings("error")

HELPER = """
from spades._engine.compiling import inlined

@inlined
def scaled(tricks):
    return 2 * tricks
"""
KERNELS = """
from spades._engine.compiling import kernel
from tiny_helper import scaled

@kernel
def points(tricks):
    return scaled(tricks)

@kernel
def wait_for(flag, random):
    for _ in range(10**9):
        if flag[0]:
            return True
        flag[1] = random.random() + 1
    return False
"""


@pytest.fixture
def load(tmp_path, monkeypatch):
    """Give a way to import the kernels anew, as another run of a program would."""
    (tmp_path / "tiny_helper.py").write_text(HELPER, encoding="utf-8")
    (tmp_path / "tiny_kernels.py").write_text(KERNELS, encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))

    def load():
        for name in "tiny_helper", "tiny_kernels":
            sys.modules.pop(name, None)
        return importlib.import_module("tiny_kernels")

    return load


def run(kernels):
    """Give a kernel's result, and how many times it was compiled."""
    with event.install_recorder("numba:compile") as recorder:
        result = kernels.points(3)
        assert kernels.points(3) == result
    names = [each.data["dispatcher"].__name__ for _, each in recorder.buffer if each.is_start]
    return result, names.count("points")


def test_only_the_first_run_compiles(load):
    assert [run(load()), run(load())] == [(6, 1), (6, 0)]


def test_an_edit_of_another_file_that_is_compiled_in_is_noticed(load, tmp_path):
    run(load())
    (tmp_path / "tiny_helper.py").write_text(HELPER.replace("2", "10"), encoding="utf-8")
    assert [run(load()), run(load())] == [(30, 1), (30, 0)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_damaged_cache_file_is_replaced(load, tmp_path, suffix, kept):
    run(load())
    (path,) = tmp_path.rglob(f"*.{suffix}")
    os.truncate(path, int(kept * path.stat().st_size))
    assert [run(load()), run(load())] == [(6, 1), (6, 0)]


def full_disk(*_, **__):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize("failing", [(os, "replace"), (tempfile, "TemporaryFile")])
def test_a_cache_that_cannot_be_written_costs_one_compile(load, monkeypatch, failing):
    monkeypatch.setattr(*failing, full_disk)
    assert [run(load()), run(load())] == [(6, 1), (6, 1)]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_cache_on_a_full_disk_costs_one_compile(load, tmp_path, monkeypatch, suffix):
    run(load())
    os.truncate(*tmp_path.rglob(f"*.{suffix}"), 0)
    monkeypatch.setattr(os, "replace", full_disk)
    assert run(load()) == (6, 1)


def test_python_runs_while_a_kernel_does(load):
    flag, results, wait_for = np.zeros(2), [], load().wait_for
    thread = threading.Thread(
        target=lambda: results.append(wait_for(flag, np.random.default_rng()))
    )
    thread.start()
    while thread.is_alive() and not flag[1]:
        thread.join(0.01)
    flag[0] = True
    thread.join()
    assert results == [True]
