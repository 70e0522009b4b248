"""The command's entry point: its subcommands, its error messages and its exit statuses."""

import errno
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper

import click

import spades
from spades._cli.advice import hint
from spades._cli.arena import arena
from spades._cli.play import play
from spades._cli.replay import replay
from spades._cli.rules import rules
from spades._cli.score.command import score
from spades._cli.terminal import notify

# The last two are what a shell reports for a program that SIGINT or SIGPIPE has ended.
_FAILED, _BAD_USAGE, _INTERRUPTED, _CLOSED_PIPE = 1, 2, 130, 141


@click.group(
    commands=[play, score, hint, replay, arena, rules],
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(spades.__version__, message="spades %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Play Spades, keep its score, and study its games and bots."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def run(arguments: Sequence[str] | None) -> int:
    """Run a subcommand and return the exit status. Any error is printed as one line."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        # A character that the encoding lacks must not end a game.
        if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
    try:
        app.main(arguments, "spades", standalone_mode=False, windows_expand_args=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "spades"
        return _fail(_BAD_USAGE, f"{error.format_message()} (see {command} --help)")
    except click.Abort:
        return _fail(_INTERRUPTED, "interrupted")
    except (SystemExit, OSError) as error:
        # Click and Rich answer a closed pipe by exiting. Windows calls it an invalid argument.
        if isinstance(error, SystemExit) or (error.errno == errno.EINVAL and not error.filename):
            return _fail(_CLOSED_PIPE, "the output was closed before its end")
        where = f"{error.filename}: " if error.filename else ""
        return _fail(_FAILED, f"{where}{error.strerror or error}")
    except (spades.SpadesError, ImportError) as error:
        return _fail(_FAILED, str(error))
    except Exception as error:
        return _fail(_FAILED, f"unexpected {type(error).__name__}: {error}")
    return 0


def _fail(status: int, message: str) -> int:
    notify(f"spades: {message}")
    try:
        sys.stdout.flush()
    except OSError:
        with suppress(OSError):
            sys.stdout.close()  # Otherwise Python reports the same failure again as it exits.
    return status
