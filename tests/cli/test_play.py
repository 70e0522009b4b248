import io
import sys
from pathlib import Path

import pytest

import spades
from spades import SOUTH, Bid, Card, Give, Play, analysis, records
from spades._cli import main
from spades._cli.display import action_name
from spades._cli.play import read_action
from tests.cli.games import ONE_ROUND, SECRETIVE, SHORT, interrupted, last_choices, rules_file

HANDS = ["JC QC KC AC", "JD QD KD JH", "AD QH KH AS", "AH JS QS KS"]


@pytest.fixture
def play(command):
    def run(*options, save="game.json", typed=()):
        return command("play", *options, *(["--save", save] if save else []), typed=typed)

    return run


def seeded(rules=SHORT):
    return "--rules", rules_file(rules), "--seed", "7", "--bot", "random"


def stacked(actions):
    """Save a game in which North bids first and East leads first."""
    state = spades.new_game(SHORT.replace(opening_lead="high_bidder"), dealer=spades.WEST)
    state = spades.deal(state, deck=spades.stack_deck(state, HANDS))
    for action in actions.split():
        state = spades.apply(state, spades.parse_action(action))
    records.save(state, "game.json")
    return state


@pytest.mark.parametrize("name", ONE_ROUND)
def test_every_preset_can_be_played_to_the_end(play, name):
    outcome = play(
        "--rules", rules_file(ONE_ROUND[name]), "--seed", 1, typed=last_choices("game.json")
    )
    assert (outcome.status, outcome.err) == (0, "")
    end = records.load("game.json")
    assert end.is_over
    assert spades.scoresheet(end.rules, end.rounds) in outcome.out
    assert "\x1b" not in outcome.out


def test_the_table_the_bids_the_last_trick_the_score_and_the_playable_cards_are_in_sight(play):
    stacked("1 2 nil 1 JD AD AH JC")
    screen = " ".join(play().out.split())
    for part in (
        "bid 2, won 0", "nil, won 1", "West, dealer", "North-South 0 0", "Last trick", "East J♦",
        "South A♦ won", "Hand Q♥ K♥ A♠", "Your lead:",
    ):  # fmt: skip
        assert part in screen


def test_a_wrong_card_is_explained_and_asked_again(play):
    before = stacked("1 2 nil 1 JH")
    out = play(typed=["AS", "AH", "[b]\x1b[2J", "", "kh"]).out
    assert "Playable Q♥ K♥ Your card:" in " ".join(out.split())
    assert "South must follow hearts: play Q♥ or K♥" in out
    assert "South does not hold A♥" in out
    assert r"'[b]\x1b[2j' is not a card" in out
    assert "\x1b" not in out
    assert records.load("game.json").history[len(before.history)] == (SOUTH, Play(Card("KH")))


def test_a_wrong_bid_is_explained_and_asked_again(play):
    stacked("nil 2")
    out = play(typed=["nil", "blind", "lots", "n", "2"]).out
    assert "this table has no blind nil" in out
    assert "Your bid (1 to 4):" in out
    assert "partners may not both bid nil" in out
    assert "'lots' is not one of your choices" in out
    assert records.load("game.json").bids[SOUTH] == Bid(2)


@pytest.mark.parametrize(
    ("typed", "card"),
    [
        ("qh", "QH"), ("♥q", "QH"), ("10 d", "TD"), ("play td", "TD"), ("ten of diamonds", "TD"),
        ("the ace of spades", "AS"), ("2 club", "2C"), ("k hearts", "KH"), ("big joker", "BJ"),
    ],
)  # fmt: skip
def test_cards_are_read_in_any_usual_spelling(typed, card):
    view = spades.view(stacked("1 2 nil 1 JH"), SOUTH)
    assert read_action(view, typed) == Play(Card(card))


def test_enter_plays_the_only_legal_card(play):
    stacked("1 2 nil 1 JD")
    play(typed=[""])
    assert (SOUTH, Play(Card("AD"))) in records.load("game.json").history


def test_a_hand_is_hidden_until_the_blind_bid_and_then_cards_are_exchanged(play):
    state = spades.deal(spades.new_game(SECRETIVE, dealer=spades.EAST), seed=1)
    records.save(state, "game.json")
    first, second, *_ = state.hands[SOUTH]
    out = play("--seed", 1, typed=["hint", "3", "blind", "y", first, f"give {second}"]).out
    before, after = out.split("South bids blind nil")
    assert not set(before) & set("♣♦♥♠")
    assert "South receives" in after
    history = records.load("game.json").history
    assert (SOUTH, Give(first)) in history
    assert (SOUTH, Give(second)) in history


def test_hint_help_and_score_make_no_move(play):
    before = stacked("1 2 nil 1 JD")
    out = play(typed=["hint", "help", "score", "quit", "AD"]).out
    assert "Hint: play A♦" in out
    assert "take back your last move" in out
    assert "Contract" in out
    assert records.load("game.json") == before


