"""Showing and asking, in whatever the terminal or pipe can manage."""

import os
import re
import sys
from io import TextIOWrapper

from rich.console import Console
from rich.text import Text

from spades import Card, Rank, Suit
from spades._cli.terminal.keyboard import edited_line, piped_line
from spades._show.names import printable

_SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠"}
# Plain text takes the terminal's own colour, so that black suits show on any background.
_INKS = {Suit.DIAMONDS: "bold red", Suit.HEARTS: "bold red"}
_CARD_NAME = re.compile(r"\b([2-9TJQKA][CDHS]|[BL]J)\b")
# Ctrl-D is a mere character on Windows, and so is Ctrl-Z in a pipe.
_LEAVING = ("quit", "exit", "\x04", "\x1a")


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

    def ask(self, prompt: str, *, lower: bool = True) -> str:
        """Read an answer in lower case. Raise `EOFError` at the end of input, or on `quit`."""
        prompt = f"{printable(prompt)} "
        try:
            if sys.stdin and sys.stdin.isatty() and self.file.isatty():
                line = edited_line(prompt, self.file)
            else:
                self.print(prompt, end="", soft_wrap=True)
                line = piped_line()
                self.verbatim(printable(line.strip()))  # No terminal has echoed it.
        except (EOFError, KeyboardInterrupt):
            self.print()
            raise
        answer = " ".join(line.lstrip("\ufeff").split())
        if answer.lower() in _LEAVING:
            raise EOFError
        return answer.lower() if lower else answer


def prepare_streams() -> None:
    """Keep a character that the encoding lacks from ending the program."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper) and stream.errors != "backslashreplace":
            stream.reconfigure(errors="backslashreplace")
