"""The page says what is going on, in its own words."""

import re

from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL

from .people import KeyboardUser
from .stage import after, is_over, played, seated, with_hands

HANDS = "TD 3D AS 2S", "AD KD QD JD", "AC KC QC JC", "AH KH QH JH"
SMALL_DECK = {"removed": [str(c) for c in spades.Rules().deck if str(c) not in " ".join(HANDS)]}


def test_a_short_row_of_bids_has_its_reason_and_the_game_its_name(open_page, stage):
    anna = open_page(stage.url, name="Anna")
    for preset, bids, name, why in [
        (
            "SUICIDE",
            "look, bid 4, look, bid 3, look",
            "Suicide",
            "South bid 4. In Suicide exactly one",
        ),
        ("WHIZ", "look, nil, look, nil, look", "Whiz", "nil or the number of spades that you hold"),
        ("JOKERS", "bid 1, bid 3", "Jokers", "South bid 1. Your team must bid at least 4."),
        ("SOLO", "bid 1, bid 3", "Solo", "nobody may bid 0."),
    ]:
        table = seated(presets.get(preset).replace(target=300), "Anna", dealer=1)
        anna.page.goto(stage.add_table(after(table, *bids.split(", "))))
        expect(anna["#why"]).to_contain_text(why)
        expect(anna["#summary"]).to_have_text(f"{name} · Round 1 · to 300")

    anna.page.goto(stage.add_table(table := after(seated(presets.MIRROR, "Anna"))))
    (only,) = spades.legal_actions(table.state)
    why = f"In Mirror you bid the number of spades that you hold: {only.tricks}."
    expect(anna["#why"]).to_have_text(why)


def test_trumps_are_marked_whatever_suit_they_show(open_page, stage):
    table = seated(spades.Rules(**SMALL_DECK, top_trumps="3D 2S"), "Anna")
    anna = open_page(stage.add_table(with_hands(table, *HANDS)), name="Anna")
    expect(anna["#note"]).to_have_text("Gold cards are trumps. Highest: 3♦ and 2♠.")
    assert anna.cards("#hand", ".trump") == ["AS", "2S", "3D"]
    expect(anna.button("3 of diamonds, trump")).to_be_visible()


def test_a_friend_reads_the_rules_in_plain_english_before_sitting_down(open_page, stage):
    link = stage.add_table(seated(presets.JOKERS.replace(must_break_spades=False), "Anna", "AS"))
    rules = open_page(link, screen=(360, 560))["#sentences"]
    expect(rules.get_by_text("Jokers with house rules")).to_be_in_viewport()
    expect(rules).to_contain_text("Anna & South and AS & West")
    expect(rules).to_contain_text("without 2♣ and 2♥")
    assert not re.search(r"North|_|\bBJ\b|removed", rules.inner_text())


def test_the_keyboard_reaches_a_wrong_card_and_hears_why_in_the_pages_words(open_page, stage):
    rules = spades.Rules(**SMALL_DECK, opening_lead="high_bidder")
    table = with_hands(seated(rules, "Anna", "Bo", "Cy", "Di"), *HANDS)
    for action in "bid 1", "bid 2", "bid 1", "bid 1", "play AD", "play AC", "play AH":
        table = table.moved(table.state.to_act, spades.parse_action(action))
    anna = open_page(stage.add_table(table), KeyboardUser, name="Anna")
    expect(anna.button("ace of spades, trump")).to_have_accessible_description(
        "You must follow diamonds."
    )
    anna.choose("play AS")
    expect(anna["#notice"]).to_have_text("You must follow diamonds. Play 3♦ or 10♦.")


def test_the_form_points_at_the_fields_that_do_not_go_together(open_page, stage):
    host = open_page(stage.url)
    host.page.get_by_label("Game").select_option("STANDARD")
    host["[name=blind_nil]"].select_option(label="Never")
    host.press(host.button("Open a table"))
    expect(host["#notice"]).to_have_text(
        "Partners exchange cards “After a blind nil, when 100 behind” and Blind nil “Never” "
        "do not go together. Change a field that is marked."
    )
    expect(host["[name=exchange]"]).to_be_focused()
    expect(host["[aria-invalid]"]).to_have_count(2)

    host["[name=exchange]"].select_option(label="Never")
    host.page.get_by_label("Target score").fill("")
    host.press(host.button("Open a table"))
    expect(host["#notice"]).to_contain_text("Give a target score or a round limit")
    expect(host.page.get_by_label("Target score")).to_be_focused()


