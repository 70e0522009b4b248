"""What else can happen at a table: claims, resignations, redeals and penalties (section 9)."""

from collections.abc import Iterable

from spades._core import play
from spades._core.cards import SPADES, SUITS, Card
from spades._core.errors import flag, instance, whole
from spades._core.events import Claimed, Penalized, Redealt, Resigned
from spades._core.game import view as view_of_seat
from spades._core.legality import IllegalActionError, Objection, Reason
from spades._core.paper import checked_penalties
from spades._core.refusals import game_over, out_of_turn
from spades._core.rules import Rules, suit_indexes
from spades._core.state import (
    Past,
    Phase,
    State,
    View,
    between_rounds,
    cards_in,
    replaced,
)


def can_claim(view: View) -> bool:
    """May the view's seat claim all the remaining tricks (rule 9.1)?

    Anything but a view raises `TypeError`.

    >>> hands = ["AS KS", "QS 2H", "3H 4H", "5H 6H"]
    >>> can_claim(view(set_up(Rules(), hands=hands, bids=[4, 3, 3, 2], to_act=NORTH), NORTH))
    True
    """
    is_to_play = instance("view", view, View).phase is Phase.PLAY and view.seat == view.to_act
    return is_to_play and _objection_to_claim(view) is None


def claim(state: State, seat: int) -> State:
    """Show a seat's hand, give it the remaining tricks, and score the round (rule 9.1).

    Unless `can_claim` allows it, this raises `IllegalActionError`, which names no card.

    >>> hands = ["AS KS", "QS 2H", "3H 4H", "5H 6H"]
    >>> state = set_up(Rules(), hands=hands, bids=[4, 3, 3, 2], to_act=NORTH)
    >>> claim(state, NORTH).rounds[-1].claimed
    (Card('KS'), Card('AS'))
    """
    known = view_of_seat(state, seat)
    if state.to_act is None or known.seat != state.to_act:
        raise out_of_turn(state, "a claim", known.seat)
    name, legal = state.rules.seat_name(seat), known._legal
    if state.phase is not Phase.PLAY:
        message = f"{name} may not claim before the cards are played"
        raise IllegalActionError(Reason.WRONG_PHASE, message, seat=known.seat, allowed=legal)
    if found := _objection_to_claim(known):
        message = f"{name} may not claim, since {found}"
        raise IllegalActionError(
            found.reason, message, rule=found.rule, seat=known.seat, allowed=legal
        )
    return play.finish_round(state, Claimed(state.to_act, cards_in(state._hands[seat])))


def _objection_to_claim(view: View) -> Objection | None:
    """Only a leader may claim, not at the first trick, and not if a custom rule narrows cards.

    These are rules 9.1 and 10.3.
    """
    for rule in view.rules.custom:
        if rule.allows_card:
            words = f"the custom rule {rule.name!r} limits the cards that may be played"
            return Objection(Reason.CLAIM_NOT_SURE, "10.3", words)
    if view.trick or not view.tricks:
        words = "a claim is made on lead, to any trick but the first"
    elif not _is_sure(view):
        words = "another seat might still win a trick"
    else:
        return None
    return Objection(Reason.CLAIM_NOT_SURE, "9.1", words)


def _is_sure(view: View) -> bool:
    """The seat's top cards draw out every suit, and its spades draw every trump (rule 9.1)."""
    rules, hand = view.rules, view.hand or ()
    seen = {*hand, *view.discarded, *(card for trick in view.tricks for _, card in trick.plays)}
    own, unseen = _by_suit(rules, hand), _by_suit(rules, (c for c in rules.deck if c not in seen))
    for mine, others in zip(own, unseen, strict=True):
        if mine and others and min(mine[-len(others) :]) < max(others):
            return False
    if unseen[SPADES] and len(own[SPADES]) < len(hand):
        may_lead_one = view._legal[-1] is (view._hand or ())[-1]  # Spades come last in a hand.
        return len(own[SPADES]) >= len(unseen[SPADES]) and may_lead_one
    return True


def _by_suit(rules: Rules, cards: Iterable[Card]) -> list[list[int]]:
    """Return the strengths of cards that are in deck order, suit by suit."""
    strengths: list[list[int]] = [[] for _ in SUITS]
    for card in cards:
        strengths[suit_indexes(rules)[card]].append(rules._index[card])
    return strengths


def resign(state: State, seat: int) -> State:
    """End the game, which that seat's team gives up (rule 9.2). It need not be the seat's turn.

    After the game, or for a spectator, this raises `IllegalActionError`.

    >>> over = resign(deal(new_game(), seed=7), NORTH)
    >>> over.winner, over.ending
    (1, 'resignation')
    """
    resigner = view_of_seat(state, seat).seat
    if state.is_over:
        raise game_over(state, resigner)
    if resigner is None:
        raise IllegalActionError(Reason.NOT_YOUR_TURN, "a spectator cannot resign")
    return _cleared(state, Resigned(resigner))


def redeal(state: State, *, next_dealer: bool = False) -> State:
    """Throw in the round in progress (rule 9.3). The state then waits for `deal`.

    With `next_dealer`, the deal passes one seat left. The game's seed gives new hands. With no
    round in progress, this raises `IllegalActionError`.

    >>> first = deal(new_game(), seed=7)
    >>> deal(redeal(first), seed=7).hands == first.hands
    False
    """
    if instance("state", state, State).to_act is None:
        raise out_of_turn(state, "a redeal", None)
    passed_on = flag("next_dealer", next_dealer)
    return _cleared(state, Redealt((state.dealer + passed_on) % state.rules.players))


def _cleared(state: State, event: Resigned | Redealt) -> State:
    board = state._scoreboard.after_interruption(state.rules, event)
    return between_rounds(state.rules, board, Past(state, event))


def penalize(state: State, team: int, *, forfeit: int = 0, adjustment: int = 0) -> State:
    """Take tricks from a team, or add signed points, when a round is next scored (rule 9.4).

    Penalties add up. After the game, or for a forfeit between rounds, this raises
    `IllegalActionError`. A negative forfeit or an unknown team raises `SpadesError`.

    >>> state = penalize(deal(new_game(), seed=7), 1, forfeit=3, adjustment=-20)
    >>> state.forfeits, state.adjustments
    ((0, 3), (0, -20))
    """
    rules = instance("state", state, State).rules
    team = whole("team", team, 0, len(rules.teams) - 1)
    event = Penalized(team, whole("forfeit", forfeit, 0), whole("adjustment", adjustment))
    if state.is_over or (event.forfeit and state.to_act is None):
        raise out_of_turn(state, "a forfeit", None)
    board = state._scoreboard.after_interruption(rules, event)
    checked_penalties(rules, board.forfeits, board.adjustments)
    moves = len(state._moves()) + bool(state._secrets.order)
    return replaced(state, _scoreboard=board, _secrets=state._secrets.with_penalty(moves, event))


def with_penalties(
    state: State, forfeits: Iterable[int] | None, adjustments: Iterable[int] | None
) -> State:
    """Give each team its penalties, which are as `score_round` takes them."""
    amounts = zip(*checked_penalties(state.rules, forfeits, adjustments), strict=True)
    for team, (forfeit, adjustment) in enumerate(amounts):
        if forfeit or adjustment:
            state = penalize(state, team, forfeit=forfeit, adjustment=adjustment)
    return state
