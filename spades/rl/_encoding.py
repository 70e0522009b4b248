"""Actions and views as numbers, as docs/encoding.md specifies them.

Trained policies depend on every position and scale here, so any change needs a new `NAME`. A new
option needs none if its actions and blocks come last, and only when it is on.
"""

from collections.abc import Mapping
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades import (
    BLIND_NIL,
    Action,
    Bid,
    Card,
    Decline,
    Discard,
    Exchange,
    Give,
    Keep,
    Look,
    Phase,
    Play,
    Rules,
    SpadesError,
    Suit,
    View,
)
from spades._core.bidding import blind_numbers
from spades._core.errors import instance
from spades._core.play import winning_seat
from spades._core.rules import cached_per_rules, deck_indexes

NAME = "spades_v1"

Vector: TypeAlias = NDArray[np.float32]
# An observation's blocks by name. Writing to a block writes to the observation.
_Blocks: TypeAlias = Mapping[str, Vector]
_Columns: TypeAlias = Mapping[Card, int]

_PHASES, _SUITS = tuple(Phase), tuple(Suit)


def actions(rules: Rules) -> tuple[Action, ...]:
    """List every action under these rules. An action's index is its number in an environment.

    >>> actions(Rules())[55]
    Bid(3)
    """
    listed: list[Action] = [*map(Play, instance("rules", rules, Rules).deck)]
    listed += map(Bid, range(rules.hand_size + 1))
    if rules.blind_nil:
        listed += Look(), BLIND_NIL
    if rules.exchange:
        listed += Decline(), Exchange(), *map(Give, rules.deck)
    if rules.players == 2:
        listed += Keep(), Discard()
    if rules.blind_bid is not None:
        listed += () if rules.blind_nil else (Look(),)
        listed += blind_numbers(rules)
    return tuple(listed)


@cached_per_rules
def layout(rules: Rules) -> np.dtype[np.void]:
    """Give the name and the shape of each block of an observation, in order."""
    cards, seats, teams = len(rules.deck), rules.players, len(rules.teams)
    counts = rules.hand_size + 1
    shapes: dict[str, tuple[int, ...]] = {
        "phase": (len(Phase),),
        "dealer": (seats,),
        "to_act": (seats,),
        "hand": (cards,),
        "hidden": (1,),
        "bids": (seats, counts),
        "blind": (seats,),
        "tricks_won": (seats, counts),
        "trick": (seats, cards),
        "suit_led": (len(Suit),),
        "winning": (seats,),
        "beats": (cards,),
        "played": (seats, cards),
        "when": (cards,),
        "voids": (seats, len(Suit)),
        "leads": (cards,),
        "spades_broken": (1,),
        "points": (teams,),
        "bags": (teams,),
        "round": (1,),
    }
    if rules.exchange:
        shapes |= {"answers": (seats,), "given": (cards,), "received": (cards,)}
    if rules.players == 2:
        shapes |= {"offered": (cards,), "discarded": (cards,), "draws": (seats, rules.hand_size)}
    if rules.bidding == "team":
        shapes["contracts"] = teams, counts
    if rules.set_limit is not None:
        shapes["sets"] = (teams,)
    if rules.set_streak_limit is not None:
        shapes["set_streak"] = (teams,)
    return np.dtype([(name, np.float32, shape) for name, shape in shapes.items()])


def encode(view: View) -> Vector:
    """Encode a seat's view as a new flat array of `float32`, each from -1 to 1.

    This is the `"observation"` that the environment gives that seat. Seats and teams are
    counted from the seat's own, so one policy can play anywhere at the table. A spectator's
    view raises `SpadesError`.

    >>> import spades
    >>> encode(spades.view(spades.new_game(), spades.NORTH)).shape
    (785,)
    """
    rules, me = instance("view", view, View).rules, view.seat
    if me is None:
        raise SpadesError("only a seat's view can be encoded, not a spectator's")
    observation = np.zeros(1, layout(rules))
    blocks: _Blocks = observation[0]
    # A seat's row is how far it sits to the observer's left. A card's column is its deck order.
    rows = [(seat - me) % rules.players for seat in range(rules.players)]
    columns = deck_indexes(rules)
    _encode_seats(blocks, view, rows, columns)
    _encode_scores(blocks, view, rows)
    if view.phase is Phase.PLAY:
        _encode_play(blocks, view, rows, columns)
    if view.trick:
        _encode_trick(blocks, view, rows, columns)
    if rules.exchange:
        _encode_exchange(blocks, view, rows, columns)
    if rules.players == 2:
        _encode_draw(blocks, view, rows, columns)
    return observation.view(np.float32)


