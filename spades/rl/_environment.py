"""The PettingZoo environment, and its text rendering."""

import secrets
import warnings
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter
from typing import Any, Literal, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper

from spades import (
    Round,
    Rules,
    SpadesError,
    State,
    View,
    apply,
    deal,
    first_dealer,
    legal_actions,
    new_game,
    scoresheet,
    view,
)
from spades._core.cards import spelled
from spades._core.deal import seeded_bytes
from spades._core.errors import instance, whole
from spades._core.rules import BASIC
from spades._core.runner import ROUND_LIMIT
from spades._core.words import unknown
from spades._show.scoresheet import short_bid
from spades.rl._encoding import NAME, actions, encode, length

RENDER_MODES = ("ansi", "human")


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
    round, minus the best other team's. A `"game"` gives 1 to the winners and -1 to the others,
    or is truncated with 0 for all after `round_limit` rounds.

    A seed given to `reset` fixes that episode and all later ones. Its `options` may hold
    the `"scores"` and the `"round_number"` to start from, as in `new_game`.

    >>> table = env()
    >>> table.reset(seed=1)
    >>> table.step(55)  # East bids 3.
    >>> table.agent_selection
    'player_2'
    """
    return OrderedEnv(SpadesEnv(rules, episode, render_mode, round_limit))


class OrderedEnv(OrderEnforcingWrapper[str, Any, Any]):
    """PettingZoo's check on the order of calls, with a quicker way to what every step reads.

    Its own way, through `__getattr__`, would take a third of the time of a step.
    """


_READ_IN_EVERY_STEP = "agents agent_selection _cumulative_rewards terminations truncations infos"
for _name in _READ_IN_EVERY_STEP.split():
    setattr(OrderedEnv, _name, property(attrgetter(f"env.{_name}")))


class SpadesEnv(AECEnv[str, Any, Any]):
    """The environment holds the whole state, and shows each agent only its own view."""

    metadata = {  # noqa: RUF012 (PettingZoo reads it from the class)
        "name": NAME,
        "render_modes": list(RENDER_MODES),
        "is_parallelizable": False,
    }

    def __init__(
        self, rules: Rules, episode: str, render_mode: str | None, round_limit: int
    ) -> None:
        self._actions = actions(rules)
        self._rules, self._episode = rules, checked_episode(episode)
        self.render_mode = checked_render_mode(render_mode)
        self._round_limit = whole("round_limit", round_limit, 1)
        self._numbers = {action: number for number, action in enumerate(self._actions)}
        self._seats = {f"player_{seat}": seat for seat in range(rules.players)}
        self._state = new_game(rules)
        self._seed = secrets.token_hex()
        self.possible_agents = list(self._seats)
        # Each agent has spaces of its own, because a space holds a random generator.
        self.action_spaces = {agent: spaces.Discrete(len(self._actions)) for agent in self._seats}
        self.observation_spaces = {agent: self._new_observation_space() for agent in self._seats}

    def action_space(self, agent: str) -> spaces.Space[Any]:
        """Give an agent's action space: the indices of `actions(rules)`."""
        return self.action_spaces[_one_of("agent", agent, self._seats)]

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        """Give an agent's observation space, which has the same shape for every agent."""
        return self.observation_spaces[_one_of("agent", agent, self._seats)]

    def reset(self, seed: int | str | None = None, options: dict[str, Any] | None = None) -> None:
        """Choose a dealer at random and deal. Each episode's seed is a hash of the last one."""
        seed = seeded_bytes("episode", self._seed if seed is None else seed, 32).hex()
        state = first_state(self._rules, first_dealer(self._rules, seed), options)
        self._seed, self._last_round = seed, state.round_number + self._round_limit - 1
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos = {agent: {} for agent in self.agents}
        self._move_to(deal(state, seed=seed))

    def observe(self, agent: str) -> dict[str, NDArray[Any]]:
        """Encode an agent's view. Its mask is all zeros unless it is to act."""
        seen = self._view(agent)
        return {"observation": encode(seen), "action_mask": self._mask(seen)}

    def step(self, action: SupportsIndex | None) -> None:
        """Act for the selected agent; once the episode has ended, its action is `None`."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        number = whole("action", action, 0, len(self._actions) - 1)
        self._move_to(apply(self._state, self._actions[number], by=self._state.to_act))

    def render(self) -> str | None:
        """Show what the selected agent sees: `"ansi"` returns the text, `"human"` prints it."""
        return render(self._view(self.agent_selection), self.render_mode)

    def close(self) -> None:
        """Do nothing, since nothing is held open."""

    def _after_round(self, state: State) -> State:
        """After a round is scored, end the episode or deal the next round."""
        if self._episode == "round" or state.is_over:
            self._terminate(rewards(self._episode, state.rounds[-1]))
        elif state.round_number > self._last_round:
            self.truncations = dict.fromkeys(self.agents, True)
        else:
            return deal(state, seed=self._seed)
        return state

    def _terminate(self, by_team: list[int]) -> None:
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
        cells, numbers = mask.data, self._numbers
        for action in legal_actions(seen):
            cells[numbers[action]] = 1
        return mask

    def _new_observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(-1, 1, (length(self._rules),), np.float32),
            action_mask=spaces.Box(0, 1, (len(self._actions),), np.int8),
        )

    def _view(self, agent: str) -> View:
        return view(self._state, self._seats[_one_of("agent", agent, self._seats)])


def first_state(rules: Rules, dealer: int, options: dict[str, Any] | None) -> State:
    """Start an episode, with the options of `reset`."""
    # Other options are ignored, because PettingZoo's `api_test` passes one of its own.
    given = {} if options is None else instance("options", options, dict)
    start = {name: given[name] for name in ("scores", "round_number") if name in given}
    return new_game(rules, dealer=dealer, **start)


def rewards(episode: str, last: Round) -> list[int]:
    """Give each team's reward for an episode that ends with this round."""
    if episode == "game":
        return [1 if team == last.winner else -1 for team in range(len(last.scores))]
    return margins([items.total for items in last.items])


