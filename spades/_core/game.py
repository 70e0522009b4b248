"""The transitions, which each take a state and give another, and the view that a seat gets."""

from collections.abc import Iterable, Sequence
from typing import Any

from spades._core import bidding, exchange, play
from spades._core import deal as dealing
from spades._core.actions import Action, Bid, Decline, Exchange, Give, Look, Play
from spades._core.cards import Card, Cards, as_cards, as_hand
from spades._core.errors import SpadesError, instance, one_each, whole, wrong_type
from spades._core.events import Penalized
from spades._core.legality import IllegalActionError, Reason
from spades._core.refusals import game_over, out_of_turn, refusal
from spades._core.results import Score
from spades._core.rules import BASIC, Rules, check_cards, check_seat, deck_indexes
from spades._core.scoreboard import Scoreboard
from spades._core.scoring import as_scores
from spades._core.state import (
    Phase,
    Secrets,
    State,
    View,
    between_rounds,
    hand_of,
    replaced,
    sorted_hand,
    view_of,
)
from spades._core.words import counted


class _Unchecked:
    """The default of `by`. It is not `None`, which is a spectator."""

    def __repr__(self) -> str:
        return "<unchecked>"


_UNCHECKED: Any = _Unchecked()


def new_game(
    rules: Rules = BASIC,
    *,
    dealer: int = 0,
    scores: Iterable[Score | int] | None = None,
    round_number: int = 1,
) -> State:
    """Start a game, or resume one between rounds. The state waits for `deal`.

    A plain score `n` means `Score(n, n % 10)` if the rules guarantee that (rule 6.6). Otherwise
    it raises `SpadesError`, as does any dealer or standing that these rules cannot have.

    >>> new_game(scores=[337, 120], round_number=6)
    <State: round 6, to be dealt, scores 337/7 120/0>
    """
    instance("rules", rules, Rules)
    number = whole("round_number", round_number, 1)
    board = Scoreboard(number, check_seat(rules, dealer, "dealer"), as_scores(rules, scores))
    return between_rounds(rules, board, None)


def deal(
    state: State, *, seed: int | str | None = None, deck: Cards | None = None, cut: int = 0
) -> State:
    """Deal a round from exactly one of a `seed` and a `deck`, top card first.

    The same seed can be used for every round of a game, and whoever guesses it knows every hand.
    `cut` cards first move from the top of the deck to the bottom. A state that is not waiting for a
    deal raises `IllegalActionError`, and a deck that does not have exactly the cards of
    `rules.deck` raises `SpadesError`.

    >>> deal(new_game(), seed=7)
    <State: round 1, bid: East to act, scores 0/0 0/0>
    """
    rules = instance("state", state, State).rules
    if state.is_over:
        raise game_over(state, None)
    if state.to_act is not None:
        message = f"round {state.round_number} is already dealt: finish it before the next deal"
        raise IllegalActionError(Reason.WRONG_PHASE, message)
    if seed is not None and deck is None:
        order = dealing.shuffled(rules, seed, state.round_number, state._scoreboard.redeals)
    elif deck is not None and seed is None:
        cards = as_cards("deck", deck)
        check_cards(rules, "the deck", cards, whole_deck=True)
        order = _indexes(rules, cards)
    else:
        raise SpadesError("deal takes exactly one of seed and deck")
    return dealing.dealt(state, order, whole("cut", cut, 0, len(order) - 1))


def _indexes(rules: Rules, cards: Iterable[Card]) -> list[int]:
    return [*map(deck_indexes(rules).__getitem__, cards)]


def stack_deck(state: State, hands: Iterable[Cards]) -> tuple[Card, ...]:
    """Return the deck that deals each seat that hand; for two players, if both always keep.

    Hands that no deal gives raise `SpadesError`.

    >>> start, hands = new_game(), [Rules().deck[first::4] for first in range(4)]
    >>> deal(start, deck=stack_deck(start, hands)).hands[NORTH][:3]
    (Card('2C'), Card('6C'), Card('TC'))
    """
    rules = instance("state", state, State).rules
    wanted = [as_hand("a hand", hand) for hand in one_each("hands", hands, rules.players, "seat")]
    for seat, hand in enumerate(wanted):
        if len(hand) != rules.hand_size:
            raise SpadesError(
                f"{rules.seat_name(seat)}'s hand has {counted(len(hand), 'card')}, "
                f"but the hand size is {rules.hand_size}"
            )
    cards = [card for hand in wanted for card in hand]
    check_cards(rules, "the hands", cards, whole_deck=rules.players > 2)
    return dealing.stacked(rules, state.dealer, wanted)


