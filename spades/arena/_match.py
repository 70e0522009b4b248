"""Playing the pairs of games of a match, here or on an executor."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import partial
from traceback import format_exception

from spades import Rules, Score, SpadesError, State, records
from spades._game.seeds import seeded_bytes
from spades._rules import BASIC
from spades._runner import ROUND_LIMIT, Bot, check_bot, game_states
from spades._scoring.rounds import finished_round
from spades._values.checks import instance, whole, wrong_type
from spades._values.errors import BotError
from spades.arena._tally import Result, Totals, combined

# Pairs handed to an executor at a time: enough to keep a cluster busy, in bounded memory.
_IN_FLIGHT = 512


def match(
    a: Bot,
    b: Bot,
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

    Any `concurrent.futures.Executor` may play the pairs, and is left open. The result is the
    same on each, if the bots decide from their view and their generator alone.
    `progress(done, total)` is called in the caller's thread after each pair, with counts of
    games. The earliest game in which a bot fails ends the match with a `BotError`.
    """
    check_bot("bot a", a)
    check_bot("bot b", b)
    instance("rules", rules, Rules)
    if (games := whole("games", games, 2)) % 2:
        raise SpadesError(f"games must be even, since each deal is played twice: not {games}")
    if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
        raise wrong_type("executor", "a concurrent.futures.Executor", executor)
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "a function of (done, total)", progress)

    play = partial(_play_pair, a, b, rules, whole("round_limit", round_limit, 1))
    seeds = (seeded_bytes(f"arena/{pair}", seed, 16).hex() for pair in range(games // 2))
    result = Result(0, 0, 0, (0,) * 5, Totals(), Totals())
    with closing(_in_order(play, seeds, executor)) as pairs:
        for pair in pairs:
            result = combined(result, pair)
            if progress is not None:
                progress(result.games, games)
    return result


def _in_order(
    play: Callable[[str], Result], seeds: Iterable[str], executor: Executor | None
) -> Generator[Result, None, None]:
    """Do as `Executor.map` does, without submitting every call at once."""
    if executor is None:
        yield from (play(seed) for seed in seeds)
        return
    waiting: deque[Future[Result | BotError]] = deque()

    def oldest() -> Result:
        outcome = waiting[0].result()
        waiting.popleft()
        if isinstance(outcome, BotError):
            raise outcome
        return outcome

    try:
        for seed in seeds:
            waiting.append(executor.submit(_in_worker, play, seed))
            if len(waiting) == _IN_FLIGHT or waiting[0].done():
                yield oldest()
        while waiting:
            yield oldest()
    finally:
        for future in reversed(waiting):
            future.cancel()


def _in_worker(play: Callable[[str], Result], seed: str) -> Result | BotError:
    """Return a failure with its causes as text, since a bot's own exception may not pickle."""
    try:
        return play(seed)
    except BotError as error:
        bare = BotError(str(error), error.seed, error.record)
        bare.add_note("In the worker:\n" + "".join(format_exception(error.__cause__)))
        return bare


def _play_pair(a: Bot, b: Bot, rules: Rules, round_limit: int, seed: str) -> Result:
    """Play one seed's deals from both sides."""
    winners = []
    totals = {"a": Totals(), "b": Totals()}
    for seating in "abab", "baba":
        sides = seating[: rules.players]
        state = _play_game({"a": a, "b": b}, sides, rules, seed, round_limit)
        side_of = [sides[seats[0]] for seats in rules.teams]
        winners.append(None if state.winner is None else side_of[state.winner])
        for team, scored in _team_rounds(state):
            totals[side_of[team]] += scored
    wins, losses, draws = map(winners.count, ("a", "b", None))
    pairs = tuple(int(halves == 2 * wins + draws) for halves in range(5))
    return Result(wins, losses, draws, pairs, totals["a"], totals["b"])


def _play_game(bots: dict[str, Bot], sides: str, rules: Rules, seed: str, limit: int) -> State:
    """Play as `play_game` does, but keep hold of the state at which a bot fails."""
    states = game_states([bots[side] for side in sides], rules, seed, limit)
    state = next(states)
    try:
        for state in states:  # noqa: B007
            pass
    except SpadesError as error:
        if state.to_act is None:
            raise
        further = f", round_limit={limit}" if state.round_number > ROUND_LIMIT else ""
        raise BotError(
            f"bot {sides[state.to_act]} failed: {error}. To see it again, load this error's "
            f"record, or call play_game([{', '.join(sides)}], rules, seed={seed!r}{further})",
            seed,
            records.dumps(state),
        ) from error
    return state


def _team_rounds(state: State) -> Iterator[tuple[int, Totals]]:
    """Tell what each team did in each round of a game."""
    rules = state.rules
    # Scored from zero and with no limit, a round leaves each team with just its new bags.
    unlimited, zero = rules.replace(bag_limit=None), [Score(0, 0)] * len(rules.teams)
    for played in state.rounds:
        alone = finished_round(unlimited, played.number, zero, played.bids, played.tricks_won)
        for team, seats in enumerate(rules.teams):
            bid = {seat: made.tricks for seat in seats if (made := played.bids[seat])}
            nils = [seat for seat in bid if rules.is_nil(played.bids[seat])]
            has_contract = any(bid.values())
            totals = Totals(
                rounds=1,
                points=played.items[team].total,
                contracts=int(has_contract),
                contracts_made=int(has_contract and played.items[team].contract > 0),
                nils=len(nils),
                nils_made=sum(played.tricks_won[seat] == 0 for seat in nils),
                bags=alone.scores[team].bags,
            )
            yield team, totals
