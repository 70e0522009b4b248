"""Check a record against its rules, and show the game trick by trick.

With --review, list a seat's costliest choices instead: those that gave away
the most chance of winning, judged from what the seat knew at the time.
"""

from argparse import ArgumentParser, Namespace
from unicodedata import normalize

from rich.text import Text

import spades
from spades import Rules, SpadesError, State, View
from spades._cli.common.files import load_with_tags
from spades._cli.common.names import add_names, players
from spades._cli.common.options import add_rules, check_rules, positive
from spades._cli.replay import review
from spades._cli.replay.story import remembered, whole_story
from spades._cli.terminal.card_table import draw
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.narration import Narrator
from spades._cli.terminal.words import own_seat, seat_called, verdict
from spades._show.names import Names, seat_names
from spades._values.words import listed, quoted

SUMMARY = "check a record and show it trick by trick"
EXAMPLES = (
    "spades replay game.json",
    "spades replay game.json --seat south",
    "spades replay game.json --rules standard --names Ann,Bob,Cy,Di",
    "spades replay game.json --review",
)


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("file", metavar="FILE", help="a record, such as play --save writes")
    add_rules(parser, "the record's own")
    parser.add_argument("--seat", help="show only what this seat saw: a name or a number from 0")
    add_names(parser)
    group = parser.add_argument_group("review, which needs the fast extra")
    group.add_argument(
        "--review", action="store_true", help="judge --seat (default: your seat in play)"
    )
    group.add_argument("--effort", type=positive, help="the most deals to imagine for a choice")
    group.add_argument("--json", action="store_true", help="print every choice as JSON")


def run(options: Namespace) -> None:
    """Show the record, or review it."""
    if (options.json or options.effort) and not options.review:
        raise SpadesError("--json and --effort go with --review")
    game, tags = load_with_tags(options.file)
    check_rules(options.rules, game.rules, options.file)
    names = players(game.rules, options.names, tags)
    seat = None if options.seat is None else _seat(game.rules, names, options.seat)
    if isinstance(game, View) and (options.review or seat not in (None, game.seat)):
        owner = "a spectator" if game.seat is None else seat_names(game.rules, names)[game.seat]
        too_little = ", and a review needs the whole game" if options.review else ""
        raise SpadesError(f"{options.file} holds only what {owner} saw{too_little}")
    if isinstance(game, State) and options.review:
        _review(game, own_seat(game.rules) if seat is None else seat, names, options)
    else:
        _show(game, seat, names)


def _seat(rules: Rules, names: Names, name: str) -> int:
    """Find a player by name, or else a seat."""
    called, wanted = [each.casefold() for each in names or ()], normalize("NFC", name).casefold()
    seat = called.index(wanted) if wanted in called else seat_called(rules, name)
    if seat is None:
        choices = listed(seat_names(rules, names))
        raise SpadesError(f"there is no seat {quoted(name)}: use {choices}")
    return seat


def _review(state: State, seat: int, names: Names, options: Namespace) -> None:
    choices = review.costliest(state, seat, options.effort)
    if options.json:
        print(review.as_json(seat, choices))
    else:
        review.show(Terminal(), seat_names(state.rules, names)[seat], choices, names)


def _show(game: State | View, seat: int | None, names: Names) -> None:
    """Show the rounds, and then the table if the record stops in the middle of one."""
    if isinstance(game, State):
        story = whole_story(game) if seat is None else spades.events(game, seat)
        last = spades.view(game, seat)
    else:
        story, last = remembered(game), game
    terminal, tricks = Terminal(), 0
    narrator = Narrator(terminal, game.rules, names, game.dealer)
    for event in story:
        if isinstance(event, spades.Dealt):
            tricks = 0
        elif isinstance(event, spades.TrickWon):
            tricks += 1
            terminal.print(Text(f"Trick {tricks:<3}", "dim"), end=" ")
        narrator.tell(event)
    if last.to_act is not None:
        terminal.print(draw(terminal, last, names))
    if not game.is_over:
        terminal.print(verdict(game.rules, None))
