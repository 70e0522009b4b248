"""`spades play`: one person against bots."""

import re
import secrets
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from hashlib import sha256
from itertools import groupby
from random import Random

import click

import spades
from spades import (
    Action,
    Bid,
    Card,
    Give,
    ParseError,
    Play,
    Rules,
    SpadesError,
    State,
    View,
    records,
)
from spades._cli import options
from spades._cli.advice import print_hint
from spades._cli.display import Screen, bid_name, bid_role, human_seat, verdict
from spades._cli.options import NamedBot
from spades._cli.rules import explanation
from spades._cli.saving import Autosave, read_game
from spades._cli.terminal import searching
from spades._core.errors import CustomRuleError
from spades._core.state import deck_of, entries_of, rounds_of
from spades._core.words import listed, quoted
from spades._show.names import Names, printable, seat_names
from spades.arena import BotError

_DEFAULT_BOT = "heuristic"
_HELP = """\
Type a card as QS, 10h or ace of spades, and a bid as 3, nil or blind 6.
  Enter   make your move, if there is only one
  hint    see the best choices, and their chances
  undo    take back your last move
  score   see the score sheet
  rules   see the rules of this table
  claim   take the remaining tricks, when you are on lead and sure of them
  resign  give up the game
  quit    save the game and leave"""
_PURPOSES = {"own": "", "hint": ", a hint to your partner", "team": ", for the whole team"}
_YES = ("y", "yes")
_SYNONYMS = {
    **dict.fromkeys(_YES, spades.Exchange()),
    **dict.fromkeys(("n", "no"), spades.Decline()),
}


@click.command(
    epilog=options.examples(
        "spades play",
        "spades play --rules standard --seed 7 --save game.json",
        "spades play --rules tournament --names Ann,Bob,Cy,Di",
    )
)
@options.rules_option("basic, or the saved game's")
@click.option(
    "--bot",
    metavar="BOT",
    default=_DEFAULT_BOT,
    help=f"The other players: {options.BOT_NAMES}. Default: {_DEFAULT_BOT}.",
)
@click.option("--seed", help="Any text. It fixes the deals. Default: a secret one.")
@options.names_option("The players clockwise (you are the third of four, or else the first)")
@click.option("--save", metavar="FILE", help="Keep the game in FILE. If FILE exists, resume it.")
def play(
    rules_name: str | None, bot: str, seed: str | None, names: Names, save: str | None
) -> None:
    """Play a game against bots.

    Type a card as QS, 10h or "ace of spades", and a bid as 3 or nil. At any turn you may type
    hint, undo, score, rules, claim, resign, help or quit. The game is saved after every move.
    """
    others = NamedBot(bot)
    resume = ["spades", "play", *options.rules_to_resume(rules_name)]
    if seed is not None:
        resume += ["--seed", seed]
    if bot != _DEFAULT_BOT:
        resume += ["--bot", bot]
    file = Autosave(save, ".json", resume)
    game = Game(file, rules_name, seed, names)
    with file:
        _play_to_the_end(Screen(game.state.rules, game.names), game, others)
        file.finish()


