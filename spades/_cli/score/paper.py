"""The score of a game with real cards, from bids and tricks as people write them."""

import re
from collections.abc import Sequence
from typing import Self

from attrs import evolve, frozen

import spades
from spades import BLIND_NIL, NIL, Bid, ParseError, Round, Rules, Score, SpadesError
from spades._rules.bids import bids_itself
from spades._scoring.paper_bids import checked_bids
from spades._values.words import quoted

Bids = Sequence[Bid | None]

# A spreadsheet may show 3 as 3.0 or 3,00. Three zeros could be a thousand.
_COUNT = re.compile(r"'?\+?(\d{1,9})(?:[.,]00?)?")
_BID_WORDS = {
    **dict.fromkeys(("nil", "n"), NIL),
    **dict.fromkeys(("blindnil", "blind", "bn"), BLIND_NIL),
    **dict.fromkeys(("", "-"), None),
}


def read_count(text: str, what: str) -> int:
    """Read a whole number."""
    if match := _COUNT.fullmatch(text.strip()):
        return int(match[1])
    found = quoted(text) if text.strip() else "empty"
    raise ParseError(f"{what} must be a whole number, not {found}")


def read_tricks(text: str, who: str) -> int:
    """Read the tricks that a seat took. To many people, none is `nil`."""
    return 0 if text.strip().lower() == "nil" else read_count(text, f"{who}'s tricks")


def read_bid(text: str, who: str) -> Bid | None:
    """Read a bid. A blank or a dash is no bid, as in a round that bids itself."""
    word = re.sub(r"\s|\b[-_]\b|_", "", text.lower())
    if word in _BID_WORDS:
        return _BID_WORDS[word]
    try:
        return Bid(read_count(text, "a bid"))
    except ParseError:
        message = f"{who}'s bid must be a whole number, nil or blind nil, not {quoted(text)}"
        raise ParseError(message) from None


@frozen
class Paper:
    """The rounds so far."""

    rules: Rules
    rounds: tuple[Round, ...] = ()

    @property
    def next_number(self) -> int:
        """The number of the round to come."""
        return len(self.rounds) + 1

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each team's standing."""
        return self.rounds[-1].scores if self.rounds else spades.new_game(self.rules).scores

    @property
    def winner(self) -> int | None:
        """The team that has won, or `None`."""
        return spades.game_winner(self.rules, self.scores, len(self.rounds))

    @property
    def needs_bids(self) -> bool:
        """Whether the round to come is bid."""
        return not bids_itself(self.rules, self.next_number)

    def check_bids(self, bids: Bids) -> None:
        """Refuse bids that the rules forbid in the round to come."""
        self._check_not_over()
        checked_bids(self.rules, bids, self.scores, self.next_number)

    def after(self, bids: Bids, tricks_won: Sequence[int]) -> Self:
        """Enter a round."""
        self._check_not_over()
        played = spades.score_round(
            self.rules, bids, tricks_won, self.scores, round_number=self.next_number
        )
        return evolve(self, rounds=(*self.rounds, played))

    def before(self, number: int) -> Self:
        """Go back to before a round."""
        return evolve(self, rounds=self.rounds[: number - 1])

    def _check_not_over(self) -> None:
        if (winner := self.winner) is not None:
            raise SpadesError(
                f"the game is already over: {self.rules.team_name(winner)} won in round "
                f"{len(self.rounds)}"
            )
