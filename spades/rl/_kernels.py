"""The compiled half of `vector_env`: stepping every table, and writing what its next seat sees.

An observation is written as `_encoding.encode` writes it, and tests hold the two equal.
"""

from collections.abc import Sequence
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from attrs import asdict, fields_dict
from numpy.typing import NDArray

from spades import Bid, Score
from spades import _engine as engine
from spades._core.bidding import bids_itself
from spades._core.cards import SPADES
from spades._core.rules import Rules, cached_per_rules
from spades._core.scoring import meets_deficit
from spades._engine import BLIND, NO_BID, RuleSet, batches
from spades._engine.batches import DRAW, PLAY, Round
from spades._engine.bits import above, as_int, place
from spades._engine.compiling import inlined, kernel
from spades.rl._encoding import Offsets, actions, offsets, progress, standing

#: The record made by `compiled_setup`.
Encoding: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

_MOST_ACTIONS = 160
# The part of a table that starts the same in many rounds.
_BODY = np.dtype([("history", "u1", _MOST_ACTIONS), ("turns", "i8"), *batches.ROUND], align=True)
#: A round in progress. A new one is joined from bytes, which is much quicker than setting fields.
TABLE = np.dtype(
    [
        batches.DECK,
        ("round", "f8"),
        ("standings", "f8", (4, 4)),  # By team, as `_encoding.standing` gives it.
        *[(name, field[0]) for name, field in (_BODY.fields or {}).items()],
    ],
    align=True,
)
_STANDINGS = Struct("=17d")
_ENCODING = np.dtype(
    [
        *[(name, "u2") for name in fields_dict(Offsets)],
        ("actions", "i8"),
        ("cards", "u2"),
        ("teams", "i8"),
        ("row", "u2", (4, 4)),  # By observer and seat, how far the seat is to the left.
        ("trick_number", "f4", 3 * engine.MOST_CARDS),  # By turn, the value in the block `when`.
        ("phase_of", "u1", _MOST_ACTIONS),  # By the number of an action
        ("move_of", "u1", _MOST_ACTIONS),
        ("number_of", "u1", (PLAY + 1, 64)),  # By phase and move
    ],
    align=True,
)


#: How many bytes at the start of a `TABLE` decide its shuffle.
RANDOM_BYTES = TABLE["deck"].itemsize
#: The bid for each code. `NO_BID` indexes the last.
BIDS = np.array([*(Bid(code % BLIND, blind=code >= BLIND) for code in range(2 * BLIND)), None])


def new_round(rules: Rules, dealer: int, scores: Sequence[Score], number: int) -> bytes:
    """Give a `TABLE` that is waiting for its deal, all but its random bytes."""
    points, teams = [score.points for score in scores], range(len(scores))
    deficits, bodies = _known_bodies(rules)
    # A position depends on the points only through the deficits, so few are ever made.
    behind = [meets_deficit(points, team, deficit) for deficit in deficits for team in teams]
    key = dealer, bids_itself(rules, number), *behind
    if key not in bodies:
        bodies[key] = engine.new_position(rules, dealer, points, number, _BODY).tobytes()
    scaled = [value for score in scores for value in standing(rules, score)]
    return _STANDINGS.pack(progress(number), *scaled, *[0] * (16 - len(scaled))) + bodies[key]


@cached_per_rules
def _known_bodies(rules: Rules) -> tuple[set[int | None], dict[object, bytes]]:
    """Give the deficits that are in force, and a cache for `new_round`."""
    options = "blind_nil", "blind_bid", "exchange"
    return {getattr(rules, f"{name}_deficit") for name in options if getattr(rules, name)}, {}


