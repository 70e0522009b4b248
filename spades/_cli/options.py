"""The options that subcommands share: the rules, the players' names and the bots."""

import os
import re
import shlex
import shutil
import sys
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from random import Random
from typing import Any, TypeVar, cast

import click
from attrs import frozen

from spades import Action, InvalidRulesError, Rules, SpadesError, View, bots, presets, records
from spades._core.runner import Bot
from spades._core.words import listed, quoted
from spades._show.names import seat_names
from spades.arena import BotError
from spades.bots import ProgramBot

F = TypeVar("F", bound=Callable[..., None])

POSITIVE = click.IntRange(min=1)
BOT_NAMES = (
    "random, heuristic, search, your own as module:name, "
    "or a command such as ./bot or 'node bot.js'"
)

_BUILT_IN_BOTS = {"random": "RandomBot", "heuristic": "HeuristicBot", "search": "SearchBot"}
# Neither C:\house.toml nor C:house.toml, which are paths on Windows.
_MODULE_AND_NAME = re.compile(r".+:[\w.]+(?<!\.toml)(?<!\.json)", re.IGNORECASE)
_LONGEST_NAME = 40
# The last three are the commas of Chinese, Japanese and Arabic keyboards.
_COMMA = re.compile("[,\uff0c\u3001\u060c]")


def examples(*commands: str) -> str:
    """Format the end of a subcommand's help. The backspace tells Click not to rewrap it."""
    return "\n  ".join(("\b\nExamples:", *commands))


def rules_option(default: str = "basic") -> Callable[[F], F]:
    """Declare `--rules`, which the subcommand receives as `rules_name`."""
    meaning = f"A preset's name, a TOML or JSON file, or module:name. Default: {default}."
    return click.option("--rules", "rules_name", metavar="RULES", help=meaning)


def rules_named(name: str | None) -> Rules:
    """Find a preset, import `module:name`, or read a file. With no name, return the basic game.

    Since this can run code, the name must come from the command line, and never from a file.
    """
    if name is None:
        return Rules()
    if _MODULE_AND_NAME.fullmatch(name) and not os.path.lexists(name):
        with _loading(f"the rules {name}"):
            found = _imported(name)
        if not isinstance(found, Rules):
            raise SpadesError(f"{name} must be a spades.Rules, not {type(found).__name__}")
        return found
    try:
        return presets.get(name)
    except InvalidRulesError:
        if not (os.path.lexists(name) or Path(name).suffix or Path(name).name != name):
            raise
    # A command reads the file only once, since it may be a pipe.
    loaded: dict[str, Rules] = click.get_current_context().meta.setdefault(__name__, {})
    if name not in loaded:
        loaded[name] = records.load_rules(name)
    return loaded[name]


def rules_to_resume(name: str | None) -> list[str]:
    """Return the `--rules` that a command to resume must repeat: no file holds custom rules."""
    return ["--rules", name] if name and rules_named(name).custom else []


@contextmanager
def asking_for_custom_rules() -> Iterator[None]:
    """Say what to do if a file that is being read names a custom rule that was not given."""
    try:
        yield
    except InvalidRulesError as error:
        if error.options != ("custom",):
            raise
        raise SpadesError(f"{error}, so give the game's rules as --rules module:name") from None


def check_rules(name: str | None, recorded: Rules, path: str) -> None:
    """Refuse a record that was not played under the rules of `--rules`, if that was given."""
    if name is None:
        return
    asked = rules_named(name).to_dict()
    differences = [
        f"{option} is {value}, not {asked[option]}"
        for option, value in recorded.to_dict().items()
        if value != asked[option]
    ]
    if differences:
        raise SpadesError(f"{path} has other rules than {name}: {'; '.join(differences)}")


def names_option(meaning: str = "The players, clockwise from North") -> Callable[[F], F]:
    """Declare `--names`, which the subcommand receives as a tuple."""
    meaning = f"{meaning}, as in Ann,Bob,Cy,Di."
    return click.option("--names", type=_split_names, metavar="NAMES", help=meaning)


