"""What the analysis says of some choices, as rows for a person to compare."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.table import Column, Table

from spades import Rules
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import action_name

if TYPE_CHECKING:
    from spades.analysis import Advice


def advice_table(terminal: Terminal, rules: Rules, choices: Iterable["Advice"]) -> Table:
    """Set each action beside its chance of winning the game, and its points for the round."""
    table = Table(
        Column("Choice", overflow="fold"),
        *(
            Column(heading, justify="right", overflow="fold")
            for heading in ("Chance to win", "Give or take", "Points this round")
        ),
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for advice in choices:
        table.add_row(
            terminal.with_cards(action_name(rules, advice.action)),
            f"{advice.win_chance:.1%}",
            f"{advice.error:.1%}",
            f"{round(advice.points):+}",
        )
    return table
