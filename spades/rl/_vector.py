"""Many tables at once. Compiled code plays their rounds, and the core scores them.

`_kernels` needs Numba, which `spades.rl` does not, so it is imported only where it is used.
"""

import secrets
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike, NDArray

from spades import Bid, Rules, Score, SpadesError, State, apply, deal, new_game
from spades._core.deal import seeded_bytes
from spades._core.errors import in_order, whole, with_context
from spades._core.runner import ROUND_LIMIT
from spades._core.scoring import score_team, scored_round, team_rounds
from spades._extras import needs
from spades.rl._encoding import actions, length
from spades.rl._environment import checked_episode, first_state, margins, rewards

_MOST_TABLES = 1_000_000
_LOT_BYTES = 8


class Batch(NamedTuple):
    """What `reset` and `step` give: new arrays, each with a row for every table."""

    #: The seat whose turn it is.
    seat: NDArray[np.int64]
    #: `encode` of that seat's view.
    observation: NDArray[np.float32]
    #: A 1 for each of its legal actions.
    action_mask: NDArray[np.int8]
    #: A column for each seat. It is 0 unless an episode has just ended.
    reward: NDArray[np.float64]
    #: Whether an episode has just ended by the rules.
    terminated: NDArray[np.bool_]
    #: Whether a game has just been cut off at `round_limit`.
    truncated: NDArray[np.bool_]


# The scores and the number with which a round starts.
_Start: TypeAlias = tuple[tuple[Score, ...], int]
# What follows a round: a list of each team's reward if the episode is over, `None` if it is
# truncated, and otherwise the start of its next round.
_Sequel: TypeAlias = list[int] | _Start | None


def vector_env(
    rules: Rules,
    n: int,
    *,
    episode: Literal["round", "game"] = "round",
    round_limit: int = ROUND_LIMIT,
) -> "VectorEnv":
    """Make `n` tables, at most a million, that step together in compiled code.

    It needs the `fast` extra too. Observations, masks, episodes and rewards are as in `env`.
    `reset(seed=None, options=None)` and `step(actions)` each give a named tuple of new arrays,
    with a row for each table: `seat`, whose turn it is; that seat's `observation` and
    `action_mask`; `reward`, with a column for each seat; `terminated` and `truncated`. A table
    whose episode ends starts its next in the same step. `state(index)` gives one table's `State`.

    A custom rule that narrows bids or cards raises `SpadesError`.

    >>> tables = vector_env(Rules(), 256)
    >>> batch = tables.reset(seed=1)
    >>> batch = tables.step(batch.action_mask.argmax(axis=1))
    >>> batch.observation.shape, batch.reward.shape
    ((256, 785), (256, 4))
    """
    return VectorEnv(rules, n, episode, round_limit)