def margins(points: list[int]) -> list[int]:
    """Take from each team's points the best of the other teams'."""
    *_, second, best = sorted(points)
    return [mine - (second if mine == best else best) for mine in points]


def _one_of(name: str, value: str, choices: Collection[str]) -> str:
    """Check that an argument is one of its choices."""
    if instance(name, value, str) not in choices:
        raise SpadesError(unknown(name, value, choices))
    return value


def checked_episode(episode: str) -> str:
    """Check the `episode` of any environment."""
    return _one_of("episode", episode, ("round", "game"))


def checked_render_mode(mode: str | None) -> str | None:
    """Check the `render_mode` of either environment."""
    return None if mode is None else _one_of("render_mode", mode, RENDER_MODES)


def render(seen: View, mode: str | None) -> str | None:
    """Return the text of a view for `"ansi"`, and print it for `"human"`."""
    if mode == "ansi":
        return _text(seen)
    if mode == "human":
        print(_text(seen), end="\n\n")
    else:
        warnings.warn('to render, pass render_mode="ansi" or "human"', stacklevel=3)
    return None


def _text(view: View) -> str:
    """Show the table as a seat sees it, or the last round's scores between rounds."""
    rules = view.rules
    if view.to_act is None:
        return scoresheet(rules, view.rounds[-1:])
    lines = [f"Round {view.round_number}: {rules.seat_name(view.to_act)} to {view.phase}"]
    for label, by_team in _team_figures(view):
        named = (f"{rules.team_name(team)} {figure}" for team, figure in enumerate(by_team))
        lines.append(f"{label}: {', '.join(named)}")
    bids, on_table = [short_bid(rules, bid) for bid in view.bids], dict(view.trick)
    width = max(map(len, ["blind", *bids]))
    lines.append(f"{'':6} {'Bid':>{width}} Tricks Card")
    for seat, (bid, won) in enumerate(zip(bids, view.tricks_won, strict=True)):
        card = on_table.get(seat, "-")
        lines.append(f"{rules.seat_name(seat):6} {bid:>{width}} {won:6} {card:>4}")
    lines.append(f"Hand: {'hidden' if view.hand is None else spelled(view.hand) or 'empty'}")
    if view.offered:
        lines.append(f"Offered: {view.offered}")
    return "\n".join(lines)


def _team_figures(view: View) -> Iterator[tuple[str, Sequence[object]]]:
    """List each team's score, and its contract if that can differ from the sum of its bids."""
    rules = view.rules
    yield "Points/bags", [f"{score.points}/{score.bags}" for score in view.scores]
    if rules.set_limit is not None:
        yield "Sets", [score.sets for score in view.scores]
    if rules.set_streak_limit is not None:
        yield "Sets in a row", [score.set_streak for score in view.scores]
    if rules.bidding == "team" or rules.blind_bid is not None:
        yield "Contracts", ["-" if contract is None else contract for contract in view.contracts]
