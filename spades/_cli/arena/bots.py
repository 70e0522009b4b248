"""Finding a bot by its name on the command line."""

import os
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

_OURS = {
    "random": "spades.bots:RandomBot",
    "heuristic": "spades.bots:HeuristicBot",
    "search": "spades.bots:SearchBot",
}
CHOICES = f"{', '.join(_OURS)}, or your own as module:name"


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
            raise RuntimeError(f"the bot called exit({error.code!r})") from None


@cache
def _load(name: str) -> Callable[[View, Random], Action]:
    """Import a function or an instance; call a class with no arguments."""
    module, _, attribute = _OURS.get(name.lower(), name).partition(":")
    if not (module and attribute):
        raise SpadesError(f"unknown bot {quoted(name)}: use {CHOICES}")
    if name.lower() not in _OURS and (here := os.fspath(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    try:
        with redirect_stdout(sys.stderr):
            found = attrgetter(attribute)(import_module(module.removesuffix(".py")))
            bot: Callable[[View, Random], Action] = found() if isinstance(found, type) else found
    except (Exception, SystemExit) as error:
        raise SpadesError(f"cannot load the bot {name}: {type(error).__name__}: {error}") from None
    if not callable(bot):
        raise SpadesError(f"{name} is not a bot: it must be callable as bot(view, rng)")
    return bot
