"""Play a game against bots.

Type a card as QS, 10h or "ace of spades", and a bid as 3 or nil. At any turn
you may type hint, undo, score, rules, help or quit. A game that is left
unfinished is always saved.
"""

from argparse import ArgumentParser, Namespace

import spades
from spades import Event, IllegalActionError, ParseError, State
from spades._cli.arena.bots import CHOICES, NamedBot
from spades._cli.common.files import kept_on_leaving
from spades._cli.common.names import add_names
from spades._cli.common.options import add_rules, as_options
from spades._cli.play.answers import question, read_action
from spades._cli.play.game import Game
from spades._cli.play.hints import hint
from spades._cli.rules.command import explanation
from spades._cli.terminal.card_table import draw
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.narration import Narrator, cited, full_sheet
from spades._cli.terminal.progress import compiling_announced
from spades._cli.terminal.words import verdict
from spades._show.names import printable, seat_names

SUMMARY = "play a game against bots"
EXAMPLES = (
    "spades play",
    "spades play --rules standard --seed 7 --save game.json",
    "spades play --rules tournament --names Ann,Bob,Cy,Di",
)

_DEFAULT_BOT = "heuristic"
_HELP = """\
Type a card as QS, 10h or ace of spades, and a bid as 3, nil or blind 6.
  Enter  make your move, if there is only one
  hint   see the best choices, and their chances
  undo   take back your last move
  score  see the score sheet
  rules  see the rules of this table
  quit   save the game and leave"""


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    add_rules(parser, "basic, or the saved game's")
    parser.add_argument(
        "--bot", default=_DEFAULT_BOT, help=f"the other players: {CHOICES} (default: %(default)s)"
    )
    parser.add_argument("--seed", help="any text; it fixes the deals (default: a secret one)")
    add_names(
        parser,
        "the players clockwise; you are the third of four, or else the first",
    )
    parser.add_argument(
        "--save", metavar="FILE", help="save here after every move; if FILE exists, resume it"
    )


def run(options: Namespace) -> None:
    """Play until the game ends or the person leaves. However they leave, the game is kept."""
    terminal, bot = Terminal(), NamedBot(options.bot)
    game = Game(options.rules, options.seed, options.save, options.names)
    with kept_on_leaving(terminal, lambda: _keep(game, options)):
        _play(terminal, game, bot)


def _keep(game: Game, options: Namespace) -> list[str] | None:
    """Make sure that the game is in a file, and give the command that goes on with it."""
    path = game.keep()
    if path is None:
        return None
    bot = None if options.bot == _DEFAULT_BOT else options.bot
    return ["spades", "play", *as_options(save=path, seed=options.seed, bot=bot)]


def _play(terminal: Terminal, game: Game, bot: NamedBot) -> None:
    rules, seat = game.state.rules, game.seat
    terminal.print(f"{_greeting(game)} Type help at any turn.")
    told = len(spades.events(game.state, seat))
    while not game.state.is_over:
        narrator = Narrator(terminal, rules, game.names, game.state.dealer)
        if game.state.to_act == seat:
            terminal.print(draw(terminal, game.view, game.names))
            _take_turn(terminal, game)
            terminal.print()
        else:
            with compiling_announced():
                game.advance(bot)
        news = spades.events(game.state, seat, since=told)
        # Only an undo brings no news, and it leaves fewer events than were told.
        told = told + len(news) if news else len(spades.events(game.state, seat))
        for event in news:
            if not _is_shown_otherwise(event, game.state):
                narrator.tell(event)
    terminal.rule("Game over", style="green")
    terminal.verbatim(full_sheet(game.state.rules, game.state.rounds, game.names))
    ending = "Well played!" if game.state.winner == rules.team_of(seat) else "Bad luck."
    terminal.print(f"{verdict(rules, game.state.winner, game.names)} {ending}", style="bold")


def _is_shown_otherwise(event: Event, state: State) -> bool:
    """The table shows the hand, and the whole sheet follows the last round."""
    is_ending = state.is_over and isinstance(event, spades.RoundScored | spades.GameOver)
    return is_ending or isinstance(event, spades.HandShown)


def _greeting(game: Game) -> str:
    rules, seat = game.state.rules, game.seat
    seats = seat_names(rules, game.names)
    company = f", with {seats[rules._partner(seat)]} as your partner" if rules._has_partners else ""
    return f"You are {seats[seat]}{company}."


def _take_turn(terminal: Terminal, game: Game) -> None:
    """Ask until the person has made a move or taken one back."""
    view = game.view
    while True:
        match answer := terminal.ask(question(view)):
            case "help" | "?":
                terminal.print(_HELP)
            case "hint":
                terminal.print(hint(terminal, game))
            case "score":
                terminal.verbatim(full_sheet(game.state.rules, game.state.rounds, game.names))
            case "rules":
                terminal.print(explanation(view.rules))
            case "undo":
                if game.undo():
                    return
                terminal.print("You have made no move to undo.", style="yellow")
            case "" if len(spades.legal_actions(view)) > 1:
                terminal.print("You have a choice to make. Try hint, or help.", style="yellow")
            case _:
                try:
                    game.act(read_action(view, answer))
                except ParseError as error:
                    terminal.print(printable(str(error)), style="yellow")
                except IllegalActionError as error:
                    refusal = cited(terminal, view.rules, game.names, str(error), error.rule)
                    terminal.print(refusal, style="yellow")
                else:
                    return
