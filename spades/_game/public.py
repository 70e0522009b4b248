"""What everyone at the table knows: the part that a state and its views have in common."""

from collections.abc import Iterator, Sequence
from enum import Enum, StrEnum
from typing import Any, Final, TypeAlias

from attrs import field, frozen

from spades._rules import Rules
from spades._rules.bids import contract_of
from spades._scoring.rounds import scored_round, team_rounds
from spades._values.actions import GIVES, PLAYS, Action, Bid
from spades._values.cards import Card, Suit, spelled
from spades._values.immutable import Immutable
from spades._values.results import Plays, Round, Score, Trick

# A round's actions as one seat saw them: a card given out of its sight is `None`.
SeenActions: TypeAlias = tuple[tuple[int, Action | None], ...]
Bids: TypeAlias = tuple[Bid | None, ...]

# For each bit mask of suits, those suits.
_SUITS_IN = [tuple(suit for at, suit in enumerate(Suit) if mask >> at & 1) for mask in range(16)]


class Phase(StrEnum):
    """What the game is waiting for."""

    #: A call of `deal`.
    DEAL = "deal"
    #: A choice in the two-player draw (rule 2.3).
    DRAW = "draw"
    #: A bid, or a look at a hidden hand.
    BID = "bid"
    #: An answer or a card in the exchange between partners.
    EXCHANGE = "exchange"
    #: A card.
    PLAY = "play"
    #: Nothing: a team has won.
    OVER = "over"

    __repr__ = Enum.__str__


class Sheet:
    """What changes only between rounds.

    Each sheet points at the one before, so a new round copies nothing of the old ones. It is a
    plain class, so that `attrs.asdict` does not follow that chain.
    """

    __slots__ = ("dealer", "last", "round_number", "scores", "winner")

    def __init__(
        self,
        round_number: int,
        dealer: int,
        scores: tuple[Score, ...],
        last: "tuple[Sheet, Round] | None" = None,
    ) -> None:
        self.round_number: Final = round_number
        self.dealer: Final = dealer
        self.scores: Final = scores
        self.last: Final = last
        self.winner: Final[int | None] = last[1].winner if last else None

    def after(self, rules: Rules, bids: Bids, tricks: tuple[Trick, ...]) -> "Sheet":
        """Score a round. Unless it ends the game, the deal moves left (rule 2.1)."""
        number, dealer, won = self.round_number, self.dealer, _tricks_won(rules, tricks)
        teams = team_rounds(rules, dealer, bids, won)
        played = scored_round(rules, number, self.scores, teams, dealer, bids, won, tricks)
        if played.winner is None:
            number, dealer = number + 1, rules._left(dealer)
        return Sheet(number, dealer, played.scores, (self, played))

    def unwound(self) -> "tuple[Sheet, tuple[Round, ...]]":
        """Give the sheet that the game began with, and the rounds entered since."""
        sheet, rounds = self, []
        while sheet.last:
            sheet, played = sheet.last
            rounds.append(played)
        return sheet, tuple(reversed(rounds))

    @property
    def points(self) -> list[int]:
        """Each team's points."""
        return [score.points for score in self.scores]


