"""Advice in the terminal: `spades hint`, the hints in `play`, and the review in `replay`."""

from collections.abc import Iterable, Sequence
from math import ceil, hypot
from operator import attrgetter
from random import Random
from typing import TYPE_CHECKING, Any

import click
from attrs import asdict, astuple
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

import spades
from spades import Action, Bid, Give, Phase, Play, Rules, SpadesError, State, View
from spades._cli import options
from spades._cli.display import Screen, action_name, bid_name, spaced
from spades._cli.saving import file_called, load_game
from spades._cli.terminal import COMPILING, progress_bar, searching
from spades._core.words import counted, listed
from spades._show.names import printable
from spades.bots import HeuristicBot

# The rest of the command works without the fast extra, so `analysis` is imported only when needed.
if TYPE_CHECKING:
    from spades.analysis import Advice, Decision

_LINES_IN_A_HINT, _CHOICES_IN_A_REVIEW = 3, 5
# A loss is noise if it is within so many standard errors. The chances also rest on a model of the
# game, whose error no number of deals reduces, so a very small loss is never told.
_STANDARD_ERRORS, _LEAST_LOSS = 2, 0.005
# A choice that scores so many points more than the best would make a player doubt the advice.
_SURPRISING_POINTS = 5
_MOMENTS = {Phase.DRAW: "the draw", Phase.BID: "the bidding", Phase.EXCHANGE: "the exchange"}


@click.command(
    short_help="Advise the seat to act in a typed round or a record.",
    epilog=options.examples("spades hint hand.txt", "spades hint game.json", "spades hint -"),
)
@click.argument("file")
@options.rules_option("the file's own")
def hint(file: str, rules_name: str | None) -> None:
    """Advise the seat whose turn it is, from what that seat knows.

    FILE is a record, or - for standard input, or a round typed like this:

    \b
      Rules: standard
      Dealer: West
      Scores: 253/3, 180/0
      South: AKJ4.AK93.Q2.876
      Bids: 3, nil, 4, 2
      Tricks: 5C 9C 7C QC, 4H 2H 5H
    """
    game, tags = load_game(file, rules_name)
    screen = Screen(game.rules, options.player_names(game.rules, None, tags))
    if game.to_act is None:
        why = "the game is over" if game.is_over else "no round is in progress"
        raise SpadesError(f"{file_called(file)}: nobody is to act, since {why}")
    view = spades.view(game, game.to_act) if isinstance(game, State) else game
    if view.seat != view.to_act:
        raise SpadesError(
            f"{file_called(file)}: it is {screen.seats[game.to_act]}'s turn, "
            f"but the file has only what {screen.viewer(view)} knows"
        )
    screen.print_table(view)
    print_hint(screen, view)


def print_hint(screen: Screen, view: View) -> None:
    """Show the best few choices with their chances. If no search is possible, ask a bot."""
    try:
        with searching():
            from spades.analysis import advise

            advice = advise(view)
    except (ImportError, SpadesError) as error:
        screen.print(printable(f"The chances cannot be worked out: {error}."), style="yellow")
        action = action_name(view.rules, HeuristicBot()(view, Random(0)))
        screen.print(screen.with_cards(f"Hint, by rule of thumb: {action}"))
        return
    lines = _equal_choices(advice)
    screen.print(screen.with_cards(f"Hint: {_choice_name(view.rules, lines[0])}"))
    _print_advice(screen, lines, [first.action for first, *_ in lines[:_LINES_IN_A_HINT]])


def _equal_choices(advice: Iterable["Advice"]) -> list[list["Advice"]]:
    """Put together the cards whose figures are all the same. The best choice stays first."""
    lines: dict[object, list[Advice]] = {}
    for each in advice:
        is_card = isinstance(each.action, Play | Give)
        lines.setdefault(astuple(each)[1:] if is_card else each.action, []).append(each)
    return [*lines.values()]


def _choice_name(rules: Rules, line: Sequence["Advice"]) -> str:
    """Write `bid nil`, or equal cards as `play 3H, 4H or 5H`."""
    if len(line) == 1:
        return action_name(rules, line[0].action)
    cards = [each.action.card for each in line if isinstance(each.action, Play | Give)]
    verb, _ = str(line[0].action).split()
    return f"{verb} {listed(sorted(cards, key=rules.deck.index))}"


