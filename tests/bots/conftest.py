import sys

import pytest

from spades.bots import _program
from tests.programs import Programs

# Windows has no process groups, forks or pseudo-terminals.
collect_ignore = ["test_program_posix.py"] if sys.platform == "win32" else []


@pytest.fixture
def programs(tmp_path):
    return Programs(tmp_path)


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr(_program, "_GRACE", 0.05)
