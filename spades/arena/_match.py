"""Playing matches and leagues. The unit of work is a pair of games on the same deals."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from itertools import combinations, count
from traceback import format_exception
from typing import TypeAlias

from spades import Round, Rules, SpadesError, State, records
from spades._core.deal import seeded_bytes
from spades._core.errors import BotError, instance, one_each, whole, wrong_type
from spades._core.rules import BASIC
from spades._core.runner import ROUND_LIMIT, Bot, check_bot, game_states
from spades.arena._results import League, Result, Totals, combined, elo_ratings, products
from spades.bots._program import close_programs

# The most pairs submitted to an executor at once: enough to keep a cluster busy, in bounded memory.
_IN_FLIGHT = 512

# A bot, after the Python expression that names it in an error: `a`, `b[1]` or `bots['mine']`.
_Player: TypeAlias = tuple[str, Bot]
# The players in a side's first and second seat.
_Side: TypeAlias = Sequence[_Player]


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
    sides = _side("a", a, rules), _side("b", b, rules)
    return _play_matches([sides], rules, games, seed, executor, progress, round_limit)[0]


def league(
    bots: Mapping[str, Bot | Sequence[Bot]],
    rules: Rules = BASIC,
    *,
    games: int,
    seed: int | str,
    executor: Executor | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> League:
    """Play a `match` of `games` games between every two bots, all on the same deals.

    `bots` maps two or more names to bots, or to pairs of partners. The other arguments are as
    in `match`, and `progress` counts the games of the whole league. The earliest game in which
    a bot fails raises `BotError`. Fewer than two bots raise `SpadesError`.

    >>> from spades.bots import HeuristicBot, RandomBot
    >>> bots = {"dice": RandomBot(), "coin": RandomBot(), "smart": HeuristicBot()}
    >>> table = league(bots, games=2, seed=1)
    >>> table.results["dice", "smart"].losses, round(table.ratings["smart"])
    (2, 1686)
    """
    instance("rules", rules, Rules)
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a dict from names to bots", bots)
    if len(bots) < 2:
        raise SpadesError(f"a league needs at least two bots, not {len(bots)}")
    sides = {
        instance("a bot's name", name, str): _side(f"bots[{name!r}]", bot, rules)
        for name, bot in bots.items()
    }
    matches = list(combinations(sides.values(), 2))
    played = _play_matches(matches, rules, games, seed, executor, progress, ROUND_LIMIT)
    results = dict(zip(combinations(sides, 2), played, strict=True))
    return League(results, elo_ratings(results))


def _side(name: str, given: Bot | Sequence[Bot], rules: Rules) -> _Side:
    """Check an argument that is one bot for all of a side's seats, or two partners."""
    if callable(given) or not isinstance(given, list | tuple):
        side: _Side = [(name, given)] * 2  # type: ignore[list-item]
    elif rules.partner_of(0) is None:
        raise SpadesError(f"{name} must be one bot, since these rules have no partners")
    else:
        partners = one_each(name, given, 2, "partner")
        side = [(f"{name}[{index}]", bot) for index, bot in enumerate(partners)]
    for label, bot in side:
        check_bot(f"bot {label}", bot)
    return side


def _play_matches(
    matches: Sequence[tuple[_Side, _Side]],
    rules: Rules,
    games: int,
    seed: int | str,
    executor: Executor | None,
    progress: Callable[[int, int], object] | None,
    round_limit: int,
) -> list[Result]:
    """Play each match on the same deals. The executor stays busy from one match to the next."""
    if (games := whole("games", games, 2)) % 2:
        raise SpadesError(f"games must be even, since each deal is played twice: not {games}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)
    round_limit = whole("round_limit", round_limit, 1)

    pairs = (
        partial(_play_pair, a, b, rules, round_limit, seeded_bytes(f"arena/{pair}", seed, 16).hex())
        for a, b in matches
        for pair in range(games // 2)
    )
    results = [Result(0, 0, 0, (0,) * 5, Totals(), Totals())] * len(matches)
    try:
        with closing(_in_order(pairs, executor)) as played:
            for done, pair in zip(count(0, 2), played):
                results[done // games] = combined(results[done // games], pair)
                if progress is not None:
                    progress(done + 2, games * len(matches))
    finally:
        close_programs(bot for a, b in matches for _, bot in (*a, *b))
    return results


def _in_order(
    pairs: Iterable[Callable[[], Result]], executor: Executor | None
) -> Generator[Result, None, None]:
    """Yield the results in order, like `Executor.map`, but submit only a few calls ahead."""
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
    """Play a pair. A bot's exception may not pickle, so return its traceback as text."""
    try:
        return play()
    except BotError as error:
        bare = BotError(str(error), error.seed, error.record)
        if raised := error.__cause__ and error.__cause__.__cause__:
            bare.add_note("".join(format_exception(raised)))
        return bare


def _play_pair(a: _Side, b: _Side, rules: Rules, round_limit: int, seed: str) -> Result:
    """Play a game with `a` in the even seats, and then one with `b` there."""
    winners = []
    sides, totals = {"a": a, "b": b}, {"a": Totals(), "b": Totals()}
    for seating in "abab", "baba":
        players = [sides[seating[seat]][seat // 2] for seat in range(rules.players)]
        state = _play_game(players, rules, seed, round_limit)
        side_of = [seating[seats[0]] for seats in rules.teams]
        winners.append(None if state.winner is None else side_of[state.winner])
        for team, side in enumerate(side_of):
            totals[side] = sum((_totals(rules, each, team) for each in state.rounds), totals[side])
    wins, losses, draws = map(winners.count, ("a", "b", None))
    pairs = tuple(int(half_wins == 2 * wins + draws) for half_wins in range(5))
    return Result(wins, losses, draws, pairs, totals["a"], totals["b"], products(*totals.values()))


def _play_game(players: Sequence[_Player], rules: Rules, seed: str, limit: int) -> State:
    """Play as `play_game` does, but put the game's record in the error if a bot fails."""
    names, bots = zip(*players, strict=True)
    states = game_states(bots, rules, seed, limit)
    state = next(states)
    try:
        for state in states:  # noqa: B007
            pass
    except SpadesError as error:
        if state.to_act is None:
            raise
        further = f", round_limit={limit}" if state.round_number > ROUND_LIMIT else ""
        raise BotError(
            f"bot {names[state.to_act]} failed: {error}. To see it again, load this error's "
            f"record, or call play_game([{', '.join(names)}], rules, seed={seed!r}{further})",
            seed,
            records.dumps(state),
        ) from error
    return state


def _totals(rules: Rules, played: Round, team: int) -> Totals:
    """Count what a team did in a round."""
    nils = [played.tricks_won[s] for s in rules.teams[team] if rules.is_nil(played.bids[s])]
    contract, made, taken = played.contracts[team], played.made[team], played.taken[team]
    # A round does not record its new bags, so they are counted by rules 6.3 and 6.5.
    set_aside = 0 if rules.failed_nil_tricks == "help" else sum(nils)
    overtricks = taken - set_aside - (contract or 0) if made else 0
    return Totals(
        rounds=1,
        points=played.items[team].total,
        contracts=int(bool(contract)),
        contracts_made=int(bool(contract and made)),
        nils=len(nils),
        nils_made=nils.count(0),
        bags=overtricks + (set_aside if rules.failed_nil_tricks == "bags" else 0),
    )
