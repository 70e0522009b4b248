"""Checking frames against the deals in the server's own file."""

import json
import re

import spades
from docs.examples.online import store

CARD = re.compile(r"\b(?:[2-9TJQKA][CDHS]|[BL]J)\b")


def knowledge(game, seat):
    """For each turn: the turn of its round's deal, and the cards that the seat may know of."""
    rules = game.rules
    state = spades.new_game(rules, dealer=spades.events(game, None)[0].dealer)
    known = set()
    turns = [(0, set())]
    for entry in game.history:
        if isinstance(entry, spades.Claimed):
            known.update(state.hands[entry.seat])
            state = spades.claim(state, entry.seat)
        elif isinstance(entry, spades.Resigned):
            state = spades.resign(state, entry.seat)
        elif isinstance(entry[0], spades.Card):
            state, deck, known, dealt = spades.deal(state, deck=entry), entry, set(), len(turns)
        else:
            by, action = entry
            state = spades.apply(state, action)
            ours = seat in rules.teams[rules.team_of(by)]
            if isinstance(action, spades.Play) or (isinstance(action, spades.Give) and ours):
                known.add(action.card)
            elif isinstance(action, spades.Keep | spades.Discard):
                known.update(deck[:2] if by == seat else ())
                deck = deck[2:]
        if state.phase is spades.Phase.DRAW and state.to_act == seat:
            known.add(deck[0])
        if spades.view(state, seat).hand is not None:
            known.update(state.hands[seat])
        turns.append((dealt, {str(card) for card in known}))
    return turns


def assert_nothing_leaked(received, path, seat):
    """`received` is the text of every frame sent to one seat of the game saved at `path`."""
    table = store.load(path)
    turns = knowledge(table.state, seat)
    secrets = [table.seed, table.host, *(player.key for player in table.players if player)]
    named = set()
    for text in received:
        assert not any(secret in text for secret in secrets)
        frame = json.loads(text)
        if frame["type"] == "table":
            turn = frame["turn"]
            assert frame["view"].pop("rules") == table.state.rules.to_dict()
            events = frame.pop("events")
        else:
            events = []
        dealt, known = turns[turn]
        named |= (cards := _cards(frame))
        assert cards <= known, f"seat {seat} was shown {cards - known} at turn {turn}"
        for event in reversed(events):
            assert _cards(event) <= known, f"seat {seat} was told {event} at turn {turn}"
            if event["type"] == "dealt":  # What comes before it belongs to the round before.
                dealt, known = turns[dealt - 1]
    assert len(named) >= table.state.rules.hand_size, "the check recognised too few cards"


def _cards(value):
    return set(CARD.findall(json.dumps(value, ensure_ascii=False)))
