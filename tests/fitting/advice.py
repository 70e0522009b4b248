"""Calibrate the advice's chances on games of bots: `python -m tests.fitting.advice`.

Run it last, after the policy, the chances or `HeuristicBot` have changed.
"""

import argparse
import json
from math import ceil
from pathlib import Path

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import log_expit, logit

from spades import analysis, presets
from spades.bots import HeuristicBot
from spades.bots._search.chances import kind_of_game
from tests.benchmarks.calibration import EFFORT, forecasts

GAMES = {presets.STANDARD: 350, presets.BASIC: 150}
# So few deals cannot tell a chance that is smaller than this from none.
SMALLEST = 0.002


def best_power(rules, games):
    """Find the inverse temperature, a power of the odds, that best predicts who wins."""
    played = (forecasts(HeuristicBot(), rules, f"fitting/{game}", EFFORT) for game in range(games))
    of_result = [chance if has_won else 1 - chance for game in played for chance, has_won in game]
    log_odds = logit(np.clip(of_result, SMALLEST, 1 - SMALLEST))
    return round(float(minimize_scalar(lambda power: -log_expit(power * log_odds).sum()).x), 2)


def main():
    parser, path = argparse.ArgumentParser(description=__doc__), Path(analysis.__file__)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of games")
    parser.add_argument("--output", type=Path, default=path.with_name("calibration.json"))
    options = parser.parse_args()
    analysis._inverse_temperatures().clear()  # The fit needs the chances as the search gives them.
    powers = {
        kind_of_game(rules): best_power(rules, ceil(options.share * games))
        for rules, games in GAMES.items()
    }
    options.output.write_text(json.dumps(powers, indent=2) + "\n", "utf-8", newline="\n")
    print(f"wrote {options.output}: {powers}")


if __name__ == "__main__":
    main()
