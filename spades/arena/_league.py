"""A match between every two bots, and the ratings that follow."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from itertools import combinations

from attrs import frozen

from spades import Rules, SpadesError
from spades._rules import BASIC
from spades._runner import ROUND_LIMIT, Bot
from spades._values.checks import instance, wrong_type
from spades.arena._match import play_matches
from spades.arena._pair import as_side
from spades.arena._ratings import elo_ratings
from spades.arena._tally import Result


@frozen
class League:
    """How a league went. Its `str` is a table of the ratings, and one of the matches."""

    #: Each match, under the names of its bots `a` and `b`. `a` is the one that was listed first.
    results: dict[tuple[str, str], Result]
    #: By name, best first, on the Elo scale: 400 points more means odds of ten to one in a game.
    #: Their mean is 1500.
    ratings: dict[str, float]

    def __str__(self) -> str:
        width = max(map(len, ["bot", *self.ratings])) + 2
        lines = [f"{'bot':{width}}rating"]
        lines += [f"{name:{width}}{rating:6.0f}" for name, rating in self.ratings.items()]
        lines += ["", f"{'a':{width}}{'b':{width}}  won   lost   drew  win rate  95% interval"]
        for (a, b), result in self.results.items():
            low, high = result.interval
            lines.append(
                f"{a:{width}}{b:{width}}{result.wins:5} {result.losses:6} {result.draws:6}"
                f"{result.win_rate:10.1%}  {low:.1%} to {high:.1%}"
            )
        return "\n".join(lines)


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
    >>> bots = {"dice": RandomBot(), "coin": RandomBot(), "thumb": HeuristicBot()}
    >>> table = league(bots, games=2, seed=1)
    >>> table.results["dice", "thumb"].losses, round(table.ratings["thumb"])
    (2, 1686)
    """
    instance("rules", rules, Rules)
    if not isinstance(bots, Mapping):
        raise wrong_type("bots", "a dict from names to bots", bots)
    if len(bots) < 2:
        raise SpadesError(f"a league needs at least two bots, not {len(bots)}")
    sides = {
        instance("a bot's name", name, str): as_side(f"bots[{name!r}]", bot, rules)
        for name, bot in bots.items()
    }
    matches = list(combinations(sides.values(), 2))
    played = play_matches(matches, rules, games, seed, executor, progress, ROUND_LIMIT)
    results = dict(zip(combinations(sides, 2), played, strict=True))
    return League(results, elo_ratings(results))
