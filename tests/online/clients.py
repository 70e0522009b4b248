"""Visitors who speak the protocol, as the page does."""

import asyncio
import json
import secrets

# Four cards each, so that a round is short.
SMALL = {"removed": [rank + suit for rank in "23456789T" for suit in "CDHS"]}


class Visitor:
    def __init__(self, session, url, token=None):
        self.session = session
        self.url = url
        self.token = token or secrets.token_hex()
        self.received = []

    async def connect(self, **options):
        self.socket = await self.session.ws_connect(f"{self.url}/socket", **options)
        await self.send(type="hello", token=self.token)
        return await self.receive()

    async def send(self, **message):
        await self.socket.send_json(message)

    async def receive(self):
        self.received.append(await self.socket.receive_str(timeout=30))
        frame = json.loads(self.received[-1])
        if frame["type"] == "table":
            self.table, self.view = frame, frame["view"]
        return frame

    async def until(self, condition):
        while not condition(self.table):
            frame = await self.receive()
            assert frame["type"] == "table", frame
        return self.table

    async def error(self):
        while (frame := await self.receive())["type"] != "error":
            pass
        return frame

    async def refused(self, **message):
        await self.send(**message)
        return (await self.error())["reason"]

    async def sit(self, seat, name):
        await self.send(type="sit", seat=seat, name=name)
        await self.until(lambda table: table["view"]["seat"] == seat)

    async def move(self, action=None):
        turn = self.table["turn"]
        await self.send(type="move", turn=turn, action=action or self.view["legal"][0])
        await self.until(lambda table: table["turn"] > turn)

    async def play(self, choose):
        while True:
            await self.until(lambda table: table["view"]["legal"] or is_over(table))
            if is_over(self.table):
                return
            await self.move(choose(self.view["legal"]))


def is_over(table):
    return table["view"]["phase"] == "over"


async def open_table(session, url, rules):
    """Give the host, connected but not seated."""
    token = secrets.token_hex()
    async with session.post(f"{url}/tables", json={"token": token, "rules": rules}) as reply:
        assert reply.status == 201, await reply.text()
        host = Visitor(session, url + (await reply.json())["url"], token)
    await host.connect()
    return host


async def join(host):
    visitor = Visitor(host.session, host.url)
    await visitor.connect()
    return visitor


async def start_game(session, url, rules, people):
    """Seat people from seat 0 on, the host first, and deal."""
    host = await open_table(session, url, rules)
    players = [host, *[await join(host) for _ in range(people - 1)]]
    for seat, player in enumerate(players):
        await player.sit(seat, f"Player {seat}")
    await host.send(type="start")
    await asyncio.gather(*(player.until(lambda table: table["turn"]) for player in players))
    return players


async def next_to_act(players):
    """Bring a table of people up to date, and give the one whose turn it is."""
    turn = max(player.table["turn"] for player in players)
    for player in players:
        await player.until(lambda table: table["turn"] >= turn)
    return players[players[0].view["to_act"]]
