"""`spades replay`: a record shown trick by trick, or a review of one seat's choices."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import click
from rich.console import Group
from rich.padding import Padding
from rich.text import Text

import spades
from spades import Acted, Bid, Event, Phase, Round, Rules, SpadesError, State, View
from spades._cli import display, options
from spades._cli.display import action_name, advice_table, bid_name, spaced
from spades._cli.saving import load_with_tags
from spades._cli.terminal import Terminal, progress_bar
from spades._show.names import Names, seat_names
from spades._values.words import counted, listed, quoted

if TYPE_CHECKING:
    from spades.analysis import Advice, Decision

_PRIVATE_EVENTS = spades.HandShown | spades.CardSeen | spades.CardsReceived
_CHOICES_SHOWN = 5
# A smaller loss would be printed as 0.0%.
_LEAST_LOSS = 0.0005
_MOMENTS = {Phase.DRAW: "the draw", Phase.BID: "the bidding", Phase.EXCHANGE: "the exchange"}


@click.command(
    short_help="Check a record, and show it trick by trick.",
    epilog=options.examples(
        "spades replay game.json",
        "spades replay game.json --seat south",
        "spades replay game.json --rules standard --names Ann,Bob,Cy,Di",
        "spades replay game.json --review",
    ),
)
@click.argument("file")
@options.rules_option("the record's own")
@click.option(
    "--seat", "seat_name", help="Show only what this seat saw: a name or a number from 0."
)
@options.names_option()
@click.option("--review", is_flag=True, help="Judge --seat, or else your seat in play.")
@click.option(
    "--effort", type=options.POSITIVE, metavar="N", help="The most deals to sample for a choice."
)
@click.option("--json", "as_json", is_flag=True, help="Print every reviewed choice as JSON.")
def replay(
    file: str,
    rules_name: str | None,
    seat_name: str | None,
    names: Names,
    review: bool,
    effort: int | None,
    as_json: bool,
) -> None:
    """Check the record in FILE against its rules, and show the game trick by trick.

    With --review, list a seat's costliest choices instead: those that gave away the most chance
    of winning, judged from what the seat knew at the time. A review needs the fast extra.
    """
    if (as_json or effort) and not review:
        raise SpadesError("--json and --effort go with --review")
    game, tags = load_with_tags(file)
    options.check_rules(rules_name, game.rules, file)
    names = options.player_names(game.rules, names, tags)
    seat = None if seat_name is None else _find_seat(game.rules, names, seat_name)
    if isinstance(game, View) and (review or seat not in (None, game.seat)):
        owner = "a spectator" if game.seat is None else seat_names(game.rules, names)[game.seat]
        too_little = ", and a review needs the whole game" if review else ""
        raise SpadesError(f"{file} holds only what {owner} saw{too_little}")
    if isinstance(game, View) or not review:
        _print_game(game, seat, names)
        return
    seat = display.human_seat(game.rules) if seat is None else seat
    choices = _review(game, seat, effort)
    if as_json:
        click.echo(json.dumps({"seat": seat, "choices": [*map(_choice_json, choices)]}))
    else:
        _print_review(seat_names(game.rules, names)[seat], choices, names)


def _find_seat(rules: Rules, names: Names, name: str) -> int:
    """Find a player by name, or else a seat."""
    called, wanted = [each.casefold() for each in names or ()], normalize("NFC", name).casefold()
    seat = called.index(wanted) if wanted in called else display.seat_called(rules, name)
    if seat is None:
        choices = listed(seat_names(rules, names))
        raise SpadesError(f"there is no seat {quoted(name)}: use {choices}")
    return seat


def _print_game(game: State | View, seat: int | None, names: Names) -> None:
    """Show the rounds, and then the table if the record stops in the middle of one."""
    if isinstance(game, State):
        events = _all_events(game) if seat is None else spades.events(game, seat)
        last = spades.view(game, seat)
    else:
        events, last = _events_of_view(game), game
    terminal, tricks = Terminal(), 0
    narrator = display.Narrator(terminal, game.rules, names, game.dealer)
    for event in events:
        if isinstance(event, spades.Dealt):
            tricks = 0
        elif isinstance(event, spades.TrickWon):
            tricks += 1
            terminal.print(Text(f"Trick {tricks:<3}", "dim"), end=" ")
        narrator.tell(event)
    if last.to_act is not None:
        terminal.print(display.card_table(terminal, last, names))
    if not game.is_over:
        terminal.print(display.verdict(game.rules, None))


def _all_events(state: State) -> Iterator[Event]:
    """Merge every seat's events. All seats get the public ones, in the same order."""
    queues = [deque(spades.events(state, seat)) for seat in range(state.rules.players)]
    while any(queues):
        for queue in queues:
            while queue and isinstance(queue[0], _PRIVATE_EVENTS):
                yield queue.popleft()
        if all(queues):
            versions = [queue.popleft() for queue in queues]
            yield max(versions, key=lambda event: isinstance(event, Acted) and bool(event.action))


