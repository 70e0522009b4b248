"""The scoreboard: the round, the dealer, the scores, the waiting penalties and the winner."""

from collections.abc import Sequence
from functools import partial
from typing import Final, TypeAlias

from spades._core.cards import Card
from spades._core.events import Penalized, Redealt, Resigned
from spades._core.results import Bids, Ending, Round, Score, Trick
from spades._core.rules import Rules
from spades._core.scoring import scored_round, team_rounds, winner_by_resignation

# What is entered on a scoreboard. A claim is part of its round.
Entry: TypeAlias = Round | Resigned | Redealt | Penalized


class Scoreboard:
    """What no bid or card changes. It links to the one before, and so copies no old round.

    It is a plain class, so that `attrs.asdict` does not follow that link.
    """

    __slots__ = (
        "adjustments", "dealer", "ending", "forfeits", "last", "redeals", "round_number", "scores",
        "winner",
    )  # fmt: skip

    def __init__(
        self,
        round_number: int,
        dealer: int,
        scores: tuple[Score, ...],
        last: "tuple[Scoreboard, Entry] | None" = None,
        *,
        forfeits: tuple[int, ...] = (),
        adjustments: tuple[int, ...] = (),
        redeals: int = 0,
        winner: int | None = None,
        ending: Ending | None = None,
    ) -> None:
        self.round_number: Final = round_number
        self.dealer: Final = dealer
        self.scores: Final = scores
        # The scoreboard before this one, and what was entered on it.
        self.last: Final = last
        zeros = (0,) * len(scores)
        self.forfeits: Final = forfeits or zeros
        self.adjustments: Final = adjustments or zeros
        # How often this round has been thrown in.
        self.redeals: Final = redeals
        self.winner: Final = winner
        self.ending: Final = ending

    def after_round(
        self,
        rules: Rules,
        bids: Bids,
        tricks: tuple[Trick, ...],
        claimed_by: int | None = None,
        claimed: tuple[Card, ...] = (),
    ) -> "Scoreboard":
        """Score a round. Unless it ends the game, the deal moves left (rule 2.1)."""
        number, dealer, counts = self.round_number, self.dealer, count_tricks(rules, tricks)
        if claimed_by is not None:
            counts[claimed_by] += len(claimed)
        won = tuple(counts)
        teams = team_rounds(rules, dealer, bids, won, self.forfeits, self.adjustments)
        played = scored_round(
            rules, number, self.scores, teams, dealer, bids, won, tricks, claimed_by, claimed
        )
        if played.winner is None:
            return Scoreboard(
                number + 1, (dealer + 1) % rules.players, played.scores, (self, played)
            )
        return Scoreboard(
            number,
            dealer,
            played.scores,
            (self, played),
            winner=played.winner,
            ending=played.ending,
        )

    def after_interruption(
        self, rules: Rules, event: Resigned | Redealt | Penalized
    ) -> "Scoreboard":
        """Penalties add up, an adjustment outlasts a redeal, and both lapse on a resignation.

        These are rules 9.2 to 9.4.
        """
        same = partial(Scoreboard, self.round_number, scores=self.scores, last=(self, event))
        if isinstance(event, Resigned):
            winner = winner_by_resignation(rules, event.seat, self.scores)
            return same(self.dealer, winner=winner, ending="resignation")
        if isinstance(event, Redealt):
            return same(event.dealer, adjustments=self.adjustments, redeals=self.redeals + 1)
        forfeits, adjustments = [*self.forfeits], [*self.adjustments]
        forfeits[event.team] += event.forfeit
        adjustments[event.team] += event.adjustment
        return same(
            self.dealer, forfeits=(*forfeits,), adjustments=(*adjustments,), redeals=self.redeals
        )

    def alone(self) -> "Scoreboard":
        """Copy the round in progress, with no link to what came before."""
        return Scoreboard(
            self.round_number,
            self.dealer,
            self.scores,
            forfeits=self.forfeits,
            adjustments=self.adjustments,
        )


def count_tricks(rules: Rules, tricks: Sequence[Trick]) -> list[int]:
    """Count the tricks that each seat has won."""
    won = [0] * rules.players
    for trick in tricks:
        won[trick.winner] += 1
    return won
