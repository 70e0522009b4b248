"""One round of Spades, under any rules, as a game for OpenSpiel's algorithms.

Run it to see information set Monte Carlo tree search (ISMCTS) play a full deck, and counterfactual
regret minimization (CFR) solve a miniature one. It needs open-spiel and the `rl` extra.
"""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import cfr, exploitability, ismcts, mcts

import spades


class Game(pyspiel.Game):
    """A round. A seat's return is its team's points, less the mean of all the teams' points."""

    def __init__(self, rules):
        self.rules, self.actions = rules, spades.rl.actions(rules)
        kind = pyspiel.GameType(
            short_name="python_spades",
            long_name="Spades",
            dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
            chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
            information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
            utility=pyspiel.GameType.Utility.ZERO_SUM,
            reward_model=pyspiel.GameType.RewardModel.TERMINAL,
            max_num_players=rules.players,
            min_num_players=rules.players,
            provides_information_state_string=True,
            provides_information_state_tensor=False,
            provides_observation_string=False,
            provides_observation_tensor=False,
        )
        sizes = pyspiel.GameInfo(
            num_distinct_actions=len(self.actions),
            max_chance_outcomes=len(rules.deck),
            num_players=rules.players,
            min_utility=-1000.0,  # Widen these if your bonuses are larger.
            max_utility=1000.0,
            utility_sum=0.0,
            max_game_length=2 * len(rules.deck) + 4 * rules.players,
        )
        super().__init__(kind, sizes, {})

    def new_initial_state(self):
        """Start a round, with no card dealt."""
        return State(self)

    def make_py_observer(self, kind=None, params=None):
        """Give OpenSpiel the object that writes information states."""
        return Observer()


class Observer:
    """A seat's information state is its `View`, as text. For a tensor, see `spades.rl.encode`."""

    def __init__(self):
        self.tensor, self.dict = None, {}

    def set_from(self, state, seat):
        """Do nothing, since there is no tensor to fill."""

    def string_from(self, state, seat):
        """Write all that a seat has seen, and nothing else."""
        view = spades.view(state.inner, seat)
        return str((seat, view.hand, view.offered, view.drawn, view.discarded, view.actions))


class State(pyspiel.State):
    """Chance stacks the deck one card at a time. After that, `spades` does all the work."""

    def __init__(self, game, inner=None):
        super().__init__(game)
        self.deck = ()
        self.inner = inner or spades.new_game(game.rules)

    def current_player(self):
        """Name the seat to act, or chance, or nobody once the round is scored."""
        if self.is_terminal():
            return pyspiel.PlayerId.TERMINAL
        return pyspiel.PlayerId.CHANCE if self.inner.to_act is None else self.inner.to_act

    def is_terminal(self):
        """Has the round been scored?"""
        return bool(self.inner.rounds)

    def chance_outcomes(self):
        """Any card that is left may come next."""
        left = [index for index, card in enumerate(self.inner.rules.deck) if card not in self.deck]
        return [(index, 1 / len(left)) for index in left]

    def returns(self):
        """Give each seat's return."""
        rules, points = self.inner.rules, [score.points for score in self.inner.scores]
        return [points[rules.team_of(seat)] - np.mean(points) for seat in range(rules.players)]

    def __str__(self):
        return str(self.inner.history or self.deck)

    def _legal_actions(self, seat):
        return sorted(map(self.get_game().actions.index, spades.legal_actions(self.inner)))

    def _apply_action(self, index):
        if self.inner.to_act is not None:
            self.inner = spades.apply(self.inner, self.get_game().actions[index])
            return
        self.deck += (self.inner.rules.deck[index],)
        if len(self.deck) == len(self.inner.rules.deck):
            self.inner = spades.deal(self.inner, deck=self.deck)

    def _action_to_string(self, seat, index):
        return str((self.inner.rules.deck if seat < 0 else self.get_game().actions)[index])


def ismcts_bot(rules, simulations):
    """Make a bot for `spades` out of OpenSpiel's ISMCTS, which samples deals with `determinize`."""
    game = Game(rules)

    def bot(view, rng):
        def sample(*_):
            return State(game, spades.determinize(view, rng))

        numpy_rng = np.random.RandomState(rng.getrandbits(32))
        evaluator = mcts.RandomRolloutEvaluator(random_state=numpy_rng)
        search = ismcts.ISMCTSBot(game, evaluator, 50.0, simulations, random_state=numpy_rng)
        search.set_resampler(sample)
        return game.actions[search.step(sample())]

    return bot


def solve_with_cfr(rules, iterations):
    """Return what the best responses gain, in points, before CFR and after it."""
    game = Game(rules)
    solver = cfr.CFRPlusSolver(game)
    before = exploitability.nash_conv(game, solver.average_policy())
    for _ in range(iterations):
        solver.evaluate_and_update_policy()
    return before, exploitability.nash_conv(game, solver.average_policy())


#: Two players with one card each.
MINIATURE = spades.Rules(players=2, removed=spades.Rules().deck[4:])

if __name__ == "__main__":
    bots = [ismcts_bot(spades.Rules(), simulations=100), spades.bots.RandomBot()] * 2
    state = spades.play_game(bots, round_limit=1)
    print(spades.scoresheet(state.rules, state.rounds, names=["ISMCTS", "Random"]))
    print("NashConv falls from {:.2f} to {:.2f}".format(*solve_with_cfr(MINIATURE, 30)))
