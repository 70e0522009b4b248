"""Refusals, in words. They are made from a seat's view, so they say nothing that it may not know.

The rulebooks of the bidding and the play find the rule at fault. This module writes the message.
"""

from collections.abc import Sequence
from typing import Any

from attrs import frozen

from spades._core import bidding, exchange
from spades._core.actions import (
    BIDS,
    BLIND_NIL,
    LOOK,
    Action,
    Bid,
    Give,
    Look,
    Play,
    is_blind_number,
)
from spades._core.errors import instance
from spades._core.legality import CUSTOM_RULES, IllegalActionError, Objection, Reason
from spades._core.play import CARD_RULES
from spades._core.state import Phase, PublicState, View
from spades._core.words import listed


@frozen
class Restriction:
    """Why a seat may not make some bid, or play some card that it holds."""

    #: The reason with which `apply` would refuse it.
    reason: Reason
    #: The number of the rule, such as `"5.2"`, or a custom rule's name.
    rule: str
    #: The same in English, with the choices that are left.
    message: str


def restriction(view: View) -> Restriction | None:
    """Explain why the view's seat may not make some bids, or play some of its cards.

    The result is `None` if nothing is forbidden, or it is not to act. Where several rules forbid
    bids, `rule` is the one that forbids the lowest, and the message gives them all. Anything but a
    view raises `TypeError`.

    >>> state = apply(apply(deal(new_game(), seed=7), NIL), Bid(3))
    >>> restriction(view(state, WEST)).message
    'West may not bid 0, since partners may not both bid nil (rule 3.3): bid from 1 to 13'
    """
    if not instance("view", view, View)._legal or view.phase not in (Phase.BID, Phase.PLAY):
        return None
    every = BIDS[: view.rules.hand_size + 1] if view.phase is Phase.BID else view._hand or ()
    if not (missing := [action for action in every if action not in view._legal]):
        return None
    reason, rule, message = _objection(view, missing)
    return Restriction(reason, rule, f"{message}: {_choices(view)}")


def refusal(view: View, action: Action, *, with_choices: bool) -> IllegalActionError:
    """Make the error for an action that the view's seat may not take on its turn.

    The choices that are left can show its hand, so the message has them only if asked.
    """
    kinds, task = _expected_actions(view)
    if not isinstance(action, kinds):
        message = f"'{action}' is not possible now: {_name(view)} must {task}"
        return IllegalActionError(Reason.WRONG_PHASE, message, seat=view.seat, allowed=view._legal)
    rule: str | None
    if isinstance(action, Play | Give) and action.card not in (view.hand or ()):
        reason, rule = Reason.CARD_NOT_HELD, None
        message = f"{_name(view)} does not hold {action.card}"
    else:
        reason, rule, message = _objection(view, [action])
    if with_choices:
        message += f": {_choices(view)}"
    return IllegalActionError(reason, message, rule=rule, seat=view.seat, allowed=view._legal)


def out_of_turn(table: PublicState, what: str, seat: int | None) -> IllegalActionError:
    """Make the error for a seat, or a spectator, that tries something when it is not to act."""
    if table.is_over:
        return game_over(table, seat)
    if table.to_act is None:
        message = f"{what} is not possible now: round {table.round_number} must be dealt first"
        return IllegalActionError(Reason.WRONG_PHASE, message, seat=seat)
    name = table.rules.seat_name
    sender = "a spectator" if seat is None else name(seat)
    message = f"it is {name(table.to_act)}'s turn, not {sender}'s"
    return IllegalActionError(Reason.NOT_YOUR_TURN, message, seat=seat)


def game_over(table: PublicState, seat: int | None) -> IllegalActionError:
    """Make the error for anything that is tried after the game."""
    message = f"the game is over: team {table.winner} has won"
    return IllegalActionError(Reason.GAME_OVER, message, seat=seat)


