"""Views as numbers.

Trained policies depend on every position and scale here: any change is a new `VERSION`. A new
option needs none, if it puts its actions and blocks last, and only where it is on.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades import (
    Decline,
    Exchange,
    Give,
    Keep,
    Phase,
    Play,
    Rules,
    SpadesError,
    Suit,
    View,
)
from spades._game.phases.play import winning_seat
from spades._values.checks import instance

VERSION = 1

Vector: TypeAlias = NDArray[np.float32]
# An observation's blocks by name. Each is a window on the same vector.
_Blocks: TypeAlias = Mapping[str, Vector]

_PHASES = tuple(Phase)


@lru_cache(maxsize=64)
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
    """Turn a seat's view into a new flat array of `float32`, each from -1 to 1.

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
    record = np.zeros(1, layout(rules))
    blocks: _Blocks = record[0]
    # How many places to this seat's left each seat is.
    rows = [(seat - me) % rules.players for seat in range(rules.players)]
    _table(blocks, view, rows)
    _trick(blocks, view, rows)
    _cards_played(blocks, view, rows)
    _standing(blocks, view, rows)
    if rules.exchange:
        _exchange(blocks, view, rows)
    if rules.players == 2:
        _draw(blocks, view, rows)
    return record.view(np.float32)


def _table(blocks: _Blocks, view: View, rows: list[int]) -> None:
    blocks["phase"][_PHASES.index(view.phase)] = 1
    blocks["dealer"][rows[view.dealer]] = 1
    if view.to_act is not None:
        blocks["to_act"][rows[view.to_act]] = 1
    hand = view.hand
    blocks["hand"][[view.rules._place[card] for card in hand or ()]] = 1
    blocks["hidden"][0] = hand is None
    for row, bid, won in zip(rows, view.bids, view.tricks_won, strict=True):
        blocks["tricks_won"][row, won] = 1
        if bid:
            blocks["bids"][row, bid.tricks] = 1
            blocks["blind"][row] = bid.blind
    blocks["spades_broken"][0] = view.spades_broken


def _trick(blocks: _Blocks, view: View, rows: list[int]) -> None:
    rules, trick, me = view.rules, view.trick, rows.index(0)
    if not trick:
        return
    for seat, card in trick:
        blocks["trick"][rows[seat], rules._place[card]] = 1
    blocks["suit_led"][rules._suit[trick[0][1]]] = 1
    blocks["winning"][rows[winning_seat(rules, trick)]] = 1
    if me not in dict(trick):
        for card in view.hand or ():
            if winning_seat(rules, (*trick, (me, card))) == me:
                blocks["beats"][rules._place[card]] = 1


def _cards_played(blocks: _Blocks, view: View, rows: list[int]) -> None:
    rules, place, suit = view.rules, view.rules._place, view.rules._suit
    played, when, voids, leads = (blocks[name] for name in ("played", "when", "voids", "leads"))
    for number, plays in enumerate([*(trick.plays for trick in view.tricks), view.trick], 1):
        for turn, (seat, card) in enumerate(plays):
            played[rows[seat], place[card]] = 1
            when[place[card]] = number / rules.hand_size
            if turn == 0:
                leads[place[card]] = 1
                led = suit[card]
            elif suit[card] != led:
                voids[rows[seat], led] = 1


def _standing(blocks: _Blocks, view: View, rows: list[int]) -> None:
    rules = view.rules
    for team, score in enumerate(view.scores):
        row = min(rows[seat] for seat in rules.teams[team])
        blocks["points"][row] = _squashed(score.points, 500)
        blocks["bags"][row] = _squashed(score.bags, 10)
        if rules.bidding == "team" and (contract := view.contracts[team]) is not None:
            blocks["contracts"][row, contract] = 1
        if rules.set_limit is not None:
            blocks["sets"][row] = _squashed(score.sets, rules.set_limit)
        if rules.set_streak_limit is not None:
            blocks["set_streak"][row] = _squashed(score.set_streak, rules.set_streak_limit)
    blocks["round"][0] = _squashed(view.round_number - 1, 10)


def _squashed(number: int, scale: int) -> float:
    """Bring any number between -1 and 1, keeping order. `scale` becomes a half."""
    return number / (abs(number) + scale)


def _exchange(blocks: _Blocks, view: View, rows: list[int]) -> None:
    for seat, action in view.actions:
        if isinstance(action, Give):
            blocks["received" if rows[seat] else "given"][view.rules._place[action.card]] = 1
        elif isinstance(action, Exchange | Decline):
            blocks["answers"][rows[seat]] = 1 if isinstance(action, Exchange) else -1
        elif isinstance(action, Play):
            break


def _draw(blocks: _Blocks, view: View, rows: list[int]) -> None:
    place = view.rules._place
    if view.offered:
        blocks["offered"][place[view.offered]] = 1
    blocks["discarded"][[place[card] for card in view.discarded]] = 1
    for turn, (seat, action) in enumerate(view.actions[: 2 * view.rules.hand_size]):
        blocks["draws"][rows[seat], turn // 2] = 1 if isinstance(action, Keep) else -1
