"""Writing a state or a view as a record."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from os import PathLike
from typing import Any

from attrs import asdict

from spades import Action, Card, Play, Round, Rules, State, View
from spades._core.cards import spelled
from spades._core.errors import wrong_type
from spades._core.state import start_of
from spades.records._files import RECORD_LIMIT, check_size, write_atomically

# The version of the format that is written. Every earlier one is read as well.
VERSION = 2


class _Lines(list[str]):
    """A JSON array whose items are already formatted, one line each."""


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
            "scores": _Lines(json.dumps(asdict(score)) for score in scores),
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
    rounds: list[tuple[Any, list[Any]]] = []
    for entry in state.history:
        if isinstance(entry, tuple) and isinstance(entry[0], Card):  # A round starts with its deck.
            rounds.append((entry, []))
        else:
            rounds[-1][1].append(entry)
    return {
        "rounds": [
            {"deck": spelled(deck), "actions": _action_lines(state.rules, moves)}
            for deck, moves in rounds
        ]
    }


def _view_keys(view: View) -> dict[str, Any]:
    rules = view.rules
    finished = [{"actions": _action_lines(rules, public_actions(rules, r))} for r in view.rounds]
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


def _action_lines(rules: Rules, moves: Iterable[tuple[int, Action | None]]) -> _Lines:
    """Format as many actions to a line as there are seats, so that each trick has its own."""
    lines = _Lines()
    for _, run in groupby(moves, key=lambda move: isinstance(move[1], Play)):
        texts = [f'[{seat}, "{action}"]' if action else f"[{seat}, null]" for seat, action in run]
        for first in range(0, len(texts), rules.players):
            lines.append(", ".join(texts[first : first + rules.players]))
    return lines


def _formatted(value: object, indent: str = "") -> str:
    """Indent JSON for people to read. `json.dumps` would spread each action over four lines."""
    inner = indent + "  "
    items: Iterator[str]
    if isinstance(value, dict) and value:
        brackets = "{}"
        items = (f"{json.dumps(key)}: {_formatted(item, inner)}" for key, item in value.items())
    elif isinstance(value, _Lines) and value:
        brackets, items = "[]", iter(value)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, items = "[]", (_formatted(item, inner) for item in value)
    else:
        return json.dumps(value)
    body = ",\n".join(inner + item for item in items)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"