def test_a_hint_gives_the_three_best_choices_with_their_chances(play):
    view = spades.view(stacked("1 2"), SOUTH)
    out = " ".join(play(typed=["hint"]).out.split())
    rows = [
        f"{action_name(view.rules, a.action)} {a.win_chance:.1%} {a.error:.1%} {round(a.points):+}"
        for a in analysis.advise(view)[:3]
    ]
    assert f"Points this round {' '.join(rows)} Your bid" in out


def test_without_the_fast_extra_a_hint_is_a_bots_choice(play, monkeypatch):
    monkeypatch.setitem(sys.modules, "spades.analysis", None)
    stacked("1 2 nil 1 JD")
    out = play(typed=["hint"]).out
    assert "Hint: play A♦" in out
    assert ".[fast]" in out
    assert "%" not in out


def test_the_rules_can_be_read_at_any_turn(play):
    stacked("1 2")
    assert "The highest bidder leads first" in play(typed=["rules"]).out


def test_a_narrowed_choice_is_explained_before_the_question(play):
    stacked("1 2 nil 1 JH")
    assert "South must follow hearts (rule 5.2)" in play().out


def test_undo_goes_back_to_the_last_move_of_the_person(play):
    before = stacked("1 2")
    assert "no move to undo" in play(typed=["undo", "1", "undo"]).out
    assert records.load("game.json") == before


def test_a_move_made_after_an_undo_is_told(play):
    stacked("1 2")
    out = play(typed=["1", "undo", "2"]).out
    assert (out.count("South bids 1"), out.count("South bids 2")) == (1, 1)


def test_breaks_hints_and_undo_do_not_change_a_seeded_game(play):
    play(*seeded(SECRETIVE), save="whole.json", typed=last_choices("whole.json"))
    for _ in range(3):

        def dithering():
            yield from last_choices("game.json", 5)
            yield from ("hint", "undo", "undo")

        assert play(*seeded(SECRETIVE), typed=interrupted(dithering())).status == 130
    play(*seeded(SECRETIVE), typed=last_choices("game.json"))
    assert records.load("whole.json").is_over
    assert records.load("game.json") == records.load("whole.json")


def test_undo_past_a_deal_brings_the_same_deal_again_even_without_the_seed(play):
    play(*seeded(), typed=last_choices("game.json", 5))
    before = records.load("game.json")
    assert (before.round_number, before.bids[SOUTH]) == (2, None)
    play(typed=["undo", ""])
    assert records.load("game.json").hands == before.hands


def test_games_without_a_seed_differ(play):
    play(save="one.json")
    play(save="other.json")
    assert records.load("one.json").hands != records.load("other.json").hands


@pytest.mark.parametrize(
    ("options", "fault"),
    [(["--rules", "standard"], "other rules than standard"), (["--seed", "8"], "another seed")],
)
def test_a_saved_game_is_not_resumed_as_a_different_one(play, options, fault):
    play(*seeded(), typed=["1"])
    saved = Path("game.json").read_bytes()
    assert fault in play(*options).complaint
    assert Path("game.json").read_bytes() == saved


@pytest.mark.parametrize("text", ["shopping", records.dumps(spades.view(spades.new_game(), 0))])
def test_a_file_that_holds_no_whole_game_is_left_alone(play, text):
    Path("game.json").write_text(text)
    assert "game.json" in play().complaint
    assert Path("game.json").read_text() == text


def test_a_finished_game_is_shown_and_not_replaced(play):
    play(*seeded(), typed=last_choices("game.json"))
    end = records.load("game.json")
    assert "Game over" in play(typed=["1"]).out
    assert records.load("game.json") == end


@pytest.mark.parametrize(
    ("body", "fault"),
    [("1 / 0", "ZeroDivisionError"), ("spades.parse_action('JC')", "card_not_held")],
)
def test_a_failing_bot_loses_no_move_and_shows_no_card(play, my_bots, body, fault):
    my_bots(f"def bot(view, rng): return {body}")
    stacked("1 2 nil 1 JH")
    complaint = play("--bot", "my_bots:bot", typed=["KH"]).complaint
    assert fault in complaint
    assert "AH" not in complaint
    assert records.load("game.json").trick[-1] == (SOUTH, Card("KH"))


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
@pytest.mark.parametrize("width", [30, 80])
def test_a_terminal_without_suit_symbols_gets_letters(monkeypatch, encoding, width):
    stacked("1 2 nil 1 JH")
    screen = io.TextIOWrapper(io.BytesIO(), encoding)
    monkeypatch.setenv("COLUMNS", str(width))
    monkeypatch.setattr(sys, "stdout", screen)
    monkeypatch.setattr(sys, "stdin", io.StringIO("AS\nKH\n"))
    assert main(["play", "--save", "game.json"]) == 0
    text = screen.buffer.getvalue().decode("ascii")
    assert "play QH or KH" in " ".join(text.split())
    assert "\\" not in text


def test_the_other_players_can_be_a_program(play):
    Path("bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin: print(json.loads(line)['view']['legal'][-1], flush=True)"
    )
    stacked("")
    play("--bot", f"'{sys.executable}' bot.py", typed=["1"])
    assert records.load("game.json").bids == (Bid(4), Bid(4), Bid(1), Bid(4))
