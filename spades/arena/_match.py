"""Playing the pairs of games of a match, here or on an executor."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import count
from traceback import format_exception

from spades import Rules, SpadesError
from spades._game.seeds import seeded_bytes
from spades._rules import BASIC
from spades._runner import ROUND_LIMIT, Bot
from spades._values.checks import instance, whole, wrong_type
from spades._values.errors import BotError
from spades.arena._pair import Side, as_side, play_pair
from spades.arena._tally import Result, Totals, combined
from spades.bots._program import close_programs

# Pairs handed to an executor at a time: enough to keep a cluster busy, in bounded memory.
_IN_FLIGHT = 512


def match(
    a: Bot | Sequence[Bot],
    b: Bot | Sequence[Bot],
    rules: Rules = BASIC,
    *,
    games: int,
    seed: int | str,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
    round_limit: int = ROUND_LIMIT,
) -> Result:
    """Play `games` games between two bots, and say how `a` did.

    Games come in pairs with the same deals, so `games` must be even. In the first of a pair
    `a` has the even seats and `b` the odd ones, and in the second they swap. Without partners
    each seat still plays for itself, and a game goes to the bot in the winning seat. So at any
    table a bot scores exactly 50% against itself. A game that is not over after `round_limit`
    rounds is a draw.

    Where the rules have partners, a side may be a tuple or a list of two different bots. The
    first sits North or East, and the second opposite.

    Any `concurrent.futures.Executor` may play the pairs, and is left open. The result is the
    same on each, if the bots decide from their view and their generator alone.
    `progress(done, total)` is called in the caller's thread after each pair, with counts of
    games.

    The earliest game in which a bot fails raises `BotError`. An odd number of games, or
    partners under rules that have none, raises `SpadesError`.

    >>> from spades.bots import HeuristicBot, RandomBot
    >>> match(HeuristicBot(), RandomBot(), games=2, seed=1).wins
    2
    """
    instance("rules", rules, Rules)
    sides = as_side("a", a, rules), as_side("b", b, rules)
    return play_matches([sides], rules, games, seed, executor, progress, round_limit)[0]


def play_matches(
    matches: Sequence[tuple[Side, Side]],
    rules: Rules,
    games: int,
    seed: int | str,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
    round_limit: int,
) -> list[Result]:
    """Play each match on the same deals. The executor does not wait between one and the next."""
    if (games := whole("games", games, 2)) % 2:
        raise SpadesError(f"games must be even, since each deal is played twice: not {games}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    round_limit = whole("round_limit", round_limit, 1)

    pairs = (
        partial(play_pair, a, b, rules, round_limit, seeded_bytes(f"arena/{pair}", seed, 16).hex())
        for a, b in matches
        for pair in range(games // 2)
    )
    results = [Result(0, 0, 0, (0,) * 5, Totals(), Totals())] * len(matches)
    try:
        with closing(_in_order(pairs, executor)) as played:
            for before, pair in zip(count(0, 2), played):
                results[before // games] = combined(results[before // games], pair)
                if progress is not None:
                    progress(before + 2, games * len(matches))
    finally:
        close_programs(player.bot for a, b in matches for player in (*a, *b))
    return results


def _in_order(
    pairs: Iterable[Callable[[], Result]], executor: Executor | None
) -> Generator[Result, None, None]:
    """Do as `Executor.map` does, without submitting every call at once."""
    if executor is None:
        yield from (play() for play in pairs)
        return
    waiting: deque[Future[Result | BotError]] = deque()

    def oldest() -> Result:
        outcome = waiting[0].result()
        waiting.popleft()
        if isinstance(outcome, BotError):
            raise outcome
        return outcome

    try:
        for play in pairs:
            waiting.append(executor.submit(_in_worker, play))
            if len(waiting) == _IN_FLIGHT or waiting[0].done():
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for future in reversed(waiting):
            future.cancel()


def _in_worker(play: Callable[[], Result]) -> Result | BotError:
    """Return a failure with the bot's traceback as text, since its exception may not pickle."""
    try:
        return play()
    except BotError as error:
        bare = BotError(str(error), error.seed, error.record)
        if raised := error.__cause__ and error.__cause__.__cause__:
            bare.add_note("".join(format_exception(raised)))
        return bare
