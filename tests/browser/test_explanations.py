"""The page says what is going on, in its own words."""

import re

import pytest
from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, is_over, moved, played, seated, with_hands

from .people import KeyboardUser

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
    table = moved(table, "bid 1", "bid 2", "bid 1", "bid 1", "play AD", "play AC", "play AH")
    anna = open_page(stage.add_table(table), KeyboardUser, name="Anna")
    expect(anna.button("ace of spades, trump")).to_have_accessible_description(
        "You must follow diamonds."
    )
    anna.choose("play AS")
    expect(anna["#notice"]).to_have_text("You must follow diamonds. Play 3♦ or 10♦.")


def test_the_form_points_at_the_fields_that_do_not_go_together(open_page, stage):
    host = open_page(stage.url)
    host.page.get_by_role("combobox", name="Game").select_option("STANDARD")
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


@pytest.mark.parametrize("order", ["dealer", "teams"])
def test_hints_and_blind_numbers_follow_the_bidding_order(open_page, stage, order):
    rules, names = presets.TOURNAMENT.replace(bidding_order=order), ["Anna", "Bo", "Cy", "Di"]
    anna = open_page(stage.url, name="Anna")
    for dealer in range(4):
        bidders = rules.bidders(dealer)
        hints = [bidders.index(seat) < bidders.index(rules.partner_of(seat)) for seat in range(4)]
        table = after(seated(rules, *names, dealer=dealer), *["bid 4"] * 4)
        anna.page.goto(stage.add_table(table))
        expect(anna[".figures > :first-child"]).to_have_text(
            ["4hint" if h else "4team" for h in hints]
        )
        expect(anna["#log .acted"]).to_contain_text(
            [f"{names[seat]} {'hints' if hints[seat] else 'bids'} 4" for seat in bidders[::-1]]
        )

    table = seated(rules.replace(blind_bid_deficit=None), *names, dealer=2)
    anna.page.goto(stage.add_table(after(table, "blind 6", "blind 6")))
    skipped = {rules.partner_of(seat) for seat, _ in stage.table(anna.page.url).state.history[1:]}
    expect(anna[".figures > :first-child"]).to_contain_text(
        ["no bid" if seat in skipped else "6blind" for seat in range(4)]
    )


def test_a_team_that_is_behind_bids_blind_with_both_hands_face_down(open_page, stage):
    scores = [spades.Score(0, 0), spades.Score(100, 0)]
    link = stage.add_table(after(seated(presets.TOURNAMENT, "Anna", "Bo", "Cy", scores=scores)))
    anna, cy = open_page(link, name="Anna"), open_page(link, name="Cy")
    expect(anna["#prompt"]).to_have_text("Look at your cards, or bid blind?")
    expect(cy["#hand .back"]).to_have_count(13)
    anna.move("blind 7")
    expect(cy["#hand [data-card]"]).to_have_count(13)
    expect(cy[".seat.far .figures"]).to_contain_text("7blind")
    expect(cy[".seat.near .figures"]).to_contain_text("no bid")
    expect(cy["#note"]).to_contain_text("Anna bid blind 7 for your team, so you do not bid.")
    expect(anna["#note"]).not_to_contain_text("you do not bid")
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

    def bid_one(view):  # The bot's own bids may be too exact for a bag penalty.
        return spades.Bid(1) if view.phase is spades.Phase.BID else None

    table = played(seated(rules, "Anna"), is_over, bid_one)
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


