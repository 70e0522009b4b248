"""Finding a bot by its name on the command line."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from random import Random

from attrs import frozen

from spades import Action, SpadesError, View
from spades._values.words import quoted
from spades.arena import BotError
from spades.bots import ProgramBot

_OURS = {
    "random": "spades.bots:RandomBot",
    "heuristic": "spades.bots:HeuristicBot",
    "search": "spades.bots:SearchBot",
}
CHOICES = (
    f"{', '.join(_OURS)}, your own as module:name, or a command such as ./bot or 'node bot.js'"
)
# A name ends at a +, unless that is in quotes or doubled, as in c++.
_PARTNER = r"""((?:'[^']*'|"[^"]*"|\+\+|[^+])++)"""


@frozen
class NamedBot:
    """A bot that travels to other processes as its name, since a lambda cannot be pickled.

    What the bot prints goes to standard error, where it cannot spoil a result.
    """

    name: str

    def __attrs_post_init__(self) -> None:
        _load(self.name)

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action."""
        try:
            with redirect_stdout(sys.stderr):
                return _load(self.name)(view, rng)
        except SystemExit as error:
            raise BotError(f"it called exit({error.code!r})") from None


def side_named(name: str) -> NamedBot | list[NamedBot]:
    """Find one bot, or the two partners of `search+heuristic`."""
    if both := re.fullmatch(rf"{_PARTNER}\+{_PARTNER}", name):
        return [NamedBot(partner.strip()) for partner in both.groups()]
    return NamedBot(name)


@cache
def _load(name: str) -> Callable[[View, Random], Action]:
    """Find a bot once in each process, so that a program serves all of that process's games."""
    module, _, attribute = _OURS.get(name.lower(), name).partition(":")
    module = module.removesuffix(".py")
    # A command has a space or a folder in it. So may the name of a Python file, which comes first.
    if re.search(r"[\s/\\]", name) and not (attribute and os.path.isfile(f"{module}.py")):  # noqa: PTH113 (it never raises)
        return _program(name)
    if not (module and attribute):
        raise SpadesError(f"unknown bot {quoted(name)}: use {CHOICES}")
    if name.lower() not in _OURS and (here := os.fspath(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        with redirect_stdout(sys.stderr):
            found = attrgetter(attribute)(import_module(module))
            bot: Callable[[View, Random], Action] = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise SpadesError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise SpadesError(f"{name} is not a bot: it must be callable as bot(view, rng)")
    return bot


def _program(command: str) -> ProgramBot:
    """Split a command into words as a shell would, though no shell runs it."""
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        bot = ProgramBot(shlex.split(command.replace(os.sep, "/")))
    except ValueError as error:
        raise SpadesError(f"cannot read the command {quoted(command)}: {error}") from None
    if not shutil.which(bot.command[0]):
        raise SpadesError(f"cannot run the bot {command}: {bot.command[0]} is not a program")
    return bot
