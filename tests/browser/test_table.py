import json
import re

import pytest
from playwright.sync_api import expect

import spades
from docs.examples.online import store
from spades import presets
from tests.online.clients import SMALL
from tests.online.process import Process
from tests.online.secrecy import assert_nothing_leaked

from .people import CORNER, KeyboardUser, PhoneUser, preferred, turns

MARKUP = "<img src=x><b>&amp;"


def file_of(link, folder):
    return folder / f"{link.rpartition('/')[2]}.json"


def small_table(host, **rules):
    """Open a table with rules that the form does not offer."""
    host.page.get_by_role("combobox", name="Game").wait_for()
    body = {"token": host.page.evaluate("localStorage.token"), "rules": SMALL | rules}
    url = host.page.request.post(f"{host.site}tables", data=body).json()["url"]
    host.page.goto(host.site + url[1:])
    return host.page.url


def test_two_people_and_two_bots_finish_a_game_and_nothing_leaks(open_page, server, folder):
    host = open_page(server.url, KeyboardUser)
    link = host.open_table("INTERNET", rounds=2, exchange="In every round")
    friend, watcher = open_page(link, PhoneUser), open_page(link)
    host.sit("Host")
    friend.sit(MARKUP)
    host.press(host.button("Start the game without them"))

    made, reloaded = [], False
    for person, choices in turns(host, friend):
        if "look" in choices:
            assert person.cards("#hand") == []
        if person is friend and not reloaded and len(hand := friend.cards("#hand")) == 7:
            friend.page.reload()
            expect(friend.page.locator("#hand [data-card]")).to_have_count(7)
            assert (friend.cards("#hand"), friend.choices()) == (hand, choices)
            reloaded = True
        daring = ["blind nil"] if person is host and "blind nil" not in made else []
        made.append(preferred(choices, "exchange", *daring))
        person.move(made[-1])

    game = store.load(path := file_of(link, folder)).state
    assert reloaded
    assert any(action.startswith("give") for action in made)
    assert game.rounds[0].bids[0] == spades.BLIND_NIL
    winners = ["Host & South win", f"{MARKUP} & West win"][game.winner]
    points = [str(score.points).replace("-", "\N{MINUS SIGN}") for score in game.scores]
    for person, seat in [(host, 0), (friend, 1), (watcher, None)]:
        expect(person.page.locator("#winner")).to_have_text(winners)
        expect(person.page.locator("#sheet tr:last-child b")).to_have_text(points)
        expect(person.page.locator("#seats .name").nth(1)).to_have_text(MARKUP)
        assert person.page.locator("img").count() == 0
        assert_nothing_leaked(person.received, path, seat)


@pytest.mark.parametrize("preset", ["TWO_PLAYERS", "THREE_PLAYERS", "SOLO", "TOURNAMENT"])
def test_other_tables_are_played_on_a_phone(open_page, server, folder, preset):
    person = open_page(server.url, PhoneUser)
    link = person.open_table(preset, rounds=1)
    person.sit("Host")
    person.press(person.button("Start the game"))
    for _, choices in turns(person):
        if "keep" in choices:
            assert json.loads(person.received[-1])["view"]["offered"] in person.cards("#centre")
        person.move(preferred(choices))
        if person.cards("#last"):
            break
    person.press(person.button("Let a bot play for me"))
    expect(person.page.locator("#winner")).to_be_visible()
    assert_nothing_leaked(person.received, file_of(link, folder), 0)


def test_the_form_opens_each_preset_as_it_is_and_explains_a_conflict(open_page, server, folder):
    host = open_page(server.url)
    for name in presets.names():
        link = host.open_table(name, rounds="")
        assert store.load(file_of(link, folder)).state.rules == presets.get(name)
        host.page.goto(server.url)
    host.page.get_by_role("combobox", name="Game").select_option("SOLO")
    host.page.get_by_label("Partners exchange cards").select_option(label="In every round")
    host.press(host.button("Open a table"))
    expect(host.page.get_by_role("alert")).to_contain_text("partners")


def test_a_blind_nil_is_bid_with_the_cards_face_down(open_page, server):
    person = open_page(server.url)
    small_table(person, blind_nil=True, solo=True)
    person.sit("Host")
    person.press(person.button("Start the game"))
    expect(person.button("blind nil")).to_be_visible()
    expect(person.page.locator("#hand .back")).to_have_count(4)
    person.move("blind nil")
    expect(person.page.locator("#hand [data-card]")).to_have_count(4)
    expect(person.page.locator(".seat.near .figures")).to_contain_text("blind")


def test_a_wrong_card_is_explained_and_a_bot_can_sit_in(open_page, server):
    host = open_page(server.url)
    friend = open_page(host.open_table("INTERNET", rounds=5))
    host.sit("Host")
    friend.sit("Friend")
    host.press(host.button("Start the game"))
    for person, choices in turns(host, friend):
        if choices[0].startswith("play") and len(choices) < len(hand := person.cards("#hand")):
            break
        person.move(preferred(choices))
    wrong = next(card for card in hand if f"play {card}" not in choices)
    person.page.locator(f"#hand [data-card='{wrong}']").click(position=CORNER, force=True)
    expect(person.page.get_by_role("alert")).to_contain_text(re.compile("You m.*\\. Play "))
    assert person.cards("#hand") == hand

    person.press(person.button("Let a bot play for me"))
    expect(person.page.locator("#hand [data-card]")).not_to_have_count(len(hand))
    person.press(person.button("Take my seat back"))
    expect(person.button("Let a bot play for me")).to_be_visible()


def test_a_finished_trick_is_held_and_the_page_outlives_the_server(open_page, tmp_path):
    with Process(tmp_path, "--pace", "10") as server:
        host = open_page(server.url)
        friend = open_page(small_table(host, players=2))
        host.sit("Host")
        friend.sit("Friend")
        host.press(host.button("Start the game"))
        for person, choices in turns(host, friend):
            if person.cards("#last"):
                break
            person.move(choices[-1])

        other = friend if person is host else host
        trick = person.cards("#last")
        expect(person.page.locator("#trick .card").first).to_be_visible()
        person.move(choices[0])
        while json.loads(other.received[-1])["turn"] < json.loads(person.received[-1])["turn"]:
            other.page.wait_for_timeout(10)
        assert other.cards("#trick") == trick

        server.kill()
        expect(person.page.get_by_role("alert")).to_contain_text("connection is lost")
        server.start()
        other.page.reload()
        expect(person.page.get_by_role("alert")).to_be_empty()
        expect(other.page.locator("#prompt")).to_have_text("Your turn.")
        other.move(other.choices()[0])
        expect(person.page.locator("#trick.won .card")).to_have_count(2)


def test_a_link_to_no_table_says_so(open_page, server):
    page = open_page(f"{server.url}/tables/none").page
    expect(page.get_by_role("alert")).to_have_text("There is no such table: check the link")