def legal_actions(state_or_view: State | View) -> tuple[Action, ...]:
    """List what the seat to act may do; nothing in `DEAL` and `OVER`, or in another's view.

    The order is fixed: bids ascending, cards in deck order, and `Look`, `Decline` and `Keep`
    before their alternatives. Anything but a state or a view raises `TypeError`.

    >>> legal_actions(deal(new_game(Rules(blind_nil=True)), seed=7))
    (Look(), Bid(0, blind=True))
    """
    try:
        return state_or_view._legal
    except AttributeError:
        raise wrong_type("state_or_view", "a State or a View", state_or_view) from None


def apply(state: State, action: Action, *, by: int | None = _UNCHECKED) -> State:
    """Return the state after an action, or raise `IllegalActionError`.

    `by` is the seat that sent the action, and a server always passes it. It is checked before
    any card is looked at, and `None`, a spectator, is always refused. Without `by` no seat is
    checked, and an error's message names none of the seat's cards or allowed bids.

    >>> apply(deal(new_game(), seed=7), Bid(3), by=EAST)
    <State: round 1, bid: South to act, scores 0/0 0/0, bids - 3 - ->
    """
    if type(state) is not State:
        instance("state", state, State)
    seat = state.to_act
    if seat is None or by is not _UNCHECKED:
        sender = None if by is None or by is _UNCHECKED else check_seat(state.rules, by, "by")
        if seat is None or sender != seat:
            raise out_of_turn(state, f"'{_checked(action)}'", sender)
    if action not in state._legal:
        raise refusal(view(state, seat), _checked(action), with_choices=by is not _UNCHECKED)
    if type(action) is Play:
        return play.act(state, seat, action)
    if isinstance(action, (Bid, Look)):
        return bidding.act(state, seat, action)
    if isinstance(action, (Exchange, Decline, Give)):
        return exchange.act(state, seat, action)
    return dealing.draw(state, seat, action)


def _checked(action: Action) -> Action:
    if not isinstance(action, Action):
        raise wrong_type("action", "an action, such as Bid(3) or parse_action('AS')", action)
    return action


def view(state: State, seat: int | None) -> View:
    """Return what a seat knows of the game. `seat=None` is a spectator.

    A seat that is not at the table raises `SpadesError`.

    >>> state = deal(new_game(), seed=7)
    >>> len(view(state, NORTH).hand), view(state, None).hand
    (13, None)
    """
    if type(state) is not State:
        instance("state", state, State)
    if seat is None:
        return view_of(state, None, None, (), ())
    seat = check_seat(state.rules, seat)
    is_hidden = None in state.bids and state.phase is Phase.BID and bidding.blind_bids(state, seat)
    legal = state._legal if seat == state.to_act else ()
    hand = None if is_hidden else hand_of(state, seat)
    return view_of(state, seat, hand, state._secrets.seen[seat], legal)


_ASK = {
    Phase.DRAW: dealing.ask,
    Phase.BID: bidding.ask,
    Phase.EXCHANGE: exchange.ask,
    Phase.PLAY: play.ask,
}


def under(state: State, rules: Rules) -> State:
    """Copy a state with other custom rules, and work out its legal actions again."""
    state = replaced(state, rules=rules)
    return state if state.to_act is None else _ASK[state.phase](state, state.to_act)


def state_from_view(
    known: View,
    deck: tuple[Card, ...],
    hands: Sequence[Iterable[Card]],
    seen: tuple[tuple[Card, ...], ...],
) -> State:
    """Build a state directly from a view and a guess at the hidden cards, without replaying the
    round.

    `hands` include the cards on the table. `seen` is as in `Secrets`. In its history, the
    waiting penalties come right after the deal.
    """
    assert known.to_act is not None
    rules, board = known.rules, Scoreboard(known.round_number, known.dealer, known.scores)
    penalties = []
    for team, amounts in enumerate(zip(known.forfeits, known.adjustments, strict=True)):
        if any(amounts):
            penalties.append((1, Penalized(team, *amounts)))
            board = board.after_interruption(rules, penalties[-1][1])
    state = replaced(
        between_rounds(rules, board, None),
        bids=known.bids,
        trick=known.trick,
        tricks=known.tricks,
        spades_broken=known.spades_broken,
        _pre_play=known._pre_play,
        _hands=tuple([sorted_hand(rules, hand) for hand in hands]),
        _secrets=Secrets(tuple(_indexes(rules, deck)), seen, None, tuple(penalties)),
    )
    return _ASK[known.phase](state, known.to_act)