@frozen(init=False, eq=False, repr=False, match_args=False, weakref_slot=False)
class PublicState(Immutable):
    """The public fields of a `State` or a `View`."""

    #: The house rules.
    rules: Rules
    #: What the game is waiting for.
    phase: Phase
    #: The seat whose turn it is; `None` in `DEAL` and `OVER`.
    to_act: int | None
    #: Each seat's bid, `None` until it is made. A blind number shows for both partners.
    bids: tuple[Bid | None, ...]
    #: The `(seat, card)` pairs on the table, from the lead on.
    trick: Plays
    #: This round's finished tricks.
    tricks: tuple[Trick, ...]
    #: Whether a spade has been played in this round.
    spades_broken: bool
    _sheet: Sheet = field(repr=False)
    # This round's actions before the first lead, as a spectator saw them.
    _opening: SeenActions = field(repr=False)
    # Worked out once, for both `legal_actions` and `apply`. A view has only its own seat's.
    _legal: tuple[Action, ...] = field(repr=False)

    def __init__(self, *_: Any, **__: Any) -> None:
        raise TypeError(
            f"a {type(self).__name__} cannot be made or changed field by field, since its fields "
            "depend on one another: use new_game, deal, apply and view"
        )

    @property
    def round_number(self) -> int:
        """The round in progress or about to be dealt; the last one, once the game is over."""
        return self._sheet.round_number

    @property
    def dealer(self) -> int:
        """The dealer of the round that `round_number` names."""
        return self._sheet.dealer

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each team's standing."""
        return self._sheet.scores

    @property
    def rounds(self) -> tuple[Round, ...]:
        """The finished rounds, oldest first."""
        return self._sheet.unwound()[1]

    @property
    def winner(self) -> int | None:
        """The team that has won, or `None`."""
        return self._sheet.winner

    @property
    def is_over(self) -> bool:
        """Whether a team has won."""
        return self._sheet.winner is not None

    @property
    def contracts(self) -> tuple[int | None, ...]:
        """Each team's contract: `None` until all of it has bid, and in a round that bids itself."""
        contracts = []
        for seats in self.rules._bidders[self.dealer]:
            bids = [bid for seat in seats if (bid := self.bids[seat])]
            contracts.append(contract_of(self.rules, bids) if len(bids) == len(seats) else None)
        return tuple(contracts)

    @property
    def tricks_won(self) -> tuple[int, ...]:
        """The tricks that each seat has taken in this round."""
        return _tricks_won(self.rules, self.tricks)

    @property
    def voids(self) -> tuple[tuple[Suit, ...], ...]:
        """By seat, the suits that it has failed to follow in this round, in deck order."""
        suit_of, shown = self.rules._suit, [0] * self.rules.players
        for plays in (*[trick.plays for trick in self.tricks], self.trick):
            for seat, card in plays:
                if suit_of[card] != (led := suit_of[plays[0][1]]):
                    shown[seat] |= 1 << led
        return tuple([_SUITS_IN[mask] for mask in shown])

    def _repr_svg_(self) -> str:
        """Draw the table, for a notebook."""
        from spades._show.picture import svg  # A picture is made from a view.

        return svg(self)

    def _actions(self, seen: Sequence[Sequence[Card]]) -> SeenActions:
        """List this round's actions, with as many of the given cards as each seat's `seen` has."""
        # Partners see the same cards in the same order, so they read from one list.
        given = [iter(cards) for cards in seen[:2]]
        actions = []
        for seat, action in self._opening:
            card = None if action else next(given[seat % 2], None)
            actions.append((seat, GIVES[card] if card else action))
        for trick in self.tricks:
            actions += [(seat, PLAYS[card]) for seat, card in trick.plays]
        actions += [(seat, PLAYS[card]) for seat, card in self.trick]
        return tuple(actions)

    def _summary(self) -> Iterator[str]:
        """Describe the table for a `repr`."""
        yield f"round {self.round_number}"
        if self.to_act is not None:
            yield f"{self.phase}: {self.rules.seat_name(self.to_act)} to act"
        else:
            yield f"team {self.winner} has won" if self.is_over else "to be dealt"
        yield "scores " + " ".join(f"{score.points}/{score.bags}" for score in self.scores)
        if any(self.bids):
            yield "bids " + " ".join(str(bid.tricks) if bid else "-" for bid in self.bids)
        if self.tricks:
            yield "tricks " + " ".join(map(str, self.tricks_won))
        if self.trick:
            yield "table " + spelled(card for _, card in self.trick)


def _tricks_won(rules: Rules, tricks: Sequence[Trick]) -> tuple[int, ...]:
    won = [0] * rules.players
    for trick in tricks:
        won[trick.winner] += 1
    return tuple(won)
