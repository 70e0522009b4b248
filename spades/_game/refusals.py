"""Why an action is not legal, from what the seat knows alone.

The phases decide what is legal. This module only finds the words, and only after a refusal.
"""

from attrs import frozen

from spades._game.hands import cards_in
from spades._game.phases import bidding, exchange, play
from spades._game.public import Phase
from spades._game.view import View
from spades._rules.bids import TOTAL_OBJECTION, Objection, blind_objection, objection
from spades._values.actions import BIDS, BLIND_NIL, NIL, Action, Bid, Give, Look, Play
from spades._values.cards import Card
from spades._values.checks import instance
from spades._values.errors import IllegalActionError, Reason
from spades._values.words import listed


@frozen
class Restriction:
    """Why a seat may not make some bid, or play some card that it holds."""

    #: The reason with which `apply` would refuse it.
    reason: Reason
    #: The number of the rule, such as `"5.2"`.
    rule: str
    #: The same in English, with the choices that are left.
    message: str


def restriction(view: View) -> Restriction | None:
    """Say why a view's seat has fewer choices than any bid, or any card in its hand.

    The answer is `None` if it has them all, or is not to act. Where several rules forbid bids,
    `rule` is the one that forbids the lowest, and the message gives them all. Anything but a
    view raises `TypeError`.

    >>> state = apply(apply(deal(new_game(), seed=7), NIL), Bid(3))
    >>> restriction(view(state, WEST)).message
    'West may not bid 0, since partners may not both bid nil (rule 3.3): bid from 1 to 13'
    """
    seat = instance("view", view, View).seat
    if seat is None or not view._legal:
        return None
    if view.phase is Phase.BID:
        if view._hand is None:
            return _hand_hidden(view, seat)
        closed = [bid for bid in BIDS[: view.rules.hand_size + 1] if bid not in view._legal]
        return _bids_not_allowed(view, seat, closed) if closed else None
    if view.phase is Phase.PLAY and len(view._legal) < len(view.hand or ()):
        return _cards_not_allowed(view, seat)
    return None


def refusal(view: View, seat: int, action: Action) -> IllegalActionError:
    """Make the error for an action that the seat to act may not take."""
    name, hand = view.rules.seat_name(seat), cards_in(view._hand or ())
    kinds, task = _awaited(view, seat)
    rule = None
    if not isinstance(action, kinds):
        reason, message = Reason.WRONG_PHASE, f"'{action}' is not possible now: {name} must {task}"
    elif isinstance(action, Play | Give) and action.card not in hand:
        # Nothing is said of where the card is.
        reason, message = (
            Reason.CARD_NOT_HELD,
            f"{name} does not hold {action.card}: {_cards(view)}",
        )
    else:
        found = _broken_rule(view, seat, action)
        reason, rule, message = found.reason, found.rule, found.message
    return IllegalActionError(reason, message, rule=rule, seat=seat, allowed=view._legal)


def _awaited(view: View, seat: int) -> tuple[tuple[type, ...], str]:
    """Give the kinds of action that may be refused for another reason now, and the seat's task."""
    if view.phase is Phase.DRAW:
        return (), "keep or discard the offered card"
    if view.phase is Phase.BID:
        return (Bid, Look), f"look or {_blind_choices(view)}" if view._hand is None else "bid"
    if view.phase is Phase.PLAY:
        return (Play,), "play a card"
    if exchange.has_accepted(view, seat):
        return (Give,), "give the partner a card"
    return (), "exchange or decline"


def _broken_rule(view: View, seat: int, action: Action) -> Restriction:
    if isinstance(action, Play):
        return _cards_not_allowed(view, seat)
    is_hidden = view._hand is None
    if isinstance(action, Bid) and not action.blind:
        return _hand_hidden(view, seat) if is_hidden else _bids_not_allowed(view, seat, [action])
    if isinstance(action, Bid) and is_hidden:
        return _blind_bid_not_allowed(view, seat, action)
    return _hand_not_hidden(view, seat, action)


def _hand_hidden(view: View, seat: int) -> Restriction:
    name = view.rules.seat_name(seat)
    message = f"{name}'s hand is still hidden: look before bidding, or {_blind_choices(view)}"
    return Restriction(Reason.HAND_HIDDEN, "3.8" if BLIND_NIL in view._legal else "3.11", message)


