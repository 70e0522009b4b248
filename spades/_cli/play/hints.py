"""The answer to `hint`."""

from rich.console import Group, RenderableType
from rich.padding import Padding
from rich.text import Text

from spades import Action, View
from spades._cli.arena.bots import NamedBot
from spades._cli.play.game import Game
from spades._cli.terminal.advice import advice_table
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.progress import compiling_announced
from spades._cli.terminal.words import action_name

_SHOWN = 3
_NO_CHANCES = 'To see the chances too, run pip install ".[fast]" in a clone of spades.'


def hint(terminal: Terminal, game: Game) -> RenderableType:
    """Give the best few choices with their chances, or without the `fast` extra a bot's choice."""
    view = game.view
    try:
        from spades.analysis import advise
    except ImportError:
        action = game.choice_of(NamedBot("heuristic"))
        return Group(_headline(terminal, view, action), Text(_NO_CHANCES, "dim"))
    with compiling_announced():
        advice = advise(view)
    table = advice_table(terminal, view.rules, advice[:_SHOWN])
    return Group(_headline(terminal, view, advice[0].action), Padding.indent(table, 2))


def _headline(terminal: Terminal, view: View, action: Action) -> Text:
    return terminal.with_cards(f"Hint: {action_name(view.rules, action)}")
