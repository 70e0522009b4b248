"""The rollout policy: a small neural network that scores each bid or card, in points.

It plays out the sampled deals, and says how well a deal explains what the other seats did.
`tests.fitting.policy` learns its weights in self-play.

Each feature picks a row of weights. The rows of the situation, the suit and the option are added
up and passed through a ReLU. The score is the dot product of that with the *gate*, a sum of a
second set of the situation's rows. Integer weights give the same result on every processor.
"""

from functools import cache, partial
from importlib.resources import files
from typing import Any, TypeAlias

import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import int64, types
from numba.extending import models, register_model

from spades._engine import NO_BID, Position, RuleSet, share_of, suit_of
from spades._engine.bits import as_int, lowest, place
from spades._engine.compiling import compiled, inlined, intrinsic
from spades.bots._search import features
from spades.bots._search.features import Context

Policy: TypeAlias = Any

#: The weights in a row.
WIDTH = 32
#: The rows of a feature. The extra one keeps features out of the same sets of the CPU's cache.
CELLS = 16 * 8 * 4 + 1
#: The weight that stands for 1, and the points that an output of 1 stands for.
ONE, POINTS = 256, 30
_SCALE = POINTS / ONE**2
# The penalty for each trick that a team bids under its hint, which self-play never tries.
_BELOW_HINT = 15
# The penalty for a hint, times the square of its distance from the count.
_MISCOUNT = 5

# Each part of a network has a table of rows for each of its features.
_FOR_CARDS = [("situation", 24), ("gate", 24), ("suit", 5), ("run", 6)]
_FOR_BIDS = [("auction", 9), ("gate", 9), ("holding", 6), ("bid", 3)]
_CARDS, _BIDS = (
    np.dtype([(part, "i2", (tables, CELLS, WIDTH)) for part, tables in parts])
    for parts in (_FOR_CARDS, _FOR_BIDS)
)
#: The five networks.
POLICY = np.dtype(
    [("lead", _CARDS), ("follow", _CARDS), ("give", _CARDS), ("bid", _BIDS), ("short_bid", _BIDS)]
)


@cache
def learned_policy() -> Policy:
    """Load the weights."""
    with files(__package__).joinpath("policy.npz").open("rb") as file, np.load(file) as arrays:
        return arrays["weights"].astype("i2").ravel().view(POLICY)[0]


@inlined
def bid_network(rules: RuleSet, policy: Policy) -> Any:
    """Give the network for a bid. A hand from a stripped deck is counted in another way."""
    return policy.short_bid if rules.hand_size < features.FULL_HAND else policy.bid


@inlined
def card_network(policy: Policy, table: Position, to_give: int) -> Any:
    """Give the network for the next card, which is a gift if the seat has any left to give."""
    return policy.give if to_give else policy.follow if table.on_table else policy.lead


@compiled
def score_cards(
    rules: RuleSet, context: Context, policy: Policy, table: Position, cards: int, to_give: int
) -> int:
    """Put each run of these cards in `context.options`, with its score, and count them."""
    turn = features.turn_of(rules, context, table, to_give)
    network, suit = card_network(policy, table, to_give), suit_of(rules, lowest(cards))
    if not cards & ~features.run_from(rules, turn, suit, lowest(cards)):
        context.options[0], context.scores[0] = cards, 0.0
        return 1
    situation, options = features.situation(rules, context, table, turn), 0
    sums, gate = _rows(network.situation, situation), _rows(network.gate, situation)
    while cards:
        suit = suit_of(rules, lowest(cards))
        of_suit = _rows(network.suit, features.of_suit(rules, context, table, turn, suit))
        while cards & rules.suits[suit]:
            run = features.run_from(rules, turn, suit, lowest(cards))
            of_run = _rows(network.run, features.of_run(rules, table, turn, suit, run))
            context.options[options] = run
            context.scores[options] = _dot(_plus(_plus(sums, of_suit), of_run), gate) * _SCALE
            options += 1
            cards &= ~run
    return options


@compiled
def score_bids(
    rules: RuleSet, context: Context, policy: Policy, table: Position, hand: int, bids: int
) -> int:
    """Put each bid of the seat to act in `context.options`, with its score, and count them."""
    network, seat, options = bid_network(rules, policy), as_int(table.to_act), 0
    auction = features.auction(rules, context, table, seat)
    sums, gate = _rows(network.auction, auction), _rows(network.gate, auction)
    for suit in range(4):
        sums = _plus(sums, _rows(network.holding, features.holding(rules, hand, suit)))
    while bids:
        bid = place(bids)
        of_bid = _rows(network.bid, features.of_bid(rules, context, table, seat, bid))
        penalty = _BELOW_HINT * max(-share_of(rules, table, seat, bid), 0)
        context.options[options] = bid
        context.scores[options] = _dot(_plus(sums, of_bid), gate) * _SCALE - penalty
        options += 1
        bids &= bids - 1
    partner = rules.partner[seat]
    if rules.bids_for_team and partner != seat and table.bids[partner] == NO_BID:
        _score_hints(rules, context, hand, options)
    return options


@inlined
def _score_hints(rules: RuleSet, context: Context, hand: int, options: int) -> None:
    """Rank the numbers by the hand's honest count (rule 3.10). A nil keeps its own score.

    The network is no guide to a hint: it bids too much on a good hand and too little on a poor one.
    """
    first = as_int(rules.zero_is_nil and context.options[0] == 0)
    tricks, best = features.count_tricks(rules, hand), -np.inf
    for index in range(first, options):
        best = max(best, context.scores[index])
    for index in range(first, options):
        context.scores[index] = best - _MISCOUNT * (context.options[index] - tricks) ** 2


@inlined
def best_option(context: Context, options: int) -> int:
    """Give the best of the options that were last scored."""
    choice: int = context.options[0]
    most = context.scores[0]
    for index in range(1, options):
        choice = context.options[index] if context.scores[index] > most else choice
        most = max(most, context.scores[index])
    return choice


# Arithmetic on rows, in vector registers. Numba has no type for a vector, and its loops over short
# arrays are several times slower.

_ROW, _WIDE_ROW = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))


class _RowType(types.Type):
    pass


_row = _RowType("Row")
register_model(_RowType)(partial(models.PrimitiveModel, be_type=_ROW))


@intrinsic
def _rows(context: Any, tables: Any, cells: Any) -> Any:
    """Add up one row from each feature's table."""
    assert tables.shape[0] == len(cells), "a part of a network needs one table for each feature"

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(tables)(context, builder, arguments[0]).data
        start, total = builder.bitcast(data, _ROW.as_pointer()), _ROW(None)
        for feature in range(len(cells)):
            index = builder.extract_value(arguments[1], feature)
            row = builder.gep(start, [builder.add(index, index.type(feature * CELLS))])
            total = builder.add(total, builder.load(row, align=2))
        return total

    return _row(tables, cells), emit


@intrinsic
def _plus(context: Any, first: Any, second: Any) -> Any:
    return _row(_row, _row), lambda context, builder, signature, rows: builder.add(*rows)


@intrinsic
def _dot(context: Any, sums: Any, gate: Any) -> Any:
    """Take the dot product of the gate with the ReLU of the sums."""

    def emit(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        kept = builder.select(builder.icmp_signed(">", rows[0], _ROW(None)), rows[0], _ROW(None))
        products = builder.mul(builder.sext(kept, _WIDE_ROW), builder.sext(rows[1], _WIDE_ROW))
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(ir.IntType(32), [_WIDE_ROW])
        )
        return builder.sext(builder.call(add_up, [products]), ir.IntType(64))

    return int64(_row, _row), emit
