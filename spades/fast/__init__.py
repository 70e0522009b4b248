"""Random playouts in compiled code, for Monte Carlo bots. Needs the `fast` extra."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from spades import Phase, SpadesError, State
from spades._core.deal import seeded_bytes
from spades._core.errors import instance, whole
from spades._extras import needs

with needs("fast", "spades.fast"):
    import numpy as np
    from numpy.typing import NDArray

    from spades.fast._kernel import play_out
    from spades.fast._tables import laws_of, table_of

__all__ = ["rollouts"]

_MOST_ROWS = 100_000_000
_MOST_THREADS = 1024
# Rows for one call of the kernel: enough to be worth a thread, and few enough to heed Ctrl-C.
_BATCH = 1024


def rollouts(state: State, n: int, *, seed: int | str, threads: int = 1) -> NDArray[np.int64]:
    """Play the round out `n` times with uniformly random legal cards.

    The result has a row for each playout and a column for each seat: the tricks that the seat
    ends the round with, those already won included. A state that is not in `Phase.PLAY` raises
    `SpadesError`.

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
    laws, table = laws_of(state.rules), table_of(state)
    rows = np.empty((n, state.rules.players), np.int64)

    def fill(first: int) -> None:
        play_out(laws, table, key, first, rows[first : first + _BATCH])

    _share(fill, range(0, n, _BATCH), threads)
    return rows


def _share(work: Callable[[int], None], batches: Sequence[int], threads: int) -> None:
    """Do each batch on whichever thread is free. This one works too, while the others start."""
    waiting = iter(batches)

    def take_turns() -> None:
        for batch in waiting:
            work(batch)

    others = min(threads, len(batches)) - 1
    if others < 1:
        take_turns()
        return
    with ThreadPoolExecutor(others) as pool:
        try:
            helping = [pool.submit(take_turns) for _ in range(others)]
            take_turns()
        finally:
            list(waiting)  # After Ctrl-C, leave the others nothing to go on with.
        for each in helping:
            each.result()
