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

# What other systems cannot do: a pseudo-terminal, forks, signals, file modes and memory limits.
collect_ignore = ["cli/test_real_terminal.py"] if sys.platform == "win32" else []
NEED_POSIX = (
    "test_a_program_that_will_not_end_is_killed_with_its_children",
    "test_a_busy_program_does_not_outlive_a_python_that_is_killed",
    "test_a_fork_starts_a_program_of_its_own_and_leaves_its_parents_alone",
    "test_saving_replaces_the_file_and_keeps_its_permissions_and_links",
    "test_a_table_file_is_private_and_holds_no_token",
    "test_the_server_stays_on_loopback_and_leaves_no_worker_behind",
)
NEED_LINUX = ("test_a_workbook_has_only_so_much_time_and_memory[MOST_MEMORY]",)


def pytest_collection_modifyitems(items):
    impossible = {"linux": (), "win32": NEED_POSIX + NEED_LINUX}.get(sys.platform, NEED_LINUX)
    items[:] = [item for item in items if item.name not in impossible]
