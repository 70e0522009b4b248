"""Hints and reviews."""

import json
import re
import sys
from pathlib import Path

import pytest
from attrs import asdict

import spades
from spades import NIL, NORTH, SOUTH, Bid, analysis, presets, records
from spades.analysis import Advice, Decision
from tests.cli.games import CLAIMABLE, SECRETIVE, states

EFFORT = 200
FIRST_BID = "Dealer: East; South: AKJ4.AK93.Q2.876"


@pytest.fixture
def hint(command, monkeypatch):
    """Ask about a typed round. Any advice that is given stands in for the search's."""

    def run(text, *advice):
        if advice:
            monkeypatch.setattr(analysis, "advise", lambda view: advice)
        return command("hint", "-", typed=text.encode())

    return run


def lines(out):
    """List the lines of a hint, with single spaces."""
    return [" ".join(line.split()) for line in out[out.index("Hint") :].splitlines()]


def test_a_hint_gives_three_choices_and_the_best_for_points_with_their_chances(hint):
    out = hint(
        FIRST_BID,
        Advice(Bid(5), 0.6, 0.00001, 40, 0.996),
        Advice(NIL, 0.55, 0.0012, -3, 0.5, 0.004),
        Advice(Bid(4), 0.5, 0, 30, 1),
        Advice(Bid(3), 0.45, 0, 20, 1),
        Advice(Bid(6), 0.4, 0, 54, 0.9),
    ).out
    *table, note, _ = lines(out)
    assert table == [
        "Hint: bid 5",
        "Choice Win the game Make contract Make nil Round's points",
        "bid 5 60.0% ±0.1 99% +40",
        "bid nil 55.0% ±0.2 50% 1% -3",
        "bid 4 50.0% ±0.0 100% +30",
        "bid 6 40.0% ±0.0 90% +54",
    ]
    assert note.startswith("The most points come if you bid 6")


def test_equal_cards_share_a_line_and_the_figures_are_those_of_the_search(hint):
    first, heading, row = lines(hint(records.dumps(CLAIMABLE)).out)
    best = analysis.advise(spades.view(CLAIMABLE, SOUTH))[0]
    assert first == "Hint: play Q♠, K♠ or A♠"
    assert "nil" not in heading
    assert row == f"play Q♠, K♠ or A♠ {best.win_chance:.1%} ±0.0 100% +31"


def test_a_hint_for_a_whole_game_is_that_for_the_view_of_the_seat_to_act(hint, blundered):
    view = spades.view(blundered, blundered.to_act)
    shown = hint(records.dumps(blundered))
    assert "Hint: play" in shown.out
    assert shown == hint(records.dumps(view)) == hint(records.to_text(view))


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{FIRST_BID}; Bids: 3", "it is West's turn, but the file has only what South knows"),
        (records.dumps(spades.new_game()), "no round is in progress"),
        (records.dumps(spades.resign(CLAIMABLE, SOUTH)), "the game is over"),
        ("Dealer: East\nSouth: AKJ4.AK93.Q2.87X", "standard input: line 2"),
        ("", "Dealer"),
    ],
)
def test_a_hint_that_cannot_be_given_says_why(hint, text, fault):
    assert fault in hint(text).complaint


def test_a_typed_round_that_names_no_rules_is_under_those_of_the_command(command):
    Path("hand.txt").write_text(f"{FIRST_BID}; Bids: 5")
    assert "South bids 5" in command("replay", "hand.txt").out
    assert "South may not bid 5" in command("replay", "hand.txt", "--rules", "whiz").complaint
    Path("hand.txt").write_text(f"{FIRST_BID}; Rules: basic")
    assert "other rules than whiz" in command("hint", "hand.txt", "--rules", "whiz").complaint


def test_a_typed_round_takes_its_custom_rules_from_the_command(command, house):
    Path("hand.txt").write_text("Dealer: East; South: AKQJ...; Bids: 1")
    status, _, err = command("replay", "hand.txt", "--rules", house)
    assert (status, "Nobody may bid 1." in err) == (1, True)


