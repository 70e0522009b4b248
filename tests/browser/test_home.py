"""The home page."""

from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, is_over, played, seated


def test_choosing_a_game_keeps_the_numbers_and_house_rules_already_set(open_page, stage):
    host = open_page(stage.url)
    host.page.get_by_label("Target score").fill("250")
    host.page.get_by_label("Leading spades").select_option(label="At any time")
    host.open_table("JOKERS", rounds=3)
    rules = stage.table(host.page.url).state.rules
    assert rules == presets.JOKERS.replace(target=250, max_rounds=3, must_break_spades=False)


def test_the_home_page_lists_this_browsers_tables_in_play(open_page, stage):
    stage.add_table(played(seated(spades.Rules(**SMALL, max_rounds=1), "Anna"), is_over))
    stage.add_table(seated(presets.WHIZ))
    link = stage.add_table(after(seated(presets.JOKERS, "Anna", "<b>Bo</b>")))
    anna, stranger = open_page(stage.url, name="Anna"), open_page(stage.url)
    expect(anna["#tables a"]).to_have_text(
        ["Anna, <b>Bo</b>Jokers · Round 1 · Your turn", "Nobody is seated yetWhiz · Not started"]
    )
    anna.press(anna["#tables a"].first)
    expect(anna.page).to_have_url(link)
    expect(anna["#prompt"]).to_have_text("How many tricks will you take?")
    expect(stranger.button("Open a table")).to_be_visible()
    expect(stranger["#mine"]).to_be_hidden()


def test_the_list_is_fresh_when_the_back_button_restores_the_page(open_page, stage):
    anna = open_page(stage.url, name="Anna")
    expect(anna.button("Open a table")).to_be_visible()
    stage.add_table(seated(presets.WHIZ))
    # Playwright turns the browser's cache of pages off, so the test sends its event.
    anna.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(anna["#tables a"]).to_have_count(1)
