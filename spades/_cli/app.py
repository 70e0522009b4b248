"""Choosing a subcommand, and turning whatever goes wrong into one line."""

import errno
import os
import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from typing import NoReturn

import spades
from spades._cli.arena import command as arena
from spades._cli.play import command as play
from spades._cli.replay import command as replay
from spades._cli.rules import command as rules
from spades._cli.score import command as score
from spades._cli.terminal.console import prepare_streams
from spades._show.names import printable

_SUBCOMMANDS = {"play": play, "score": score, "replay": replay, "arena": arena, "rules": rules}

# The last two are what a shell reports for a program that SIGINT or SIGPIPE has ended.
_FAILED, _MISUSED, _INTERRUPTED, _CUT_OFF = 1, 2, 130, 141


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(_MISUSED, f"{self.prog}: {printable(message)} (see {self.prog} --help)\n")


def parser() -> ArgumentParser:
    """Describe the command. Each subcommand's module brings its options and examples."""
    command = _Parser(
        prog="spades",
        description="Play Spades, keep its score, and study its games and bots.",
        epilog="examples:\n  spades play --rules standard\n  spades score --help",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    command.add_argument("--version", action="version", version=f"spades {spades.__version__}")
    command.set_defaults(run=lambda _: command.print_help())
    subcommands = command.add_subparsers(title="commands", metavar="COMMAND")
    for name, module in _SUBCOMMANDS.items():
        subcommand = subcommands.add_parser(
            name,
            help=module.SUMMARY,
            description=module.__doc__,
            epilog="\n  ".join(("examples:", *module.EXAMPLES)),
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        module.add_options(subcommand)
        subcommand.set_defaults(run=module.run)
    return command


def run(arguments: Sequence[str] | None) -> int:
    """Run a subcommand, and give the exit status."""
    prepare_streams()
    try:
        try:
            options = parser().parse_args(arguments)
            options.run(options)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt as error:
        return _fail(_INTERRUPTED, "interrupted", error)
    except OSError as error:
        _drop_output()
        if _is_closed_pipe(error):
            return _fail(_CUT_OFF, "the output was closed before its end", error)
        where = f"{error.filename}: " if error.filename else ""
        return _fail(_FAILED, f"{where}{error.strerror or error}", error)
    except (spades.SpadesError, ImportError) as error:
        return _fail(_FAILED, str(error), error)
    except Exception as error:
        return _fail(_FAILED, f"unexpected {type(error).__name__}: {error}", error)
    return 0


def _is_closed_pipe(error: OSError) -> bool:
    """Windows reports a pipe without a reader as an invalid argument."""
    on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
    return on_windows or isinstance(error, BrokenPipeError)


def _fail(status: int, message: str, error: BaseException) -> int:
    notes = getattr(error, "__notes__", ())
    print(f"spades: {printable('; '.join((message, *notes)))}", file=sys.stderr)
    return status


def _drop_output() -> None:
    """Let go of output that cannot be written, or Python would complain again as it exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
