"""Train a small network by self-play in `rl.vector_env`, then match it against the bots.

The method is advantage actor-critic, with generalized advantage estimation (GAE). Run it with
`python docs/examples/train.py`, after `pip install ".[rl,fast]" torch`.
"""

import argparse
import time
from collections.abc import Callable
from random import Random
from typing import Any

import torch
from torch import nn

from spades import Action, View, arena, legal_actions, new_game, presets, rl, view
from spades.bots import HeuristicBot, RandomBot

RULES = presets.BASIC
ACTIONS = rl.actions(RULES)
TABLES = 128
# Under these rules every seat makes one bid and plays every card, so all tables finish together.
TURNS = 1 + RULES.hand_size
LEARNING_RATE, ENTROPY_BONUS, GAE_LAMBDA = 2e-3, 0.01, 0.8


class Policy(nn.Module):
    """Two hidden layers, from which come a score for each action and the expected reward."""

    def __init__(self) -> None:
        super().__init__()
        inputs = len(rl.encode(view(new_game(RULES), 0)))
        self.layers = nn.Sequential(
            nn.Linear(inputs, 192),
            nn.ReLU(),
            nn.Linear(192, 128),
            nn.ReLU(),
            nn.Linear(128, len(ACTIONS) + 1),
        )

    def forward(self, observation: Any, mask: Any) -> tuple[torch.Tensor, torch.Tensor]:
        """Give the log probability of each action, and the expected reward."""
        output = self.layers(torch.as_tensor(observation))
        scores = output[..., :-1].masked_fill(torch.as_tensor(mask) == 0, -1e9)
        return scores.log_softmax(-1), output[..., -1]

    @torch.no_grad()
    def bot(self, view: View, rng: Random) -> Action:
        """Play the action that the policy likes best."""
        log_chances, _ = self(rl.encode(view), [a in legal_actions(view) for a in ACTIONS])
        return ACTIONS[int(log_chances.argmax())]


def self_play_loss(policy: Policy, tables: Any, rng: Random) -> torch.Tensor:
    """Play a round at every table, and give the loss whose gradient improves the policy."""
    # Starting from any standings teaches what bags cost. A score's last digit is its bags.
    scores = [rng.randrange(-100, 500) for _ in RULES.teams]
    batch = tables.reset(
        rng.getrandbits(64), {"scores": scores, "round_number": rng.randint(1, 12)}
    )
    steps = []
    for _ in range(RULES.players * TURNS):
        log_chances, value = policy(batch.observation, batch.action_mask)
        chances = log_chances.exp()
        actions = torch.multinomial(chances, 1)
        chosen, entropy = log_chances.gather(1, actions)[:, 0], -(chances * log_chances).sum(1)
        steps.append((torch.as_tensor(batch.seat), chosen, value, entropy))
        batch = tables.step(actions[:, 0])

    # Arrange the steps by table, seat and turn, so that each seat learns from its own turns.
    seats, *columns = (torch.stack(column, dim=1) for column in zip(*steps, strict=True))
    order = seats.argsort(dim=1, stable=True)
    chosen, value, entropy = (c.gather(1, order).view(TABLES, -1, TURNS) for c in columns)
    targets = [torch.as_tensor(batch.reward / 100, dtype=torch.float32)]
    for turn in range(TURNS - 1, 0, -1):
        targets.insert(0, torch.lerp(value[..., turn].detach(), targets[0], GAE_LAMBDA))
    advantage = torch.stack(targets, dim=-1) - value
    return (advantage**2 / 2 - chosen * advantage.detach() - ENTROPY_BONUS * entropy).mean()


def train(
    policy: Policy, seconds: float, seed: int, clock: Callable[[], float] = time.process_time
) -> int:
    """Learn for so much CPU time, ever more slowly. Return the number of rounds played."""
    tables, rng, rounds = rl.vector_env(RULES, TABLES), Random(seed), 0
    optimizer, end = torch.optim.Adam(policy.parameters()), clock() + seconds
    while (left := end - clock()) > 0:
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * left / seconds
        optimizer.zero_grad()
        self_play_loss(policy, tables, rng).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(policy.parameters(), 1.0)
        optimizer.step()
        rounds += TABLES
    return rounds


def main() -> None:
    """Train, and measure the policy in whole games, on deals that it has not trained on."""
    parser = argparse.ArgumentParser(description="Train a policy, and match it against the bots.")
    parser.add_argument("--minutes", type=float, default=10, help="CPU time to train for")
    parser.add_argument("--games", type=int, default=200, help="games in each match")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--save", metavar="FILE", help="where to keep the trained weights")
    args = parser.parse_args()

    torch.set_num_threads(1)
    torch.set_flush_denormal(True)  # Tiny chances would otherwise slow the arithmetic down.
    torch.manual_seed(args.seed)
    policy = Policy()
    print(f"Trained on {train(policy, 60 * args.minutes, args.seed):,} rounds.")
    if args.save:
        torch.save(policy.state_dict(), args.save)
    for other in RandomBot(), HeuristicBot():
        result = arena.match(policy.bot, other, RULES, games=args.games, seed=args.seed)
        print(f"\nThe policy (a) against {type(other).__name__} (b)\n{result}", flush=True)


if __name__ == "__main__":
    main()
