"""Writing a state or a view as a record."""

import json
from collections.abc import Iterable, Mapping
from itertools import groupby, takewhile
from os import PathLike
from typing import Any

from attrs import asdict

from spades import Action, Claimed, Play, Round, Rules, State, View
from spades._core.cards import spelled
from spades._core.errors import wrong_type
from spades._core.events import Interruption
from spades._core.state import entries_of, history_of, rounds_of, start_of
from spades.records._files import RECORD_LIMIT, check_size, write_atomically

# The version of the format that is written. Every earlier one is read as well.
VERSION = 3


class _Line(str):
    """A line of a JSON array that is already formatted."""

    __slots__ = ()


def save(
    value: State | View, path: str | PathLike[str], *, tags: Mapping[str, str] | None = None
) -> None:
    """Write the record that `dumps` gives to a file, or raise `OSError`.

    The write is atomic: a crash or a full disk leaves the old file whole.

    >>> records.save(new_game(), "game.json")
    >>> records.load("game.json") == new_game()
    True
    """
    write_atomically(path, dumps(value, tags=tags).encode())


def dumps(value: State | View, *, tags: Mapping[str, str] | None = None) -> str:
    """Return the record of a state, with every hand, or of a view, with what its seat knows.

    `tags` map text to text, for such things as the players' names or the date. A record that
    would be too large to read back raises `SpadesError`.

    >>> state = deal(new_game(), seed=7)
    >>> records.loads(records.dumps(state, tags={"event": "Friday night"})) == state
    True
    """
    if not isinstance(value, State | View):
        raise TypeError(f"a record holds a State or a View, not {type(value).__name__}")
    round_number, dealer, scores = start_of(value)
    record = {
        "format": "spades",
        "version": VERSION,
        "kind": "state" if isinstance(value, State) else "view",
        "tags": {} if tags is None else _checked_tags(tags),
        "rules": value.rules.to_dict(),
        "start": {
            "round_number": round_number,
            "dealer": dealer,
            "scores": [_Line(json.dumps(asdict(score))) for score in scores],
        },
        **(_state_keys(value) if isinstance(value, State) else _view_keys(value)),
    }
    text = _formatted(record) + "\n"
    check_size(text, RECORD_LIMIT, "a record")
    return text


def public_actions(rules: Rules, played: Round) -> list[tuple[int, Action]]:
    """List what a view keeps of a finished round: its bids and its cards, in order."""
    assert played.dealer is not None  # Only a round scored on paper can lack one.
    bids: list[tuple[int, Action]] = []
    for seat in rules.bidders(played.dealer):
        if bid := played.bids[seat]:
            # The partner's copy of a blind number is not an action (rule 3.11).
            is_copy = bid.blind and bid.tricks > 0 and (rules.partner_of(seat), bid) in bids
            if not is_copy:
                bids.append((seat, bid))
    return [*bids, *((seat, Play(card)) for trick in played.tricks for seat, card in trick.plays)]


def _checked_tags(tags: Mapping[str, str]) -> dict[str, str]:
    if isinstance(tags, Mapping) and all(isinstance(text, str) for text in (*tags, *tags.values())):
        return dict(tags)
    raise wrong_type("tags", "a mapping of text to text", tags)


def _state_keys(state: State) -> dict[str, Any]:
    rounds: list[object] = []
    for round_ in rounds_of(state):
        entries: list[Any] = history_of(round_)
        before_deal = [*takewhile(lambda entry: isinstance(entry, Interruption), entries)]
        rounds += map(_event_line, before_deal)
        if dealt := entries[len(before_deal) :]:
            deck, *moves = dealt
            rounds.append({"deck": spelled(deck), "actions": _action_lines(state.rules, moves)})
    return {"rounds": rounds}


def _view_keys(view: View) -> dict[str, Any]:
    rules = view.rules
    finished = [
        _finished_round(rules, entry) if isinstance(entry, Round) else _event_line(entry)
        for entry in entries_of(view)
    ]
    current = {
        "to_act": view.to_act,
        "hand": None if view.hand is None else spelled(view.hand),
        "offered": view.offered and str(view.offered),
        "drawn": spelled(view.drawn),
        "discarded": spelled(view.discarded),
        "actions": _action_lines(rules, view.actions),
    }
    return {
        "seat": view.seat,
        "rounds": finished,
        "current": None if view.to_act is None else current,
    }


def _finished_round(rules: Rules, played: Round) -> dict[str, Any]:
    claim = [] if played.claimed_by is None else [Claimed(played.claimed_by, played.claimed)]
    return {"actions": _action_lines(rules, [*public_actions(rules, played), *claim])}


def _action_lines(rules: Rules, entries: Iterable[Any]) -> list[_Line]:
    """Format as many actions to a line as there are seats, so that each trick has its own."""
    lines: list[_Line] = []
    for is_card, run in groupby(
        entries, key=lambda entry: isinstance(entry[1], Play) if isinstance(entry, tuple) else None
    ):
        if is_card is None:
            lines += map(_event_line, run)
            continue
        texts = [f'[{seat}, "{action}"]' if action else f"[{seat}, null]" for seat, action in run]
        for first in range(0, len(texts), rules.players):
            lines.append(_Line(", ".join(texts[first : first + rules.players])))
    return lines


def _event_line(event: Interruption) -> _Line:
    return _Line(json.dumps(event.to_dict()))


def _formatted(value: object, indent: str = "") -> str:
    """Indent JSON for people to read. `json.dumps` would spread each action over four lines."""
    inner = indent + "  "
    if isinstance(value, dict) and value:
        brackets = "{}"
        items = [f"{json.dumps(key)}: {_formatted(item, inner)}" for key, item in value.items()]
    elif isinstance(value, list) and value and isinstance(value[0], dict | _Line):
        brackets, items = "[]", [_formatted(item, inner) for item in value]
    else:
        return value if isinstance(value, _Line) else json.dumps(value)
    body = ",\n".join(inner + item for item in items)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"
