"""Small screens."""

import pytest
from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.positions import is_over, played, seated

from .people import PhoneUser

OUT_OF_SIGHT = """() => {
  const all = document.querySelectorAll("#prompt, #why, #choices > *, #hand > *, .plate");
  const fits = (box) => box.top >= 0 && box.left >= 0
    && box.bottom <= innerHeight + 1 && box.right <= document.documentElement.clientWidth + 1;
  return [...all].filter((node) => !fits(node.getBoundingClientRect())).map((n) => n.outerHTML);
}"""


def looks(view):
    return spades.Look() if spades.Look() in spades.legal_actions(view) else None


def is_asked_to_bid(state):
    return (state.phase, state.to_act) == ("bid", 0) and spades.view(state, 0).hand


@pytest.mark.parametrize("screen", [(360, 560), (568, 320)])
def test_the_prompt_the_bids_and_the_whole_hand_fit_a_small_phone(open_page, stage, screen):
    anna = open_page(stage.url, PhoneUser, name="Anna", screen=screen)
    for preset in presets.names():
        table = played(seated(presets.get(preset), "Anna", dealer=1), is_asked_to_bid, looks)
        anna.page.goto(stage.add_table(table))
        expect(anna["#hand [data-card]"]).to_have_count(table.state.rules.hand_size)
        assert anna.page.evaluate(OUT_OF_SIGHT) == [], preset


@pytest.mark.parametrize("screen", [(320, 500), (390, 664), (568, 320)])
def test_the_buttons_that_start_a_game_or_a_rematch_need_no_scrolling(open_page, stage, screen):
    link = stage.add_table(seated(presets.TOURNAMENT, None, "Bo"))
    anna = open_page(link, PhoneUser, name="Anna", screen=screen)
    open_page(link)
    expect(anna.button("Start the game without them")).to_be_visible()
    expect(anna["#sentences li"].first).to_be_in_viewport(ratio=0.9)
    assert anna.page.evaluate(OUT_OF_SIGHT) == []

    over = played(seated(presets.TOURNAMENT.replace(max_rounds=1), "Anna"), is_over)
    anna.page.goto(stage.add_table(over))
    expect(anna.button("Rematch")).to_be_visible()
    assert anna.page.evaluate(OUT_OF_SIGHT) == []
