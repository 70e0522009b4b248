"""Going back over a game: `undo`, and the events that tell a seat what has happened.

Events are the differences between one of the seat's views and the next, so they can hold
nothing that its views do not.
"""

from collections.abc import Iterator
from itertools import pairwise

from spades._core.actions import PLAYS
from spades._core.deal import dealt
from spades._core.errors import SpadesError, instance, whole
from spades._core.events import (
    Acted,
    CardSeen,
    CardsReceived,
    Dealt,
    Event,
    GameOver,
    HandShown,
    RoundScored,
    TrickWon,
)
from spades._core.game import apply, view
from spades._core.state import Phase, State, View, between_rounds


def undo(state: State) -> State:
    """Give the state before the last `apply` or `deal`. With none, raise `SpadesError`.

    >>> dealt = deal(new_game(), seed=7)
    >>> undo(apply(dealt, Bid(3))) == dealt
    True
    """
    secrets = instance("state", state, State)._secrets
    if secrets.order:
        return [*replay(state)][-2]
    if secrets.past:
        return [*replay(secrets.past.end)][-2]
    raise SpadesError("there is nothing to undo: this game has not been dealt yet")


def replay(latest: State) -> Iterator[State]:
    """Go through a round again: before its deal, after it, and after each action."""
    yield (state := between_rounds(latest.rules, latest._scoreboard, latest._secrets.past))
    yield (state := dealt(state, latest._secrets.order, cut=0))
    for _, action in latest._moves():
        yield (state := apply(state, action))


def events(state: State, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
    """List what has happened, less what the seat may not know. `seat=None` is a spectator.

    `apply` and `deal` only append to a seat's list, and `since` is an index into it. Only the
    rounds from there on are looked at, however long the game. A negative `since`, or a seat
    that is not at the table, raises `SpadesError`.

    >>> events(apply(deal(new_game(), seed=7), Bid(3)), None)
    (Dealt(round_number=1, dealer=0), Acted(seat=1, action=Bid(3)))
    """
    seat = view(state, seat).seat
    since = whole("since", since, 0)
    rounds = [state]
    while (skipped := _count_past_events(rounds[-1], seat)) > since and (
        past := rounds[-1]._secrets.past
    ):
        rounds.append(past.end)
    found = [event for latest in reversed(rounds) for event in _events_of_round(latest, seat)]
    if state.winner is not None:
        found.append(GameOver(state.winner))
    return tuple(found[since - skipped :])


def _events_of_round(latest: State, seat: int | None) -> Iterator[Event]:
    if latest._secrets.order:
        for before, after in pairwise(view(state, seat) for state in replay(latest)):
            yield from _public_events(before, after)
            if seat is not None:
                yield from _private_events(seat, before, after)


def _public_events(before: View, after: View) -> Iterator[Event]:
    if before.to_act is None:
        yield Dealt(after.round_number, after.dealer)
    elif before.phase is not Phase.PLAY:
        yield Acted(*after.actions[-1])
    elif after.trick:
        yield Acted(before.to_act, PLAYS[after.trick[-1][1]])
    else:
        scored = (
            after._scoreboard.last[1] if after.to_act is None and after._scoreboard.last else None
        )
        trick = (scored or after).tricks[-1]
        yield Acted(before.to_act, PLAYS[trick.plays[-1][1]])
        yield TrickWon(trick)
        if scored:
            yield RoundScored(scored)


def _private_events(seat: int, before: View, after: View) -> Iterator[Event]:
    rules, new_cards = after.rules, after._seen[len(before._seen) :]
    if rules.players == 2:
        yield from (CardSeen(seat, card) for card in new_cards)
    elif new_cards and before.to_act != seat and len(after._seen) % rules.exchange_cards == 0:
        yield CardsReceived(seat, after._seen[-rules.exchange_cards :])
    if _shows_hand(after) and not _shows_hand(before):
        yield HandShown(seat, after.hand or ())


def _shows_hand(known: View) -> bool:
    return known._hand is not None and known.to_act is not None and known.phase is not Phase.DRAW


def _count_past_events(state: State, seat: int | None) -> int:
    """Count the events of the finished rounds, from their running totals."""
    rules, past = state.rules, state._secrets.past
    if past is None:
        return 0
    # Each round is dealt and scored, and each of its tricks is played and won.
    count = past.rounds * (2 + rules.hand_size * (rules.players + 1)) + past.opening_actions
    if seat is not None:
        cards_per_event = 1 if rules.players == 2 else 2 * rules.exchange_cards
        count += past.rounds + past.cards_seen[seat] // cards_per_event
    return count