@cached_per_rules
def compiled_setup(rules: Rules) -> tuple[Array, Array]:
    """Give the kernels' first two arguments: the rules, and the places of blocks and actions.

    Each is an array of one record, which Numba takes in a tenth of the time of a bare record.
    """
    record, seats = np.zeros(1, _ENCODING)[0], np.arange(4)
    for name, offset in asdict(offsets(rules)).items():
        record[name] = offset
    record["cards"], record["teams"] = len(rules.deck), len(rules.teams)
    record["row"] = (seats - seats[:, None]) % rules.players
    turns = np.arange(len(record["trick_number"]))
    record["trick_number"] = (turns // rules.players + 1) / rules.hand_size
    for number, action in enumerate(actions(rules)):
        phase, move = batches.move_of(rules, action)
        record["phase_of"][number], record["move_of"][number] = phase, move
        record["number_of"][phase, move], record["actions"] = number, number + 1
    return np.array([engine.compile_rules(rules)]), np.array([record])


@kernel
def preview(rule_set: Array, encoding: Array, tables: Array, numbers: Array, ends: Array) -> int:
    """Check each table's action, and find the rounds that will end, without moving any table.

    Each such round gets a row of `ends`: the table, the dealer, each seat's coded bid and each
    seat's tricks. The result is the number of rows, or `~index` of a table whose action is illegal.
    """
    rules, code, found = rule_set[0], encoding[0], 0
    for index in range(len(tables) - 1):
        table, number = tables[index], numbers[index]
        if not 0 <= number < code.actions or code.phase_of[number] != table.phase:
            return ~index
        if not table.legal >> code.move_of[number] & 1:
            return ~index
        if table.cards_played == rules.players * rules.hand_size - 1:
            tables[-1] = table
            spare, end = tables[-1], ends[found]
            engine.play(rules, spare, 1 << code.move_of[number])
            end[0], end[1] = index, table.dealer
            for seat in range(rules.players):
                end[2 + seat] = table.bids[seat] + BLIND * table.blind[seat]
                end[2 + rules.players + seat] = spare.won[seat]
            found += 1
    return found


@kernel
def step(
    rule_set: Array,
    encoding: Array,
    tables: Array,
    numbers: Array,
    new_rounds: Array,
    seats: Array,
    observations: Array,
    masks: Array,
) -> None:
    """Take each table's action, and write what the next seat sees. The masks must be all zeros.

    A table that has only its last card left, or has not been dealt, gets the next new round.
    """
    rules, code, dealt = rule_set[0], encoding[0], 0
    for index in range(len(seats)):
        table, number = tables[index], numbers[index]
        if table.cards_played == rules.players * rules.hand_size - 1 or not table.legal:
            tables[index] = new_rounds[dealt]
            dealt += 1
        else:
            table.history[table.turns] = number
            table.turns += 1
        batches.advance(rules, table, as_int(code.move_of[number]))
        seats[index], legal = table.to_act, table.legal
        while legal:
            masks[index, code.number_of[table.phase, place(legal)]] = 1
            legal &= legal - 1
        _observe(rules, code, table, observations[index])


@inlined
def _observe(rules: RuleSet, at: Encoding, table: Round, out: Array) -> None:
    for cell in range(len(out)):
        out[cell] = 0
    me, counts = table.to_act, rules.hand_size + 1
    out[at.phase + table.phase] = 1
    out[at.dealer + at.row[me, table.dealer]] = 1
    out[at.to_act] = 1
    if batches.is_hidden(table):
        out[at.hidden] = 1
    else:
        _mark(out, at.hand, table.hands[me])
    for seat in range(rules.players):
        row = at.row[me, seat]
        out[at.tricks_won + row * counts + table.won[seat]] = 1
        if table.bids[seat] != NO_BID:
            out[at.bids + row * counts + table.bids[seat]] = 1
            out[at.blind + row] = table.blind[seat]
        for suit in range(SPADES + 1):
            out[at.voids + 4 * row + suit] = table.voids[seat] >> suit & 1
        if at.answers:
            out[at.answers + row] = table.answers[seat]
        if row < at.teams:  # This seat stands for its team.
            _observe_team(rules, at, table, seat, row, out)
    out[at.round] = table.round
    _observe_play(rules, at, table, out)
    if at.answers:
        _mark(out, at.given, table.gifts[me])
        _mark(out, at.received, table.gifts[rules.partner[me]])
    if at.draws:
        if table.phase == DRAW:
            out[at.offered + table.deck[2 * table.draws_made]] = 1
        _mark(out, at.discarded, table.discarded[me])
        for turn in range(table.draws_made):
            row = at.row[me, (table.dealer + 1 + turn) & 1]
            out[at.draws + row * rules.hand_size + turn // 2] = table.kept[turn]


@inlined
def _observe_team(
    rules: RuleSet, at: Encoding, table: Round, seat: int, row: int, out: Array
) -> None:
    team = seat if seat < at.teams else seat - at.teams
    out[at.points + row] = table.standings[team, 0]
    out[at.bags + row] = table.standings[team, 1]
    if at.sets:
        out[at.sets + row] = table.standings[team, 2]
    if at.set_streak:
        out[at.set_streak + row] = table.standings[team, 3]
    if at.contracts and table.bids[seat] != NO_BID and table.bids[rules.partner[seat]] != NO_BID:
        out[at.contracts + row * (rules.hand_size + 1) + table.contract[seat]] = 1


@inlined
def _observe_play(rules: RuleSet, at: Encoding, table: Round, out: Array) -> None:
    me, turns = table.to_act, table.cards_played
    played, when, cards = at.played, at.when, at.cards
    for turn in range(turns):
        card = table.plays[turn]
        out[played + at.row[me, table.played_by[turn]] * cards + card] = 1
        out[when + card] = at.trick_number[turn]
    for turn in range(0, turns, rules.players):
        out[at.leads + table.plays[turn]] = 1
    out[at.spades_broken] = table.broken
    if table.on_table:
        for turn in range(turns - table.on_table, turns):
            row = at.row[me, table.played_by[turn]]
            out[at.trick + row * at.cards + table.plays[turn]] = 1
        out[at.suit_led + table.led] = 1
        out[at.winning + at.row[me, table.winner]] = 1
        contenders = rules.suits[table.led] | rules.suits[SPADES]
        _mark(out, at.beats, above(table.hands[me] & contenders, table.best))


@inlined
def _mark(out: Array, start: int, cards: int) -> None:
    while cards:
        out[start + place(cards)] = 1
        cards &= cards - 1