def _encode_seats(blocks: _Blocks, view: View, rows: list[int], columns: _Columns) -> None:
    blocks["phase"][_PHASES.index(view.phase)] = 1
    blocks["dealer"][rows[view.dealer]] = 1
    if view.to_act is not None:
        blocks["to_act"][rows[view.to_act]] = 1
    if (hand := view.hand) is None:
        blocks["hidden"][0] = 1
    else:
        blocks["hand"].put([columns[card] for card in hand], 1)
    bids, tricks_won = blocks["bids"], blocks["tricks_won"]
    for row, bid, won in zip(rows, view.bids, view.tricks_won, strict=True):
        tricks_won[row, won] = 1
        if bid:
            bids[row, bid.tricks] = 1
            if bid.blind:
                blocks["blind"][row] = 1


def _encode_scores(blocks: _Blocks, view: View, rows: list[int]) -> None:
    rules = view.rules
    for team, score in enumerate(view.scores):
        row = min([rows[seat] for seat in rules.teams[team]])
        blocks["points"][row] = _softsign(score.points, 500)
        blocks["bags"][row] = _softsign(score.bags, 10)
        if rules.bidding == "team" and (contract := view.contracts[team]) is not None:
            blocks["contracts"][row, contract] = 1
        if rules.set_limit is not None:
            blocks["sets"][row] = _softsign(score.sets, rules.set_limit)
        if rules.set_streak_limit is not None:
            blocks["set_streak"][row] = _softsign(score.set_streak, rules.set_streak_limit)
    blocks["round"][0] = _softsign(view.round_number - 1, 10)


def _softsign(number: int, scale: int) -> float:
    """Map any number into the range -1 to 1, so that `scale` becomes 0.5."""
    return number / (abs(number) + scale)


def _encode_play(blocks: _Blocks, view: View, rows: list[int], columns: _Columns) -> None:
    played, when, leads = blocks["played"], blocks["when"], blocks["leads"]
    for number, plays in enumerate([*(trick.plays for trick in view.tricks), view.trick], 1):
        progress = number / view.rules.hand_size
        for seat, card in plays:
            column = columns[card]
            played[rows[seat], column] = 1
            when[column] = progress
        if plays:
            leads[columns[plays[0][1]]] = 1
    for row, suits in zip(rows, view.voids, strict=True):
        for suit in suits:
            blocks["voids"][row, _SUITS.index(suit)] = 1
    blocks["spades_broken"][0] = view.spades_broken


def _encode_trick(blocks: _Blocks, view: View, rows: list[int], columns: _Columns) -> None:
    rules, trick, me = view.rules, view.trick, rows.index(0)
    for seat, card in trick:
        blocks["trick"][rows[seat], columns[card]] = 1
    blocks["suit_led"][_SUITS.index(rules.suit_of(trick[0][1]))] = 1
    blocks["winning"][rows[winning_seat(rules, trick)]] = 1
    if me not in dict(trick):
        for card in view.hand or ():
            if winning_seat(rules, (*trick, (me, card))) == me:
                blocks["beats"][columns[card]] = 1


def _encode_exchange(blocks: _Blocks, view: View, rows: list[int], columns: _Columns) -> None:
    for seat, action in view.actions:
        if isinstance(action, Give):
            blocks["received" if rows[seat] else "given"][columns[action.card]] = 1
        elif isinstance(action, Exchange | Decline):
            blocks["answers"][rows[seat]] = 1 if isinstance(action, Exchange) else -1
        elif isinstance(action, Play):
            break


def _encode_draw(blocks: _Blocks, view: View, rows: list[int], columns: _Columns) -> None:
    if view.offered:
        blocks["offered"][columns[view.offered]] = 1
    blocks["discarded"].put([columns[card] for card in view.discarded], 1)
    draws = blocks["draws"]
    for turn, (seat, action) in enumerate(view.actions[: 2 * view.rules.hand_size]):
        draws[rows[seat], turn // 2] = 1 if isinstance(action, Keep) else -1
