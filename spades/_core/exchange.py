"""The exchange between partners (section 4 of the rules)."""

from collections.abc import Sequence

from spades._core import play
from spades._core.actions import BLIND_NIL, GIVES, Bid, Decline, Exchange, Give
from spades._core.rules import Rules
from spades._core.scoring import meets_deficit
from spades._core.state import (
    Phase,
    PublicState,
    State,
    cards_in,
    replaced,
    with_cards,
    with_turn,
    without_cards,
)

_DECLINE, _ACCEPT = _ANSWERS = Decline(), Exchange()


def begin(state: State) -> State:
    """Ask the next seat that may swap, in bidding order; when none is left, play (rule 4.2)."""
    rules = state.rules
    for seat in rules.bidders(state.dealer) if rules.exchange else ():
        points = [score.points for score in state.scores]
        has_answered = (seat, _DECLINE) in state._pre_play or has_accepted(state, seat)
        if not has_answered and may_swap(rules, points, seat, state.bids[seat]):
            return ask(state, seat)
    return play.begin(state)


def may_swap(rules: Rules, points: Sequence[int], seat: int, bid: Bid | None) -> bool:
    """A seat may swap if its team meets the deficit and its own bid qualifies (rule 4.1)."""
    qualifies = {"any": True, "nil": rules.is_nil(bid), "blind_nil": bid is BLIND_NIL}
    is_behind = meets_deficit(points, rules.team_of(seat), rules.exchange_deficit)
    return rules.exchange and is_behind and qualifies[rules.exchange_bid]


def ask(state: State, seat: int) -> State:
    """The seat answers, or gives any card once its team has accepted (rules 4.2 and 4.3)."""
    gifts = tuple(GIVES[card] for card in cards_in(state._hands[seat]))
    return with_turn(state, Phase.EXCHANGE, seat, gifts if has_accepted(state, seat) else _ANSWERS)


def act(state: State, seat: int, action: Exchange | Decline | Give) -> State:
    """A seat that accepts starts to give. If it declines, the next is asked (rule 4.2)."""
    if isinstance(action, Give):
        return give(state, seat, action)
    answered = replaced(state, _pre_play=(*state._pre_play, (seat, action)))
    return ask(answered, seat) if action is _ACCEPT else begin(answered)


def give(state: State, seat: int, gift: Give) -> State:
    """Pass one card. It leaves the hand at once, and the partner receives all the cards when the
    last is passed (rule 4.3).

    That a card is given is public, but only the partners see which (rule 4.4).
    """
    rules, partner = state.rules, state.rules.partner_of(seat)
    assert partner is not None
    seen = [*state._secrets.seen]
    seen[seat] = seen[partner] = given = (*seen[seat], gift.card)
    hands = without_cards(state._hands, [(seat, gift.card)])
    is_last = len(given) % rules.exchange_cards == 0
    after = replaced(
        state,
        _hands=with_cards(rules, hands, partner, given[-rules.exchange_cards :])
        if is_last
        else hands,
        _pre_play=(*state._pre_play, (seat, None)),
        _secrets=state._secrets.with_seen(tuple(seen)),
    )
    if len(given) == 2 * rules.exchange_cards:
        return begin(after)
    return ask(after, partner if is_last else seat)


def has_accepted(state: PublicState, seat: int) -> bool:
    """Has this seat or its partner agreed to swap?"""
    return any((each, _ACCEPT) in state._pre_play for each in (seat, state.rules.partner_of(seat)))
