"""Sampling the cards that a seat cannot see."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from random import Random

from spades._core.actions import Action, Discard, Give, Keep
from spades._core.cards import Card
from spades._core.deal import seen_in_draw, stacked
from spades._core.errors import SpadesError, instance
from spades._core.game import legal_actions, state_from_view
from spades._core.game import view as view_of_seat
from spades._core.history import replay
from spades._core.legality import IllegalActionError
from spades._core.play import lowest_club
from spades._core.results import Trick
from spades._core.rules import clockwise_from, without_narrowing
from spades._core.state import Past, Phase, SeenActions, State, View, cards_seen
from spades._inference.constraints import Constraints, awaits_lowest_club, dealt_to

_MOST_DRAWS = 20_000


def determinize(view: View, rng: Random) -> State:
    """Return a state that the seat cannot tell from the real one.

    Every deal that fits what the seat has seen is equally likely; nothing is inferred from a
    freely chosen bid. The state's history is this round alone. Between rounds and after the
    game there are no hidden cards, and this raises `SpadesError`.

    Under custom rules, deals are drawn until one keeps them. If none of 20,000 does, this raises
    `SpadesError`.

    >>> from random import Random
    >>> known = view(deal(new_game(), seed=7), NORTH)
    >>> view(determinize(known, Random(1)), NORTH) == known
    True
    """
    rules, seat = instance("view", view, View).rules, view.seat
    instance("rng", rng, Random)
    if view.to_act is None:
        raise SpadesError(f"there are no hidden hands to sample in phase {view.phase.name}")
    actions = view.actions
    if rules.players == 2:
        constraints = Constraints(rules, seat, view.drawn, cards_seen(view))
    else:
        constraints = Constraints(rules, seat, dealt_to(seat, view.hand, actions), ())
    constraints.learn(actions)
    if awaits_lowest_club(view):
        constraints.holds(view.to_act, lowest_club(rules))
    opening = actions[: len(actions) - len(view.trick) - rules.players * len(view.tricks)]
    draw = partial(SampledDeal, constraints, view.dealer, opening, cards_seen(view), rng)
    if without_narrowing(rules) is rules:
        return draw().state(view)
    return _first_that_keeps_custom_rules(view, draw)


def _first_that_keeps_custom_rules(view: View, draw: "Callable[[], SampledDeal]") -> State:
    """Reject each deal in which an action breaks a custom rule. The rest stay equally likely."""
    furthest: tuple[int, str | None] = 0, None
    # The card that ruled out the last deal is likely to rule out the next, and is quick to check.
    suspect: tuple[View, Action | None] | None = None
    for _ in range(_MOST_DRAWS):
        sample = draw()
        if suspect and suspect[1] not in legal_actions(sample.state(suspect[0])):
            continue
        state = reached = sample.state(view)
        try:
            for _, _, reached in replay(Past(state, None)):  # noqa: B007
                pass
        except IllegalActionError as error:
            before = view_of_seat(reached, None)
            index = len(before.actions)
            furthest = max(furthest, (index + 1, error.rule), key=lambda found: found[0])
            suspect = (before, view.actions[index][1]) if before.phase is Phase.PLAY else None
        else:
            return state
    raise SpadesError(
        f"none of {_MOST_DRAWS:,} deals of the unseen cards keeps the custom rules: in the best "
        f"of them, action {furthest[0]} breaks {furthest[1]!r}"
    )


class SampledDeal:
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
        self._constraints, self._action_count = constraints, len(actions)
        *shares, undealt = constraints.deals().draw(rng)
        self._hands = [
            spades + others for spades, others in zip(shares[::2], shares[1::2], strict=True)
        ]
        for card in constraints.rules.deck:
            if (owner := constraints.owner.get(card)) is not None:
                self._hands[owner].append(card)
        dealt = [hand.copy() for hand in self._hands]
        self.gifts = self._undo_exchanges(dealt, actions, rng)
        if constraints.rules.players == 2:
            self.deck = tuple(self._stock(dealt, dealer, actions, seen, iter(undealt), rng))
        else:
            self.deck = stacked(constraints.rules, dealer, dealt)

    def state(self, view: View) -> State:
        """Make the state that a view of this round has under this deal."""
        rules = view.rules
        if rules.players == 2:
            seen = seen_in_draw(self.deck, view.dealer, self._action_count)
        else:
            seen = tuple(self.given_by(rules.teams[rules.team_of(s)]) for s in range(rules.players))
        return state_from_view(view, self.deck, self.held(view.tricks), seen)

    def held(self, tricks: Sequence[Trick]) -> list[list[Card]]:
        """List the cards that each seat holds after these tricks."""
        gone = {card for trick in tricks for _, card in trick.plays}
        if self.gifts and (waiting := len(self.gifts) % self._constraints.rules.exchange_cards):
            gone = {card for _, card in self.gifts[-waiting:]}
        return [[card for card in hand if card not in gone] for hand in self._hands]

    def given_by(self, seats: Sequence[int]) -> tuple[Card, ...]:
        """List the cards that these seats gave, in order."""
        return tuple(card for by, card in self.gifts if by in seats)

    def filled(self, actions: SeenActions) -> Iterator[tuple[int, Action]]:
        """Fill in a card for each gift that the seat did not see."""
        gifts = iter(self.gifts)
        for by, action in actions:
            yield by, Give(next(gifts)[1]) if action is None or type(action) is Give else action

    def _undo_exchanges(
        self, hands: list[list[Card]], actions: SeenActions, rng: Random
    ) -> list[tuple[int, Card]]:
        """Run the exchanges backwards. An unseen gift may be any card that the partner has."""
        gifts = []
        for by, action in reversed(actions):
            if action is None or type(action) is Give:
                partner = self._constraints.rules.partner_of(by)
                assert partner is not None
                partners = hands[partner]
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
        undealt: Iterator[Card],
        rng: Random,
    ) -> Iterator[Card]:
        """Lay out the two-player stock, two cards for each turn (rule 2.3)."""
        rules, own = self._constraints.rules, chain(seen, undealt)
        choices = [
            iter([made for by, made in actions if by == seat and isinstance(made, Keep | Discard)])
            for seat in range(rules.players)
        ]
        for hand in hands:
            rng.shuffle(hand)
        for seat in clockwise_from(rules, dealer + 1) * rules.hand_size:
            if seat == self._constraints.seat:
                yield from (next(own), next(own))
            elif choice := next(choices[seat], None):
                pair = hands[seat].pop(), next(undealt)
                yield from pair if isinstance(choice, Keep) else reversed(pair)
            else:
                yield from (next(undealt), next(undealt))
