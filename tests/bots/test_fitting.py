"""`python -m tests.fitting` takes too long for a test, so these check its parts."""

import runpy
import shutil
from types import SimpleNamespace

import pytest

from tests.fitting.chances import CHANCES
from tests.fitting.heuristic.numbers import NUMBERS
from tests.fitting.tuning import Constants


def numbers_in(path):
    names = runpy.run_path(str(path)).items()
    return {n: each for n, each in names if n[0].isupper() and isinstance(each, float | tuple)}


@pytest.mark.parametrize("constants", [CHANCES, NUMBERS], ids=["chances", "heuristic"])
def test_a_fit_rewrites_every_number_of_its_file(constants, tmp_path):
    copy = shutil.copy(constants.module.__file__, tmp_path)
    Constants(SimpleNamespace(__file__=copy, **constants.guesses), **constants.guesses).write()
    assert numbers_in(copy) == constants.guesses != numbers_in(constants.module.__file__)


def test_tuning_finds_the_number_that_explains_the_data():
    model = SimpleNamespace()
    constants = Constants(model, MEAN=2.0)
    constants.reset()
    constants.tune("MEAN", lambda: [(model.MEAN - seen) ** 2 / 2 for seen in [2, 4] * 500])
    assert abs(model.MEAN - 3) < 0.01
