"""What goes wrong gets a plain message."""

from playwright.sync_api import expect

import spades
from docs.examples.online import room, store
from tests.online.clients import SMALL
from tests.online.positions import after, seated

RULES = spades.Rules(**SMALL)


def test_a_name_may_have_a_new_emoji_but_may_not_be_invisible_or_taken(open_page, stage):
    friend = open_page(stage.add_table(seated(RULES, "Anna")))
    for name, why in ("\N{HANGUL FILLER}", "that can be seen"), (" anna", "Another seat has that"):
        friend.page.get_by_label("Your name").fill(name)
        friend.page.keyboard.press("Enter")
        expect(friend["#notice"]).to_contain_text(why)
    friend.sit(name := "Bo " + "\U0001fa77" * 17)
    expect(friend[".seat.near .name"]).to_have_text(name)


def test_a_link_with_punctuation_after_it_leads_to_its_table(open_page, stage):
    link = stage.add_table(seated(RULES, "Anna"))
    friend = open_page(stage.url)
    for punctuation in "/", ".", ")", ").", ",", "!", ">", "_", "。", "%20":
        friend.page.goto(link + punctuation)
        expect(friend.button("Sit here")).to_be_visible()
        expect(friend.page.get_by_label("Link for friends")).to_have_value(link)


def test_a_damaged_table_says_so(open_page, new_stage, tmp_path):
    (tmp_path / "torn.json").write_text('{"seed": ')
    visitor = open_page(f"{new_stage().url}/tables/torn")
    expect(visitor["#notice"]).to_contain_text("This table's file is damaged")
    expect(visitor.page.get_by_role("link", name="Open a new table")).to_be_visible()


def test_a_browser_that_blocks_storage_is_warned_and_can_still_host(open_page, stage):
    blocked = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    host = open_page(stage.url, prepare=lambda page: page.add_init_script(blocked))
    expect(host.page.get_by_text("This browser blocks storage")).to_be_visible()
    host.open_table("BASIC", rounds=1)
    host.sit("Anna")
    host.press(host.button("Start the game"))
    expect(host["#hand [data-card]"]).to_have_count(13)


def test_a_bots_move_that_cannot_be_saved_is_explained_and_made_later(
    open_page, stage, monkeypatch
):
    def full_disk(table, path):
        raise OSError("No space left on device")

    link = stage.add_table(after(seated(RULES, "Anna"), "bid 1"))
    monkeypatch.setattr(room, "RETRY", 0.1)
    with monkeypatch.context() as patch:
        patch.setattr(store, "save", full_disk)
        anna = open_page(link, name="Anna")
        expect(anna["#prompt"]).to_contain_text("The server cannot save the game")
    expect(anna["#prompt"]).to_have_text("Your turn.")
