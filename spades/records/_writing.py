"""A state or a view as the text of a record."""

import json
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from spades import Action, Play, Round, Rules, State, View
from spades._values.cards import spelled
from spades._values.checks import wrong_type
from spades._values.events import plain
from spades.records._files import RECORD_LIMIT, check_size
from spades.records._versions import stated_options, version_needed


class _Lines(list[Any]):
    """A list whose items are JSON text already, a line of it each."""


def dumps(value: State | View, *, tags: Mapping[str, str] | None = None) -> str:
    """Write the record of a state, with every hand, or of a view, with what its seat knows.

    `tags` map text to text: the players' names, a date, an event. A record past the size limit
    raises `SpadesError`.

    >>> state = deal(new_game(), seed=7)
    >>> records.loads(records.dumps(state, tags={"event": "Friday night"})) == state
    True
    """
    if not isinstance(value, State | View):
        raise TypeError(f"a record holds a State or a View, not {type(value).__name__}")
    rules, (start, rounds) = value.rules, value._sheet.unwound()
    tags = {} if tags is None else tags
    if not isinstance(tags, Mapping) or not all(
        isinstance(t, str) for t in (*tags, *tags.values())
    ):
        raise wrong_type("tags", "a mapping of text to text", tags)
    record: dict[str, Any] = {
        "format": "spades",
        "version": version_needed(rules, tags),
        "kind": "state" if isinstance(value, State) else "view",
        **({"tags": dict(tags)} if tags else {}),
        "rules": stated_options(rules),
        "start": {
            "round_number": start.round_number,
            "dealer": start.dealer,
            "scores": _Lines(json.dumps(plain(score)) for score in start.scores),
        },
    }
    if isinstance(value, State):
        record["rounds"] = [
            {"deck": spelled(dealt._deck), "actions": _actions(rules, dealt._moves())}
            for dealt in value._dealt()
        ]
    else:
        record["seat"] = value.seat
        record["rounds"] = [
            {"actions": _actions(rules, _public(rules, played))} for played in rounds
        ]
        record["current"] = None if value.to_act is None else _current(value)
    text = _laid_out(record, "") + "\n"
    # What could not be read back must not be taken for saved.
    check_size(text, RECORD_LIMIT, "a record")
    return text


def _current(view: View) -> dict[str, Any]:
    return {
        "to_act": view.to_act,
        "hand": None if view.hand is None else spelled(view.hand),
        "offered": view.offered and str(view.offered),
        "drawn": spelled(view.drawn),
        "discarded": spelled(view.discarded),
        "actions": _actions(view.rules, view.actions),
    }


def _public(rules: Rules, played: Round) -> list[tuple[int, Action]]:
    """List what a view remembers of a finished round: its bids and its cards."""
    bids: list[tuple[int, Action]] = []
    for seat in rules._clockwise[played.dealer or 0]:
        bid = played.bids[seat]
        # The partner's copy of a blind number is no action (rule 3.11).
        is_copy = rules._has_partners and (rules._partner(seat), bid) in bids
        if bid and not (is_copy and bid._is_blind_number):
            bids.append((seat, bid))
    return [*bids, *((seat, Play(card)) for trick in played.tricks for seat, card in trick.plays)]


def _actions(rules: Rules, moves: Sequence[tuple[int, Action | None]]) -> _Lines:
    """Write a line for each trick, and lines as long for what comes before the first."""
    lines = _Lines()
    for _, run in groupby(moves, key=lambda move: isinstance(move[1], Play)):
        texts = [f'[{seat}, "{action}"]' if action else f"[{seat}, null]" for seat, action in run]
        for first in range(0, len(texts), rules.players):
            lines.append(", ".join(texts[first : first + rules.players]))
    return lines


def _laid_out(value: object, indent: str) -> str:
    """Write JSON for people: `json.dumps` would spread each action over four lines."""
    inner = indent + "  "
    items: Iterator[str]
    if isinstance(value, dict):
        brackets = "{}"
        items = (f"{json.dumps(key)}: {_laid_out(item, inner)}" for key, item in value.items())
    elif isinstance(value, _Lines) and value:
        brackets, items = "[]", iter(value)
    elif isinstance(value, list) and value and isinstance(value[0], dict):
        brackets, items = "[]", (_laid_out(item, inner) for item in value)
    else:
        return json.dumps(value)
    body = ",\n".join(inner + item for item in items)
    return f"{brackets[0]}\n{body}\n{indent}{brackets[1]}"
