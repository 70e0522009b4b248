"""Whole games between bots."""

from collections.abc import Callable, Iterable, Iterator
from random import Random
from typing import TypeAlias

from spades._core.actions import Action
from spades._core.deal import first_dealer, seeded_bytes
from spades._core.errors import (
    BotError,
    SpadesError,
    instance,
    one_each,
    whole,
    with_context,
    wrong_type,
)
from spades._core.game import apply, deal, new_game, view
from spades._core.legality import IllegalActionError
from spades._core.rules import BASIC, Rules
from spades._core.state import State, View

Bot: TypeAlias = Callable[[View, Random], Action]

# With no floor, two weak teams may never reach the target.
ROUND_LIMIT = 1000


def play_game(
    bots: Iterable[Bot],
    rules: Rules = BASIC,
    *,
    seed: int | str | None = None,
    round_limit: int = ROUND_LIMIT,
) -> State:
    """Draw the lot, play a game with one bot in each seat, and give its last state.

    That state is not over if `round_limit` came first. The seed fixes every deal and every
    bot's generator; with none, a secret one is drawn. A bot that raises or plays illegally is
    named by its seat in a `SpadesError`.

    >>> from spades.bots import RandomBot
    >>> play_game([RandomBot()] * 4, seed=7).is_over
    True
    """
    if seed is None:
        import secrets  # It is slow to import, and most programs bring their own seed.

        seed = secrets.token_hex()
    for state in game_states(bots, rules, seed, round_limit):  # noqa: B007
        pass
    return state


def game_states(
    bots: Iterable[Bot], rules: Rules, seed: int | str, round_limit: int
) -> Iterator[State]:
    """Play a game, and yield each of its states."""
    seated = one_each("bots", bots, instance("rules", rules, Rules).players, "seat")
    for seat, bot in enumerate(seated):
        check_bot(f"the bot in seat {seat}", bot)
    round_limit = whole("round_limit", round_limit, 1)
    # Derived by a hash, so that a generator tells its bot nothing about the deal.
    rngs = [Random(seeded_bytes(f"bot/{seat}", seed, 32)) for seat in range(rules.players)]
    state = new_game(rules, dealer=first_dealer(rules, seed))
    yield state
    while not state.is_over and state.round_number <= round_limit:
        state = deal(state, seed=seed)
        yield state
        while (to_act := state.to_act) is not None:
            state = take_turn(state, to_act, seated[to_act], rngs[to_act])
            yield state


def check_bot(name: str, bot: object) -> None:
    """Refuse what cannot play, such as a bot's class in place of an instance."""
    if isinstance(bot, type) or not callable(bot):
        raise wrong_type(name, "a function or a callable instance", bot)


def take_turn(state: State, seat: int, bot: Bot, rng: Random) -> State:
    """Have a bot act, and name its seat in any error."""
    try:
        action = bot(view(state, seat), rng)
    except BotError as error:
        raise with_context(error, _who(state, seat)) from None
    except Exception as error:
        raise SpadesError(f"{_who(state, seat)} raised {error!r}") from error
    try:
        return apply(state, action)  # Without `by`, so that a logged error shows no hand.
    except IllegalActionError as error:
        raise with_context(error, f"{_who(state, seat)} made an illegal move") from None
    except TypeError as error:
        raise SpadesError(f"{_who(state, seat)} made no move: {error}") from None


def _who(state: State, seat: int) -> str:
    compass = f" ({state.rules.seat_name(seat)})" if state.rules.players == 4 else ""
    return f"in round {state.round_number}, the bot in seat {seat}{compass}"
