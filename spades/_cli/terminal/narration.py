"""Events, and the library's messages, in words that call the players by their names."""

import re
from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

import spades
from spades import Action, Event, Round, Rules, Trick
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import bid_name, bid_role, spaced, verdict
from spades._show.ending import why_over
from spades._show.names import Names, seat_names, team_names, width


class Narrator:
    """Tells a game's events in order, from a round that has this dealer."""

    def __init__(self, terminal: Terminal, rules: Rules, names: Names, dealer: int) -> None:
        self._terminal, self._rules, self._names, self._dealer = terminal, rules, names, dealer
        self._seats = seat_names(rules, names)

    def tell(self, event: Event) -> None:
        """Print an event. A card that is played is told with its trick, not by itself."""
        if isinstance(event, spades.Dealt):
            self._dealer = event.dealer
        if (words := self._worded(event)) is not None:
            self._terminal.print(words)

    def _worded(self, event: Event) -> RenderableType | None:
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
            case spades.Acted(_, spades.Play()):
                return None
            case spades.Acted(seat, action):
                deed = self._deed(seat, action)
            case spades.HandShown(seat, hand):
                deed = f"holds {spaced(hand)}"
            case spades.CardSeen(seat, card):
                deed = f"sees {card}"
            case spades.CardsReceived(seat, cards):
                deed = f"receives {spaced(cards)}"
        return Text.assemble(self._padded(seat), self._terminal.with_cards(deed))

    def _padded(self, seat: int) -> str:
        """Give a seat's name, with spaces to line up what follows."""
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

    def _deed(self, seat: int, action: Action | None) -> str:
        match action:
            case spades.Bid():
                role = bid_role(self._rules, self._dealer, seat, action)
                words = {"own": "bids {}", "hint": "hints {}", "team": "bids {} for the team"}
                return words[role].format(bid_name(self._rules, action))
            case spades.Give(card):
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


def full_sheet(rules: Rules, rounds: Sequence[Round], names: Names) -> str:
    """Lay out the score sheet, and say why the game ended if it has."""
    sheet = spades.scoresheet(rules, rounds, names=names)
    why = why_over(rules, rounds[-1], names) if rounds else ""
    return sheet if sheet.endswith(why) else f"{sheet}\n\n{why}"


def cited(terminal: Terminal, rules: Rules, names: Names, message: str, rule: str | None) -> Text:
    """Dress a refusal or a restriction: the players' names, the cards, and the rule's number."""
    if rule and f"(rule {rule})" not in message:
        message += f" (rule {rule})"
    called = dict(zip(seat_names(rules), seat_names(rules, names), strict=True))
    # Names are put in last, since a player may be called KC.
    parts = re.split(f"({'|'.join(called)})", message)
    return Text.assemble(*(called.get(part) or terminal.with_cards(part) for part in parts))
