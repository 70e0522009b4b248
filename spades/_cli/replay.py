"""`spades replay`: a game shown trick by trick, or a review of one seat's choices."""

import json
from collections import deque
from collections.abc import Iterator
from random import Random
from unicodedata import normalize

import click

import spades
from spades import Acted, Card, Event, Play, Round, SpadesError, State, View
from spades._cli import options
from spades._cli.advice import choice_json, print_review, reviewed
from spades._cli.display import Screen, human_seat, seat_called, verdict
from spades._cli.saving import file_called, load_game
from spades._core.state import entries_of
from spades._core.words import listed, quoted
from spades._show.names import Names
from spades.records._writing import public_actions

_PRIVATE_EVENTS = spades.HandShown | spades.CardSeen | spades.CardsReceived


@click.command(
    short_help="Check a record or a typed round, and show or review it.",
    epilog=options.examples(
        "spades replay game.json",
        "spades replay game.json --seat south",
        "spades replay game.json --rules standard --names Ann,Bob,Cy,Di",
        "spades replay hand.txt --review",
    ),
)
@click.argument("file")
@options.rules_option("the file's own")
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
    """Check the game in FILE against its rules, and show it trick by trick.

    FILE is a record, a round typed as for spades hint, or - for standard input.

    With --review, list a seat's costliest choices instead: those that gave away the most chance
    of winning, judged from what the seat knew at the time. A review needs the fast extra.
    """
    if (as_json or effort) and not review:
        raise SpadesError("--json and --effort go with --review")
    game, tags = load_game(file, rules_name)
    screen = Screen(game.rules, options.player_names(game.rules, names, tags))
    seat = None if seat_name is None else _find_seat(screen, seat_name)
    if isinstance(game, View):
        limit = f"{file_called(file)} holds only what {screen.viewer(game)} saw"
        if seat not in (None, game.seat):
            raise SpadesError(limit)
        if review:
            if game.rounds or None in (game.seat, game.to_act):
                raise SpadesError(f"{limit}, and a review needs the whole game")
            # Any deal that fits will do, since a review looks only at what the seat knew.
            seat, game = game.seat, spades.determinize(game, Random(0))
    if isinstance(game, View) or not review:
        _print_game(screen, game, seat)
        return
    seat = human_seat(game.rules) if seat is None else seat
    choices = reviewed(game, seat, effort)
    if as_json:
        click.echo(json.dumps({"seat": seat, "choices": [*map(choice_json, choices)]}))
    else:
        print_review(screen, seat, choices)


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
    dealer, tricks, plays = game.dealer, 0, list[tuple[int, Card]]()
    for event in events:
        match event:
            case spades.Dealt():
                dealer, tricks, plays = event.dealer, 0, []
            case Acted(player, Play(card)):
                plays.append((player, card))
            case spades.TrickWon(trick):
                tricks, plays = tricks + 1, []
                screen.print(screen.trick(trick.plays, trick.winner, tricks))
                continue
            case spades.Redealt() | spades.Resigned() if plays:
                screen.print(screen.trick((*plays,), None, tricks + 1))
                plays = []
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
    """Rebuild events from a view: the bids and tricks of finished rounds, and all of this one.

    A view does not say when in its round a penalty was given, so that comes after the tricks.
    """
    penalties: list[Event] = []
    for entry in entries_of(view):
        if isinstance(entry, spades.Penalized):
            penalties.append(entry)
            continue
        if isinstance(entry, Round):
            yield from _events_of_round(view, entry)
        yield from penalties
        yield spades.RoundScored(entry) if isinstance(entry, Round) else entry
        penalties = []
    if view.to_act is not None:
        yield spades.Dealt(view.round_number, view.dealer)
        yield from (Acted(*move) for move in view.actions)
        yield from map(spades.TrickWon, view.tricks)
    yield from penalties
    if view.winner is not None:
        yield spades.GameOver(view.winner)


def _events_of_round(view: View, played: Round) -> Iterator[Event]:
    assert played.dealer is not None  # Only a round scored on paper can lack one.
    yield spades.Dealt(played.number, played.dealer)
    yield from (Acted(*move) for move in public_actions(view.rules, played))
    yield from map(spades.TrickWon, played.tricks)
    if played.claimed_by is not None:
        yield spades.Claimed(played.claimed_by, played.claimed)
