"""Imagining the cards that a seat cannot see."""

from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

from spades._game.building import between_rounds, changed
from spades._game.hands import hands_of
from spades._game.phases import deal, draw
from spades._game.phases.play import awaits_lowest_club, lowest_club
from spades._game.public import SeenActions, Sheet
from spades._game.state import Secrets, State
from spades._game.transitions import ASK
from spades._game.view import View
from spades._knowledge.constraints import Constraints, dealt_to
from spades._values.actions import Action, Discard, Give, Keep, Play
from spades._values.cards import Card
from spades._values.checks import instance
from spades._values.errors import SpadesError

_PUBLIC_IN_A_ROUND = ("bids", "trick", "tricks", "spades_broken", "_opening")


def determinize(view: View, rng: Random) -> State:
    """Give a state that the seat cannot tell from the real one.

    Every deal that fits what the seat has seen is equally likely; nothing is inferred from a
    freely chosen bid. The state's history is this round alone. Between rounds and after the
    game there is nothing to imagine, and this raises `SpadesError`.

    >>> from random import Random
    >>> known = view(deal(new_game(), seed=7), NORTH)
    >>> view(determinize(known, Random(1)), NORTH) == known
    True
    """
    rules, seat = instance("view", view, View).rules, view.seat
    instance("rng", rng, Random)
    if view.to_act is None:
        raise SpadesError(f"there are no hands to imagine in phase {view.phase.name}")
    actions = view.actions
    if rules.players == 2:
        constraints = Constraints(rules, seat, view.drawn, view._seen)
    else:
        constraints = Constraints(rules, seat, dealt_to(seat, view.hand, actions), ())
    constraints.learn(actions)
    if awaits_lowest_club(view):
        constraints.holds(view.to_act, lowest_club(rules))
    world = World(constraints, view.dealer, actions[: len(view._opening)], view._seen, rng)

    # What is public is already known, so nothing is played again.
    if rules.players == 2:
        seen = draw.cards_seen(world.deck, view.dealer, len(view._opening))
    else:
        seen = tuple(world.given_by(rules.teams[rules.team_of(by)]) for by in range(rules.players))
    imagined = changed(
        between_rounds(rules, Sheet(view.round_number, view.dealer, view.scores), None),
        **{name: getattr(view, name) for name in _PUBLIC_IN_A_ROUND},
        _hands=hands_of(rules, world.held(actions)),
        _secrets=Secrets(tuple([rules._place[card] for card in world.deck]), seen, None),
    )
    return ASK[view.phase](imagined, view.to_act)


class World:
    """One deal that fits the constraints, drawn uniformly, with the cards given in any exchange."""

    def __init__(
        self,
        constraints: Constraints,
        dealer: int,
        actions: SeenActions,
        seen: Sequence[Card],
        rng: Random,
    ) -> None:
        """`actions` must include those before the first lead; `seen` is the seat's own draw."""
        self._constraints = constraints
        *shares, nobodys = constraints.sharing().draw(rng)
        self._hands = [
            spades + others for spades, others in zip(shares[::2], shares[1::2], strict=True)
        ]
        for card in constraints.rules.deck:
            if (owner := constraints.owner.get(card)) is not None:
                self._hands[owner].append(card)
        dealt = [hand.copy() for hand in self._hands]
        self.gifts = self._take_back(dealt, actions, rng)
        if constraints.rules.players == 2:
            self.deck = tuple(self._stock(dealt, dealer, actions, seen, iter(nobodys), rng))
        else:
            self.deck = deal.stacked(constraints.rules, dealer, dealt)

    def held(self, actions: SeenActions) -> list[list[Card]]:
        """List the cards that each seat holds after these actions."""
        gone = {action.card for _, action in actions if type(action) is Play}
        if self.gifts and (waiting := len(self.gifts) % self._constraints.rules.exchange_cards):
            gone = {card for _, card in self.gifts[-waiting:]}
        return [[card for card in hand if card not in gone] for hand in self._hands]

    def given_by(self, seats: Sequence[int]) -> tuple[Card, ...]:
        """List the cards that these seats gave, in order."""
        return tuple(card for by, card in self.gifts if by in seats)

    def filled(self, actions: SeenActions) -> Iterator[tuple[int, Action]]:
        """Put a card to each gift that the seat did not see."""
        gifts = iter(self.gifts)
        for by, action in actions:
            yield by, Give(next(gifts)[1]) if action is None or type(action) is Give else action

    def _take_back(
        self, hands: list[list[Card]], actions: SeenActions, rng: Random
    ) -> list[tuple[int, Card]]:
        """Run the exchanges backwards. An unseen gift may be any card that the partner has."""
        gifts = []
        for by, action in reversed(actions):
            if action is None or type(action) is Give:
                partners = hands[self._constraints.rules._partner(by)]
                card = action.card if action else rng.choice(partners)
                partners.remove(card)
                hands[by].append(card)
                gifts.append((by, card))
        return gifts[::-1]

    def _stock(
        self,
        hands: list[list[Card]],
        dealer: int,
        actions: SeenActions,
        seen: Sequence[Card],
        nobodys: Iterator[Card],
        rng: Random,
    ) -> Iterator[Card]:
        """Lay out the two-player stock, two cards for each turn (rule 2.3)."""
        rules, own = self._constraints.rules, chain(seen, nobodys)
        choices = [
            iter([made for by, made in actions if by == seat and isinstance(made, Keep | Discard)])
            for seat in range(rules.players)
        ]
        for hand in hands:
            rng.shuffle(hand)
        for seat in rules._clockwise[dealer] * rules.hand_size:
            if seat == self._constraints.seat:
                yield from (next(own), next(own))
            elif choice := next(choices[seat], None):
                pair = hands[seat].pop(), next(nobodys)
                yield from pair if isinstance(choice, Keep) else reversed(pair)
            else:
                yield from (next(nobodys), next(nobodys))
