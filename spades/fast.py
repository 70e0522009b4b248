"""Random playouts in compiled code, for Monte Carlo bots. Needs the `fast` extra."""

from concurrent.futures import ThreadPoolExecutor
from math import ceil

from spades import Phase, SpadesError, State
from spades._core.deal import seeded_bytes
from spades._core.errors import instance, whole
from spades._extras import needs

with needs("fast", "spades.fast"):
    import numpy as np
    from numpy.typing import NDArray

    from spades import _engine as engine
    from spades._engine.bits import any_of, random
    from spades._engine.compiling import kernel

__all__ = ["rollouts"]

_MOST_ROWS = 100_000_000
_MOST_THREADS = 1024
# Rows for one call of the kernel: enough to be worth a thread, and few enough to notice Ctrl-C.
_SMALLEST_BATCH, _LARGEST_BATCH = 1024, 16_384
# So many playouts advance in lockstep, so that the processor can overlap their work.
_LANES = 32


def rollouts(state: State, n: int, *, seed: int | str, threads: int = 1) -> NDArray[np.int64]:
    """Play the round out `n` times with uniformly random legal cards.

    The result has a row for each playout and a column for each seat: the tricks that the seat
    ends the round with, those already won included. A state that is not in `Phase.PLAY`, or a
    custom rule that narrows cards, raises `SpadesError`.

    >>> hands = ["2H AH", "2C 3H", "4H 5H", "3C KH"]
    >>> state = set_up(Rules(), hands=hands, bids=[3] * 4, tricks_won=[4, 3, 1, 3], to_act=NORTH)
    >>> rollouts(state, 1000, seed=1).max(axis=0).tolist()
    [5, 3, 2, 5]

    A row depends on the state, the seed and its own index alone, so it is the same for any `n`
    (at most 100 million) and on any number of `threads` (at most 1,024). The GIL is released.
    The first call on a machine compiles the kernel, and Numba keeps the result on disk.
    """
    if instance("state", state, State).phase is not Phase.PLAY:
        raise SpadesError(f"rollouts need a state in phase PLAY, not {state.phase.name}")
    n, threads = whole("n", n, 0, _MOST_ROWS), whole("threads", threads, 1, _MOST_THREADS)
    key = int.from_bytes(seeded_bytes("rollouts", seed, 8), signed=True)
    rules, table = engine.compile_rules(state.rules), engine.table_of(state)
    rows = np.empty((n, state.rules.players), np.int64)
    batches_each = n // (threads * _LARGEST_BATCH) + 1
    size = max(ceil(n / (threads * batches_each)), _SMALLEST_BATCH)

    def fill(first: int) -> None:
        _play_out(rules, table, key, first, rows[first : first + size])

    if threads == 1 or n <= size:
        for first in range(0, n, size):
            fill(first)
        return rows
    pool = ThreadPoolExecutor(threads)
    try:
        list(pool.map(fill, range(0, n, size)))
    finally:
        pool.shutdown(cancel_futures=True)  # After Ctrl-C, start no more batches.
    return rows


@kernel
def _play_out(
    rules: engine.RuleSet, start: engine.Table, key: int, first_row: int, rows: NDArray[np.int64]
) -> None:
    """Fill each row with the tricks of one playout, drawn from the row's own random stream."""
    tables, streams = np.empty(_LANES, engine.TABLE), np.empty(_LANES, np.int64)
    for first in range(0, len(rows), _LANES):
        lanes = min(_LANES, len(rows) - first)
        for lane in range(lanes):
            tables[lane], streams[lane] = start, random(key, first_row + first + lane)
        for turn in range(start.tricks_left * rules.players - start.on_table):
            for lane in range(lanes):
                table = tables[lane]
                card = any_of(engine.legal_cards(rules, table), random(streams[lane], turn))
                engine.play(rules, table, card)
        for lane in range(lanes):
            for seat in range(rules.players):
                rows[first + lane, seat] = tables[lane].won[seat]