def _print_advice(screen: Screen, lines: list[list["Advice"]], wanted: Sequence[Action]) -> None:
    """Show the lines that have these actions, and the line that is best for points."""
    rules, richest = screen.rules, max(lines, key=lambda line: round(line[0].points))
    shown = [line for line in lines if line is richest or any(a.action in wanted for a in line)]
    firsts, sign = [line[0] for line in shown], screen.symbol("±", "+/-")
    columns = {
        "Win the game": [f"{a.win_chance:.1%} {sign}{ceil(1000 * a.error) / 10}" for a in firsts],
        "Make contract": [_percent(each.make_chance) for each in firsts],
        "Make nil": [_percent(each.nil_chance) for each in firsts],
        "Round's points": [f"{round(each.points):+}" for each in firsts],
    }
    columns = {heading: cells for heading, cells in columns.items() if any(cells)}
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("Choice", overflow="fold", max_width=21)
    for heading in columns:
        table.add_column(heading, justify="right", overflow="fold")
    for line, *figures in zip(shown, *columns.values(), strict=True):
        table.add_row(screen.with_cards(_choice_name(rules, line)), *figures)
    screen.print(Padding.indent(table, 2))
    if richest[0].points - firsts[0].points >= _SURPRISING_POINTS:
        note = (
            f"The most points come if you {_choice_name(rules, richest)}, but the chance to win "
            "also counts the other side's points, the bags and the score."
        )
        screen.print(Padding.indent(screen.with_cards(note), 2), style="dim")


def _percent(chance: float | None) -> str:
    """Write a chance, which is never rounded to a certainty."""
    if chance is None:
        return ""
    return f"{min(max(chance, 0.01), 0.99) if 0 < chance < 1 else chance:.0%}"


def reviewed(state: State, seat: int, effort: int | None) -> list["Decision"]:
    """Review a seat's choices, costliest first, leaving out forced moves."""
    keywords: dict[str, Any] = {} if effort is None else {"effort": effort}
    with progress_bar(f"moves. {COMPILING}") as report:
        from spades.analysis import review

        decisions = review(state, seat, progress=report, **keywords)
    choices = (decision for decision in decisions if not decision.is_forced)
    return sorted(choices, key=attrgetter("loss"), reverse=True)


def print_review(screen: Screen, seat: int, choices: Sequence["Decision"]) -> None:
    """Print the worst few, each with what the seat saw and what would have been best."""
    costly = [choice for choice in choices if _is_clear_loss(choice)]
    screen.print(
        f"{screen.seats[seat]} made {counted(len(choices), 'choice')}, and {len(costly) or 'none'} "
        f"clearly lowered the chance to win.{' The costliest:' if len(costly) > 1 else ''}"
    )
    for choice in costly[:_CHOICES_IN_A_REVIEW]:
        view = choice.view
        moment = _MOMENTS.get(view.phase) or f"trick {_trick_number(view)}"
        cost = f"{action_name(view.rules, choice.action)} cost {choice.loss:.1%}"
        heading = f"\nRound {view.round_number}, {moment}: {cost}"
        screen.print(screen.with_cards(heading), style="bold")
        for line in _position(screen, view):
            screen.print(Padding.indent(line, 2))
        _print_advice(screen, _equal_choices(choice.advice), [choice.best.action, choice.action])


def _is_clear_loss(choice: "Decision") -> bool:
    noise = _STANDARD_ERRORS * hypot(choice.best.error, choice.chosen.error)
    return choice.loss > max(noise, _LEAST_LOSS)


def _position(screen: Screen, view: View) -> Iterable[Text]:
    """Describe the score, the bids, the tricks so far and the hand, as the seat saw them."""
    standings = (
        f"{team} {score.points}, {counted(score.bags, 'bag')}"
        for team, score in zip(screen.teams, view.scores, strict=True)
    )
    yield Text(f"Score: {'; '.join(standings)}")
    yield from screen.waiting_penalties(view)
    if bids := [(seat, action) for seat, action in view.actions if isinstance(action, Bid)]:
        said = (f"{screen.seats[seat]} {bid_name(view.rules, bid)}" for seat, bid in bids)
        yield Text(f"Bids: {', '.join(said)}")
    if view.tricks:
        won = (f"{name} {count}" for name, count in zip(screen.seats, view.tricks_won, strict=True))
        yield Text(f"Won: {', '.join(won)}")
    for number, trick in enumerate(view.tricks, 1):
        yield screen.trick(trick.plays, trick.winner, number)
    if view.trick:
        yield screen.trick(view.trick, None, _trick_number(view))
    if view.hand:
        yield screen.with_cards(f"Hand: {spaced(view.hand)}")
    if view.offered:
        yield screen.with_cards(f"Offered: {view.offered}")


def choice_json(choice: "Decision") -> dict[str, object]:
    """Write a reviewed choice, ready for JSON."""
    return {
        "round": choice.view.round_number,
        "phase": choice.view.phase.value,
        "trick": _trick_number(choice.view),
        "loss": choice.loss,
        "chosen": asdict(choice.chosen) | {"action": str(choice.action)},
        "best": asdict(choice.best) | {"action": str(choice.best.action)},
    }


def _trick_number(view: View) -> int | None:
    return len(view.tricks) + 1 if view.phase is Phase.PLAY else None
