"""The environments' text rendering."""

import warnings
from collections.abc import Iterator, Sequence

from spades import SpadesError, View, scoresheet
from spades._show.scoresheet import written
from spades._values.cards import spelled
from spades._values.checks import instance
from spades._values.words import unknown

RENDER_MODES = ("ansi", "human")


def checked_mode(mode: str | None) -> str | None:
    """Return a `render_mode`, if it is known."""
    if mode is not None and instance("render_mode", mode, str) not in RENDER_MODES:
        raise SpadesError(unknown("render_mode", mode, RENDER_MODES))
    return mode


def render(view: View, mode: str | None) -> str | None:
    """Return the text of a view for `"ansi"`, and print it for `"human"`."""
    if mode == "ansi":
        return _text(view)
    if mode == "human":
        print(_text(view), end="\n\n")
    else:
        warnings.warn('to render, pass render_mode="ansi" or "human"', stacklevel=3)
    return None


def _text(view: View) -> str:
    """Show the table as a seat sees it, or between rounds the one just scored."""
    rules = view.rules
    if view.to_act is None:
        return scoresheet(rules, view.rounds[-1:])
    lines = [f"Round {view.round_number}: {rules.seat_name(view.to_act)} to {view.phase}"]
    for label, by_team in _team_figures(view):
        named = (f"{rules.team_name(team)} {figure}" for team, figure in enumerate(by_team))
        lines.append(f"{label}: {', '.join(named)}")
    bids, on_table = [written(rules, bid) for bid in view.bids], dict(view.trick)
    width = max(map(len, ["blind", *bids]))
    lines.append(f"{'':6} {'Bid':>{width}} Tricks Card")
    for seat, (bid, won) in enumerate(zip(bids, view.tricks_won, strict=True)):
        card = on_table.get(seat, "-")
        lines.append(f"{rules.seat_name(seat):6} {bid:>{width}} {won:6} {card:>4}")
    lines.append(f"Hand: {'hidden' if view.hand is None else spelled(view.hand) or 'empty'}")
    if view.offered:
        lines.append(f"Offered: {view.offered}")
    return "\n".join(lines)


def _team_figures(view: View) -> Iterator[tuple[str, Sequence[object]]]:
    """Give each team's standing, and its contract where that need not be the sum of its bids."""
    rules = view.rules
    yield "Points/bags", [f"{score.points}/{score.bags}" for score in view.scores]
    if rules.set_limit is not None:
        yield "Sets", [score.sets for score in view.scores]
    if rules.set_streak_limit is not None:
        yield "Sets in a row", [score.set_streak for score in view.scores]
    if rules.bidding == "team" or rules.blind_bid is not None:
        yield "Contracts", ["-" if contract is None else contract for contract in view.contracts]
