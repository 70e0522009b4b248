"""Showing and asking, in whatever the terminal or pipe can manage."""

import os
import re
import sys
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from spades import Card, Rank, Suit

_SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
# Plain text takes the terminal's own colour, so that black suits show on any background.
_INKS = {Suit.DIAMONDS: "bold red", Suit.HEARTS: "bold red"}
_CARD_NAME = re.compile(r"\b([2-9TJQKA][CDHS]|[BL]J)\b")
_LONGEST_ANSWER = 200


class Terminal(Console):
    """A console that knows cards, and never reads markup into text."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(
            stderr=stderr,
            color_system=None if os.environ.get("NO_COLOR") else "auto",
            markup=False,
            emoji=False,
            highlight=False,
        )

    def on_broken_pipe(self) -> None:
        """Raise, where Rich would exit, so that a game can still be saved."""
        raise BrokenPipeError

    def card(self, card: Card) -> Text:
        """Write a card as `10♥`, or as `10H` where the symbol cannot be shown."""
        if card.suit is None:
            return Text(str(card), "bold")
        rank, suit = str(card)[0], str(card)[1]
        if _SYMBOLS[card.suit].encode(self.encoding, errors="ignore"):
            suit = _SYMBOLS[card.suit]
        return Text(("10" if card.rank is Rank.TEN else rank) + suit, _INKS.get(card.suit, "bold"))

    def with_cards(self, words: str) -> Text:
        """Dress each card that the words name, as in `play 4H or QH`."""
        parts = enumerate(_CARD_NAME.split(words))
        return Text.assemble(*(self.card(Card(part)) if i % 2 else part for i, part in parts))

    def verbatim(self, text: str) -> None:
        """Print text whose lines must not be wrapped."""
        self.print(text, soft_wrap=True)

    def ask(self, prompt: str) -> str:
        """Read an answer in lower case. Raise `EOFError` at the end of input, or on `quit`."""
        line = ""
        try:
            self.print(Text(f"{prompt} ", "bold"), end="", soft_wrap=True)
            line = rest = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
            while len(rest) == _LONGEST_ANSWER and not rest.endswith("\n"):
                rest = sys.stdin.readline(_LONGEST_ANSWER)
                line = f"{line[:_LONGEST_ANSWER]}..."  # What is cut short must not pass as whole.
        finally:
            if not (line and sys.stdin.isatty() and self.is_terminal):  # Nothing echoed it.
                self.verbatim(printable(line.strip()))
        answer = " ".join(line.lstrip("\ufeff").lower().split())
        if not line or answer in ("quit", "exit"):
            raise EOFError
        return answer


def printable(text: str) -> str:
    """Spell out control characters, so that a user's text is one line and moves no cursor."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def prepare_streams() -> None:
    """Keep a character that the encoding lacks from ending the program."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