def _expected_actions(view: View) -> tuple[tuple[type, ...], str]:
    """Return the action types that fit this phase but can still be illegal, and words for what the
    seat must do.
    """
    if view.phase is Phase.DRAW:
        return (), "keep or discard the offered card"
    if view.phase is Phase.BID:
        return (Bid, Look), "look or bid blind" if view._hand is None else "bid"
    if view.phase is Phase.PLAY:
        return (Play,), "play a card"
    if exchange.has_accepted(view, _seat(view)):
        return (Give,), "give the partner a card"
    return (), "exchange or decline"


def _objection(view: View, actions: Sequence[Action]) -> Objection:
    """Find the rule that forbids the first of these actions. Its words are a whole sentence."""
    name, first = _name(view), actions[0]
    needs_hidden_hand = first is LOOK or (isinstance(first, Bid) and first.blind)
    if view._hand is None and not needs_hidden_hand:
        rule = "3.8" if BLIND_NIL in bidding.blind_bids(view, _seat(view)) else "3.11"
        return Objection(Reason.HAND_HIDDEN, rule, f"{name}'s hand is still hidden")
    if view._hand is not None and needs_hidden_hand:
        return _hand_not_hidden(view, first)
    by_action = _objections(view, actions)
    found = by_action[first]
    if isinstance(first, Play) and found.reason is not Reason.CUSTOM_RULE:
        return found._replace(words=f"{name} {found.words}")
    if isinstance(first, Bid):
        what = f"bid {'freely' if actions[1:] else first if first.blind else first.tricks}"
        why = listed(dict.fromkeys(_cause(by_action[bid]) for bid in actions), "and")
    else:
        what, why = "play freely" if actions[1:] else str(first), _cause(found)
    return found._replace(words=f"{name} may not {what}, since {why}")


def _objections(view: View, actions: Sequence[Action]) -> dict[Action, Objection]:
    """Ask the built-in rules about these actions, and the custom rules about what those leave."""
    found: dict[Any, Objection]
    left: tuple[Action, ...]
    if view.phase is Phase.PLAY:
        found = CARD_RULES.objections(view, view._hand or ())
        left = CARD_RULES.allowed(view, view._hand or ())
    else:
        bids = [bid for bid in actions if isinstance(bid, Bid)]
        found = bidding.objections(bidding.bidder_at(view, _seat(view), view._hand), bids)
        left = bidding.legal_bids(view, _seat(view), view._hand)
    return found | CUSTOM_RULES.objections(view, left)


def _cause(objection: Objection) -> str:
    if objection.reason is Reason.CUSTOM_RULE:
        return f'the custom rule {objection.rule!r} says "{objection.words}"'
    return str(objection)


def _hand_not_hidden(view: View, action: Action) -> Objection:
    rules = view.rules
    if isinstance(action, Bid):
        is_number = is_blind_number(action)
    else:
        is_number = rules.blind_bid is not None and not rules.blind_nil
    if rules.blind_bid if is_number else rules.blind_nil:
        why = "the hand is already shown"
    else:
        why = f"this table has no blind {'numbers' if is_number else 'nil'}"
    sentence = f"'{action}' is not open to {_name(view)}, since {why}"
    return Objection(Reason.HAND_NOT_HIDDEN, "3.11" if is_number else "3.8", sentence)


def _choices(view: View) -> str:
    """Say which cards or bids the seat may choose."""
    if cards := [action.card for action in view._legal if isinstance(action, Play | Give)]:
        return f"{'play' if view.phase is Phase.PLAY else 'give'} {listed(cards)}"
    tricks = [bid.tricks for bid in view._legal if isinstance(bid, Bid)]
    if view._hand is not None:
        return f"bid {_numbers(tricks)}"
    blind = ["blind nil"] if 0 in tricks else []
    if numbers := [number for number in tricks if number]:
        blind.append(f"blind {_numbers(numbers)}")
    return f"look, or bid {listed(blind)}" if blind else "look"


def _numbers(tricks: list[int]) -> str:
    low, high = tricks[0], tricks[-1]
    if len(tricks) > 2 and tricks == [*range(low, high + 1)]:
        return f"from {low} to {high}"
    return listed(tricks)


def _seat(view: View) -> int:
    assert view.seat is not None
    return view.seat


def _name(view: View) -> str:
    return view.rules.seat_name(_seat(view))
