"""The self-play example. It needs PyTorch, so it runs only when named: pytest tests/rl/check_train.py"""

import sys
from itertools import count

import torch

from docs.examples import train
from spades import arena
from spades.bots import HeuristicBot


def test_a_little_training_clearly_narrows_the_gap_to_heuristic_bot():
    torch.set_num_threads(1)
    torch.manual_seed(0)
    policy = train.Policy()

    def margin():
        result = arena.match(
            policy.bot, HeuristicBot(), train.RULES, games=40, seed=1, round_limit=3
        )
        return result.margin_interval

    _, best_before = margin()
    # This clock counts updates, so that the test is the same on any machine.
    assert train.train(policy, 61, seed=0, clock=count().__next__) == 60 * train.TABLES
    worst_after, _ = margin()
    assert worst_after > max(best_before, -100)


def test_the_example_runs_as_a_program_and_saves_its_weights(monkeypatch, capsys, tmp_path):
    path = tmp_path / "policy.pt"
    arguments = ["train.py", "--minutes", "0.01", "--games", "2", "--save", str(path)]
    monkeypatch.setattr(sys, "argv", arguments)
    train.main()
    assert "against HeuristicBot" in capsys.readouterr().out
    train.Policy().load_state_dict(torch.load(path))
