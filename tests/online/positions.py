"""Tables in a chosen position."""

from random import Random

from attrs import evolve

import spades
from docs.examples.online.table import Player, Table, key_of
from spades.bots import HeuristicBot


def token_of(name):
    return name.ljust(32, "-")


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


def claimable(*names, bid="2", **options):
    """Seat 0 has won the first trick, and is sure of the other three with AD, KS and AS."""
    hands = "AS KS AD AC", "QS 2D 3D 2C", "4D 5D 3C 4C", "2H 3H 4H 5C"
    removed = [card for card in map(str, spades.Rules().deck) if card not in " ".join(hands)]
    rules = spades.Rules(removed=removed, opening_lead="left", **options)
    table = with_hands(seated(rules, *names), *hands)
    return moved(table, bid, "1", "1", "1", "AC", "2C", "3C", "5C")
