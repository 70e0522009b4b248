"""A seat's costliest choices, for a person and as JSON."""

import json
from collections.abc import Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from rich.console import Group
from rich.padding import Padding
from rich.text import Text

from spades import Bid, Phase, State, View
from spades._cli.terminal.advice import advice_table
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.progress import compiling_announced, progress_bar
from spades._cli.terminal.words import action_name, bid_name, spaced
from spades._show.names import Names, seat_names
from spades._values.words import counted

if TYPE_CHECKING:
    from spades.analysis import Advice, Decision

_SHOWN = 5
# A smaller loss would be printed as 0.0%.
_LEAST_LOSS = 0.0005
_MOMENTS = {Phase.DRAW: "the draw", Phase.BID: "the bidding", Phase.EXCHANGE: "the exchange"}


def costliest(state: State, seat: int, effort: int | None) -> list["Decision"]:
    """Review a seat's choices, costliest first. A forced move is no choice."""
    from spades.analysis import review  # The rest of the command works without the fast extra.

    how_hard: dict[str, Any] = {} if effort is None else {"effort": effort}
    with compiling_announced(), progress_bar("moves") as report:
        decisions = review(state, seat, progress=report, **how_hard)
    choices = (decision for decision in decisions if not decision.is_forced)
    return sorted(choices, key=attrgetter("loss"), reverse=True)


def show(terminal: Terminal, name: str, choices: Sequence["Decision"], names: Names) -> None:
    """Print the worst few, each with what the seat saw and what would have been best."""
    costly = [choice for choice in choices if choice.loss >= _LEAST_LOSS]
    summary = f"{name} made {counted(len(choices), 'choice')}, and {len(costly) or 'none'}"
    terminal.print(f"{summary} lowered the chance to win.{' The costliest:' if costly else ''}")
    for choice in costly[:_SHOWN]:
        view = choice.view
        moment = _MOMENTS.get(view.phase) or f"trick {_trick_number(view)}"
        cost = f"{action_name(view.rules, choice.action)} cost {choice.loss:.1%}"
        terminal.print()
        terminal.print(
            terminal.with_cards(f"Round {view.round_number}, {moment}: {cost}"), style="bold"
        )
        table = advice_table(terminal, view.rules, (choice.best, choice.chosen))
        terminal.print(Padding.indent(Group(*_position(terminal, view, names), table), 2))


def as_json(seat: int, choices: Sequence["Decision"]) -> str:
    """Write every choice, costliest first."""
    entries = [
        {
            "round": choice.view.round_number,
            "phase": choice.view.phase.value,
            "trick": _trick_number(choice.view),
            "loss": choice.loss,
            "chosen": _advice(choice.chosen),
            "best": _advice(choice.best),
        }
        for choice in choices
    ]
    return json.dumps({"seat": seat, "choices": entries})


def _advice(advice: "Advice") -> dict[str, object]:
    figures = {name: getattr(advice, name) for name in ("win_chance", "error", "points")}
    return {"action": str(advice.action), **figures}


def _trick_number(view: View) -> int | None:
    return len(view.tricks) + 1 if view.phase is Phase.PLAY else None


def _position(terminal: Terminal, view: View, names: Names) -> list[Text]:
    """Show the cards and the bids that the seat had before it."""
    seats = seat_names(view.rules, names)
    lines = [terminal.with_cards(f"Hand: {spaced(view.hand)}")] if view.hand else []
    if view.offered:
        lines.append(terminal.with_cards(f"Offered: {view.offered}"))
    bids = [
        f"{seats[seat]} {bid_name(view.rules, action)}"
        for seat, action in view.actions
        if isinstance(action, Bid)
    ]
    if bids:
        lines.append(Text(f"Bids: {', '.join(bids)}"))
    if view.trick:
        plays = (Text.assemble(f"{seats[seat]} ", terminal.card(card)) for seat, card in view.trick)
        lines.append(Text.assemble("Trick: ", Text(", ").join(plays)))
    return lines
