"""`spades replay`: a record shown trick by trick, or a review of one seat's choices."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any
from unicodedata import normalize

import click
from rich.padding import Padding
from rich.text import Text

import spades
from spades import Acted, Bid, Event, Phase, SpadesError, State, View
from spades._cli import options
from spades._cli.display import (
    Screen,
    action_name,
    bid_name,
    human_seat,
    seat_called,
    spaced,
    verdict,
)
from spades._cli.saving import load_with_tags
from spades._cli.terminal import progress_bar
from spades._core.words import counted, listed, quoted
from spades._show.names import Names
from spades.records._writing import public_actions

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
    screen = Screen(game.rules, options.player_names(game.rules, names, tags))
    seat = None if seat_name is None else _find_seat(screen, seat_name)
    if isinstance(game, View) and (review or seat not in (None, game.seat)):
        owner = "a spectator" if game.seat is None else screen.seats[game.seat]
        too_little = ", and a review needs the whole game" if review else ""
        raise SpadesError(f"{file} holds only what {owner} saw{too_little}")
    if isinstance(game, View) or not review:
        _print_game(screen, game, seat)
        return
    seat = human_seat(game.rules) if seat is None else seat
    choices = _review(game, seat, effort)
    if as_json:
        click.echo(json.dumps({"seat": seat, "choices": [*map(_choice_json, choices)]}))
    else:
        _print_review(screen, seat, choices)


def _find_seat(screen: Screen, name: str) -> int:
    """Find a player by name, or else a seat."""
    players = [player.casefold() for player in screen.names or ()]
    wanted = normalize("NFC", name).casefold()
    seat = players.index(wanted) if wanted in players else seat_called(screen.rules, name)
    if seat is None:
        raise SpadesError(f"there is no seat {quoted(name)}: use {listed(screen.seats)}")
    return seat


def _print_game(screen: Screen, game: State | View, seat: int | None) -> None:
    """Show the rounds, and then the table if the record stops in the middle of one."""
    if isinstance(game, State):
        events = _all_events(game) if seat is None else spades.events(game, seat)
        last = spades.view(game, seat)
    else:
        events, last = _events_of_view(game), game
    dealer, tricks = game.dealer, 0
    for event in events:
        if isinstance(event, spades.Dealt):
            dealer, tricks = event.dealer, 0
        elif isinstance(event, spades.TrickWon):
            tricks += 1
            screen.print(Text(f"Trick {tricks:<3}", "dim"), end=" ")
        screen.print_event(event, dealer)
    if last.to_act is not None:
        screen.print_table(last)
    if not game.is_over:
        screen.print(verdict(game.rules, None))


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
        assert played.dealer is not None  # Only a round scored on paper can lack one.
        yield spades.Dealt(played.number, played.dealer)
        yield from (Acted(*move) for move in public_actions(view.rules, played))
        yield from map(spades.TrickWon, played.tricks)
        yield spades.RoundScored(played)
    if view.to_act is not None:
        yield spades.Dealt(view.round_number, view.dealer)
        yield from (Acted(*move) for move in view.actions)
        yield from map(spades.TrickWon, view.tricks)
    if view.winner is not None:
        yield spades.GameOver(view.winner)


def _review(state: State, seat: int, effort: int | None) -> list["Decision"]:
    """Review a seat's choices, costliest first, leaving out forced moves."""
    from spades.analysis import review  # The rest of the command works without the fast extra.

    keywords: dict[str, Any] = {} if effort is None else {"effort": effort}
    with progress_bar("moves (a first run also compiles)") as report:
        decisions = review(state, seat, progress=report, **keywords)
    choices = (decision for decision in decisions if not decision.is_forced)
    return sorted(choices, key=attrgetter("loss"), reverse=True)


def _print_review(screen: Screen, seat: int, choices: Sequence["Decision"]) -> None:
    """Print the worst few, each with what the seat saw and what would have been best."""
    costly = [choice for choice in choices if choice.loss >= _LEAST_LOSS]
    screen.print(
        f"{screen.seats[seat]} made {counted(len(choices), 'choice')}, and {len(costly) or 'none'} "
        f"lowered the chance to win.{' The costliest:' if costly else ''}"
    )
    for choice in costly[:_CHOICES_SHOWN]:
        view = choice.view
        moment = _MOMENTS.get(view.phase) or f"trick {_trick_number(view)}"
        cost = f"{action_name(view.rules, choice.action)} cost {choice.loss:.1%}"
        heading = f"\nRound {view.round_number}, {moment}: {cost}"
        screen.print(screen.with_cards(heading), style="bold")
        for line in _position(screen, view):
            screen.print(Padding.indent(line, 2))
        screen.print_advice((choice.best, choice.chosen))


def _position(screen: Screen, view: View) -> Iterator[Text]:
    """Describe the hand, the bids and the trick that the seat could see."""
    seats = screen.seats
    if view.hand:
        yield screen.with_cards(f"Hand: {spaced(view.hand)}")
    if view.offered:
        yield screen.with_cards(f"Offered: {view.offered}")
    if bids := [(seat, action) for seat, action in view.actions if isinstance(action, Bid)]:
        said = (f"{seats[seat]} {bid_name(view.rules, bid)}" for seat, bid in bids)
        yield Text(f"Bids: {', '.join(said)}")
    if view.trick:
        plays = (Text.assemble(f"{seats[seat]} ", screen.card(card)) for seat, card in view.trick)
        yield Text.assemble("Trick: ", Text(", ").join(plays))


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