def test_a_team_has_a_hint_a_bid_and_sets(open_page, stage):
    scores = [spades.Score(0, 0, sets=2), spades.Score(0, 0)]
    table = seated(presets.TOURNAMENT, "Anna", "Bo", "Cy", scores=scores)
    link = stage.add_table(after(table))
    anna, bo, cy = (open_page(link, name=name) for name in ("Anna", "Bo", "Cy"))
    expect(anna["#prompt"]).to_contain_text("Give a hint")
    anna.move("bid 3")
    bo.move("bid 2")
    expect(cy["#prompt"]).to_have_text("Anna hints 3. What does your team bid?")
    expect(cy["#why"]).to_have_text("Your team must bid at least 4.")
    cy.move("bid 6")
    expect(cy[".seat.far .figures"]).to_contain_text("3hint")
    expect(cy[".seat.near .figures"]).to_contain_text("6team")
    expect(cy["#scores .team0"]).to_contain_text("2 of 3 setsbid 6 · won 0")
    expect(cy["#log li"]).to_contain_text(["Cy bids 6 for the team", "Bo hints 2", "Anna hints 3"])


def test_a_team_that_is_behind_bids_blind_with_both_hands_face_down(open_page, stage):
    scores = [spades.Score(0, 0), spades.Score(100, 0)]
    link = stage.add_table(after(seated(presets.TOURNAMENT, "Anna", "Bo", "Cy", scores=scores)))
    anna, cy = open_page(link, name="Anna"), open_page(link, name="Cy")
    expect(anna["#prompt"]).to_have_text("Look at your cards, or bid blind?")
    expect(cy["#hand .back"]).to_have_count(13)
    anna.move("blind 7")
    expect(cy["#hand [data-card]"]).to_have_count(13)
    expect(cy[".seat.near .figures"]).to_contain_text("7blind")
    expect(cy["#scores .team0 .contract"]).to_have_text("bid blind 7 · won 0")


def test_a_game_that_ends_says_why(open_page, stage):
    anna = open_page(stage.url, name="Anna")
    for options, bids, why, sheet in [
        ({"target": 30}, "2 1 2 1", "Anna & South passed 30.", "2+2 / 4+0"),
        ({"floor": -10}, "1 1 1 1", "Bo & West hit the floor of \N{MINUS SIGN}10", "2 bags"),
        ({"max_rounds": 1}, "1 1 1 1", "The limit of 1 round is reached.", "+22"),
        ({"boston_wins": "bid", "bidding": "team"}, "3 1 4 1", "a Boston wins", "4 / 4+0"),
        ({"set_limit": 1}, "1 1 1 1", "Bo & West went out on 1 set.", "0 of 1 set"),
        ({"set_streak_limit": 1}, "1 1 1 1", "Bo & West went out on 1 set in a row.", "in a row"),
    ]:
        rules = spades.Rules(**SMALL_DECK, opening_lead="left", **options)
        table = with_hands(seated(rules, "Anna", "Bo"), "AS 2S AD KD", "TD 3D QD JD", *HANDS[2:])
        for seat, tricks in enumerate(bids.split()):
            table = table.moved(seat, spades.Bid(int(tricks)))
        anna.page.goto(stage.add_table(played(table, is_over)))
        expect(anna["#why"]).to_contain_text(why)
        expect(anna["#sheet tbody td"].first).to_contain_text(sheet)


def test_the_sheet_can_be_checked_and_opens_at_the_last_round(open_page, stage):
    rules = spades.Rules(**SMALL, target=None, floor=None, max_rounds=12, bag_limit=2)
    table = played(seated(rules, "Anna"), is_over)
    anna, rounds = open_page(stage.add_table(table), name="Anna"), table.state.rounds
    expect(anna["#sheet tbody tr"].last).to_be_in_viewport(ratio=0.9)
    expect(anna["#sheet tbody tr"].first).not_to_be_in_viewport()
    expect(anna["#sheet thead"]).to_be_in_viewport(ratio=0.9)

    def standing(score):
        return f"{score.points}{score.bags} bag".replace("-", "\N{MINUS SIGN}")

    cells = anna["#sheet tbody td"]
    expect(cells).to_contain_text([standing(score) for each in rounds for score in each.scores])
    penalties = [bool(items.bag_penalty) for each in rounds for items in each.items]
    assert any(penalties)
    assert ["bag penalty" in text for text in cells.all_inner_texts()] == penalties
    before = anna[".result tr"].filter(has_text="Before").locator("td")
    expect(before).to_contain_text([standing(score) for score in rounds[-2].scores])
