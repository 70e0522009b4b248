"""How a game looks in the terminal: its wording, its events and the card table."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

import spades
from spades import (
    Action,
    Bid,
    Card,
    Event,
    Give,
    Phase,
    Play,
    Rank,
    Reason,
    Round,
    Rules,
    Suit,
    View,
)
from spades._cli.terminal import Terminal
from spades._core.results import Plays
from spades._core.scoring import counted_tricks, team_rounds
from spades._core.words import counted
from spades._show.names import Names, seat_names, team_names, width
from spades._show.scoresheet import why_over

_FELT_WIDTH = 46
_SIDE_WIDTH = 31
_PLACES = {2: ("near", "far"), 3: ("near", "left", "right"), 4: ("near", "left", "far", "right")}
_SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
_RED_SUITS = (Suit.DIAMONDS, Suit.HEARTS)
_CARD_NAME = re.compile(r"\b([2-9TJQKA][CDHS]|[BL]J)\b")
_BID_WORDS = {"own": "bids {}", "hint": "hints {}", "team": "bids {} for the team"}
_ACTION_WORDS: dict[Action | None, str] = {
    spades.Look(): "looks at the hand",
    spades.Exchange(): "asks for the exchange",
    spades.Decline(): "declines the exchange",
    spades.Keep(): "keeps the first card",
    spades.Discard(): "discards the first card",
    None: "gives a card",  # Which card is hidden from this seat.
}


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


class Screen(Terminal):
    """Standard output, for showing one game under the players' names."""

    def __init__(self, rules: Rules, names: Names) -> None:
        super().__init__()
        self.rules, self.names = rules, names
        self.seats, self.teams = seat_names(rules, names), team_names(rules, names)

    def card(self, card: Card) -> Text:
        """Write a card as `10♥`, or as `10H` where the symbol cannot be shown."""
        if card.suit is None:
            return Text(str(card), "bold")
        rank, suit = str(card)[0], self.symbol(_SYMBOLS[card.suit], str(card)[1])
        # Black suits take the terminal's own colour, so that they show on any background.
        style = "bold red" if card.suit in _RED_SUITS else "bold"
        return Text(("10" if card.rank is Rank.TEN else rank) + suit, style)

    def with_cards(self, words: str) -> Text:
        """Style each card in a text such as `play 4H or QH`."""
        parts = enumerate(_CARD_NAME.split(words))
        return Text.assemble(*(self.card(Card(part)) if i % 2 else part for i, part in parts))

    def rule_message(self, message: str, reason: Reason, rule: str | None) -> Text:
        """Format a refusal or a restriction with the players' names and the rule's number."""
        if rule and reason is not Reason.CUSTOM_RULE and f"(rule {rule})" not in message:
            message += f" (rule {rule})"
        called = dict(zip(seat_names(self.rules), self.seats, strict=True))
        # Names are put in last, since a player may be called KC.
        parts = re.split(f"({'|'.join(called)})", message)
        return Text.assemble(*(called.get(part) or self.with_cards(part) for part in parts))

    def sheet(self, rounds: Sequence[Round]) -> str:
        """Lay out the score sheet, and say why the game ended if it has."""
        sheet = spades.scoresheet(self.rules, rounds, names=self.names)
        why = why_over(self.rules, rounds[-1], self.names) if rounds else ""
        return sheet if sheet.endswith(why) else f"{sheet}\n\n{why}"

    def viewer(self, view: View) -> str:
        """Say whose view this is."""
        return "a spectator" if view.seat is None else self.seats[view.seat]

    def trick(self, plays: Plays, winner: int | None, number: int | None = None) -> Text:
        """Write a trick on one line. It has no winner until it is finished."""
        line = Text.assemble((f"Trick {number:<3} " if number else "", "dim"))
        # Long names would wrap a trick in columns onto a second line, so they go unpadded.
        column = width(self._padded(0)) + len("10H   ")
        fits = len(line) + (self.rules.players + 1) * column <= self.width
        for seat, card in plays:
            name = self._padded(seat) if fits else f"{self.seats[seat]} "
            # Every card but a ten gets a space for the ten's second digit, so that tricks line up.
            gap = "" if card.rank is Rank.TEN else " "
            line += Text.assemble(name, gap * fits, self.card(card), "   " if fits else ", ")
        line.append("" if winner is None else f"{self.seats[winner]} wins").rstrip()
        line.remove_suffix(",")
        return line

    def waiting_penalties(self, view: View) -> Iterator[Text]:
        """Write a line for each team whose penalties will count when this round is scored."""
        for team, amounts in enumerate(zip(view.forfeits, view.adjustments, strict=True)):
            if any(amounts):
                yield Text(f"Still to be scored: {self._penalty(team, *amounts)}", "yellow")

    def _penalty(self, team: int, forfeit: int, adjustment: int) -> str:
        parts = [f"{counted(forfeit, 'trick')} forfeited"] if forfeit else []
        if adjustment or not forfeit:
            parts.append(f"{'+' if adjustment > 0 else '-'}{counted(abs(adjustment), 'point')}")
        return f"{self.teams[team]}, {' and '.join(parts)}"

    def print_event(self, event: Event, dealer: int) -> None:
        """Print an event of a round with this dealer. Played cards are printed with their trick."""
        match event:
            case spades.Dealt(number):
                self.rule(Text(f"Round {number}: {self.seats[event.dealer]} deals"), style="green")
            case spades.HandShown(seat, hand):
                self._print_about(seat, f"holds {spaced(hand)}")
            case spades.CardSeen(seat, card):
                self._print_about(seat, f"sees {card}")
            case spades.CardsReceived(seat, cards):
                self._print_about(seat, f"receives {spaced(cards)}")
            case spades.Acted(seat, Bid() as bid):
                words = _BID_WORDS[bid_role(self.rules, dealer, seat, bid)]
                self._print_about(seat, words.format(bid_name(self.rules, bid)))
            case spades.Acted(seat, Give(card)):
                self._print_about(seat, f"gives {card}")
            case spades.Acted(seat, action) if not isinstance(action, Play):
                self._print_about(seat, _ACTION_WORDS[action])
            case spades.TrickWon(trick):
                self.print(self.trick(trick.plays, trick.winner))
            case spades.RoundScored(played):
                self._print_round(played)
            case spades.GameOver(winner):
                self.print(verdict(self.rules, winner, self.names), style="bold")
            case spades.Claimed(seat, hand):
                self._print_about(seat, f"claims the rest, showing {spaced(hand)}")
            case spades.Resigned(seat):
                self.print(f"{self.seats[seat]} resigned the game (rule 9.2).")
            case spades.Redealt(seat):
                self.print(f"The round was thrown in, for {self.seats[seat]} to deal (rule 9.3).")
            case spades.Penalized(team, forfeit, adjustment):
                kind = "Penalty" if forfeit or adjustment < 0 else "Adjustment"
                self.print(f"{kind}: {self._penalty(team, forfeit, adjustment)} (rule 9.4).")

    def _print_about(self, seat: int, words: str) -> None:
        self.print(Text.assemble(self._padded(seat), self.with_cards(words)))

    def _padded(self, seat: int) -> str:
        """Return a seat's name, padded so that what follows lines up."""
        name = self.seats[seat]
        return name + " " * (max(map(width, self.seats)) - width(name) + 1)

    def _print_round(self, played: Round) -> None:
        """Print a round's score, after naming any team that was set if sets can lose the game."""
        self.print()
        teams = zip(self.teams, played.made or (), strict=True)
        failed = [team for team, made in teams if made is False]
        if failed and (self.rules.set_limit or self.rules.set_streak_limit):
            self.print(f"Set this round: {'; '.join(failed)}.")
        self.print(self.sheet([played]), end="\n\n", overflow="fold")

    def print_table(self, view: View) -> None:
        """Draw the seats and the trick, the score and the last trick, and the seat's own cards."""
        is_broken = view.spades_broken and self.rules.must_break_spades
        felt = Panel(
            self._felt(view),
            title=f"Round {view.round_number}",
            subtitle="spades broken" if is_broken else None,
            border_style="green",
            width=_FELT_WIDTH,
        )
        side = Group(self._scores(view), Text(), self._last_trick(view))
        if self.width < _FELT_WIDTH + _SIDE_WIDTH + 2:
            self.print(side, felt)
        else:
            both = Table.grid(Column(width=_FELT_WIDTH), Column(), padding=(0, 2))
            both.add_row(felt, side)
            self.print(both)
        if self.rules.partner_of(0) is not None and view.contracts != (None, None):
            self._print_contracts(view)
        for line in self.waiting_penalties(view):
            self.print(line)
        if restriction := spades.restriction(view):
            why, _, _ = restriction.message.rpartition(":")  # The choices that follow are in sight.
            self.print(self.rule_message(why, restriction.reason, restriction.rule), style="dim")
        if view.seat is not None:
            self._print_hand(view)

    def _felt(self, view: View) -> Table:
        """Draw the seats and the trick, with the viewer at the bottom and the others clockwise."""
        count, played = self.rules.players, dict(view.trick)
        nearest = count // 2 if view.seat is None else view.seat
        player: dict[str, RenderableType] = defaultdict(Text)
        card: dict[str, RenderableType] = defaultdict(Text)
        for turn, place in enumerate(_PLACES[count]):
            seat = (nearest + turn) % count
            face = self._face(played[seat]) if seat in played else Text(".", "dim")
            player[place], card[place] = self._player(view, seat), Align.center(face)
        middle = _centred_grid(3, 1, 1, 1, 3)
        middle.add_row(player["left"], card["left"], "", card["right"], player["right"])
        felt = _centred_grid(1)
        if "far" in player:
            felt.add_row(player["far"])
        for row in (card["far"], middle, card["near"], player["near"]):
            felt.add_row(row)
        return felt

    def _player(self, view: View, seat: int) -> Text:
        name = Text(self.seats[seat], "bold green" if seat == view.to_act else "bold")
        role = Text(", dealer" if seat == view.dealer else "", "dim")
        return Text.assemble(name, role, "\n", _status(view, seat))

    def _face(self, card: Card, *, shaded: bool = False) -> Text:
        """Draw a card in red or black on white, or on grey if it cannot be played."""
        ink = "red3" if card.suit in _RED_SUITS else "grey0"
        paper = "grey58" if shaded else "grey100"
        return Text.assemble((f"{self.card(card).plain:>3} ", f"{ink} on {paper}"), justify="left")

    def _scores(self, view: View) -> Table:
        """List each team's points and bags, and its sets where they have a limit."""
        columns = {
            "Score": [str(score.points) for score in view.scores],
            "Bags": [str(score.bags) for score in view.scores],
        }
        if limit := self.rules.set_limit:
            columns["Sets"] = [f"{score.sets}/{limit}" for score in view.scores]
        if limit := self.rules.set_streak_limit:
            columns["Streak"] = [f"{score.set_streak}/{limit}" for score in view.scores]
        table = Table(Column(overflow="fold"), box=None, pad_edge=False, header_style="dim")
        for heading in columns:
            table.add_column(heading, justify="right", no_wrap=True)
        for seats, *row in zip(self.rules.teams, self.teams, *columns.values(), strict=True):
            table.add_row(*row, style="bold" if view.seat in seats else None)
        return table

    def _last_trick(self, view: View) -> RenderableType:
        if not view.tricks:
            return Group()
        trick = view.tricks[-1]
        table = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
        for seat, card in trick.plays:
            table.add_row(self.seats[seat], self.card(card), "won" if seat == trick.winner else "")
        return Group(Text("Last trick", "dim"), table)

    def _print_contracts(self, view: View) -> None:
        """Say what each team has bid, and in play how many of its tricks count toward that."""
        parts = []
        rounds = team_rounds(self.rules, view.dealer, view.bids, view.tricks_won)
        for name, contract, team in zip(self.teams, view.contracts, rounds, strict=True):
            if contract is not None:
                won = f", won {counted_tricks(self.rules, team)[0]}" * (view.phase is Phase.PLAY)
                parts.append(f"{name} {'blind ' if team.blind else ''}{contract}{won}")
        self.print(Text.assemble(("Contracts: ", "dim"), "; ".join(parts)))

    def _print_hand(self, view: View) -> None:
        legal = spades.legal_actions(view)
        playable = [action.card for action in legal if isinstance(action, Play | Give)]
        rows = Table.grid(padding=(0, 1))
        rows.add_column(style="dim", overflow="fold")
        rows.add_column(overflow="fold")
        if view.hand is None:
            rows.add_row("Hand", "face down")
        elif view.hand:
            faces = (
                self._face(card, shaded=card not in (playable or view.hand)) for card in view.hand
            )
            rows.add_row("Hand", Columns(faces))
        if view.phase is Phase.PLAY and playable:
            rows.add_row("Playable", self.with_cards(f" {spaced(playable)}"))
        if view.phase is Phase.DRAW and view.discarded:
            rows.add_row("Discarded", self.with_cards(f" {spaced(view.discarded)}"))
        if view.offered:
            rows.add_row("Offered", self._face(view.offered))
        self.print(rows)


def _centred_grid(*ratios: int) -> Table:
    grid = Table.grid(expand=True)
    for ratio in ratios:
        grid.add_column(justify="center", vertical="middle", overflow="fold", ratio=ratio)
    return grid


def _status(view: View, seat: int) -> str:
    """Write the line under a player's name, such as `bid 3, won 1`."""
    rules, bid = view.rules, view.bids[seat]
    won = f", won {view.tricks_won[seat]}" if view.phase is Phase.PLAY else ""
    if view.phase is Phase.DRAW:
        return counted(view.hand_sizes[seat], "card")
    if bid is None:
        return f"no bid{won}"
    if bid.blind or rules.is_nil(bid):
        return bid_name(rules, bid).removesuffix(" nil") + won
    role = bid_role(rules, view.dealer, seat, bid)
    return f"{'bid' if role == 'own' else role} {bid.tricks}{won}"
