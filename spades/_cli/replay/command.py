"""Check a record against its rules, and show the game trick by trick."""

from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterable, Iterator

from rich.text import Text

import spades
from spades import Acted, Event, Rules, SpadesError, State, View, records
from spades._cli.common.options import add_rules, check_rules
from spades._cli.terminal.card_table import draw
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.narration import tell
from spades._cli.terminal.words import seat_called, verdict
from spades._show.names import seat_names
from spades._values.words import listed, quoted

SUMMARY = "check a record and show it trick by trick"
EXAMPLES = (
    "spades replay game.json",
    "spades replay game.json --seat south",
    "spades replay game.json --rules standard",
)

_PRIVATE = spades.HandShown | spades.CardSeen | spades.CardsReceived


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("file", metavar="FILE", help="a record, such as play --save writes")
    add_rules(parser, "the record's own")
    parser.add_argument("--seat", help="show only what this seat saw: a name or a number from 0")


def run(options: Namespace) -> None:
    """Show the rounds, and then the table if the record stops in the middle of one."""
    game = records.load(options.file)
    check_rules(options.rules, game.rules, options.file)
    seat = None if options.seat is None else _seat(game.rules, options.seat)
    if isinstance(game, State):
        story = _whole_story(game) if seat is None else spades.events(game, seat)
        last = spades.view(game, seat)
    elif seat in (None, game.seat):
        story, last = _remembered(game), game
    else:
        owner = "a spectator" if game.seat is None else game.rules.seat_name(game.seat)
        raise SpadesError(f"{options.file} holds only what {owner} saw")
    terminal = Terminal()
    _narrate(terminal, game.rules, story)
    if last.to_act is not None:
        terminal.print(draw(terminal, last))
    if not game.is_over:
        terminal.print(verdict(game.rules, None))


def _seat(rules: Rules, name: str) -> int:
    seat = seat_called(rules, name)
    if seat is None:
        raise SpadesError(f"there is no seat {quoted(name)}: use {listed(seat_names(rules))}")
    return seat


def _narrate(terminal: Terminal, rules: Rules, story: Iterable[Event]) -> None:
    tricks = 0
    for event in story:
        if isinstance(event, spades.Dealt):
            tricks = 0
        elif isinstance(event, spades.TrickWon):
            tricks += 1
            terminal.print(Text(f"Trick {tricks:<3}", "dim"), end=" ")
        if (words := tell(terminal, rules, event)) is not None:
            terminal.print(words)


def _whole_story(state: State) -> Iterator[Event]:
    """Merge what every seat was told. Public events come to all of them, in the same order."""
    stories = [deque(spades.events(state, seat)) for seat in range(state.rules.players)]
    while any(stories):
        for story in stories:
            while story and isinstance(story[0], _PRIVATE):
                yield story.popleft()
        if all(stories):
            versions = [story.popleft() for story in stories]
            yield max(versions, key=lambda event: isinstance(event, Acted) and bool(event.action))


def _remembered(view: View) -> Iterator[Event]:
    """Tell what a view holds: its finished rounds' bids and tricks, and all of this round."""
    for played in view.rounds:
        assert played.dealer is not None
        yield spades.Dealt(played.number, played.dealer)
        yield from (Acted(seat, bid) for seat, bid in enumerate(played.bids) if bid is not None)
        yield from map(spades.TrickWon, played.tricks)
        yield spades.RoundScored(played)
    if view.to_act is not None:
        yield spades.Dealt(view.round_number, view.dealer)
        yield from (Acted(*move) for move in view.actions)
        yield from map(spades.TrickWon, view.tricks)
    if view.winner is not None:
        yield spades.GameOver(view.winner)
