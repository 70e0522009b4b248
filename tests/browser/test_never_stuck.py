"""Nobody gets stuck."""

from playwright.sync_api import expect

import spades
from spades import presets
from tests.online.clients import SMALL
from tests.online.positions import after, is_over, played, seated

from .people import stop_the_clock

RULES = spades.Rules(**SMALL, max_rounds=1)


def test_a_bot_can_be_called_for_an_idle_player_who_can_still_come_back(open_page, new_stage):
    stage = new_stage(idle=0.2)
    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna, bo = open_page(link, name="Anna"), open_page(link, name="Bo")
    expect(bo["#why"]).to_have_text("Anna has not moved for a while. You can call a bot.")
    bo.press(bo.button("Call a bot"))
    expect(bo["#prompt"]).to_have_text("How many tricks will you take?")
    anna.press(anna.button("Take my seat back"))
    expect(anna.button("Let a bot play for me")).to_be_visible()


def test_a_host_who_starts_without_sitting_is_asked_for_a_name_and_seated(open_page, stage):
    host = open_page(stage.add_table(seated(RULES, "Bo")), name="Anna")
    host.press(host.button("Start the game"))
    expect(host["#notice"]).to_have_text("Type your name first, to take a seat.")
    host.page.keyboard.type("Anna")
    host.press(host.button("Start the game"))
    expect(host[".seat.near .name"]).to_have_text("Anna")
    expect(host["#hand [data-card]"]).to_have_count(4)


def test_a_host_may_choose_to_watch_and_is_told_so(open_page, stage):
    host = open_page(stage.add_table(seated(RULES, "Bo")), name="Anna")
    host.press(host.button("Start and only watch"))
    expect(host["#prompt"]).to_have_text("You are watching. Waiting for Bo to bid…")


def test_the_seat_of_a_friend_who_has_left_is_freed_for_another(open_page, stage):
    link = stage.add_table(seated(presets.TWO_PLAYERS, "Anna", "Bo"))
    anna, newcomer = open_page(link, name="Anna"), open_page(link)
    expect(newcomer["#prompt"]).to_have_text("Every seat is taken, so you are watching.")
    anna.press(anna.button("Free the seat"))
    newcomer.sit("Cy")
    expect(anna["#seats .name"]).to_have_text(["Anna", "Cy"])


def test_a_network_that_drops_silently_is_noticed_and_the_page_comes_back(open_page, stage):
    network = {"up": True}

    def relay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: network["up"] and server.send(text))
        server.on_message(lambda text: network["up"] and socket.send(text))

    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna = open_page(
        link, name="Anna", prepare=lambda page: page.route_web_socket("**/socket", relay)
    )
    anna.button("2").wait_for()
    network["up"] = False
    anna.choose("bid 2")
    expect(anna["#prompt"]).to_have_text("The connection is lost. Trying again…")
    assert anna.choices() == []
    network["up"] = True
    expect(anna["#notice"]).to_have_text("Your move did not arrive. Please make it again.")
    anna.move("bid 2")


def test_a_quiet_table_is_not_taken_for_a_lost_one(open_page, stage):
    link = stage.add_table(after(seated(RULES, "Anna")))
    anna = open_page(link, name="Anna", prepare=stop_the_clock)
    anna.wait_for_choices()
    (socket,) = anna.sockets
    for _ in range(4):
        with socket.expect_event("framereceived"):
            anna.page.clock.run_for(2000)
    anna.move("bid 2")
    assert anna.sockets == [socket]


def test_one_click_brings_everyone_to_a_rematch_under_the_same_rules(open_page, stage):
    finished = played(seated(RULES, "Anna", "Bo", "Cy"), is_over)
    link = stage.add_table(finished)
    anna, bo = open_page(link, name="Anna"), open_page(link, name="Bo")
    anna.button("Rematch").wait_for()
    bo.press(bo.button("Rematch"))
    expect(bo.page).not_to_have_url(link)
    late = open_page(link, name="Cy")
    late.press(late.button("Go to the rematch"))
    for person, name in (anna, "Anna"), (bo, "Bo"), (late, "Cy"):
        expect(person["#hand [data-card]"]).to_have_count(4)
        expect(person[".seat.near .name"]).to_have_text(name)
        assert person.page.url == bo.page.url
    again = stage.table(bo.page.url)
    assert (again.state.rules, again.players) == (RULES, finished.players)
    assert stage.table(link).state == finished.state
