import os
import signal
import sys

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[*HealthCheck]
)
settings.register_profile(
    "thorough", settings.get_profile("seeded"), derandomize=False, max_examples=2000
)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "seeded"))

# A shell has its background jobs ignore Ctrl-C, and the programs that tests interrupt would too.
signal.signal(signal.SIGINT, signal.default_int_handler)
# `nohup` does the same with a hang-up. Unlike ignoring it, a handler is not passed on to them.
if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)

# What Windows cannot do: a pseudo-terminal, signals and file modes.
collect_ignore = ["cli/test_real_terminal.py"] if sys.platform == "win32" else []
NEED_POSIX = (
    "test_no_busy_bot_outlives_an_arena_that_is_killed[program]",
    "test_saving_replaces_the_file_and_keeps_its_permissions_and_links",
    "test_a_table_file_is_private_and_holds_no_token",
    "test_the_server_stays_on_loopback_and_leaves_no_worker_behind",
)


def pytest_collection_modifyitems(items):
    if sys.platform == "win32":
        items[:] = [item for item in items if item.name not in NEED_POSIX]