class Game:
    """A game in progress, which is saved after every change.

    A deal depends only on the seed and the round, and a bot's random generator only on the seed
    and the number of moves made. So no hint, undo or break changes what comes next.
    """

    def __init__(
        self, file: Autosave, rules_name: str | None, seed: str | None, names: Names
    ) -> None:
        self._file, self._has_moved = file, False
        self._seed = secrets.token_hex() if seed is None else seed
        if file.contents:
            self.state, self._tags = _load_to_resume(file, rules_name, seed)
        else:
            rules, self._tags = options.rules_named(rules_name), {}
            self.state = spades.new_game(rules, dealer=spades.first_dealer(rules, self._seed))
        self.seat = human_seat(self.state.rules)
        self.names = options.player_names(self.state.rules, names, self._tags)
        # A record has no seed, so a deal that is undone must be made again from its deck.
        # Of a round that was thrown in, only the latest deck is kept, or none if it is yet to come.
        self._decks = {each.end.round_number: deck_of(each.end) for each in rounds_of(self.state)}
        file.start(self._record())
        if names:
            self._tags.update(zip(seat_names(self.state.rules), names, strict=True))
            self._update(self.state)

    def move(self, after: State) -> None:
        """Go on from the state that the person's action, claim or resignation has led to."""
        self._has_moved = True
        self._update(after)

    def advance(self, bot: NamedBot) -> None:
        """Deal, or let the bot move."""
        state = self.state
        if state.to_act is None:
            deck = self._decks.get(state.round_number) or None
            self._update(spades.deal(state, deck=deck, seed=None if deck else self._seed))
            return
        # The seed is hashed, so that the generator tells the bot nothing about the deal.
        key = f"{len(state.history)}/{self._seed}".encode(errors="backslashreplace")
        try:
            with searching() if bot.name.lower() == "search" else nullcontext():
                action = bot(spades.view(state, state.to_act), Random(sha256(key).digest()))
            after = spades.apply(state, action)
        except CustomRuleError:
            raise
        except Exception as error:
            raise SpadesError(f"the bot {bot.name} failed: {_describe_failure(error)}") from None
        self._update(after)

    def undo(self) -> str | None:
        """Take back the person's latest move and all that followed, or else say why not."""
        state = self.state
        for entry in reversed(state.history):
            if isinstance(entry, spades.Penalized | spades.Redealt):
                return "A penalty or a redeal has come since your last move, so that move stands."
            if (state := spades.undo(state)).to_act == self.seat:
                self._update(state)
                return None
        return "You have made no move to undo."

    def _update(self, state: State) -> None:
        self.state = state
        if self._has_moved or self._file.path:
            self._file.save(self._record())

    def _record(self) -> bytes:
        return records.dumps(self.state, tags=self._tags).encode()


def _load_to_resume(
    file: Autosave, rules_name: str | None, seed: str | None
) -> tuple[State, dict[str, str]]:
    state, tags = read_game(file.contents, str(file.path), rules_name)
    if not isinstance(state, State):
        raise SpadesError(f"{file.path} holds one seat's view, which is too little to play on from")
    first = rounds_of(state)[0].end
    if seed is not None and deck_of(first):
        start = spades.new_game(state.rules, round_number=first.round_number)
        if deck_of(spades.deal(start, seed=seed)) != deck_of(first):
            raise SpadesError(
                f"{file.path} holds a game with another seed: resume it without --seed, "
                "or save to another file"
            )
    return state, tags


def _describe_failure(error: Exception) -> str:
    """Say what a bot did wrong, without naming any of its cards."""
    if isinstance(error, spades.IllegalActionError):
        rule = f", rule {error.rule}" if error.rule else ""
        return f"it made an illegal move ({error.reason}{rule})"
    return str(error) if isinstance(error, BotError) else f"{type(error).__name__}: {error}"


def _play_to_the_end(screen: Screen, game: Game, bot: NamedBot) -> None:
    rules, seat = screen.rules, game.seat
    partner = rules.partner_of(seat)
    company = "" if partner is None else f", with {screen.seats[partner]} as your partner"
    screen.print(f"You are {screen.seats[seat]}{company}. Type help at any turn.")
    if game.state.to_act is None and isinstance(last := _last_entry(game), spades.Redealt):
        screen.print_event(last, game.state.dealer)
    shown = len(spades.events(game.state, seat))
    while not game.state.is_over:
        if game.state.to_act == seat:
            _take_turn(screen, game)
            screen.print()
        else:
            game.advance(bot)
        new_events = spades.events(game.state, seat, since=shown)
        # No new events means an undo, after which there are fewer events than were shown.
        shown = shown + len(new_events) if new_events else len(spades.events(game.state, seat))
        for event in new_events:
            if not _is_shown_otherwise(event, game.state):
                screen.print_event(event, game.state.dealer)
    screen.rule("Game over", style="green")
    if game.state.rounds:
        screen.verbatim(screen.sheet(game.state.rounds))
    if isinstance(last := _last_entry(game), spades.Resigned):
        screen.print_event(last, game.state.dealer)
    ending = "Well played!" if game.state.winner == rules.team_of(seat) else "Bad luck."
    screen.print(f"{verdict(rules, game.state.winner, game.names)} {ending}", style="bold")


def _last_entry(game: Game) -> object:
    return next(reversed(entries_of(game.state)), None)


