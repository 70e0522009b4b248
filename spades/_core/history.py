"""Going back over a game: `undo`, and the events that tell a seat what has happened.

Events are the differences between one of the seat's views and the next, so they can hold
nothing that its views do not. An interruption is public, and is its own event.
"""

from collections.abc import Iterator
from typing import cast

from spades._core.actions import PLAYS
from spades._core.cards import Card
from spades._core.errors import SpadesError, instance, whole
from spades._core.events import (
    Acted,
    CardSeen,
    CardsReceived,
    Claimed,
    Dealt,
    Event,
    GameOver,
    HandShown,
    Interruption,
    Penalized,
    Redealt,
    Resigned,
    RoundScored,
    TrickWon,
)
from spades._core.game import apply, deal, view
from spades._core.interruptions import claim, penalize, redeal, resign
from spades._core.results import Round
from spades._core.state import HistoryEntry, Past, Phase, State, View, between_rounds, history_of


def undo(state: State) -> State:
    """Return the state before the last action, deal or interruption.

    With none, this raises `SpadesError`.

    >>> dealt = deal(new_game(), seed=7)
    >>> undo(apply(dealt, Bid(3))) == dealt
    True
    """
    latest = Past(instance("state", state, State), None)
    if not history_of(latest):
        if state._secrets.past is None:
            raise SpadesError("there is nothing to undo: this game has not been dealt yet")
        latest = state._secrets.past
    *_, (before, _, _) = replay(latest)
    return before


def replay(round_: Past) -> Iterator[tuple[State, HistoryEntry, State]]:
    """Go through a round again. Give each entry of its history, with the states around it."""
    end, board = round_.end, round_.end._scoreboard
    for _ in end._secrets.penalties:
        assert board.last
        board = board.last[0]
    state = between_rounds(end.rules, board, end._secrets.past)
    for entry in history_of(round_):
        yield state, entry, (state := after_entry(state, entry))


def after_entry(state: State, entry: HistoryEntry) -> State:
    """Make the transition that an entry of a history stands for."""
    match entry:
        case (int(), action) if not isinstance(action, Card):
            return apply(state, action)
        case Claimed(seat):
            return claim(state, seat)
        case Resigned(seat):
            return resign(state, seat)
        case Redealt(dealer):
            return redeal(state, next_dealer=dealer != state.dealer)
        case Penalized(team, forfeit, adjustment):
            return penalize(state, team, forfeit=forfeit, adjustment=adjustment)
    return deal(state, deck=cast(tuple[Card, ...], entry))


def events(state: State, seat: int | None, *, since: int = 0) -> tuple[Event, ...]:
    """List what has happened, leaving out what the seat may not know. `seat=None` is a spectator.

    Every transition only appends to a seat's list, and `since` is an index into it. Rounds before
    that are not listed a second time, so asking for the new events costs no more in a long game.
    A negative `since`, or a seat that is not at the table, raises `SpadesError`.

    >>> events(apply(deal(new_game(), seed=7), Bid(3)), None)
    (Dealt(round_number=1, dealer=0), Acted(seat=1, action=Bid(3)))
    """
    seat = view(state, seat).seat
    since = whole("since", since, 0)
    rounds, skipped = [Past(state, None)], 0
    while past := rounds[-1].end._secrets.past:
        if past.event_counts.get(seat, since + 1) <= since:
            skipped = past.event_counts[seat]
            break
        rounds.append(past)
    found: list[Event] = []
    for round_ in reversed(rounds):
        found += _events_of_round(round_, seat)
        round_.event_counts[seat] = skipped + len(found)
    if state.winner is not None:
        found.append(GameOver(state.winner))
    return tuple(found[since - skipped :])


def _events_of_round(round_: Past, seat: int | None) -> Iterator[Event]:
    after = None
    for earlier, entry, later in replay(round_):
        before, after = after or view(earlier, seat), view(later, seat)
        if isinstance(entry, Interruption):
            yield entry
        else:
            yield from _public_events(before, after)
        if played := _just_scored(after):
            yield RoundScored(played)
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
        trick = (_just_scored(after) or after).tricks[-1]
        yield Acted(before.to_act, PLAYS[trick.plays[-1][1]])
        yield TrickWon(trick)


def _just_scored(known: View) -> Round | None:
    last = known._scoreboard.last
    return last[1] if known.to_act is None and last and isinstance(last[1], Round) else None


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
