"""Actions and views as numbers, as docs/encoding.md specifies them.

Trained policies depend on every position and scale here, so any change needs a new `NAME`. A new
option needs none if its actions and blocks come last, and only when it is on.
"""

from collections.abc import MutableSequence
from typing import TypeAlias, cast

import numpy as np
from attrs import frozen
from numpy.typing import NDArray

from spades import (
    BLIND_NIL,
    Action,
    Bid,
    Decline,
    Discard,
    Exchange,
    Give,
    Keep,
    Look,
    Phase,
    Play,
    Rules,
    Score,
    SpadesError,
    Suit,
    View,
)
from spades._core.bidding import blind_numbers
from spades._core.errors import instance
from spades._core.play import winning_seat
from spades._core.rules import cached_per_rules, deck_indexes, strengths, suit_indexes
from spades._core.state import actions_before_play, cards_seen

NAME = "spades_v1"

Vector: TypeAlias = NDArray[np.float32]
_Cells: TypeAlias = MutableSequence[float]

_PHASES, _SUITS = tuple(Phase), len(Suit)
_ANSWERS: dict[type, float] = {Exchange: 1.0, Decline: -1.0}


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


@frozen
class Offsets:
    """Where each block of an observation starts. It is 0 for a block that the rules leave out."""

    phase: int
    dealer: int
    to_act: int
    hand: int
    hidden: int
    bids: int
    blind: int
    tricks_won: int
    trick: int
    suit_led: int
    winning: int
    beats: int
    played: int
    when: int
    voids: int
    leads: int
    spades_broken: int
    points: int
    bags: int
    round: int
    answers: int = 0
    given: int = 0
    received: int = 0
    offered: int = 0
    discarded: int = 0
    draws: int = 0
    contracts: int = 0
    sets: int = 0
    set_streak: int = 0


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


@cached_per_rules
def offsets(rules: Rules) -> Offsets:
    """Find where each block starts."""
    return Offsets(**{name: field[1] // 4 for name, field in (layout(rules).fields or {}).items()})


@cached_per_rules
def length(rules: Rules) -> int:
    """Count the numbers in an observation."""
    return layout(rules).itemsize // 4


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
    observation, at = np.zeros(length(rules), np.float32), offsets(rules)
    # Writing one number through a memoryview is several times as quick as through NumPy.
    out = cast(_Cells, observation.data)
    # A seat's row is how far it sits to the observer's left. A card's column is its deck order.
    rows = [(seat - me) % rules.players for seat in range(rules.players)]
    _encode_seats(out, at, view, rows)
    _encode_scores(out, at, view, rows)
    _encode_cards(out, at, view, rows)
    if view.phase is Phase.PLAY:
        _encode_play(out, at, view, rows)
    if rules.exchange:
        _encode_exchange(out, at, view, rows)
    if rules.players == 2:
        _encode_draw(out, at, view, rows)
    return observation


def _encode_seats(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    out[at.phase + _PHASES.index(view.phase)] = 1.0
    out[at.dealer + rows[view.dealer]] = 1.0
    if view.to_act is not None:
        out[at.to_act + rows[view.to_act]] = 1.0
    counts, bids, tricks_won = view.rules.hand_size + 1, view.bids, view.tricks_won
    for seat, row in enumerate(rows):
        out[at.tricks_won + row * counts + tricks_won[seat]] = 1.0
        if bid := bids[seat]:
            out[at.bids + row * counts + bid.tricks] = 1.0
            if bid.blind:
                out[at.blind + row] = 1.0


def _encode_scores(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    rules = view.rules
    for team, score in enumerate(view.scores):
        row = rows[team] % len(rules.teams)
        out[at.points + row], out[at.bags + row], sets, set_streak = standing(rules, score)
        if at.contracts and (contract := view.contracts[team]) is not None:
            out[at.contracts + row * (rules.hand_size + 1) + contract] = 1.0
        if at.sets:
            out[at.sets + row] = sets
        if at.set_streak:
            out[at.set_streak + row] = set_streak
    out[at.round] = progress(view.round_number)


def standing(rules: Rules, score: Score) -> tuple[float, float, float, float]:
    """Scale a team's points, bags, sets and sets in a row."""
    return (
        _softsign(score.points, 500),
        _softsign(score.bags, 10),
        _softsign(score.sets, rules.set_limit) if rules.set_limit else 0.0,
        _softsign(score.set_streak, rules.set_streak_limit) if rules.set_streak_limit else 0.0,
    )


def progress(round_number: int) -> float:
    """Scale the number of rounds before this one."""
    return _softsign(round_number - 1, 10)


def _softsign(number: int, scale: int) -> float:
    """Map any number into the range -1 to 1, so that `scale` becomes 0.5."""
    return number / (abs(number) + scale)


def _encode_cards(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    """Encode the hand and the trick."""
    rules, hand, trick = view.rules, view.hand, view.trick
    columns, suits = deck_indexes(rules), suit_indexes(rules)
    if hand is None:
        out[at.hidden] = 1.0
    for card in hand or ():
        out[at.hand + columns[card]] = 1.0
    if not trick:
        return
    on_table, winner, led = dict(trick), winning_seat(rules, trick), suits[trick[0][1]]
    for seat, card in trick:
        out[at.trick + rows[seat] * len(columns) + columns[card]] = 1.0
    out[at.suit_led + led] = out[at.winning + rows[winner]] = 1.0
    if view.seat not in on_table:
        strength = strengths(rules, trick[0][1])
        to_beat = strength[on_table[winner]]
        for card in hand or ():
            if strength[card] > to_beat:
                out[at.beats + columns[card]] = 1.0


def _encode_play(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    rules, tricks = view.rules, [trick.plays for trick in view.tricks]
    columns, suits, when = deck_indexes(rules), suit_indexes(rules), at.when
    played = [at.played + row * len(columns) for row in rows]
    for number, plays in enumerate([*tricks, view.trick] if view.trick else tricks, 1):
        lead, fraction = plays[0][1], number / rules.hand_size
        led, out[at.leads + columns[lead]] = suits[lead], 1.0
        for seat, card in plays:
            column = columns[card]
            out[played[seat] + column], out[when + column] = 1.0, fraction
            if suits[card] != led:  # `view.voids` would go through the tricks a second time.
                out[at.voids + rows[seat] * _SUITS + led] = 1.0
    out[at.spades_broken] = view.spades_broken


def _encode_exchange(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    columns, gifts = deck_indexes(view.rules), iter(cards_seen(view))
    for seat, action in actions_before_play(view):
        if type(action) in _ANSWERS:
            out[at.answers + rows[seat]] = _ANSWERS[type(action)]
        elif action is None and rows[seat] % 2 == 0:
            out[(at.received if rows[seat] else at.given) + columns[next(gifts)]] = 1.0


def _encode_draw(out: _Cells, at: Offsets, view: View, rows: list[int]) -> None:
    columns, turns = deck_indexes(view.rules), view.rules.hand_size
    if view.offered:
        out[at.offered + columns[view.offered]] = 1.0
    for card in view.discarded:
        out[at.discarded + columns[card]] = 1.0
    for turn, (seat, action) in enumerate(actions_before_play(view)[: 2 * turns]):
        out[at.draws + rows[seat] * turns + turn // 2] = 1.0 if isinstance(action, Keep) else -1.0
