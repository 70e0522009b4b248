"""Fit a module's constants through the code that uses them, and write them into its source."""

import re
import sys
from math import log
from pathlib import Path

import numpy as np

#: The steps of a fit, and the ridge penalty that pulls a number's logarithm toward its guess's.
STEPS, RIDGE = 4, 5
#: The step of the finite differences that measure gradients.
DELTA = 1e-3


class Constants:
    """The fitted numbers of a module. A fit starts from round guesses, not from today's values."""

    def __init__(self, module, **guesses):
        self.module, self.guesses = module, guesses

    def reset(self):
        self.set(**self.guesses)

    def set(self, **numbers):
        """Change some numbers, and clear the caches that may depend on them."""
        vars(self.module).update(numbers)
        for name in "_chances", "_heuristic.cards", "_heuristic.forecast":
            for function in vars(sys.modules[f"spades.bots.{name}"]).values():
                if hasattr(function, "cache_clear"):
                    function.cache_clear()

    def tune(self, names, losses):
        """Fit some numbers to minimize the sum of the losses, of which each observation has one.

        Each step is Newton's, with the outer product of the gradients as the Hessian (BHHH).
        """
        names = names.split()
        guesses, unit = np.array([self.guesses[name] for name in names]), np.eye(len(names))

        def at(logs):
            self.set(**dict(zip(names, (guesses * np.exp(logs)).tolist(), strict=True)))
            return np.array(losses())

        logs = np.log([getattr(self.module, name) for name in names] / guesses)
        now = at(logs)
        for _ in range(STEPS):
            gradients = np.array([(at(logs + DELTA * each) - now) / DELTA for each in unit])
            step = np.linalg.solve(
                gradients @ gradients.T + RIDGE * unit, gradients.sum(axis=1) + RIDGE * logs
            )
            for trial in (logs - step, logs - step / 3, logs - step / 10):
                then = at(trial)
                if (then - now).sum() + RIDGE * (trial @ trial - logs @ logs) / 2 < 0:
                    logs, now = trial, then
                    break
        self.set(**dict(zip(names, (guesses * np.exp(logs)).round(3).tolist(), strict=True)))

    def write(self):
        """Write today's values into the module's file."""
        path = Path(self.module.__file__)
        text = path.read_text("utf-8")
        for name in self.guesses:
            line = f"{name} = {getattr(self.module, name)}"
            text = re.sub(rf"(?m)^{name} = [-\d.,() ]*[\d)]", line, text)
        path.write_text(text, "utf-8", newline="\n")


def log_loss(chance):
    """Give the negative log-likelihood of an outcome, capped so that outliers do not dominate."""
    return -log(max(chance, 0) + 0.002)
