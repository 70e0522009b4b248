"""Playing one seed's deals twice, with the sides swapped."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from spades import Rules, Score, SpadesError, State, records
from spades._runner import ROUND_LIMIT, Bot, check_bot, game_states
from spades._scoring.points import score_team
from spades._scoring.rounds import team_rounds
from spades._values.checks import one_each
from spades._values.errors import BotError
from spades.arena._tally import Result, Totals


class Player(NamedTuple):
    """A bot, and the Python expression that names it in an error: `a`, `b[1]`, `bots['mine']`."""

    name: str
    bot: Bot


# The players in a side's first and second seat.
Side: TypeAlias = tuple[Player, Player]


def as_side(name: str, given: Bot | Sequence[Bot], rules: Rules) -> Side:
    """Take one bot for all of a side's seats, or two partners."""
    if callable(given) or not isinstance(given, list | tuple):
        first = second = Player(name, given)  # type: ignore[arg-type]
    elif len(rules.teams) == rules.players:
        raise SpadesError(f"{name} must be one bot, since these rules have no partners")
    else:
        partners = enumerate(one_each(name, given, 2, "partner"))
        first, second = (Player(f"{name}[{place}]", bot) for place, bot in partners)
    for player in first, second:
        check_bot(f"bot {player.name}", player.bot)
    return first, second


def play_pair(a: Side, b: Side, rules: Rules, round_limit: int, seed: str) -> Result:
    """Play a game with `a` in the even seats, and then one with `b` there."""
    winners = []
    sides, totals = {"a": a, "b": b}, {"a": Totals(), "b": Totals()}
    for seating in "abab", "baba":
        players = [sides[seating[seat]][seat // 2] for seat in range(rules.players)]
        state = _play_game(players, rules, seed, round_limit)
        side_of = [seating[seats[0]] for seats in rules.teams]
        winners.append(None if state.winner is None else side_of[state.winner])
        for team, scored in _totals(state):
            totals[side_of[team]] += scored
    wins, losses, draws = map(winners.count, ("a", "b", None))
    pairs = tuple(int(halves == 2 * wins + draws) for halves in range(5))
    return Result(wins, losses, draws, pairs, totals["a"], totals["b"])


def _play_game(players: Sequence[Player], rules: Rules, seed: str, limit: int) -> State:
    """Play as `play_game` does, but keep hold of the state at which a bot fails."""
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


def _totals(state: State) -> Iterator[tuple[int, Totals]]:
    """Tell what each team did in each round of a game."""
    rules = state.rules
    # Scored from zero and with no limit, a round leaves a team with just its new bags.
    unlimited = rules.replace(bag_limit=None)
    for played in state.rounds:
        assert played.dealer is not None
        assert played.contracts is not None
        assert played.made is not None
        teams = team_rounds(rules, played.dealer, played.bids, played.tricks_won)
        for team, did in enumerate(teams):
            _, alone, _ = score_team(unlimited, did, Score(0, 0))
            totals = Totals(
                rounds=1,
                points=played.items[team].total,
                contracts=int(bool(played.contracts[team])),
                contracts_made=int(bool(played.contracts[team] and played.made[team])),
                nils=len(did.nils),
                nils_made=sum(tricks == 0 for _, tricks in did.nils),
                bags=alone.bags,
            )
            yield team, totals