def _events_of_view(view: View) -> Iterator[Event]:
    """Rebuild events from a view: the bids and tricks of finished rounds, and all of this one."""
    for played in view.rounds:
        yield from _deal_and_bids(view.rules, played)
        yield from map(spades.TrickWon, played.tricks)
        yield spades.RoundScored(played)
    if view.to_act is not None:
        yield spades.Dealt(view.round_number, view.dealer)
        yield from (Acted(*move) for move in view.actions)
        yield from map(spades.TrickWon, view.tricks)
    if view.winner is not None:
        yield spades.GameOver(view.winner)


def _deal_and_bids(rules: Rules, played: Round) -> Iterator[Event]:
    assert played.dealer is not None
    yield spades.Dealt(played.number, played.dealer)
    # A blind number stands for both partners, but only the first of them bid it (rule 3.11).
    skipped = set()
    for seat in rules.bidders(played.dealer):
        if (bid := played.bids[seat]) and seat not in skipped:
            yield Acted(seat, bid)
            if bid.blind and bid.tricks:
                skipped.add(rules.partner_of(seat))


def _review(state: State, seat: int, effort: int | None) -> list["Decision"]:
    """Review a seat's choices, costliest first, leaving out forced moves."""
    from spades.analysis import review  # The rest of the command works without the fast extra.

    keywords: dict[str, Any] = {} if effort is None else {"effort": effort}
    with progress_bar("moves (a first run also compiles)") as report:
        decisions = review(state, seat, progress=report, **keywords)
    choices = (decision for decision in decisions if not decision.is_forced)
    return sorted(choices, key=attrgetter("loss"), reverse=True)


def _print_review(name: str, choices: Sequence["Decision"], names: Names) -> None:
    """Print the worst few, each with what the seat saw and what would have been best."""
    terminal = Terminal()
    costly = [choice for choice in choices if choice.loss >= _LEAST_LOSS]
    summary = f"{name} made {counted(len(choices), 'choice')}, and {len(costly) or 'none'}"
    terminal.print(f"{summary} lowered the chance to win.{' The costliest:' if costly else ''}")
    for choice in costly[:_CHOICES_SHOWN]:
        view = choice.view
        moment = _MOMENTS.get(view.phase) or f"trick {_trick_number(view)}"
        cost = f"{action_name(view.rules, choice.action)} cost {choice.loss:.1%}"
        terminal.print()
        terminal.print(
            terminal.with_cards(f"Round {view.round_number}, {moment}: {cost}"), style="bold"
        )
        table = advice_table(terminal, view.rules, (choice.best, choice.chosen))
        terminal.print(Padding.indent(Group(*_position(terminal, view, names), table), 2))


def _position(terminal: Terminal, view: View, names: Names) -> list[Text]:
    """Show the hand, the bids and the trick that the seat could see."""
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


def _choice_json(choice: "Decision") -> dict[str, object]:
    return {
        "round": choice.view.round_number,
        "phase": choice.view.phase.value,
        "trick": _trick_number(choice.view),
        "loss": choice.loss,
        "chosen": _advice_json(choice.chosen),
        "best": _advice_json(choice.best),
    }


def _advice_json(advice: "Advice") -> dict[str, object]:
    figures = {name: getattr(advice, name) for name in ("win_chance", "error", "points")}
    return {"action": str(advice.action), **figures}


def _trick_number(view: View) -> int | None:
    return len(view.tricks) + 1 if view.phase is Phase.PLAY else None
