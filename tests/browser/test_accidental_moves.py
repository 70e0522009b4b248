"""No move is made by accident."""

import pytest
from playwright.sync_api import expect

from spades import presets

from .people import Person, PhoneUser, stop_the_clock
from .stage import after, seated


def double_click(person, name, answered):
    """Click twice on one spot, 0.4 s apart, with the answer on the screen in between."""
    box = person.button(name).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    click = person.page.touchscreen.tap if person.touch else person.page.mouse.click
    click(*spot)
    answered.wait_for()
    person.page.clock.run_for(400)
    person.page.evaluate("addEventListener('click', ({ target }) => { window.hit = target; })")
    click(*spot)
    assert person.page.wait_for_function("window.hit").evaluate("hit => hit.className") == "shield"
    person.page.clock.run_for(400)


@pytest.mark.parametrize("kind", [Person, PhoneUser])
def test_a_double_click_on_look_places_no_bid(open_page, stage, kind):
    link = stage.add_table(after(seated(presets.INTERNET, "Anna", "Bo")))
    anna = open_page(link, kind, name="Anna", prepare=stop_the_clock)
    double_click(anna, "look", answered=anna.button("13"))
    anna.choose("bid 13")
    expect(anna["#prompt"]).to_contain_text("Waiting for Bo")
    assert str(stage.table(link).state.bids[0]) == "bid 13"


def test_a_double_click_opens_one_table_and_takes_one_seat(open_page, stage):
    host = open_page(stage.url, prepare=stop_the_clock)
    double_click(host, "Open a table", answered=host.button("Sit here"))
    host.page.get_by_label("Your name").fill("Anna")
    double_click(host, "Sit here", answered=host.button("Stand up"))
    assert len(stage.rooms) == 1
    assert stage.table(host.page.url).players[0].name == "Anna"


def test_a_second_enter_while_the_server_is_slow_opens_no_second_table(open_page, stage):
    host, held = open_page(stage.url), []
    host.page.route("**/tables", lambda route: held.append(route))
    with host.page.expect_request("**/tables"):
        host.button("Open a table").press("Enter")
    host.page.keyboard.press("Enter")
    host.page.evaluate("fetch('/presets')")
    (request,) = held
    request.continue_()
    expect(host.button("Sit here")).to_be_visible()


def test_choosing_a_game_keeps_the_numbers_that_were_typed(open_page, stage):
    host = open_page(stage.url)
    host.page.get_by_label("Target score").fill("250")
    host.open_table("WHIZ", rounds=3)
    rules = stage.table(host.page.url).state.rules
    assert rules == presets.WHIZ.replace(target=250, max_rounds=3)
