"""A turn to play: how the trick and the contracts stand."""

from math import prod

from spades import Card, Suit, View, trick_winner
from spades.bots._search.former.memory import Memory
from spades.bots._search.former.stakes import nil_stake, partner_of


class Turn(Memory):
    """What the seat to play can tell about the table."""

    def __init__(self, view: View, seat: int) -> None:
        super().__init__(view)
        rules, won = view.rules, view.tricks_won
        self.view, self.seat, self.partner = view, seat, partner_of(rules, seat)
        others = [(seat + step) % rules.players for step in range(1, rules.players)]
        self.opponents = [other for other in others if other != self.partner]
        #: The seats that have yet to play to this trick.
        self.later = others[: len(others) - len(view.trick)]
        #: The seats whose nil can still be made: one's own team first.
        self.nils = [
            each
            for each in (seat, self.partner, *reversed(self.opponents))
            if each is not None and nil_stake(rules, view.bids[each]) and not won[each]
        ]
        #: The partner, if a trick that it takes is as good as one's own.
        self.ally = None
        if self.partner is not None and self.counts(self.partner):
            self.ally = None if seat in self.nils or self.partner in self.nils else self.partner
        leader = self._winning(view.trick)[0] if view.trick else None
        #: The first of the other seats' nils that could yet take this trick.
        self.target = next((nil for nil in self.nils if nil in self.later or nil == leader), None)
        self._best: dict[Card, tuple[int, Card]] = {}

    def contract(self, team: int) -> int:
        """Add up a team's bids."""
        view = self.view
        return sum(bid.tricks for seat in view.rules.teams[team] if (bid := view.bids[seat]))

    def need(self, team: int) -> int:
        """Count the tricks that a team still needs: none, once it is set."""
        rules, won = self.view.rules, self.view.tricks_won
        need = self.contract(team) - sum(won[s] for s in rules.teams[team] if self.counts(s))
        return need if 0 < need <= rules.hand_size - len(self.view.tricks) else 0

    def counts(self, seat: int) -> bool:
        """Do a seat's tricks count toward its team's contract?"""
        rules = self.view.rules
        return rules.failed_nil_tricks == "help" or not rules.is_nil(self.view.bids[seat])

    def led(self, card: Card) -> Suit:
        """Give the suit of the trick, once this card is played."""
        return self.suit[self.view.trick[0][1] if self.view.trick else card]

    def best(self, card: Card) -> tuple[int, Card]:
        """Give the seat and the card that are winning the trick, once this card is played."""
        if card not in self._best:
            self._best[card] = self._winning((*self.view.trick, (self.seat, card)))
        return self._best[card]

    def stands(self, card: Card) -> float:
        """Give the chance that no opponent beats the best card, once this card is played."""
        best, led = self.best(card)[1], self.led(card)
        threats = [seat for seat in self.later if seat != self.partner and seat not in self.nils]
        return prod(1 - self.beats(seat, best, led) for seat in threats)

    def _winning(self, plays: tuple[tuple[int, Card], ...]) -> tuple[int, Card]:
        return plays[trick_winner(self.view.rules, [card for _, card in plays])]
