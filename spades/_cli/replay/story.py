"""The events that a record holds, in order."""

from collections import deque
from collections.abc import Iterator

import spades
from spades import Acted, Event, State, View
from spades.records._writing import _public

_PRIVATE = spades.HandShown | spades.CardSeen | spades.CardsReceived


def whole_story(state: State) -> Iterator[Event]:
    """Merge what every seat was told. Public events come to all of them, in the same order."""
    stories = [deque(spades.events(state, seat)) for seat in range(state.rules.players)]
    while any(stories):
        for story in stories:
            while story and isinstance(story[0], _PRIVATE):
                yield story.popleft()
        if all(stories):
            versions = [story.popleft() for story in stories]
            yield max(versions, key=lambda event: isinstance(event, Acted) and bool(event.action))


def remembered(view: View) -> Iterator[Event]:
    """Tell what a view holds: its finished rounds' bids and tricks, and all of this round."""
    for played in view.rounds:
        assert played.dealer is not None
        yield spades.Dealt(played.number, played.dealer)
        yield from (Acted(*move) for move in _public(view.rules, played))
        yield from map(spades.TrickWon, played.tricks)
        yield spades.RoundScored(played)
    if view.to_act is not None:
        yield spades.Dealt(view.round_number, view.dealer)
        yield from (Acted(*move) for move in view.actions)
        yield from map(spades.TrickWon, view.tricks)
    if view.winner is not None:
        yield spades.GameOver(view.winner)
