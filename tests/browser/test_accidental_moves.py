"""No move is made by accident."""

import pytest
from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.positions import after, claimable, seated

from .people import CORNER, Person, PhoneUser, stop_the_clock


def double_click(person, name, answered):
    """Click twice on one spot, 0.4 s apart, with the answer on the screen in between."""
    box = person.button(name).bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    click = person.page.touchscreen.tap if person.touch else person.page.mouse.click
    click(*spot)
    answered.wait_for()
    person.page.clock.run_for(400)
    person.page.evaluate("hit = null, onclick = ({ target }) => { hit = target; }, 0")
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


@pytest.mark.parametrize("kind", [Person, PhoneUser])
def test_a_double_click_neither_confirms_a_resignation_nor_follows_a_claim(open_page, stage, kind):
    link = stage.add_table(claimable("Anna", max_rounds=1))
    anna = open_page(link, kind, name="Anna", prepare=stop_the_clock)
    anna.button("Resign").scroll_into_view_if_needed()
    double_click(anna, "Resign", answered=anna.button("Yes, resign"))
    anna.page.keyboard.press("Enter")
    anna.button("Take the rest").scroll_into_view_if_needed()
    double_click(anna, "Take the rest", answered=anna.button("Rematch"))
    assert (stage.table(link).state.ending, stage.table(link).rematch) == ("rounds", None)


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


def giving(stage):
    table = seated(spades.Rules(exchange=True, exchange_deficit=None), "Anna", "Bo", "Cy", "Di")
    return stage.add_table(after(table, *["bid 3"] * 4, "exchange"))


def spot_on(person, card):
    box = person[f"#hand [data-card='{card}']"].bounding_box()
    return box["x"] + CORNER["x"], box["y"] + CORNER["y"]


@pytest.mark.parametrize("kind", [Person, PhoneUser])
def test_a_double_click_gives_one_card_and_a_quick_click_beside_it_another(open_page, stage, kind):
    anna = open_page(giving(stage), kind, name="Anna", prepare=stop_the_clock)
    anna.wait_for_choices()
    first, second = anna.cards("#hand")[1:3]
    click = anna.page.touchscreen.tap if anna.touch else anna.page.mouse.click
    here, beside = spot_on(anna, first), spot_on(anna, second)
    click(*here)
    expect(anna["#prompt"]).to_contain_text("2 of 2")
    click(*here)
    click(beside[0] - 10, beside[1])
    expect(anna["#prompt"]).to_contain_text("Waiting for Cy")
    given = [str(action) for _, action in stage.table(anna.page.url).state.history[-2:]]
    assert given == [f"give {first}", f"give {second}"]


def test_two_cards_chosen_before_the_server_answers_are_both_given(open_page, stage):
    anna = open_page(giving(stage), name="Anna")
    anna.wait_for_choices()
    hand = anna.cards("#hand")
    anna["#hand .card"].evaluate_all("cards => [0, 0, 1, 2].forEach(at => cards[at].click())")
    expect(anna["#prompt"]).to_contain_text("Waiting for Cy")
    assert anna.cards("#hand") == hand[2:]
    assert not any('"type": "error"' in text for text in anna.received)