def _hand_not_hidden(view: View, seat: int, action: Action) -> Restriction:
    rules = view.rules
    if isinstance(action, Bid):
        is_number = action._is_blind_number
    else:
        is_number = rules.blind_bid is not None and not rules.blind_nil
    if rules.blind_bid if is_number else rules.blind_nil:
        why = "the hand is already shown"
    else:
        why = f"this table has no blind {'numbers' if is_number else 'nil'}"
    message = f"'{action}' is not open to {rules.seat_name(seat)}, since {why}: {_bids(view)}"
    return Restriction(Reason.HAND_NOT_HIDDEN, "3.11" if is_number else "3.8", message)


def _blind_bid_not_allowed(view: View, seat: int, bid: Bid) -> Restriction:
    rules = view.rules
    found = blind_objection(rules, view._sheet.points, rules.team_of(seat), bid)
    if found is None:
        too_late = Objection("3.11", "only a team's first bidder may go blind")
        found = too_late if bid.tricks else _objection(view, seat, NIL)
    message = f"{rules.seat_name(seat)} may not bid {bid}, since {found}"
    return Restriction(
        Reason.BID_NOT_ALLOWED, found.rule, f"{message}: look, or {_blind_choices(view)}"
    )


def _bids_not_allowed(view: View, seat: int, bids: list[Bid]) -> Restriction:
    found = [*dict.fromkeys(_objection(view, seat, bid) for bid in bids)]
    which = bids[0].tricks if len(bids) == 1 else "freely"
    message = f"{view.rules.seat_name(seat)} may not bid {which}, since {listed(found, 'and')}"
    return Restriction(Reason.BID_NOT_ALLOWED, found[0].rule, f"{message}: {_bids(view)}")


def _objection(view: View, seat: int, bid: Bid) -> Objection:
    rules, partners = view.rules, bidding.partners_bid(view, seat)
    if bid in bidding.team_allows(view, seat):
        if not rules.exact_total:
            return TOTAL_OBJECTION
        choice = "nil or " if rules.bidding == "whiz" else ""
        return Objection(
            "3.5", f"a {rules.bidding.title()} bid is {choice}the number of spades held"
        )
    if partners:
        found = objection(rules, (partners, bid))
    else:
        is_whole_team = not rules._has_partners or not 0 < bid.tricks <= rules.hand_size
        found = objection(rules, (bid,)) if is_whole_team else None
    return found or Objection("3.6", "it would leave the partner no legal bid")


def _cards_not_allowed(view: View, seat: int) -> Restriction:
    rules = view.rules
    led = rules.suit_of(view.trick[0][1]) if view.trick else None
    if rules.suit_of(_choosable(view)[0]) is led:
        reason, rule, why = Reason.MUST_FOLLOW_SUIT, "5.2", f"must follow {led}"
    elif play.awaits_lowest_club(view):
        reason, rule, why = Reason.MUST_LEAD_LOWEST_CLUB, "5.1", "must lead the lowest club"
    elif not led and rules.must_break_spades:
        reason, rule = Reason.SPADES_NOT_BROKEN, "5.4"
        why = "may not lead a spade until spades are broken"
    else:
        reason, rule = Reason.SPADE_ON_FIRST_TRICK, "5.5"
        why = "may not play a spade to the first trick"
    return Restriction(reason, rule, f"{rules.seat_name(seat)} {why}: {_cards(view)}")


def _choosable(view: View) -> list[Card]:
    return [action.card for action in view._legal if isinstance(action, Play | Give)]


def _cards(view: View) -> str:
    """Say which cards the seat may choose."""
    return f"{'play' if view.phase is Phase.PLAY else 'give'} {listed(_choosable(view))}"


def _bids(view: View) -> str:
    """Say which bids the seat may make."""
    return f"bid {_numbers([bid.tricks for bid in view._legal if isinstance(bid, Bid)])}"


def _blind_choices(view: View) -> str:
    """Say which blind bids the seat may make."""
    numbers = [bid.tricks for bid in view._legal if isinstance(bid, Bid) and bid.tricks]
    choices = ["blind nil"] if BLIND_NIL in view._legal else []
    return f"bid {listed([*choices, f'blind {_numbers(numbers)}'] if numbers else choices)}"


def _numbers(tricks: list[int]) -> str:
    low, high = tricks[0], tricks[-1]
    if len(tricks) > 2 and tricks == [*range(low, high + 1)]:
        return f"from {low} to {high}"
    return listed(tricks)
