"""How a game looks in the terminal: its wording, its events, the card table and advice."""

import re
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Literal

from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.rule import Rule
from rich.styled import Styled
from rich.table import Column, Table
from rich.text import Text

import spades
from spades import Action, Bid, Card, Event, Give, Phase, Play, Round, Rules, Trick, View
from spades._cli.terminal import RED_SUITS, Terminal
from spades._scoring.points import counted_tricks
from spades._scoring.rounds import team_rounds
from spades._show.ending import why_over
from spades._show.names import Names, seat_names, team_names, width
from spades._values.words import counted

if TYPE_CHECKING:
    from spades.analysis import Advice

_FELT_WIDTH = 46
_SIDE_WIDTH = 31


def seat_called(rules: Rules, name: str) -> int | None:
    """Find the seat that is meant by `south`, `S`, `seat 2` or `2`."""
    for seat, full in enumerate(map(str.lower, seat_names(rules))):
        initial = [] if full == f"seat {seat}" else [full[0]]
        if name.lower() in (full, f"seat {seat}", str(seat), *initial):
            return seat
    return None


def bid_name(rules: Rules, bid: Bid) -> str:
    """Write a bid as `3`, `nil`, `blind nil` or `blind 6`; as `0` at a table with no nil."""
    return str(bid) if bid.blind or rules.is_nil(bid) else str(bid.tricks)


def bid_role(rules: Rules, dealer: int, seat: int, bid: Bid) -> Literal["own", "hint", "team"]:
    """Say whether a bid is the seat's own, a hint, or the team's contract (rules 3.10 and 3.11)."""
    partner, order = rules.partner_of(seat), rules.bidders(dealer)
    if partner is None or rules.is_nil(bid) or not (bid.blind or rules.bidding == "team"):
        return "own"
    return "hint" if order.index(seat) < order.index(partner) and not bid.blind else "team"


def action_name(rules: Rules, action: Action) -> str:
    """Write an action as advice: `bid nil`, `play QS` or `look`."""
    return f"bid {bid_name(rules, action)}" if isinstance(action, Bid) else str(action)


def human_seat(rules: Rules) -> int:
    """Return the seat in which `play` puts the person."""
    return spades.SOUTH if rules.players == 4 else 0


def verdict(rules: Rules, winner: int | None, names: Names = None) -> str:
    """Say who has won."""
    if winner is None:
        return "The game is not over."
    team = team_names(rules, names)[winner]
    is_plural = " and " in team or team.lower() in ("we", "they")
    return f"{team} {'win' if is_plural else 'wins'}."


def spaced(things: Iterable[object]) -> str:
    """Join with spaces, as in `4H 9H QH`."""
    return " ".join(map(str, things))


def full_sheet(rules: Rules, rounds: Sequence[Round], names: Names) -> str:
    """Lay out the score sheet, and say why the game ended if it has."""
    sheet = spades.scoresheet(rules, rounds, names=names)
    why = why_over(rules, rounds[-1], names) if rounds else ""
    return sheet if sheet.endswith(why) else f"{sheet}\n\n{why}"


def rule_message(
    terminal: Terminal, rules: Rules, names: Names, message: str, rule: str | None
) -> Text:
    """Format a refusal or a restriction with the players' names, the cards and the rule number."""
    if rule and f"(rule {rule})" not in message:
        message += f" (rule {rule})"
    called = dict(zip(seat_names(rules), seat_names(rules, names), strict=True))
    # Names are put in last, since a player may be called KC.
    parts = re.split(f"({'|'.join(called)})", message)
    return Text.assemble(*(called.get(part) or terminal.with_cards(part) for part in parts))


def advice_table(terminal: Terminal, rules: Rules, choices: Iterable["Advice"]) -> Table:
    """List each action with its chance of winning the game, and its points for the round."""
    table = Table(
        Column("Choice", overflow="fold"),
        *(
            Column(heading, justify="right", overflow="fold")
            for heading in ("Chance to win", "Give or take", "Points this round")
        ),
        box=None,
        pad_edge=False,
        header_style="dim",
    )
    for advice in choices:
        table.add_row(
            terminal.with_cards(action_name(rules, advice.action)),
            f"{advice.win_chance:.1%}",
            f"{advice.error:.1%}",
            f"{round(advice.points):+}",
        )
    return table


