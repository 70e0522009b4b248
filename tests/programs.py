"""Small programs for a `ProgramBot` to run, and a watch on the processes that they leave."""

import sys
import time
from pathlib import Path

import psutil

JAVASCRIPT = Path(__file__).parents[1] / "docs" / "examples" / "bot.js"
# On Windows, a virtual environment's Python is a launcher that keeps its child's pipes open.
PYTHON = sys._base_executable
FIRST_CHOICE = "print(question['view']['legal'][0], flush=True)"


class Programs:
    """Writes programs that each note their process id in a folder."""

    def __init__(self, folder):
        self.folder = folder

    def command(self, each_move=FIRST_CHOICE, afterwards=""):
        source = (
            "import json, os, sys, time\n"
            f"note = lambda pid: open(os.path.join({str(self.folder)!r}, f'{{pid}}.pid'), 'w').close()\n"
            "note(os.getpid())\n"
            f"for line in sys.stdin:\n    question = json.loads(line)\n    {each_move}\n{afterwards}"
        )
        path = self.folder / f"bot{len([*self.folder.glob('bot*.py')])}.py"
        path.write_text(source, encoding="utf-8")
        return [PYTHON, "-IS", str(path)]

    @property
    def started(self):
        return [int(path.stem) for path in self.folder.glob("*.pid")]

    @property
    def running(self):
        return [pid for pid in self.started if is_running(pid)]


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def soon(condition):
    """Wait for another process to bring something about."""
    deadline = time.monotonic() + 60
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()
