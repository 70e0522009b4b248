import re
from pathlib import Path

import pytest

import spades
from spades import Phase, presets, records
from tests.cli.games import CLAIMABLE, ONE_ROUND, SECRETIVE, SHORT, states

GAME = states(SECRETIVE)
FIRST_LEAD = next(state for state in GAME if state.phase is Phase.PLAY)


@pytest.fixture
def replay(command):
    def run(game, *options):
        records.save(game, "game.json")
        status, out, err = command("replay", "game.json", *options)
        assert (status, err) == (0, "")
        return out

    return run


def cards(text):
    return [spades.Card(name) for name in re.findall(r"(?:10|\w)[♣♦♥♠]|[BL]J", text)]


@pytest.mark.parametrize("name", ONE_ROUND)
def test_every_trick_is_shown_in_order_with_its_winner(replay, name):
    end = states(ONE_ROUND[name])[-1]
    out = replay(end)
    shown = [line for line in out.splitlines() if line.startswith("Trick")]
    tricks = [trick for played in end.rounds for trick in played.tricks]
    assert [cards(line) for line in shown] == [[card for _, card in t.plays] for t in tricks]
    winners = [line.split("   ")[-1] for line in shown]
    assert winners == [f"{end.rules.seat_name(trick.winner)} wins" for trick in tricks]
    assert out.endswith(" wins.\n")


def test_the_whole_game_shows_every_hand_and_every_card_given(replay):
    out = replay(FIRST_LEAD)
    assert set(cards(out)) == set(SECRETIVE.deck)
    given = [move[1].card for move in FIRST_LEAD.history[1:] if isinstance(move[1], spades.Give)]
    assert given
    assert cards("".join(re.findall("gives .*", out))) == given
    assert out.endswith("The game is not over.\n")


@pytest.mark.parametrize(("name", "seat"), [("north", 0), ("E", 1), ("2", 2), ("West", 3)])
def test_a_seat_is_shown_only_its_own_cards(replay, name, seat):
    held = {card for state in GAME[: GAME.index(FIRST_LEAD) + 1] for card in state.hands[seat]}
    assert set(cards(replay(FIRST_LEAD, "--seat", name))) == held


def test_a_hidden_hand_stays_hidden(replay):
    out = replay(GAME[1], "--seat", "south")
    assert "face down" in out
    assert not cards(out)


@pytest.mark.parametrize("seat", [spades.SOUTH, None])
@pytest.mark.parametrize("state", [GAME[0], GAME[-6], GAME[-1]])
def test_a_view_shows_the_same_tricks_and_scores_as_its_game(replay, state, seat):
    def outline(text):
        return re.findall(r"^(?:Trick|Round|\d|.*East-West|.*wins|The game).*", text, re.MULTILINE)

    assert outline(replay(spades.view(state, seat))) == outline(replay(state))


def test_a_view_cannot_be_shown_from_another_seat(command):
    records.save(spades.view(FIRST_LEAD, spades.SOUTH), "view.json")
    assert command("replay", "view.json", "--seat", "south").status == 0
    assert "only what South saw" in command("replay", "view.json", "--seat", "west").complaint


def test_an_unknown_seat_gets_the_choices(command):
    records.save(spades.new_game(presets.TWO_PLAYERS), "game.json")
    assert "use Seat 0 or Seat 1" in command("replay", "game.json", "--seat", "north").complaint


def test_rules_check_that_the_record_was_played_under_them(command):
    records.save(spades.new_game(presets.WHIZ), "game.json")
    assert command("replay", "game.json", "--rules", "whiz").status == 0
    complaint = command("replay", "game.json", "--rules", "internet").complaint
    assert complaint.endswith("has other rules than internet: bidding is whiz, not free")


def test_a_record_that_breaks_the_rules_shows_nothing(command):
    state = spades.apply(spades.deal(spades.new_game(SHORT), seed=1), spades.Bid(3))
    Path("game.json").write_text(records.dumps(state).replace("bid 3", "bid 9"))
    outcome = command("replay", "game.json")
    assert "round 1" in outcome.complaint
    assert outcome.out == ""


def test_a_zero_bid_is_not_called_nil_at_a_table_without_nil(replay):
    state = spades.deal(spades.new_game(SHORT.replace(zero_bid="plain")), seed=1)
    out = replay(spades.apply(state, spades.Bid(0)))
    assert "bids 0" in out
    assert "nil" not in out


@pytest.mark.parametrize("as_view", [False, True])
def test_every_interruption_is_told_in_its_order(replay, as_view):
    state = spades.claim(spades.penalize(CLAIMABLE, 0, forfeit=1), spades.SOUTH)
    state = spades.redeal(spades.deal(spades.penalize(state, 1, adjustment=30), seed=1))
    state = spades.resign(spades.deal(state, seed=1), spades.EAST)
    out = replay(spades.view(state, None) if as_view else state)
    forfeit, claim = (
        "Penalty: North-South, 1 trick forfeited (rule 9.4).",
        "South claims the rest, showing Q♠ K♠ A♠",
    )
    assert re.findall(r".*(?:\(rule|claims).*", out) == [
        *([claim, forfeit] if as_view else [forfeit, claim]),
        "Adjustment: East-West, +30 points (rule 9.4).",
        "The round was thrown in, for North to deal (rule 9.3).",
        "East resigned the game (rule 9.2).",
    ]
    assert out.endswith("North-South wins.\n")


def test_a_seat_sees_the_cards_played_before_a_redeal_but_no_other_hand(replay):
    state = spades.redeal(spades.apply(CLAIMABLE, spades.parse_action("AS")))
    seen = spades.parse_cards("JD QD KD AD JC JS JH AS")
    assert set(cards(replay(state, "--seat", "east"))) == set(seen)
    assert not cards(replay(spades.view(state, spades.EAST)))
    assert set(cards(replay(state))) == set(SHORT.deck)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_round_or_a_record_may_come_from_standard_input(replay, command, encoding):
    shown = replay(CLAIMABLE)
    for text in (records.to_text(CLAIMABLE), records.dumps(CLAIMABLE)):
        assert command("replay", "-", typed=text.encode(encoding)) == (0, shown, "")
