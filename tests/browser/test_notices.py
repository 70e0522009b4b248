"""A notice is on the screen only while it is true."""

import json

from playwright.sync_api import expect

import spades
from tests.online.clients import SMALL
from tests.online.positions import after, seated

from .people import CORNER, stop_the_clock

RULES = spades.Rules(**SMALL)


def test_a_move_that_arrives_late_takes_down_the_notice_that_it_was_lost(open_page, stage):
    connections, delayed = [], []

    def relay(socket):
        connections.append(server := socket.connect_to_server())
        socket.on_message(
            lambda text: server.send(text) if "hello" in text else delayed.append(text)
        )

    def prepare(page):
        stop_the_clock(page)
        page.route_web_socket("**/socket", relay)

    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna = open_page(link, name="Anna", prepare=prepare)
    anna.choose("bid 2")
    anna.page.clock.run_for(6000)
    expect(anna["#notice"]).to_contain_text("Your move did not arrive")
    connections[-1].send(delayed[0])
    expect(anna["#prompt"]).to_contain_text("Waiting for Bo")
    expect(anna["#notice"]).to_be_empty()


def test_a_move_that_arrives_twice_is_not_said_to_have_failed(open_page, stage):
    connections = []

    def prepare(page):
        page.route_web_socket("**/socket", lambda ws: connections.append(ws.connect_to_server()))

    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna = open_page(link, name="Anna", prepare=prepare)
    anna.move("bid 2")
    connections[-1].send(json.dumps({"type": "move", "turn": 1, "action": "bid 2"}))
    expect(anna["#notice"]).to_contain_text("already moved on. This is how it stands now.")


def test_the_notice_that_another_is_to_move_ends_with_their_move(open_page, stage):
    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    anna, bo = open_page(link, name="Anna"), open_page(link, name="Bo", prepare=stop_the_clock)
    bo["#hand [data-card]"].first.click(position=CORNER, force=True)
    expect(bo["#notice"]).to_have_text("Waiting for Anna to bid…")
    anna.move("bid 2")
    expect(bo["#prompt"]).to_have_text("How many tricks will you take?")
    expect(bo["#notice"]).to_be_empty()


def test_a_player_who_has_just_come_back_is_not_idle(open_page, new_stage):
    stage = new_stage(idle=0.01)
    link = stage.add_table(after(seated(RULES, "Anna", "Bo")))
    bo = open_page(link, name="Bo")
    expect(bo["#why"]).to_have_text("Anna has left. You can call a bot.")
    anna = open_page(link, name="Anna")
    expect(bo["#why"]).to_contain_text("Anna has not moved for a while")
    anna.wait_for_choices()
    first, *_ = anna.received
    assert not json.loads(first)["seats"][0]["idle"]