class Narrator:
    """Prints a game's events in order. `dealer` is the dealer of the round that it starts in."""

    def __init__(self, terminal: Terminal, rules: Rules, names: Names, dealer: int) -> None:
        self._terminal, self._rules, self._names, self._dealer = terminal, rules, names, dealer
        self._seats = seat_names(rules, names)

    def tell(self, event: Event) -> None:
        """Print an event. A card that is played is told with its trick, not by itself."""
        if isinstance(event, spades.Dealt):
            self._dealer = event.dealer
        if (words := self._describe(event)) is not None:
            self._terminal.print(words)

    def _describe(self, event: Event) -> RenderableType | None:
        match event:
            case spades.Dealt(number, dealer):
                return Rule(Text(f"Round {number}: {self._seats[dealer]} deals"), style="green")
            case spades.RoundScored(played):
                sheet = full_sheet(self._rules, [played], self._names)
                return Group(Text(), *self._sets(played), Text(sheet, overflow="fold"), Text())
            case spades.GameOver(winner):
                return Text(verdict(self._rules, winner, self._names), "bold")
            case spades.TrickWon(trick):
                return self._trick(trick)
            case spades.Acted(_, Play()):
                return None
            case spades.Acted(seat, action):
                words = self._describe_action(seat, action)
            case spades.HandShown(seat, hand):
                words = f"holds {spaced(hand)}"
            case spades.CardSeen(seat, card):
                words = f"sees {card}"
            case spades.CardsReceived(seat, cards):
                words = f"receives {spaced(cards)}"
        return Text.assemble(self._padded(seat), self._terminal.with_cards(words))

    def _padded(self, seat: int) -> str:
        """Return a seat's name, padded so that what follows lines up."""
        name = self._seats[seat]
        return name + " " * (max(map(width, self._seats)) - width(name) + 1)

    def _trick(self, trick: Trick) -> Text:
        line = Text()
        for seat, card in trick.plays:
            # Every card but a ten gets a space for the ten's second digit, so that tricks line up.
            gap = "" if card.rank is spades.Rank.TEN else " "
            line += Text.assemble(self._padded(seat), gap, self._terminal.card(card), "   ")
        return line.append(f"{self._seats[trick.winner]} wins")

    def _sets(self, played: Round) -> list[Text]:
        """Name the teams that were set, where that can lose the game."""
        teams = zip(team_names(self._rules, self._names), played.made or (), strict=True)
        failed = [team for team, made in teams if made is False]
        if failed and (self._rules.set_limit or self._rules.set_streak_limit):
            return [Text(f"Set this round: {'; '.join(failed)}.")]
        return []

    def _describe_action(self, seat: int, action: Action | None) -> str:
        match action:
            case Bid():
                role = bid_role(self._rules, self._dealer, seat, action)
                words = {"own": "bids {}", "hint": "hints {}", "team": "bids {} for the team"}
                return words[role].format(bid_name(self._rules, action))
            case Give(card):
                return f"gives {card}"
            case spades.Look():
                return "looks at the hand"
            case spades.Exchange():
                return "asks for the exchange"
            case spades.Decline():
                return "declines the exchange"
            case spades.Keep():
                return "keeps the first card"
            case spades.Discard():
                return "discards the first card"
            case _:
                return "gives a card"


def card_table(terminal: Terminal, view: View, names: Names) -> RenderableType:
    """Draw the seats and the trick, the score and the last trick, and the seat's own cards."""
    felt = Panel(
        _felt(terminal, view, names),
        title=f"Round {view.round_number}",
        subtitle="spades broken" if view.spades_broken and view.rules.must_break_spades else None,
        border_style="green",
        width=_FELT_WIDTH,
    )
    side = Group(_scores(view, names), Text(), _last_trick(terminal, view, names))
    below = _contracts(view, names), _restriction(terminal, view, names), _hand(terminal, view)
    if terminal.width < _FELT_WIDTH + _SIDE_WIDTH + 2:
        return Group(side, felt, *below)
    both = Table.grid(Column(width=_FELT_WIDTH), Column(), padding=(0, 2))
    both.add_row(felt, side)
    return Group(both, *below)


def _felt(terminal: Terminal, view: View, names: Names) -> Table:
    """Draw the seats and the trick, with the viewer at the bottom and the others clockwise."""
    players = view.rules.players
    places = {2: ("near", "far"), 3: ("near", "left", "right")}.get(
        players, ("near", "left", "far", "right")
    )
    nearest = players // 2 if view.seat is None else view.seat
    seats = {place: (nearest + turn) % players for turn, place in enumerate(places)}
    played = dict(view.trick)

    def player(place: str) -> Text:
        return _player(view, seats[place], names) if place in seats else Text()

    def card(place: str) -> RenderableType:
        if place not in seats:
            return Text()
        seat = seats[place]
        return Align.center(_face(terminal, played[seat]) if seat in played else Text(".", "dim"))

    felt = Table.grid(_column(), expand=True)
    middle = Table.grid(_column(3), _column(1), _column(1), _column(1), _column(3), expand=True)
    middle.add_row(player("left"), card("left"), "", card("right"), player("right"))
    if "far" in seats:
        felt.add_row(player("far"))
    felt.add_row(card("far"))
    felt.add_row(middle)
    felt.add_row(card("near"))
    felt.add_row(player("near"))
    return felt


