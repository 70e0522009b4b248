"""The Gymnasium environment: one learner, with bots in the other seats."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

import gymnasium
import numpy as np
from gymnasium.envs.registration import EnvSpec
from numpy.typing import NDArray

from spades import IllegalActionError, Rules
from spades._core.deal import seeded_bytes
from spades._core.errors import one_each
from spades._core.rules import BASIC
from spades._core.runner import ROUND_LIMIT, Bot, check_bot, take_turn
from spades.bots import HeuristicBot, RandomBot
from spades.bots._program import close_programs
from spades.rl._encoding import NAME, Vector, encode
from spades.rl._environment import RENDER_MODES, SpadesEnv, checked_render_mode, render

_SEAT, _AGENT = 0, "player_0"
_ENTRY_POINT = "spades.rl:gym_env"

gymnasium.register(NAME, _ENTRY_POINT)


def gym_env(
    rules: Rules = BASIC,
    *,
    others: Bot | Sequence[Bot] = HeuristicBot(),  # noqa: B008 (it is immutable)
    episode: Literal["round", "game"] = "round",
    render_mode: Literal["ansi", "human"] | None = None,
) -> "GymEnv":
    """Make a Gymnasium environment for one learner, in seat 0.

    `others` is a bot for all the other seats, or a list with one for each, starting at the
    learner's left. A bot that fails raises `SpadesError`, as in `play_game`.

    An observation is `encode` of the learner's view, and an action is an index into
    `actions(rules)`. Both `info["action_mask"]` and the environment's `action_masks()` mark the
    legal ones. An illegal action is replaced by a random legal one, and that step's
    `info["illegal"]` is true. Episodes, rewards and the options of `reset` are as in `env`.
    `gymnasium.make("spades.rl:spades_v1")` calls this function.

    >>> env = gym_env()
    >>> observation, info = env.reset(seed=1)
    >>> observation.shape, env.action_masks().shape
    ((785,), (66,))
    """
    made = GymEnv(rules, others, episode, render_mode)
    # With a spec, Gymnasium can make the environment again, as its checker and `make_vec` do.
    arguments = {"rules": rules, "others": others, "episode": episode, "render_mode": render_mode}
    made.spec = EnvSpec(NAME, _ENTRY_POINT, kwargs=arguments)
    return made


class GymEnv(gymnasium.Env[Vector, int | np.integer[Any]]):
    """One seat of a `SpadesEnv`, which holds the game and works out the rewards."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 1}  # noqa: RUF012

    def __init__(
        self, rules: Rules, others: Bot | Sequence[Bot], episode: str, render_mode: str | None
    ) -> None:
        self._table = table = SpadesEnv(rules, episode, None, ROUND_LIMIT)
        count = rules.players - 1
        given = others if isinstance(others, Sequence) else [others] * count
        # The bot in the learner's own seat moves only when the learner's action is illegal.
        self._bots: list[Bot] = [RandomBot(), *one_each("others", given, count, "other seat")]
        for seat, bot in enumerate(self._bots):
            check_bot(f"the bot in seat {seat}", bot)
        self.render_mode = checked_render_mode(render_mode)
        self.action_space = table.action_space(_AGENT)
        self.observation_space = table._new_observation_space()["observation"]

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Vector, dict[str, Any]]:
        """Deal, and let the bots act until it is the learner's turn."""
        super().reset(seed=seed)
        self._table.reset(seed, options)
        secret, seats = self._table._seed, range(len(self._bots))
        self._rngs = [Random(seeded_bytes(f"bot/{seat}", secret, 32)) for seat in seats]
        return self._next_observation(), {"action_mask": self.action_masks()}

    def step(
        self, action: int | np.integer[Any]
    ) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        """Act, and let the bots act until the learner's next turn or the end of the episode."""
        table, is_illegal = self._table, False
        if table._state.to_act != _SEAT:
            raise gymnasium.error.ResetNeeded("no episode is in progress: call reset first")
        try:
            table.step(action)
        except IllegalActionError:
            is_illegal = True
            self._let_bot_act(_SEAT)
        seen = self._next_observation()
        ended = table.terminations[_AGENT], table.truncations[_AGENT]
        info = {"action_mask": self.action_masks(), "illegal": is_illegal}
        return seen, table.rewards[_AGENT], *ended, info

    def action_masks(self) -> NDArray[np.int8]:
        """Mark each legal action with a 1. Outside an episode the mask is all zeros."""
        return self._table._mask(self._table._view(_AGENT))

    def render(self) -> Any:
        """Show what the learner sees: `"ansi"` returns the text, and `"human"` prints it."""
        return render(self._table._view(_AGENT), self.render_mode)

    def close(self) -> None:
        """Stop the process of any `ProgramBot` among the others."""
        close_programs(self._bots)

    def _next_observation(self) -> Vector:
        while (seat := self._table._state.to_act) is not None and seat != _SEAT:
            self._let_bot_act(seat)
        if self.render_mode == "human":
            self.render()
        return encode(self._table._view(_AGENT))

    def _let_bot_act(self, seat: int) -> None:
        table = self._table
        table._move_to(take_turn(table._state, seat, self._bots[seat], self._rngs[seat]))