def test_a_top_trump_that_shows_another_suit_is_called_a_trump(open_page, stage):
    rules = spades.Rules(**SMALL_DECK, top_trumps="3D 2S", opening_lead="high_bidder")
    people, is_trump = ("Anna", "Bo", "Cy", "Di"), "The 3♦ is a trump, and counts as a spade."
    anna = open_page(stage.url, KeyboardUser, name="Anna")
    for options, hands, moves, tried, why in [
        ({}, HANDS, "1, 2, 1, 1, AD, AC, AH", "3D", "You must follow diamonds. Play 10♦."),
        ({"must_break_spades": True}, HANDS, "2, 1, 1, 1", "3D", "You may not lead a spade"),
        (
            {},
            ["TD AD AS 2S", "3D KD QD JD", *HANDS[2:]],
            "1, 2, 1, 1, 3D, AC, AH",
            "TD",
            "You must follow spades.",
        ),
        (
            {"top_trumps": "3D"},
            ["TD 3D AD KD", "AS 2S QD JD", *HANDS[2:]],
            "1, 2, 1, 1, AS, AC, AH",
            "TD",
            "You must follow spades. Play 3♦.",
        ),
    ]:
        table = moved(
            with_hands(seated(rules.replace(**options), *people), *hands), *moves.split(", ")
        )
        anna.page.goto(stage.add_table(table))
        expect(anna["#note"]).to_contain_text("Gold cards are trumps. Highest: 3♦")
        anna.choose(f"play {tried}")
        expect(anna["#notice"]).to_contain_text(f"{is_trump} {why}")


def test_the_exchange_says_why_it_happens_and_counts_the_cards(open_page, stage):
    scores = [spades.Score(0, 0), spades.Score(100, 0)]
    table = seated(presets.STANDARD, "Anna", "Bo", "Cy", scores=scores)
    link = stage.add_table(after(table, "blind nil", "bid 3", "look", "bid 3", "bid 3"))
    anna, bo, cy = (open_page(link, name=name) for name in ("Anna", "Bo", "Cy"))
    expect(anna["#why"]).to_have_text(
        "A player who has bid blind nil and is at least 100 behind "
        "may give the partner 2 cards, and get 2 back."
    )
    anna.move("exchange")
    expect(bo["#why"]).to_have_text("Anna and Cy are exchanging 2 cards.")
    for person, why in (anna, "Cy will then give you 2 cards"), (cy, "Anna chose to exchange"):
        for count in 1, 2:
            expect(person["#prompt"]).to_have_text(
                f"Choose a card to give your partner: {count} of 2."
            )
            expect(person["#why"]).to_contain_text(why)
            person.move(person.choices()[0])


def test_the_draw_says_what_each_choice_does_and_counts_the_draws(open_page, stage):
    link = stage.add_table(after(seated(presets.TWO_PLAYERS, "Anna"), "keep", "keep"))
    anna = open_page(link, name="Anna")
    expect(anna["#prompt"]).to_have_text(re.compile(r"Keep the \w+[♣♦♥♠], or discard it\?"))
    expect(anna["#why"]).to_have_text(
        "Keep it, and the next card is thrown away. Discard it, and you take the next card. "
        "Draws left: 12."
    )


def test_a_tie_at_the_end_is_explained(open_page, new_stage):
    stage = new_stage(pace=10)
    anna = open_page(stage.url, name="Anna")
    for options in {"target": 10}, {"max_rounds": 1}:
        rules = spades.Rules(**SMALL_DECK, opening_lead="left", **options)
        table = with_hands(seated(rules, "Anna"), "AS AD 3D TD", "2S KD QD JD", *HANDS[2:])
        moves = "1 1 1 1 AS 2S AC AH AD JD KC KH 3D QD QC QH KD JC JH TD"
        table = moved(table, *moves.split())
        anna.page.goto(stage.add_table(table))
        expect(anna["#why"]).to_contain_text("the lead is tied, so another round is played")
        expect(anna["#summary"]).to_contain_text("Round 2 · tie-break")
    table = played(table, is_over)
    anna.page.goto(stage.add_table(table))
    last = table.state.round_number
    why = f"The lead was tied at the limit of 1 round, and round {last} broke the tie."
    expect(anna["#why"]).to_contain_text(why)


def test_a_rule_that_the_page_has_no_words_for_keeps_the_librarys(open_page, stage, monkeypatch):
    new = spades.Restriction(spades.Reason.BID_NOT_ALLOWED, "3.99", "North may not bid with the TD")
    monkeypatch.setattr(spades, "restriction", lambda view: new)
    anna = open_page(stage.add_table(after(seated(presets.BASIC, "Anna"))), name="Anna")
    expect(anna["#why"]).to_have_text("Anna may not bid with the 10♦")
