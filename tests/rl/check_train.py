"""The self-play example. It needs PyTorch, so it runs only when named: pytest tests/rl/check_train.py"""

import sys
from itertools import count

import torch

from docs.examples import train
from spades import arena
from spades.bots import RandomBot


def test_a_little_training_takes_the_example_clearly_ahead_of_random_play():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    policy = train.Policy()

    def result():
        return arena.match(policy.bot, RandomBot(), train.RULES, games=40, seed=1, round_limit=20)

    before = result()
    # This clock counts updates, so that the test is the same on any machine.
    assert train.train(policy, 41, seed=0, clock=count().__next__) == 40 * train.TABLES
    assert result().interval[0] > max(0.5, before.interval[1])


def test_the_example_runs_as_a_program_and_saves_its_weights(monkeypatch, capsys, tmp_path):
    path = tmp_path / "policy.pt"
    arguments = ["train.py", "--minutes", "0.01", "--games", "2", "--save", str(path)]
    monkeypatch.setattr(sys, "argv", arguments)
    train.main()
    assert "against HeuristicBot" in capsys.readouterr().out
    train.Policy().load_state_dict(torch.load(path))
