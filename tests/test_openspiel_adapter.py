"""OpenSpiel's own checks and algorithms run on our rules."""

from random import Random

import pyspiel
import pytest

from docs.examples.openspiel_adapter import MINIATURE, Game, ismcts_bot, solve_with_cfr
from spades import Card, Play, Rules, presets, set_up, view
from tests.tables import miniature

SMALL = "2C 3C 4C 2H 3H 4H 2S 3S 4S 5S 6S 7S"


@pytest.mark.parametrize("rules", [MINIATURE, miniature(SMALL, presets.STANDARD)])
def test_the_game_passes_openspiels_checks(rules):
    pyspiel.random_sim_test(Game(rules), num_sims=2, serialize=False, verbose=False)


def test_ismcts_saves_its_nil():
    position = {"bids": [0, 4, 4, 4], "tricks_won": [0, 4, 4, 3], "to_act": 0}
    state = set_up(Rules(), hands=["3H KH", "2C", "3C", "4C"], trick="4H 5H QH", **position)
    assert ismcts_bot(Rules(), simulations=30)(view(state, 0), Random(1)) == Play(Card("3H"))


def test_cfr_nears_an_equilibrium_on_a_miniature_deck():
    before, after = solve_with_cfr(MINIATURE, iterations=4)
    assert after < before / 4
