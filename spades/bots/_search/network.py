"""A small neural network that gives each option a merit, in points.

A feature is a few small counts, which pick a row of whole-number weights. The rows of the
situation, the suit and the option are added up, and negative sums count as 0. A second set of
the situation's rows, the gate, says how much each sum counts. Whole numbers give the same
result on every processor.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import int64, types
from numba.extending import intrinsic, models, register_model

from spades.fast._compiling import compiled

#: A row of weights, or a sum of rows, which compiled code keeps in vector registers.
Row: TypeAlias = Any

#: The weights in a row.
WIDTH = 32
#: The rows of a feature. The odd one keeps features from crowding one part of a processor's cache.
CELLS = 16 * 8 * 4 + 1
#: The weight that stands for 1, and the points that a merit of 1 stands for.
ONE, POINTS = 256, 30

_ROW, _WIDE_ROW = (ir.VectorType(ir.IntType(bits), WIDTH) for bits in (16, 32))


@compiled
def cell(first: int, second: int, third: int) -> int:
    """Pick a feature's row by three counts, which stop at 15, 7 and 3."""
    return min(max(first, 0), 15) + 16 * min(max(second, 0), 7) + 128 * min(max(third, 0), 3)


# Numba has no type for a vector, and its loops over short arrays are several times slower.
class _RowType(types.Type):
    pass


_row = _RowType("Row")
register_model(_RowType)(partial(models.PrimitiveModel, be_type=_ROW))


def _rows(context: Any, weights: Any, first: Any, cells: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        data = context.make_array(weights)(context, builder, arguments[0]).data
        start = builder.mul(arguments[1], arguments[1].type(CELLS))
        table, total = builder.gep(builder.bitcast(data, _ROW.as_pointer()), [start]), _ROW(None)
        for feature in range(len(cells)):
            index = builder.extract_value(arguments[2], feature)
            row = builder.gep(table, [builder.add(index, index.type(feature * CELLS))])
            total = builder.add(total, builder.load(row, align=2))
        return total

    return _row(weights, int64, cells), emit


def _plus(context: Any, first: Any, second: Any) -> Any:
    return _row(_row, _row), lambda context, builder, signature, rows: builder.add(*rows)


def _gated(context: Any, sums: Any, gate: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, rows: Any) -> Any:
        kept = builder.select(builder.icmp_signed(">", rows[0], _ROW(None)), rows[0], _ROW(None))
        products = builder.mul(builder.sext(kept, _WIDE_ROW), builder.sext(rows[1], _WIDE_ROW))
        add_up = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{WIDTH}i32", fnty=ir.FunctionType(ir.IntType(32), [_WIDE_ROW])
        )
        return builder.sext(builder.call(add_up, [products]), ir.IntType(64))

    return int64(_row, _row), emit


#: `rows(weights, first, cells)` adds up a row of each feature, from the one numbered `first` on.
rows = cast(Callable[[Any, int, tuple[int, ...]], Row], intrinsic(_rows))
plus = cast(Callable[[Row, Row], Row], intrinsic(_plus))
_output = cast(Callable[[Row, Row], int], intrinsic(_gated))


@compiled
def merit(sums: Row, gate: Row) -> float:
    """Give an option's merit, in points."""
    return _output(sums, gate) * (POINTS / ONE**2)
