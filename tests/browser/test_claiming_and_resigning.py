"""Taking the rest, and resigning."""

import pytest
from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, claimable, played, seated
from tests.online.secrecy import assert_nothing_leaked

from .people import KeyboardUser, PhoneUser, stop_the_clock

RULES = spades.Rules(**SMALL)


def resign(person):
    person.press(person.button("Resign"))
    person.press(person.button("Yes, resign"))


@pytest.mark.parametrize("kind", [KeyboardUser, PhoneUser])
def test_everyone_sees_the_claimed_cards_even_after_a_reload(open_page, new_stage, tmp_path, kind):
    link = new_stage(pace=10).add_table(claimable("Anna", "Bo"))
    anna, bo = open_page(link, kind, name="Anna"), open_page(link, kind, name="Bo")
    watcher = open_page(link)
    expect(anna["#why"]).to_contain_text("You are sure of the last 3 tricks.")
    expect(bo["#prompt"]).to_contain_text("Waiting for Anna")
    expect(bo.button("Take the rest")).to_be_hidden()
    anna.press(anna.button("Take the rest"))
    (path,) = tmp_path.glob("*.json")
    for person, seat in (anna, 0), (bo, 1), (watcher, None), (watcher, None):
        expect(person["#claim"].get_by_text("took the last 3 tricks")).to_be_visible()
        expect(person["#claim"]).to_be_in_viewport(ratio=1)
        assert person.cards("#claim") == ["AD", "KS", "AS"]
        expect(person["#log"]).to_contain_text("Anna takes the last 3 tricks with A♦, K♠ and A♠")
        assert_nothing_leaked(person.received, path, seat)
        person.page.reload()


def test_a_player_who_is_sure_may_play_on_and_is_reminded_of_a_nil(open_page, stage):
    link = stage.add_table(claimable("Anna", "Bo", bid="nil"))
    anna = open_page(link, name="Anna")
    expect(anna["#why"]).to_contain_text("You are sure of the last 3 tricks, but you bid nil.")
    anna.page.keyboard.press("ArrowRight")
    anna.page.keyboard.press("Enter")
    expect(anna["#prompt"]).to_contain_text("Waiting for Bo")
    expect(anna.button("Take the rest")).to_be_hidden()
    assert anna.cards("#trick") == ["AD"]


def test_neither_is_offered_to_a_watcher_or_while_a_bot_has_the_seat(open_page, new_stage):
    link = new_stage(pace=10).add_table(claimable("Anna"))
    anna, watcher = open_page(link, name="Anna"), open_page(link)
    expect(anna.button("Take the rest")).to_be_visible()
    anna.press(anna.button("Let a bot play for me"))
    expect(anna["#game button:not(.card):visible"]).to_have_text(["Take my seat back"])
    expect(watcher["#prompt"]).to_contain_text("You are watching")
    expect(watcher["#game button:visible"]).to_have_count(0)


@pytest.mark.parametrize("kind", [KeyboardUser, PhoneUser])
def test_a_player_resigns_out_of_turn_in_the_first_round_after_confirming(open_page, stage, kind):
    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna, bo = open_page(link, name="Anna"), open_page(link, kind, name="Bo")
    watcher = open_page(link)
    bo.press(bo.button("Resign"))
    expect(bo.page.get_by_role("dialog")).to_have_accessible_description(
        "You resign for West too. The game ends for everyone, and Anna & South will win."
    )
    bo.press(bo.button("Keep playing"))
    expect(bo.page.get_by_role("dialog")).to_be_hidden()
    assert not stage.table(link).state.is_over

    resign(bo)
    expect(bo["#winner"]).to_be_in_viewport()
    watcher.page.reload()
    for person in anna, bo, watcher:
        expect(person["#winner"]).to_have_text("Anna & South win")
        expect(person["#why"]).to_have_text("Bo resigned for the team.")
        expect(person["#log li"]).to_contain_text(["Anna & South win", "Bo resigns"])
        expect(person.button("Resign")).to_be_hidden()
    bo.press(bo.button("Rematch"))
    expect(anna["#notice"]).to_have_text(
        "Bo resigned for the team. Anna & South win. A rematch begins."
    )
    expect(anna["#hand [data-card]"]).to_have_count(4)


@pytest.mark.parametrize("is_dealt", [False, True])
def test_a_resignation_shows_the_score_and_no_earlier_rounds_result(open_page, new_stage, is_dealt):
    table = played(seated(RULES, "Anna", "Bo"), lambda state: state.rounds)
    link = new_stage(pace=10).add_table(table.dealt() if is_dealt else table)
    resign(anna := open_page(link, name="Anna"))
    expect(anna["#why"]).to_have_text("Anna resigned for the team.")
    points = [str(score.points).replace("-", "\N{MINUS SIGN}") for score in table.state.scores]
    expect(anna[".result td b"]).to_have_text(points)
    expect(anna[".result"]).to_contain_text("Anna resigned")
    expect(anna["#sheet tbody tr"]).to_have_count(1)
    expect(anna[".figures"]).to_have_count(0)
    assert anna.cards("#trick") == []


def test_without_partners_the_page_says_who_wins_by_a_resignation_and_why(open_page, stage):
    anna = open_page(stage.url, KeyboardUser, name="Anna")
    for points, why in [
        ([90, 10, 20], "Anna resigned. Of the others, West has the most points."),
        ([90, 20, 20], "Of the others, East shares the lead, and is the first on Anna's left."),
    ]:
        scores = [spades.Score(each, 0) for each in points]
        anna.page.goto(stage.add_table(after(seated(presets.THREE_PLAYERS, "Anna", scores=scores))))
        resign(anna)
        expect(anna["#why"]).to_contain_text(why)


def test_the_question_outlasts_other_moves_but_not_the_game(open_page, stage):
    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna, bo = open_page(link, name="Anna"), open_page(link, name="Bo")
    bo.press(bo.button("Resign"))
    anna.move("bid 2")
    expect(bo["#prompt"]).to_have_text("How many tricks will you take?")
    expect(bo.button("Keep playing")).to_be_focused()
    resign(anna)
    expect(bo.page.get_by_role("dialog")).to_be_hidden()
    expect(bo["#why"]).to_have_text("Anna resigned for the team.")


def test_a_resignation_that_is_lost_on_the_way_is_reported(open_page, stage):
    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: "hello" in text and server.send(text))

    def prepare(page):
        stop_the_clock(page)
        page.route_web_socket("**/socket", relay)

    link = stage.add_table(after(seated(RULES, "Anna")))
    resign(anna := open_page(link, KeyboardUser, name="Anna", prepare=prepare))
    anna.page.clock.run_for(6000)
    expect(anna["#notice"]).to_have_text("Your resignation did not arrive, so the game goes on.")