def _is_shown_otherwise(event: spades.Event, state: State) -> bool:
    """The table shows the hand, and the whole sheet and the reason follow the end."""
    is_ending = state.is_over and isinstance(event, spades.RoundScored | spades.GameOver)
    return is_ending or isinstance(event, spades.HandShown | spades.Resigned)


def _take_turn(screen: Screen, game: Game) -> None:
    """Show the table, and ask until the person has made a move or taken one back."""
    view = spades.view(game.state, game.seat)
    screen.print_table(view)
    while True:
        match answer := screen.ask(_question(view)):
            case "help" | "?":
                screen.print(_HELP)
            case "hint":
                print_hint(screen, view)
            case "score":
                screen.verbatim(screen.sheet(view.rounds))
            case "rules":
                screen.print(explanation(view.rules))
            case "undo":
                if not (objection := game.undo()):
                    return
                screen.print(objection, style="yellow")
            case "resign":
                if screen.ask("Resign, and lose the whole game (yes or no)?") in _YES:
                    game.move(spades.resign(game.state, game.seat))
                    return
            case "" if len(spades.legal_actions(view)) > 1:
                screen.print("You have a choice to make. Try hint, or help.", style="yellow")
            case _:
                try:
                    game.move(_after_answer(game.state, view, answer))
                    return
                except ParseError as error:
                    screen.print(printable(str(error)), style="yellow")
                except spades.IllegalActionError as error:
                    message = screen.rule_message(str(error), error.reason, error.rule)
                    screen.print(message, style="yellow")


def _after_answer(state: State, view: View, answer: str) -> State:
    assert view.seat is not None
    if answer == "claim":
        return spades.claim(state, view.seat)
    return spades.apply(state, read_action(view, answer), by=view.seat)


def _question(view: View) -> str:
    """Say what the seat must do, and what it may choose from."""
    legal = spades.legal_actions(view)
    if spades.can_claim(view):
        return "Your lead, or claim (the rest are yours):"
    if isinstance(legal[0], Play):
        return "Your card:" if view.trick else "Your lead:"
    if isinstance(legal[0], Give):
        return "A card for your partner:"
    bids = [bid for bid in legal if isinstance(bid, Bid)]
    choices = [str(action) for action in legal if not isinstance(action, Bid)]
    if choices:
        return f"{listed([*choices, *_bid_ranges(view.rules, bids)]).capitalize()}?"
    assert view.seat is not None
    purpose = _PURPOSES[bid_role(view.rules, view.dealer, view.seat, bids[-1])]
    return f"Your bid{purpose} ({listed(_bid_ranges(view.rules, bids))}):"


def _bid_ranges(rules: Rules, bids: Sequence[Bid]) -> Iterator[str]:
    """Name the bids, with three or more numbers in a row as `4 to 13` or `blind 6 to 13`."""
    yield from (bid_name(rules, bid) for bid in bids if rules.is_nil(bid))
    numbers = enumerate(bid for bid in bids if not rules.is_nil(bid))
    for _, group in groupby(numbers, key=lambda pair: pair[1].tricks - pair[0]):
        run = [bid for _, bid in group]
        if len(run) > 2:
            yield f"{bid_name(rules, run[0])} to {run[-1].tricks}"
        else:
            yield from (bid_name(rules, bid) for bid in run)


def read_action(view: View, answer: str) -> Action:
    """Read an answer. Whether the action is allowed is for `apply` to say."""
    legal = spades.legal_actions(view)
    if not answer and len(legal) == 1:
        return legal[0]
    if isinstance(legal[0], Play | Give):
        return type(legal[0])(Card(re.sub(r"^(play|give) ", "", answer)))
    # The start of a word will do, but one wrong key must not bid nil.
    for action in legal:
        is_begun = answer and not isinstance(action, Bid) and str(action).startswith(answer)
        if is_begun or action == _SYNONYMS.get(answer):
            return action
    if answer == "blind":
        return _only_blind_bid(legal)
    try:
        return spades.parse_action(answer)
    except ParseError:
        raise ParseError(f"{quoted(answer)} is not one of your choices") from None


def _only_blind_bid(legal: Sequence[Action]) -> Bid:
    blind = [bid for bid in legal if isinstance(bid, Bid) and bid.blind]
    if len(blind) > 1:
        raise ParseError(f"say which blind bid, as in {blind[0]}")
    return blind[0] if blind else spades.BLIND_NIL
