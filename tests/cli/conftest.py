import io
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from spades._cli import main, options


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def complaint(self):
        """The error, which must be one line and come with a failing status."""
        assert self.status != 0
        (line,) = (line for line in self.err.splitlines() if line and "to resume: " not in line)
        assert "spades: unexpected" not in line
        return line


class Typist(io.StringIO):
    """Standard input that takes each line from an iterator, only when it is asked for."""

    def __init__(self, answers):
        super().__init__()
        self.answers = iter(answers)

    def readline(self, size=-1):
        answer = next(self.answers, None)
        return "" if answer is None else f"{answer}\n"


@pytest.fixture(autouse=True)
def _empty_folders_and_plain_terminal(tmp_path, tmp_path_factory, monkeypatch):
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setattr(Path, "home", lambda: home)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setenv("COLUMNS", "100")
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    for name in ("FORCE_COLOR", "NO_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def command(monkeypatch, capsys):
    """Run the command in this process. What is typed is bytes, or one answer after another."""

    def run(*arguments, typed=()):
        is_bytes = isinstance(typed, bytes)
        stdin = io.TextIOWrapper(io.BytesIO(typed), "utf-8") if is_bytes else Typist(typed)
        monkeypatch.setattr(sys, "stdin", stdin)
        status = main([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def my_bots():
    """Write `my_bots.py` in the current folder."""
    yield lambda source: Path("my_bots.py").write_text(f"import spades\n{source}")
    sys.modules.pop("my_bots", None)
    options._load_bot.cache_clear()


@pytest.fixture
def house():
    """Write `house.py`, whose custom rule cannot be pickled, and return its name for `--rules`."""
    Path("house.py").write_text(
        "from spades import CustomRule\n"
        "from tests.cli.games import SHORT\n"
        "print('loading')\n"
        "rule = CustomRule('no-ones', 'Nobody may bid 1.', allows_bid=lambda _, b: b.tricks != 1)\n"
        "RULES = SHORT.replace(custom=[rule])"
    )
    yield "house:RULES"
    sys.modules.pop("house", None)