def test_without_the_fast_extra_a_hint_is_a_bots_choice(hint, without_numpy):
    out = " ".join(hint(FIRST_BID).out.split())
    assert re.search(r'pip install ".\[fast\]". Hint, by rule of thumb: bid [4-7]$', out)


def test_under_a_rule_that_narrows_cards_a_hint_says_so_and_the_game_goes_on(command, my_bots):
    my_bots("from tests.house import MUST_BEAT\nRULES = spades.Rules(custom=[MUST_BEAT])")
    out = command("play", "--rules", "my_bots:RULES", "--seed", 7, typed=["hint", "3"]).out
    assert "The chances cannot be worked out: the custom rule 'must-beat' narrows" in out
    assert "Hint, by rule of thumb: bid" in out
    assert "South bids 3" in out


@pytest.fixture
def without_numpy(monkeypatch):
    for name in [name for name in sys.modules if name.startswith("spades.analysis")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)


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
    summary, _, heading, score, bids, hand, _, best, *others = out.splitlines()
    assert status == 0
    assert summary.startswith("Cy made 2 choices")
    assert heading == f"Round 1, the bidding: bid 13 cost {bid.loss:.1%}"
    assert tuple(map(spades.Card, hand.split()[1:])) == bid.view.hand
    assert score.strip() == "Score: Ann and Cy 0, 0 bags; Bob and Di 0, 0 bags"
    assert bids.strip() == "Bids: Ann 3, Bob 3"
    assert re.match(rf" +{bid.best.action} +{bid.best.win_chance:.1%}", best)
    assert re.search(rf" +bid 13 +{bid.chosen.win_chance:.1%} \S+ +0% ", "".join(others))


@pytest.mark.parametrize(
    ("loss", "error", "is_told"), [(0.004, 0, False), (0.02, 0.01, False), (0.03, 0.01, True)]
)
def test_only_a_loss_beyond_the_noise_is_told_with_the_tricks_so_far(
    review, monkeypatch, loss, error, is_told
):
    view = spades.view(spades.apply(CLAIMABLE, spades.parse_action("AS")), spades.WEST)
    best, worse, _ = spades.legal_actions(view)
    advice = Advice(best, 0.5, error, 0), Advice(worse, 0.5 - loss, error, 0)
    monkeypatch.setattr(analysis, "review", lambda *_, **__: [Decision(view, advice[1], advice)])
    out = " ".join(review(CLAIMABLE).out.split())
    tricks = "Trick 1 North J♣ East J♦ South J♠ West J♥ South wins Trick 2 South A♠ Hand:"
    assert (f"Won: North 0, East 0, South 1, West 0 {tricks}" in out) == is_told
    assert ("none clearly lowered" in out) != is_told


def test_a_typed_round_with_one_hand_is_reviewed_as_its_whole_game_is(review, command, blundered):
    Path("hand.txt").write_text(records.to_text(spades.view(blundered, NORTH)))
    typed = command("replay", "hand.txt", "--review", "--effort", EFFORT, "--json")
    assert json.loads(typed.out)["choices"]
    assert typed == review(blundered, "--json", "--seat", "north")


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
    assert out == "Seat 0 made 0 choices, and none clearly lowered the chance to win.\n"


def test_a_view_of_finished_rounds_or_a_spectators_cannot_be_reviewed(review):
    later = spades.deal(spades.claim(CLAIMABLE, SOUTH), seed=1)
    for view in (spades.view(later, SOUTH), spades.view(CLAIMABLE, None)):
        assert "needs the whole game" in review(view).complaint


def test_json_without_review_is_refused(command):
    assert "go with --review" in command("replay", "game.json", "--json").complaint


def test_a_review_without_the_fast_extra_says_what_to_install(review, blundered, without_numpy):
    assert 'pip install ".[fast]"' in review(blundered).complaint
