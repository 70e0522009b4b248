"""Events in words."""

from rich.console import Group, RenderableType
from rich.rule import Rule
from rich.text import Text

import spades
from spades import Action, Event, Rules, Trick
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import bid_name, spaced, verdict


def tell(terminal: Terminal, rules: Rules, event: Event) -> RenderableType | None:
    """Put an event in words. A card that is played is told with its trick, not by itself."""
    match event:
        case spades.Dealt(number, dealer):
            return Rule(f"Round {number}: {rules.seat_name(dealer)} deals", style="green")
        case spades.RoundScored(played):
            sheet = spades.scoresheet(rules, [played])
            return Group(Text(), Text(sheet, overflow="fold"), Text())
        case spades.GameOver(winner):
            return Text(verdict(rules, winner), "bold")
        case spades.TrickWon(trick):
            return terminal.with_cards(_trick(rules, trick))
        case spades.Acted(_, spades.Play()):
            return None
        case spades.Acted(seat, action):
            deed = _deed(rules, action)
        case spades.HandShown(seat, hand):
            deed = f"holds {spaced(hand)}"
        case spades.CardSeen(seat, card):
            deed = f"sees {card}"
        case spades.CardsReceived(seat, cards):
            deed = f"receives {spaced(cards)}"
    return terminal.with_cards(f"{rules.seat_name(seat):<5} {deed}")


def _trick(rules: Rules, trick: Trick) -> str:
    # Every card but a ten gets a space for the ten's second digit, so that tricks line up.
    plays = (
        f"{rules.seat_name(seat):<5} {'' if card.rank is spades.Rank.TEN else ' '}{card}"
        for seat, card in trick.plays
    )
    return f"{'   '.join(plays)}   {rules.seat_name(trick.winner)} wins"


def _deed(rules: Rules, action: Action | None) -> str:
    match action:
        case spades.Bid():
            return f"bids {bid_name(rules, action)}"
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
