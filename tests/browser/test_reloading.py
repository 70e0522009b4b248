"""A reload forgets nothing."""

from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, played, seated


def test_the_rounds_log_is_the_same_after_a_reload(open_page, stage):
    rules = spades.Rules(**SMALL, target=None, floor=None, max_rounds=10)
    table = played(seated(rules, "Anna"), lambda state: len(state.rounds) == 7).dealt()
    anna = open_page(stage.add_table(table), name="Anna")
    for _ in range(3):
        anna.move(anna.wait_for_choices()[-1])
    anna.wait_for_choices()
    log = anna["#log li"].all_inner_texts()
    assert log[-1].endswith("deals round 8")
    assert sum("Anna plays" in line for line in log) == 2
    anna.page.reload()
    expect(anna["#log li"]).to_have_text(log)


def test_the_exchange_stays_on_show_and_a_partner_who_was_away_sees_what_is_new(open_page, stage):
    rules = spades.Rules(exchange=True, exchange_deficit=None)
    table = seated(rules, "Anna", "Bo", "Cy", "Di")
    link = stage.add_table(after(table, *["bid 3"] * 4, "exchange", "give 2C", "give AS"))
    cy = open_page(link, name="Cy")
    expect(cy["#hand [data-card]"]).to_have_count(15)
    assert cy.cards("#hand", ".new") == ["2C", "AS"]
    cy.move("give QC")
    cy.move("give 3S")
    cy.page.reload()
    expect(cy["#note"]).to_have_text("You gave Q♣ and 3♠. You received 2♣ and A♠.")
    assert cy.cards("#hand", ".new") == ["2C", "AS"]


def test_the_card_just_drawn_is_marked(open_page, stage):
    link = stage.add_table(after(seated(presets.TWO_PLAYERS, "Anna"), "keep", "keep"))
    anna = open_page(link, name="Anna")
    anna.wait_for_choices()
    (first,) = anna.cards("#hand")
    anna.move("discard")
    anna.page.reload()
    expect(anna["#hand [data-card]"]).to_have_count(2)
    assert anna.cards("#hand", ".new") == [card for card in anna.cards("#hand") if card != first]
