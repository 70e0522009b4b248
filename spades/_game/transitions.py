"""The transitions: each takes a state, and gives another."""

from collections.abc import Callable, Iterable, Iterator

from spades._game.building import between_rounds
from spades._game.phases import bidding, draw, exchange, play
from spades._game.phases.deal import dealt, stacked
from spades._game.public import Phase, Sheet
from spades._game.refusals import refusal
from spades._game.seeds import shuffled
from spades._game.state import State
from spades._game.view import View
from spades._game.visibility import view
from spades._rules import BASIC, Rules
from spades._scoring.standings import as_scores
from spades._values.actions import Action, Bid, Decline, Exchange, Give, Look, Play
from spades._values.cards import Card, Cards, as_cards, as_hand
from spades._values.checks import instance, one_each, whole, wrong_type
from spades._values.errors import IllegalActionError, Reason, SpadesError
from spades._values.results import Score
from spades._values.words import counted

# For each phase in which seats act, the function that gives a seat its turn.
ASK: dict[Phase, Callable[[State, int], State]] = {
    Phase.DRAW: draw.ask,
    Phase.BID: bidding.ask,
    Phase.EXCHANGE: exchange.ask,
    Phase.PLAY: play.ask,
}


def new_game(
    rules: Rules = BASIC,
    *,
    dealer: int = 0,
    scores: Iterable[Score | int] | None = None,
    round_number: int = 1,
) -> State:
    """Start a game, or take one up between rounds. The state waits for `deal`.

    A plain score `n` means `Score(n, n % 10)` if the rules guarantee that (rule 6.6). Otherwise
    it raises `SpadesError`, as does any dealer or standing that these rules cannot have.

    >>> new_game(scores=[337, 120], round_number=6)
    <State: round 6, to be dealt, scores 337/7 120/0>
    """
    instance("rules", rules, Rules)
    number = whole("round_number", round_number, 1)
    sheet = Sheet(number, rules._seat(dealer, "dealer"), as_scores(rules, scores))
    return between_rounds(rules, sheet, None)


def deal(
    state: State, *, seed: int | str | None = None, deck: Cards | None = None, cut: int = 0
) -> State:
    """Deal a round from exactly one of a `seed` and a `deck`, top card first.

    One seed serves a whole game, and whoever guesses it knows every hand. `cut` cards first
    move from the top of the deck to the bottom. A state that is not waiting for a deal raises
    `IllegalActionError`, and a deck that is not the rules' own raises `SpadesError`.

    >>> deal(new_game(), seed=7)
    <State: round 1, bid: East to act, scores 0/0 0/0>
    """
    rules = instance("state", state, State).rules
    if state.is_over:
        raise _game_over(state, None)
    if state.to_act is not None:
        message = f"round {state.round_number} is already dealt: finish it before the next deal"
        raise IllegalActionError(Reason.WRONG_PHASE, message)
    if seed is not None and deck is None:
        order = shuffled(rules, seed, state.round_number)
    elif deck is not None and seed is None:
        cards = as_cards("deck", deck)
        rules._check_cards("the deck", cards, whole_deck=True)
        order = [rules._place[card] for card in cards]
    else:
        raise SpadesError("deal takes exactly one of seed and deck")
    return dealt(state, order, whole("cut", cut, 0, len(order) - 1))


def stack_deck(state: State, hands: Iterable[Cards]) -> tuple[Card, ...]:
    """Give the deck that deals each seat that hand; for two players, if both always keep.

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
    rules._check_cards("the hands", cards, whole_deck=rules.players > 2)
    return stacked(rules, state.dealer, wanted)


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


def apply(state: State, action: Action, *, by: int | None = None) -> State:
    """Give the state after an action, or raise `IllegalActionError`.

    `by` is the seat that claims to act, and is checked before any card is looked at. A server
    always passes it, and turns spectators away first: `None` checks nothing, and an error is
    then written for the seat whose turn it is, naming its cards.

    >>> apply(deal(new_game(), seed=7), Bid(3), by=EAST)
    <State: round 1, bid: South to act, scores 0/0 0/0, bids - 3 - ->
    """
    if type(state) is not State:
        instance("state", state, State)
    seat = state.to_act
    if seat is None or (by is not None and state.rules._seat(by, "by") != seat):
        raise _out_of_turn(state, _checked(action), by)
    if action not in state._legal:
        raise refusal(view(state, seat), seat, _checked(action))
    if type(action) is Play:
        return play.act(state, seat, action)
    if isinstance(action, (Bid, Look)):
        return bidding.act(state, seat, action)
    if isinstance(action, (Exchange, Decline, Give)):
        return exchange.act(state, seat, action)
    return draw.act(state, seat, action)


def undo(state: State) -> State:
    """Give the state before the last `apply` or `deal`. With none, raise `SpadesError`.

    >>> dealt = deal(new_game(), seed=7)
    >>> undo(apply(dealt, Bid(3))) == dealt
    True
    """
    secrets = instance("state", state, State)._secrets
    if secrets.order:
        return [*replay(state)][-2]
    if secrets.past:
        return [*replay(secrets.past.end)][-2]
    raise SpadesError("there is nothing to undo: this game has not been dealt yet")


def replay(latest: State) -> Iterator[State]:
    """Go through a round again: before its deal, after it, and after each action."""
    yield (state := between_rounds(latest.rules, latest._sheet, latest._secrets.past))
    yield (state := dealt(state, [*latest._secrets.order], cut=0))
    for _, action in latest._moves():
        yield (state := apply(state, action))


def _checked(action: Action) -> Action:
    if not isinstance(action, Action):
        raise wrong_type("action", "an action, such as Bid(3) or parse_action('AS')", action)
    return action


def _game_over(state: State, seat: int | None) -> IllegalActionError:
    message = f"the game is over: team {state.winner} has won"
    return IllegalActionError(Reason.GAME_OVER, message, seat=seat)


def _out_of_turn(state: State, action: Action, by: int | None) -> IllegalActionError:
    seat = None if by is None else state.rules._seat(by, "by")
    if state.is_over:
        return _game_over(state, seat)
    if state.to_act is None or seat is None:
        message = f"'{action}' is not possible now: round {state.round_number} must be dealt first"
        return IllegalActionError(Reason.WRONG_PHASE, message, seat=seat)
    name = state.rules.seat_name
    message = f"it is {name(state.to_act)}'s turn, not {name(seat)}'s"
    return IllegalActionError(Reason.NOT_YOUR_TURN, message, seat=seat)
