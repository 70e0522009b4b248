"""A server in a thread of the test, to which a test can add a table in any position."""

import asyncio
import threading
from contextlib import AsyncExitStack, contextmanager
from random import Random

from attrs import evolve

import spades
from docs.examples.online.table import Player, Table, key_of
from spades.bots import HeuristicBot
from tests.online.serving import serving


def token_of(name):
    return name.ljust(32, "-")


class StagedServer:
    def __init__(self, loop, server):
        self._loop, self._lobby = loop, server.lobby
        self.url, self.rooms = server.at[1], server.rooms

    def add_table(self, table):
        """Add a table, and return its link."""
        name = asyncio.run_coroutine_threadsafe(self._lobby.add(table), self._loop).result()
        return f"{self.url}/tables/{name}"

    def table(self, link):
        return self.rooms[link.rpartition("/")[2]].table


@contextmanager
def staging(folder, **options):
    loop, stack = asyncio.new_event_loop(), AsyncExitStack()
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        entering = stack.enter_async_context(serving(folder, HeuristicBot(), **options))
        yield StagedServer(loop, asyncio.run_coroutine_threadsafe(entering, loop).result())
    finally:
        asyncio.run_coroutine_threadsafe(stack.aclose(), loop).result()
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


def seated(rules, *names, dealer=-1, scores=None):
    """Seat people from seat 0 on, with `None` for a bot. Anna is the host, and seat 0 bids first."""
    players = [name and Player(name, key_of(token_of(name))) for name in names]
    players += [None] * (rules.players - len(names))
    state = spades.new_game(rules, dealer=dealer % rules.players, scores=scores)
    return Table(state, "a known seed", key_of(token_of("Anna")), tuple(players))


def after(table, *actions):
    """Deal, and make these moves."""
    return moved(table.dealt(), *actions)


def moved(table, *actions):
    for action in actions:
        table = table.moved(table.state.to_act, spades.parse_action(action))
    return table


def with_hands(table, *hands):
    """Deal these hands, from seat 0 on. The dealer must be the last seat."""
    deck = [card for cards in zip(*map(str.split, hands), strict=True) for card in cards]
    return evolve(table, state=spades.deal(table.state, deck=deck), turn=1)


def played(table, until, choose=lambda view: None):
    """Let a bot play on until the state is as wanted. `choose` may overrule it."""
    bot, rng = HeuristicBot(), Random(0)
    while not until(state := table.state):
        if state.to_act is None:
            table = table.dealt()
        else:
            view = spades.view(state, state.to_act)
            table = table.moved(state.to_act, choose(view) or bot(view, rng))
    return table


def is_over(state):
    return state.is_over
