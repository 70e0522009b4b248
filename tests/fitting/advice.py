"""Temper the advice's chances to fit games of bots: `python -m tests.fitting.advice`.

Run it last, after the policy, the chances or `HeuristicBot` have changed.
"""

import json
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit, logit

from spades import presets
from spades.analysis import _advice
from spades.bots import HeuristicBot
from spades.bots._search.chances import kind_of_game
from tests.benchmarks.calibration import EFFORT, forecasts

GAMES = {presets.STANDARD: 350, presets.BASIC: 150}
# So few deals cannot tell a chance that is smaller than this from none.
SMALLEST = 0.002


def best_power(rules, games):
    """Find the power of the odds that best foretells who wins."""
    played = (forecasts(HeuristicBot(), rules, f"fitting/{game}", EFFORT) for game in range(games))
    of_result = [chance if has_won else 1 - chance for game in played for chance, has_won in game]
    log_odds = logit(np.clip(of_result, SMALLEST, 1 - SMALLEST))
    return round(float(minimize_scalar(lambda power: -log_expit(power * log_odds).sum()).x), 2)


def main():
    _advice.tempers().clear()
    powers = {kind_of_game(rules): best_power(rules, games) for rules, games in GAMES.items()}
    path = Path(_advice.__file__).with_name("tempers.json")
    path.write_text(json.dumps(powers, indent=2) + "\n", "utf-8", newline="\n")
    print(f"wrote {path}: {powers}")


if __name__ == "__main__":
    main()
