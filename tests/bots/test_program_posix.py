"""`ProgramBot` among process groups, signals, forks and terminals."""

import multiprocessing
import subprocess
import sys
from random import Random

import pexpect
import pytest

from spades import legal_actions
from spades.arena import BotError
from spades.bots import ProgramBot
from tests.bots.test_program import PRELUDE, SLEEP, VIEW
from tests.programs import FIRST_CHOICE, soon


@pytest.mark.usefixtures("_impatient")
def test_a_program_that_will_not_end_is_killed_with_its_children(programs):
    fork = f"note(os.fork() or {SLEEP}); {FIRST_CHOICE}"
    with ProgramBot(programs.command(fork, afterwards=SLEEP)) as bot:
        bot(VIEW, Random(1))
        assert len(programs.running) == 2
    assert soon(lambda: not programs.running)


def test_a_busy_program_does_not_outlive_a_python_that_is_killed(programs):
    command = programs.command(SLEEP)
    script = (
        f"import spades; spades.play_game([spades.bots.ProgramBot({command}, timeout=600)] * 4)"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as python:
        assert soon(lambda: programs.running)
        python.kill()
    assert soon(lambda: not programs.running)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_starts_a_program_of_its_own_and_leaves_its_parents_alone(programs):
    with ProgramBot(programs.command()) as bot:
        bot(VIEW, Random(1))
        ours = programs.running
        fork = multiprocessing.get_context("fork").Process(target=bot, args=(VIEW, Random(1)))
        fork.start()
        fork.join()
        assert (fork.exitcode, len(programs.started)) == (0, 2)
        assert soon(lambda: programs.running == ours)
        assert bot(VIEW, Random(1)) in legal_actions(VIEW)


def test_a_fork_that_drops_the_bot_and_exits_leaves_its_parents_program_alone(programs):
    script = f"""{PRELUDE}
bot = ProgramBot({programs.command()})
bot(view, Random(1))
if not os.fork():
    del bot
    gc.collect()
    sys.exit()
os.wait()
print(bot(view, Random(1)))
"""
    python = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (python.stdout, len(programs.started)) == (f"{legal_actions(VIEW)[0]}\n", 1)


def test_a_crash_is_named_though_a_child_holds_the_output_open(programs):
    bot = ProgramBot(programs.command(f"note(os.fork() or {SLEEP}); sys.exit(3)"), timeout=600)
    with pytest.raises(BotError, match="crashed: it exited with status 3"):
        bot(VIEW, Random(1))
    assert soon(lambda: not programs.running)


def test_a_signal_that_ends_a_program_is_named(programs):
    with pytest.raises(BotError, match="crashed: signal 9 ended it"):
        ProgramBot(programs.command("os.kill(os.getpid(), 9)"))(VIEW, Random(1))


def in_a_terminal(command, timeout):
    """Ask a program for a move in a terminal that suspends background writers, and give the screen."""
    script = f"""{PRELUDE}
os.system("stty tostop")
with ProgramBot({command}, timeout={timeout}) as bot:
    print("answer:", bot(view, Random(1)))
"""
    with pexpect.spawn(sys.executable, ["-c", script], timeout=60, encoding="utf-8") as terminal:
        return terminal.read()


def test_a_program_may_log_to_a_terminal_under_tostop(programs):
    command = programs.command(f"print('thinking', file=sys.stderr); {FIRST_CHOICE}")
    assert in_a_terminal(command, 60).splitlines() == [
        "thinking",
        f"answer: {legal_actions(VIEW)[0]}",
    ]


def test_the_timeout_holds_for_a_program_that_asks_the_terminal_for_a_password(programs):
    screen = in_a_terminal(programs.command("import getpass; getpass.getpass()"), 1)
    assert "Password:" in screen
    assert "was silent until its timeout of 1 s" in screen
    assert not programs.running
