"""How the teams stand: in the game, and in the round being played."""

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from spades import Phase, View
from spades._scoring.points import counted_tricks
from spades._scoring.rounds import team_rounds
from spades._show.names import Names, team_names


def scores(view: View, names: Names) -> Table:
    """List each team's points and bags, and its sets where they have a limit."""
    rules = view.rules
    columns = {
        "Score": [str(score.points) for score in view.scores],
        "Bags": [str(score.bags) for score in view.scores],
    }
    if limit := rules.set_limit:
        columns["Sets"] = [f"{score.sets}/{limit}" for score in view.scores]
    if limit := rules.set_streak_limit:
        columns["Streak"] = [f"{score.set_streak}/{limit}" for score in view.scores]
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(overflow="fold")
    for heading in columns:
        table.add_column(heading, justify="right", no_wrap=True)
    for team, row in enumerate(zip(team_names(rules, names), *columns.values(), strict=True)):
        table.add_row(*row, style="bold" if view.seat in rules.teams[team] else None)
    return table


def contracts(view: View, names: Names) -> RenderableType:
    """Say what each team has bid, and in play how many of its tricks count toward that."""
    rules = view.rules
    if not rules._has_partners or view.contracts == (None, None):
        return Group()
    parts = []
    rounds = team_rounds(rules, view.dealer, view.bids, view.tricks_won)
    for name, contract, team in zip(team_names(rules, names), view.contracts, rounds, strict=True):
        if contract is not None:
            has = f", won {counted_tricks(rules, team)[0]}" if view.phase is Phase.PLAY else ""
            parts.append(f"{name} {'blind ' if team.blind else ''}{contract}{has}")
    return Text.assemble(("Contracts: ", "dim"), "; ".join(parts))