class VectorEnv:
    """Tables that step together. Only `state` shows what a seat may not know."""

    def __init__(self, rules: Rules, n: int, episode: str, round_limit: int) -> None:
        self._rules, self._actions, self._episode = rules, actions(rules), checked_episode(episode)
        self._n = whole("n", n, 1, _MOST_TABLES)
        self._round_limit = whole("round_limit", round_limit, 1)
        for rule in rules.custom:
            if rule.allows_bid or rule.allows_card:
                raise SpadesError(
                    f"the custom rule {rule.name!r} narrows bids or cards, and compiled code "
                    "cannot call its Python function: use rl.env"
                )
        with needs("fast", "spades.rl.vector_env"):
            from spades.rl import _kernels
        self._tables = np.zeros(0, _kernels.TABLE)
        self._random_bytes = _kernels.RANDOM_BYTES + _LOT_BYTES
        self._seed = secrets.token_hex()

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> Batch:
        """Start an episode at every table. `options` hold for all episodes until the next reset."""
        from spades.rl import _kernels

        seed = seeded_bytes("tables", self._seed if seed is None else seed, 32).hex()
        state, n = first_state(self._rules, 0, options), self._n
        self._seed, self._first = seed, (state.scores, state.round_number)
        self._first_rounds = [
            _kernels.new_round(self._rules, dealer, *self._first)
            for dealer in range(self._rules.players)
        ]
        # By table, how its round started, and how many it has been dealt.
        self._starts, self._deals = [self._first] * n, [0] * n
        self._tables = np.zeros(n + 1, _kernels.TABLE)  # The last is spare, for `preview`.
        new_rounds = [self._new_episode(index) for index in range(n)]
        return self._advance(np.zeros(n, np.int64), new_rounds, self._new_batch())

    def step(self, actions: ArrayLike) -> Batch:
        """Take one action at each table. An error names the table at fault, and no table moves."""
        from spades.rl import _kernels

        self._check_reset()
        numbers, rules, batch = self._numbers(actions), self._rules, self._new_batch()
        ends = np.empty((self._n, 2 + 2 * rules.players), np.int64)
        found = _kernels.preview(*_kernels.compiled_setup(rules), self._tables, numbers, ends)
        if found < 0:
            self._refuse(~found, int(numbers[~found]))
        if not found:
            return self._advance(numbers, [], batch)
        indexes, dealers = ends[:found, :2].T.tolist()
        bids = _kernels.BIDS[ends[:found, 2 : 2 + rules.players]].tolist()
        tricks_won = ends[:found, 2 + rules.players :].tolist()
        # Custom points may raise, so every round is scored before any table moves.
        sequels = [*map(self._score, indexes, dealers, bids, tricks_won)]
        new_rounds, ended, by_seat = [], [], []
        for index, dealer, sequel in zip(indexes, dealers, sequels, strict=True):
            if isinstance(sequel, tuple):
                next_round = _kernels.new_round(rules, (dealer + 1) % rules.players, *sequel)
                new_rounds.append(self._shuffle(index, sequel)[:-_LOT_BYTES] + next_round)
                continue
            new_rounds.append(self._new_episode(index))
            if sequel is None:
                batch.truncated[index] = True
            else:
                ended.append(index)
                by_seat.append(sequel * len(rules.teams[0]))
        if ended:
            batch.terminated[ended], batch.reward[ended] = True, by_seat
        return self._advance(numbers, new_rounds, batch)

    def state(self, index: int) -> State:
        """Give one table's `State`, with every hand. Its history is the round in progress."""
        self._check_reset()
        index, rules = whole("index", index, 0, self._n - 1), self._rules
        table, (scores, number) = self._tables[index], self._starts[index]
        state = new_game(rules, dealer=table["dealer"], scores=scores, round_number=number)
        state = deal(state, deck=[rules.deck[card] for card in table["deck"][: len(rules.deck)]])
        for action in table["history"][: table["turns"]]:
            state = apply(state, self._actions[action])
        return state

    def _check_reset(self) -> None:
        if not len(self._tables):
            raise ResetNeeded("no episode is in progress: call reset first")

    def _numbers(self, actions: Any) -> NDArray[np.int64]:
        """Copy the actions into an array, if there is one whole number for each table."""
        if hasattr(actions, "__array__"):
            array = np.asarray(actions)
            if array.shape == (self._n,) and array.dtype.kind in "iu" and array.dtype != np.uint64:
                return array.astype(np.int64)
            actions = array.tolist()
        given = in_order("actions", actions)
        if len(given) != self._n:
            fault = "has no action" if len(given) < self._n else "does not exist"
            raise SpadesError(
                f"table {min(len(given), self._n)} {fault}: actions must hold one for each table, "
                f"{self._n}, not {len(given)}"
            )
        return np.array([self._number(*each) for each in enumerate(given)], np.int64)

    def _number(self, index: int, action: object) -> int:
        return whole(f"table {index}: the action", action, 0, len(self._actions) - 1)

    def _refuse(self, index: int, action: int) -> None:
        """Have the core say why an action is illegal."""
        state, refused = self.state(index), self._actions[self._number(index, action)]
        try:
            apply(state, refused, by=state.to_act)
        except SpadesError as error:
            raise with_context(error, f"table {index}") from None
        raise AssertionError(f"table {index}: the engine refused {refused}, which the core allows")

    def _score(
        self, index: int, dealer: int, bids: Sequence[Bid | None], won: Sequence[int]
    ) -> _Sequel:
        """Have the core score a table's round, and say what follows it."""
        rules, (scores, number) = self._rules, self._starts[index]
        teams = team_rounds(rules, dealer, bids, won)
        if self._episode == "round" and not rules.custom:
            # Only the points matter, and they take a third of the time of a whole `Round`.
            return margins([score_team(rules, teams[t], s)[0].total for t, s in enumerate(scores)])
        try:
            last = scored_round(rules, number, scores, teams, dealer, (*bids,), (*won,), ())
        except SpadesError as error:
            raise with_context(error, f"table {index}") from None
        if self._episode == "round" or last.winner is not None:
            return rewards(self._episode, last)
        is_cut_off = number + 1 == self._first[1] + self._round_limit
        return None if is_cut_off else (last.scores, number + 1)

    def _new_episode(self, index: int) -> bytes:
        """Give a table's first round, with a dealer drawn by lot."""
        random = self._shuffle(index, self._first)
        dealer = int.from_bytes(random[-_LOT_BYTES:]) % self._rules.players
        return random[:-_LOT_BYTES] + self._first_rounds[dealer]

    def _shuffle(self, index: int, start: _Start) -> bytes:
        """Note how a table's next round starts, and give its random bytes.

        They are a hash of the seed, so that no deal tells anything about another.
        """
        self._starts[index] = start
        self._deals[index] += 1
        return seeded_bytes(f"table/{index}/{self._deals[index]}", self._seed, self._random_bytes)

    def _new_batch(self) -> Batch:
        n, rules = self._n, self._rules
        return Batch(
            np.empty(n, np.int64),
            np.empty((n, length(rules)), np.float32),
            np.zeros((n, len(self._actions)), np.int8),
            np.zeros((n, rules.players)),
            np.zeros(n, bool),
            np.zeros(n, bool),
        )

    def _advance(self, numbers: NDArray[np.int64], new_rounds: list[bytes], batch: Batch) -> Batch:
        from spades.rl import _kernels

        waiting = np.frombuffer(b"".join(new_rounds), _kernels.TABLE)
        _kernels.step(
            *_kernels.compiled_setup(self._rules), self._tables, numbers, waiting, *batch[:3]
        )
        return batch
