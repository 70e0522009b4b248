import json
import re
import sys

import pytest
from attrs import asdict

import spades
from spades import NORTH, SOUTH, analysis, presets, records
from tests.cli.games import SECRETIVE, states

EFFORT = 200


@pytest.fixture
def review(command):
    def run(game, *options):
        records.save(game, "game.json")
        return command("replay", "game.json", "--review", "--effort", EFFORT, *options)

    return run


@pytest.fixture(scope="module")
def blundered():
    """South bids every trick, and then all play the first trick."""
    state = spades.deal(spades.new_game(dealer=spades.WEST), seed=1)
    for tricks in (3, 3, 13, 3):
        state = spades.apply(state, spades.Bid(tricks))
    while not state.tricks:
        state = spades.apply(state, spades.legal_actions(state)[0])
    return state


def test_the_costliest_choice_comes_first_with_its_hand_and_the_best_choice(review, blundered):
    status, out, _ = review(blundered, "--names", "Ann,Bob,Cy,Di")
    bid, _ = analysis.review(blundered, SOUTH, effort=EFFORT)
    summary, _, heading, hand, bids, _, best, chosen, *_ = out.splitlines()
    assert status == 0
    assert summary.startswith("Cy made 2 choices")
    assert heading == f"Round 1, the bidding: bid 13 cost {bid.loss:.1%}"
    assert tuple(map(spades.Card, hand.split()[1:])) == bid.view.hand
    assert bids.strip() == "Bids: Ann 3, Bob 3"
    assert re.match(rf" +{bid.best.action} +{bid.best.win_chance:.1%}", best)
    assert re.match(rf" +bid 13 +{bid.chosen.win_chance:.1%}", chosen)


def test_json_has_every_choice_that_was_not_forced_costliest_first(review):
    end = states(SECRETIVE)[-1]
    found = json.loads(review(end, "--json", "--seat", "north").out)
    decisions = analysis.review(end, NORTH, effort=EFFORT)
    choices = sorted((d for d in decisions if not d.is_forced), key=lambda d: -d.loss)
    assert found["seat"] == NORTH
    assert 0 < len(choices) < len(decisions)
    for entry, choice in zip(found["choices"], choices, strict=True):
        view = choice.view
        assert entry == {
            "round": view.round_number,
            "phase": view.phase.value,
            "trick": len(view.tricks) + 1 if view.phase is spades.Phase.PLAY else None,
            "loss": choice.loss,
            "chosen": asdict(choice.chosen) | {"action": str(choice.action)},
            "best": asdict(choice.best) | {"action": str(choice.best.action)},
        }


def test_a_seat_that_has_not_moved_has_nothing_to_regret(review):
    out = review(spades.new_game(presets.TWO_PLAYERS)).out
    assert out == "Seat 0 made 0 choices, and none lowered the chance to win.\n"


def test_a_view_cannot_be_reviewed(review, blundered):
    assert "needs the whole game" in review(spades.view(blundered, SOUTH)).complaint


def test_json_without_review_is_refused(command):
    assert "go with --review" in command("replay", "game.json", "--json").complaint


def test_a_review_without_the_fast_extra_says_what_to_install(review, blundered, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("spades.analysis")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    assert 'pip install ".[fast]"' in review(blundered).complaint
