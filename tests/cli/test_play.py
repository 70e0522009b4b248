import io
import sys
from pathlib import Path

import pytest

import spades
from spades import SOUTH, Bid, Card, Give, Play, records
from spades._cli import main
from spades._cli.play import read_action
from tests.cli.games import (
    CLAIMABLE,
    ONE_ROUND,
    SECRETIVE,
    SHORT,
    interrupted,
    last_choices,
    rules_file,
    stacked_round,
)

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
    state = stacked_round(SHORT.replace(opening_lead="high_bidder"), HANDS, actions)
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


def test_a_claim_that_is_not_sure_is_neither_offered_nor_taken(play):
    before = stacked("1 2 nil 1 JD AD AH JC")
    out = play(typed=["claim"]).out
    assert "or claim" not in out
    assert "South may not claim, since another seat might still win a trick (rule 9.1)" in out
    assert records.load("game.json") == before


def test_a_sure_claim_is_offered_shows_its_cards_and_can_be_undone(play):
    records.save(CLAIMABLE, "game.json")
    out = play(typed=["claim"]).out
    assert "Your lead, or claim (the rest are yours): claim" in out
    assert "South claims the rest, showing Q♠ K♠ A♠" in out
    assert records.load("game.json").rounds[0].tricks_won == (0, 0, 4, 0)
    play(typed=["undo"])
    assert records.load("game.json") == CLAIMABLE


def test_resigning_must_be_confirmed_and_is_told_as_why_the_game_ended(play):
    before = stacked("1 2")
    play(typed=["resign", "no", "resign", "", "resign", "2", "resign"])
    assert records.load("game.json") == before
    for typed in (["resign", "Yes"], []):
        out = play(typed=typed).out
        assert out.endswith("\nSouth resigned the game (rule 9.2).\nEast-West wins. Bad luck.\n")
        assert out.count("resigned") == 1
    assert records.load("game.json") == spades.resign(before, SOUTH)


def test_waiting_penalties_are_shown_and_no_undo_takes_one_away(play):
    before = spades.penalize(stacked("1 2 nil 1 JD"), 0, forfeit=2, adjustment=-20)
    records.save(before, "game.json")
    out = play(typed=["undo"]).out
    assert "Still to be scored: North-South, 2 tricks forfeited and -20 points" in out
    assert "so that move stands" in out
    assert records.load("game.json") == before


def test_a_round_that_was_thrown_in_is_dealt_afresh_from_the_seed(play):
    thrown_in = spades.redeal(spades.deal(spades.new_game(dealer=0), seed=7), next_dealer=True)
    records.save(thrown_in, "game.json")
    assert "The round was thrown in, for East to deal" in play("--seed", 7).out
    assert records.load("game.json") == spades.deal(thrown_in, seed=7)
    assert play("--seed", 7).status == 0
    assert "another seed" in play("--seed", 8).complaint


def test_a_game_with_custom_rules_is_resumed_only_with_them_and_imports_nothing(command, house):
    outcome = command("play", "--rules", house, "--seed", 7, typed=["1", "2"])
    said = " ".join(outcome.out.split())
    assert "South may not bid 1, since the custom rule 'no-ones' says \"Nobody may bid 1." in said
    assert "(rule no-ones)" not in said
    resume = outcome.err.splitlines()[-1].removeprefix("Saved; to resume: spades ")
    assert resume == "play --rules house:RULES --seed 7 --save spades-1.json"
    saved = Path("spades-1.json").read_bytes()
    assert b"house" not in saved
    del sys.modules["house"]
    for start in (["play", "--save"], ["replay"], ["hint"]):
        assert "--rules module:name" in command(*start, "spades-1.json").complaint
    assert "house" not in sys.modules
    assert Path("spades-1.json").read_bytes() == saved
    assert "bid 2, won" in command(*resume.split()).out
    assert "South bids 2" in command("replay", "spades-1.json", "--rules", house).out


def test_a_custom_rule_that_fails_is_not_blamed_on_a_bot(play, my_bots):
    my_bots(
        "rule = spades.CustomRule('x', 'X.', allows_bid=lambda v, _: not any(v.bids) or 1 / 0)\n"
        "RULES = spades.Rules(custom=[rule])"
    )
    complaint = play("--rules", "my_bots:RULES", "--seed", 7).complaint
    assert complaint == "spades: the custom rule 'x' raised ZeroDivisionError"


def test_a_typed_round_is_not_overwritten_by_a_saved_game(play):
    Path("game.json").write_text(text := records.to_text(CLAIMABLE))
    assert "game.json" in play().complaint
    assert Path("game.json").read_text() == text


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
