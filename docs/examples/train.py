"""Train a policy by self-play in `spades.rl`, then match it against `RandomBot`.

The policy is a softmax over one linear layer, and the method is REINFORCE. Run it with
`python docs/examples/train.py`, after `pip install ".[rl]"`.
"""

import argparse
from random import Random

import numpy as np
from numpy.typing import NDArray

import spades
from spades import Action, Rules, View, arena, legal_actions, rl
from spades.bots import RandomBot

Array = NDArray[np.float32]

RULES = Rules()
ACTIONS = rl.actions(RULES)
BATCH = 32  # Rounds played for each update.
STEP_SIZE = 0.01


class Policy:
    """A row of weights for each action. While they are all zero, it plays at random."""

    def __init__(self) -> None:
        inputs = len(rl.encode(spades.view(spades.new_game(RULES), spades.NORTH)))
        self.weights = np.zeros((len(ACTIONS), inputs), np.float32)

    def choose(self, observation: Array, legal: list[int], rng: Random) -> tuple[int, Array]:
        """Sample one of the legal actions. Also return the probability of each."""
        scores = self.weights[legal] @ observation
        exponentials = np.exp(scores - scores.max())
        return rng.choices(legal, exponentials.tolist())[0], exponentials / exponentials.sum()

    def __call__(self, view: View, rng: Random) -> Action:
        """Play as a bot."""
        legal = [ACTIONS.index(action) for action in legal_actions(view)]
        number, _ = self.choose(rl.encode(view), legal, rng)
        return ACTIONS[number]


def train(policy: Policy, updates: int, seed: int) -> None:
    """Let the policy play every seat, and move it toward what the better team did."""
    env, rng = rl.env(RULES), Random(seed)
    env.reset(seed=seed)
    mean_square = np.zeros_like(policy.weights)
    for update in range(1, updates + 1):
        gradient = np.zeros_like(policy.weights)
        for _ in range(BATCH):
            # For each agent: the gradient of the log probability of its choices.
            log_gradients = {agent: np.zeros_like(gradient) for agent in env.agents}
            for agent in env.agent_iter():
                seen, reward, terminated, truncated, _ = env.last()
                if terminated or truncated:
                    gradient += reward * log_gradients[agent]
                    env.step(None)
                    continue
                assert seen is not None
                observation, legal = seen["observation"], seen["action_mask"].nonzero()[0].tolist()
                number, probabilities = policy.choose(observation, legal, rng)
                log_gradients[agent][number] += observation
                log_gradients[agent][legal] -= np.outer(probabilities, observation)
                env.step(number)
            env.reset()
        # As in RMSProp, each weight's step is scaled by the size of its recent gradients.
        mean_square += (gradient**2 - mean_square) / min(update, 100)
        policy.weights += STEP_SIZE * gradient / (np.sqrt(mean_square) + 1)
        if update % 50 == 0:
            print(f"trained on {update * BATCH} of {updates * BATCH} rounds", flush=True)


def main() -> None:
    """Measure the policy before and after training, on deals that it has not trained on."""
    parser = argparse.ArgumentParser(description="Train a policy, and match it against RandomBot.")
    parser.add_argument("--updates", type=int, default=400, help=f"batches of {BATCH} rounds")
    parser.add_argument("--games", type=int, default=400, help="games in each match")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()

    policy = Policy()

    def measured() -> arena.Result:
        return arena.match(policy, RandomBot(), RULES, games=args.games, seed=args.seed)

    print(f"Untrained (a) against RandomBot (b)\n{measured()}\n", flush=True)
    train(policy, args.updates, args.seed)
    print(f"\nTrained (a) against RandomBot (b)\n{measured()}")


if __name__ == "__main__":
    main()
