"""The PettingZoo environment."""

import secrets
from typing import Any, Literal, SupportsIndex, TypeAlias

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from spades import (
    Rules,
    SpadesError,
    State,
    View,
    apply,
    deal,
    first_dealer,
    legal_actions,
    new_game,
    view,
)
from spades._game.seeds import seeded_bytes
from spades._rules import BASIC
from spades._runner import ROUND_LIMIT
from spades._values.checks import instance, whole
from spades._values.words import unknown
from spades.rl._actions import actions
from spades.rl._encoding import VERSION, encode
from spades.rl._text import RENDER_MODES, checked_mode, render

Observation: TypeAlias = dict[str, NDArray[Any]]

_EPISODES = ("round", "game")


def env(
    rules: Rules = BASIC,
    *,
    episode: Literal["round", "game"] = "round",
    render_mode: Literal["ansi", "human"] | None = None,
    round_limit: int = ROUND_LIMIT,
) -> AECEnv[str, Any, Any]:
    """Make a PettingZoo AEC environment, in which `player_0` has seat 0, and so on.

    An observation is a dict: `"observation"` is `encode` of the agent's view, and
    `"action_mask"` marks the legal ones among `actions(rules)`. An illegal action raises
    `IllegalActionError` and changes nothing.

    Rewards come when an episode ends. A `"round"` gives each agent its team's points for the
    round, less the best other team's. A `"game"` gives 1 to the winners and -1 to the others,
    or is truncated with 0 for all after `round_limit` rounds.

    A seed given to `reset` fixes that episode and those that follow. Its `options` may hold
    the `"scores"` and the `"round_number"` to start from, as in `new_game`.

    >>> table = env()
    >>> table.reset(seed=1)
    >>> table.step(55)  # East bids 3.
    >>> table.agent_selection
    'player_2'
    """
    return OrderEnforcingWrapper(SpadesEnv(rules, episode, render_mode, round_limit))


class SpadesEnv(AECEnv[str, Any, Any]):
    """Holds a game's state, and shows each agent nothing but its view."""

    metadata = {  # noqa: RUF012 (PettingZoo reads it from the class)
        "name": f"spades_v{VERSION}",
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, episode: str, render_mode: str | None, round_limit: int
    ) -> None:
        self._actions = actions(rules)
        if instance("episode", episode, str) not in _EPISODES:
            raise SpadesError(unknown("episode", episode, _EPISODES))
        self.render_mode = checked_mode(render_mode)
        self._rules, self._episode = rules, episode
        self._round_limit = whole("round_limit", round_limit, 1)
        self._numbers = {action: number for number, action in enumerate(self._actions)}
        self._seats = {f"player_{seat}": seat for seat in range(rules.players)}
        self._state = new_game(rules)
        self._seed = secrets.token_hex()
        self.possible_agents = list(self._seats)
        # Each agent has spaces of its own, since a space carries a random generator.
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """An action is an index into `actions(rules)`."""
        return self.action_spaces[self._known(agent)]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Every agent's has the same shape."""
        return self.observation_spaces[self._known(agent)]

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> None:
        """Draw the lot and deal. Each episode's seed is derived one way from the last."""
        seed = seeded_bytes("episode", self._seed if seed is None else seed, 32).hex()
        # Other options are ignored, because PettingZoo's `api_test` passes one of its own.
        given = {} if options is None else instance("options", options, dict)
        start = {name: given[name] for name in ("scores", "round_number") if name in given}
        state = new_game(self._rules, dealer=first_dealer(self._rules, seed), **start)
        self._seed, self._last_round = seed, state.round_number + self._round_limit - 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_to(deal(state, seed=seed))

    def observe(self, agent: str) -> Observation:
        """Encode an agent's view. Its mask is all zeros unless it is to act."""
        seen = self._view(agent)
        return {"observation": encode(seen), "action_mask": self._mask(seen)}

    def step(self, action: SupportsIndex | None) -> None:
        """Act for the selected agent; once the episode has ended, its action is `None`."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = whole("action", action, 0, len(self._actions) - 1)
        self._move_to(apply(self._state, self._actions[number]))

    def render(self) -> str | None:
        """Show what the selected agent sees: `"ansi"` returns the text, `"human"` prints it."""
        return render(self._view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """Do nothing, since nothing is held open."""

    def _after_round(self, state: State) -> State:
        """End the episode, or deal its next round."""
        if self._episode == "round":
            points = [items.total for items in state.rounds[-1].items]
            self._end([mine - max(points[:t] + points[t + 1 :]) for t, mine in enumerate(points)])
        elif state.is_over:
            self._end([1 if team == state.winner else -1 for team in range(len(state.scores))])
        elif state.round_number > self._last_round:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            return deal(state, seed=self._seed)
        return state

    def _end(self, by_team: list[int]) -> None:
        team_of = self._rules.team_of
        self.rewards = {agent: float(by_team[team_of(seat)]) for agent, seat in self._seats.items()}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.agents, True)

    def _move_to(self, state: State) -> None:
        self._state = state = self._after_round(state) if state.to_act is None else state
        if state.to_act is not None:
            self.agent_selection = self.possible_agents[state.to_act]
        if self.render_mode == "human":
            self.render()

    def _mask(self, seen: View) -> NDArray[np.int8]:
        mask = np.zeros(len(self._actions), np.int8)
        mask[[self._numbers[action] for action in legal_actions(seen)]] = 1
        return mask

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-1, 1, encode(view(self._state, 0)).shape, np.float32),
            action_mask=spaces.Box(0, 1, (len(self._actions),), np.int8),
        )

    def _view(self, agent: str) -> View:
        return view(self._state, self._seats[self._known(agent)])

    def _known(self, agent: str) -> str:
        if instance("agent", agent, str) not in self._seats:
            raise SpadesError(unknown("agent", agent, self._seats))
        return agent
