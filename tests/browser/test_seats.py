"""Nobody loses a seat by surprise."""

import pytest
from attrs import evolve
from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, is_over, played, seated

from .people import Person, PhoneUser

RULES = spades.Rules(**SMALL, max_rounds=1)


@pytest.mark.parametrize("kind", [Person, PhoneUser])
def test_a_host_who_is_away_when_a_friend_starts_is_kept_a_seat(open_page, stage, kind):
    link = stage.add_table(seated(RULES, None, "Bo"))
    bo = open_page(link, kind, name="Bo")
    expect(bo["#why"]).to_have_text("The host has not sat down, so a seat will be kept for them.")
    expect(bo["#why"]).to_be_in_viewport()
    bo.press(bo.button("Start the game"))
    expect(bo["#why"]).to_have_text("Host has left. You can call a bot.")
    open_page(link, name="Anna").move("bid 2")
    expect(bo["#prompt"]).to_have_text("How many tricks will you take?")


def test_a_friend_is_told_that_a_full_table_leaves_the_host_out(open_page, stage):
    link = stage.add_table(seated(presets.TWO_PLAYERS, "Bo", "Cy"))
    bo = open_page(link, name="Bo")
    expect(bo["#why"]).to_have_text("The host has no seat, and could only watch.")
    bo.press(bo.button("Start the game without them"))
    expect(bo["#seats .figures"]).to_have_count(2)
    expect(open_page(link, name="Anna")["#prompt"]).to_contain_text("You are watching.")


def test_the_host_is_told_of_friends_who_are_still_typing_a_name(open_page, stage):
    link = stage.add_table(seated(RULES, "Anna"))
    anna, typing, leaving = open_page(link, name="Anna"), open_page(link), open_page(link)
    expect(anna["#why"]).to_contain_text("2 guests have no seat yet")
    leaving.page.close()
    expect(anna["#why"]).to_contain_text("1 guest has no seat yet")
    anna.press(anna.button("Start the game without them"))
    expect(typing["#notice"]).to_have_text("The game has started without you, so you are watching.")


def test_a_rematch_gives_a_player_their_seat_back_from_a_bot(open_page, stage):
    table = played(seated(RULES, "Anna", "Bo"), is_over)
    anna, bo, *empty = table.players
    link = stage.add_table(evolve(table, players=(anna, evolve(bo, bot=True), *empty)))
    anna, bo = open_page(link, name="Anna"), open_page(link, name="Bo")
    expect(bo["#why"]).to_contain_text("A rematch gives you your seat back.")
    anna.press(anna.button("Rematch"))
    expect(bo.button("Let a bot play for me")).to_be_visible()
    assert not stage.table(bo.page.url).is_bot(1)


def test_bots_have_names_at_a_table_of_two_or_three(open_page, stage):
    anna = open_page(stage.url, name="Anna")
    for rules, bots in (presets.TWO_PLAYERS, ["South"]), (presets.THREE_PLAYERS, ["East", "West"]):
        anna.page.goto(stage.add_table(after(seated(rules, "Anna"))))
        expect(anna["#seats .name"]).to_have_text(["Anna", *bots])
        expect(anna["#game"]).not_to_contain_text("Seat ")


@pytest.mark.parametrize("event", [{"isComposing": True}, {"keyCode": 229}])
def test_the_enter_that_confirms_an_input_methods_text_takes_no_seat(open_page, stage, event):
    friend = open_page(stage.add_table(seated(RULES, "Anna")))
    field = friend.page.get_by_label("Your name")
    field.fill("山")
    field.dispatch_event("keydown", {"key": "Enter", **event})
    field.fill("山田")
    field.press("Enter")
    expect(friend[".seat.near .name"]).to_have_text("山田")


def test_a_name_pasted_with_direction_marks_is_taken_without_them(open_page, stage):
    link = stage.add_table(seated(RULES, "Anna"))
    open_page(link).sit("\u202a\u200eBo Li\u200f\u202c")
    assert stage.table(link).players[1].name == "Bo Li"