def _split_names(text: str) -> tuple[str, ...]:
    # An argument that is not in the system's encoding holds surrogates, which cannot be saved.
    text = unicodedata.normalize("NFC", text.encode(errors="backslashreplace").decode())
    names = tuple(" ".join(name.split()) for name in _COMMA.split(text))
    seen = set()
    for name in names:
        if not 0 < len(name) <= _LONGEST_NAME:
            raise click.BadParameter(
                f"a name must have 1 to {_LONGEST_NAME} characters, unlike {quoted(name)}"
            )
        if name.casefold() in seen:
            raise click.BadParameter(f"{quoted(name)} is there twice: add an initial")
        seen.add(name.casefold())
    return names


def player_names(
    rules: Rules, given: Sequence[str] | None, tags: Mapping[str, str]
) -> tuple[str, ...] | None:
    """Return a name for each seat: from `--names`, or else from a record's tags, or else `None`."""
    seats = seat_names(rules)
    if given is None:
        tagged = [tags.get(seat, "").strip()[:_LONGEST_NAME] for seat in seats]
        names = tuple(name or seat for name, seat in zip(tagged, seats, strict=True))
        return names if any(tagged) else None
    if len(given) != len(seats):
        raise SpadesError(
            f"--names needs {len(seats)} names, not {len(given)}: those of "
            f"{listed(seats, 'and')}, with commas between them"
        )
    return tuple(given)


@frozen
class NamedBot:
    """A bot from the command line. It is pickled as its name, so even a lambda reaches a worker.

    What the bot prints goes to standard error, where it cannot spoil a result.
    """

    name: str

    def __attrs_post_init__(self) -> None:
        _load_bot(self.name)

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action."""
        try:
            with redirect_stdout(sys.stderr):
                return _load_bot(self.name)(view, rng)
        except SystemExit as error:
            raise BotError(f"it called exit({error.code!r})") from None


@cache
def _load_bot(name: str) -> Bot:
    """Load a bot once in each process, so that one program serves all of that process's games."""
    if built_in := _BUILT_IN_BOTS.get(name.lower()):
        return cast(Bot, getattr(bots, built_in)())
    module, _, attribute = name.partition(":")
    is_python = attribute and os.path.isfile(f"{module.removesuffix('.py')}.py")  # noqa: PTH113 (it never raises)
    # A command has a space or a folder in it. So may the name of a Python file, which comes first.
    if re.search(r"[\s/\\]", name) and not is_python:
        return _program_bot(name)
    if not (module and attribute):
        raise SpadesError(f"unknown bot {quoted(name)}: use {BOT_NAMES}")
    with _loading(f"the bot {name}"):
        found = _imported(name)
        bot: Bot = found() if isinstance(found, type) else found
    if not callable(bot):
        raise SpadesError(f"{name} is not a bot: it must be callable as bot(view, rng)")
    return bot


def _imported(name: str) -> Any:
    """Import what `module:name` names, looking in the current folder first."""
    module, _, attribute = name.partition(":")
    if (here := os.fspath(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    return attrgetter(attribute)(import_module(module.removesuffix(".py")))


@contextmanager
def _loading(what: str) -> Iterator[None]:
    """Run a user's code with its output on standard error, and make any failure one line."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        raise SpadesError(f"cannot load {what}: {type(error).__name__}: {error}") from None


def _program_bot(command: str) -> ProgramBot:
    """Split a command into words as a shell would, though no shell runs it."""
    try:
        # On Windows a backslash separates folders, and escapes nothing.
        bot = ProgramBot(shlex.split(command.replace(os.sep, "/")))
    except ValueError as error:
        raise SpadesError(f"cannot read the command {quoted(command)}: {error}") from None
    if not shutil.which(bot.command[0]):
        raise SpadesError(f"cannot run the bot {command}: {bot.command[0]} is not a program")
    return bot