def _column(ratio: int = 1) -> Column:
    return Column(justify="center", vertical="middle", overflow="fold", ratio=ratio)


def _player(view: View, seat: int, names: Names) -> Text:
    name = Text(
        seat_names(view.rules, names)[seat], "bold green" if seat == view.to_act else "bold"
    )
    role = Text(", dealer" if seat == view.dealer else "", "dim")
    status = (
        counted(view.hand_sizes[seat], "card") if view.phase is Phase.DRAW else _bid(view, seat)
    )
    if view.phase is Phase.PLAY:
        status += f", won {view.tricks_won[seat]}"
    return Text.assemble(name, role, "\n", status)


def _bid(view: View, seat: int) -> str:
    rules, bid = view.rules, view.bids[seat]
    if bid is None:
        return "no bid"
    if bid.blind or rules.is_nil(bid):
        return bid_name(rules, bid).removesuffix(" nil")
    role = bid_role(rules, view.dealer, seat, bid)
    return f"{'bid' if role == 'own' else role} {bid.tricks}"


def _last_trick(terminal: Terminal, view: View, names: Names) -> RenderableType:
    if not view.tricks:
        return Group()
    trick = view.tricks[-1]
    table = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
    for seat, card in trick.plays:
        won = "won" if seat == trick.winner else ""
        table.add_row(seat_names(view.rules, names)[seat], terminal.card(card), won)
    return Group(Text("Last trick", "dim"), table)


def _restriction(terminal: Terminal, view: View, names: Names) -> RenderableType:
    """Say why the seat has fewer choices than it might expect."""
    if found := spades.restriction(view):
        why, _, _ = found.message.partition(":")  # The choices that follow are in sight anyway.
        return Styled(rule_message(terminal, view.rules, names, why, found.rule), "dim")
    return Group()


def _hand(terminal: Terminal, view: View) -> RenderableType:
    if view.seat is None:
        return Group()
    choices = [action for action in spades.legal_actions(view) if isinstance(action, Play | Give)]
    playable = [action.card for action in choices]
    rows = Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 1))
    if view.hand is None:
        rows.add_row("Hand", "face down")
    elif view.hand:
        faces = [
            _face(terminal, card, shaded=bool(playable) and card not in playable)
            for card in view.hand
        ]
        rows.add_row("Hand", Columns(faces))
    if view.phase is Phase.PLAY and playable:
        rows.add_row("Playable", terminal.with_cards(f" {spaced(playable)}"))
    if view.phase is Phase.DRAW and view.discarded:
        rows.add_row("Discarded", terminal.with_cards(f" {spaced(view.discarded)}"))
    if view.offered:
        rows.add_row("Offered", _face(terminal, view.offered))
    return rows


def _face(terminal: Terminal, card: Card, *, shaded: bool = False) -> Text:
    """Draw a card in red or black on white, or on grey if it cannot be played."""
    ink = "red3" if card.suit in RED_SUITS else "grey0"
    paper = "grey58" if shaded else "grey100"
    return Text.assemble((f"{terminal.card(card).plain:>3} ", f"{ink} on {paper}"), justify="left")


def _scores(view: View, names: Names) -> Table:
    """List each team's points and bags, and its sets where they have a limit."""
    rules = view.rules
    columns = {
        "Score": [str(score.points) for score in view.scores],
        "Bags": [str(score.bags) for score in view.scores],
    }
    if limit := rules.set_limit:
        columns["Sets"] = [f"{score.sets}/{limit}" for score in view.scores]
    if limit := rules.set_streak_limit:
        columns["Streak"] = [f"{score.set_streak}/{limit}" for score in view.scores]
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(overflow="fold")
    for heading in columns:
        table.add_column(heading, justify="right", no_wrap=True)
    for team, row in enumerate(zip(team_names(rules, names), *columns.values(), strict=True)):
        table.add_row(*row, style="bold" if view.seat in rules.teams[team] else None)
    return table


def _contracts(view: View, names: Names) -> RenderableType:
    """Say what each team has bid, and in play how many of its tricks count toward that."""
    rules = view.rules
    if rules.partner_of(0) is None or view.contracts == (None, None):
        return Group()
    parts = []
    rounds = team_rounds(rules, view.dealer, view.bids, view.tricks_won)
    for name, contract, team in zip(team_names(rules, names), view.contracts, rounds, strict=True):
        if contract is not None:
            has = f", won {counted_tricks(rules, team)[0]}" if view.phase is Phase.PLAY else ""
            parts.append(f"{name} {'blind ' if team.blind else ''}{contract}{has}")
    return Text.assemble(("Contracts: ", "dim"), "; ".join(parts))
