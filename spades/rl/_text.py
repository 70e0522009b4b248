"""The environments' text rendering."""

import warnings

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
    scores = (
        f"{rules.team_name(team)} {score.points}/{score.bags}"
        for team, score in enumerate(view.scores)
    )
    lines = [
        f"Round {view.round_number}: {rules.seat_name(view.to_act)} to {view.phase}",
        f"Points/bags: {', '.join(scores)}",
        f"{'':6} {'Bid':>5} Tricks Card",
    ]
    on_table = dict(view.trick)
    for seat, (bid, won) in enumerate(zip(view.bids, view.tricks_won, strict=True)):
        card = on_table.get(seat, "-")
        lines.append(f"{rules.seat_name(seat):6} {written(rules, bid):>5} {won:6} {card!s:>4}")
    lines.append(f"Hand: {'hidden' if view.hand is None else spelled(view.hand) or 'empty'}")
    if view.offered:
        lines.append(f"Offered: {view.offered}")
    return "\n".join(lines)
