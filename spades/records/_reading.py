"""The text of a record, replayed through the rules."""

from collections.abc import Sequence
from typing import Any

from spades import (
    Action,
    Card,
    Decline,
    Keep,
    ParseError,
    Play,
    Rules,
    Score,
    SpadesError,
    State,
    View,
    apply,
    deal,
    legal_actions,
    new_game,
    parse_cards,
    stack_deck,
    view,
)
from spades._knowledge.account import Account, as_actions, blamed
from spades._knowledge.reconstruction import after_any_look, view_from
from spades._rules.options import OPTIONS
from spades._values.checks import instance, whole
from spades._values.words import quoted
from spades.records._documents import array, decoded, fields, located, mapping, parse_json
from spades.records._files import RECORD_LIMIT, check_size
from spades.records._rules_file import rules_from
from spades.records._versions import FIRST_OPTIONS, NEWEST

_COMMON = ("format", "version", "kind", "rules", "start", "rounds")
_KEYS = {"state": _COMMON, "view": (*_COMMON, "seat", "current")}
_CURRENT = ("to_act", "hand", "offered", "drawn", "discarded", "actions")


def loads(text: str | bytes) -> State | View:
    """Read the state or the view that a record holds, by replaying it.

    A move that breaks the rules raises `IllegalActionError`, and any other damage a
    `SpadesError`. Each says where.

    >>> records.loads(records.dumps(new_game(dealer=2))).dealer
    2
    """
    record = _opened(text)
    kind, is_first_version = record["kind"], record["version"] == 1
    with located("record"):
        rounds = array("rounds", record["rounds"])
    with located("rules"):
        later = () if is_first_version else OPTIONS
        rules = rules_from(fields(record["rules"], FIRST_OPTIONS, later, "option"))
    with located("start"):
        state = _start(rules, record["start"])
    for number, entry in enumerate(rounds, state.round_number):
        with located(f"round {number}"):
            state = _dealt_round(state, entry) if kind == "state" else _public_round(state, entry)
    if kind == "state":
        return state
    with located("record"):
        known = view(state, record["seat"])
    if record["current"] is None:
        return known
    with located(f"round {state.round_number} (current)"):
        return _current_round(state, known.seat, record["current"])


def tags_in(text: str | bytes) -> dict[str, str]:
    """Read a record's tags, without replaying it."""
    tags: dict[str, str] = _opened(text)["tags"]
    return tags


def _opened(text: str | bytes) -> dict[str, Any]:
    """Give a record's parts by name, having checked its heading and its tags."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a record is text or bytes, not {type(text).__name__}")
    check_size(text, RECORD_LIMIT, "a record")
    document = parse_json(decoded(text))
    with located("record"):
        heading = mapping(document)
        kind = _kind(heading)
        record = fields(document, _KEYS[kind], ["tags"] if heading["version"] > 1 else [])
    with located("tags"):
        tags = mapping(record.get("tags", {}), spelled=str)
        for name, value in tags.items():
            instance(quoted(name), value, str)
    return record | {"kind": kind, "tags": tags}


def _kind(record: dict[str, Any]) -> str:
    """Read the heading first, since a newer version may have keys that this one does not know."""
    if _word(record.get("format")) != "spades":
        raise ParseError('this is not a Spades record: it lacks "format": "spades"')
    version = whole("version", record.get("version"), 1)
    if version > NEWEST:
        raise SpadesError(
            f"format version {version} is newer than this release of spades can read "
            f"(version {NEWEST}): upgrade spades"
        )
    if (kind := _word(record.get("kind"))) not in _KEYS:
        raise ParseError(f"kind must be 'state' or 'view', not {quoted(record.get('kind'))}")
    return kind


def _word(value: object) -> str:
    return value.lower() if isinstance(value, str) else ""


def _start(rules: Rules, entry: object) -> State:
    start = fields(entry, ("round_number", "dealer", "scores"))
    standings = array("scores", start["scores"])
    with located("scores"):
        scores = [Score(**fields(s, ("points", "bags"), ("sets", "set_streak"))) for s in standings]
    return new_game(
        rules, dealer=start["dealer"], scores=scores, round_number=start["round_number"]
    )


def _dealt_round(state: State, entry: object) -> State:
    given = fields(entry, ("deck", "actions"))
    state = deal(state, deck=_cards(given, "deck"))
    for index, (seat, action) in enumerate(_open_actions(state.rules, given)):
        try:
            state = apply(state, action, by=seat)
        except SpadesError as error:
            raise blamed(state.rules, index, (seat, action), error) from None
    return state


def _public_round(state: State, entry: object) -> State:
    """Replay a finished round from its bids and cards, as if each seat was dealt what it played."""
    rules = state.rules
    moves = _open_actions(rules, fields(entry, ("actions",)))
    hands = [
        [action.card for by, action in moves if by == seat and isinstance(action, Play)]
        for seat in range(rules.players)
    ]
    state = deal(state, deck=stack_deck(state, hands))
    for index, (seat, action) in enumerate(moves):
        try:
            while (legal := legal_actions(state)) and isinstance(legal[0], Keep | Decline):
                state = apply(state, legal[0])
            state = after_any_look(state, seat, action)
        except SpadesError as error:
            raise blamed(rules, index, (seat, action), error) from None
    return state


def _current_round(state: State, seat: int | None, entry: object) -> View:
    given = fields(entry, _CURRENT)
    told = Account.given(
        state.rules,
        seat,
        hand=None if given["hand"] is None else _cards(given, "hand"),
        actions=array("actions", given["actions"]),
        offered=given["offered"],
        drawn=_cards(given, "drawn"),
        discarded=_cards(given, "discarded"),
        to_act=whole("to_act", given["to_act"]),
    )
    return view_from(state, told)


def _cards(given: dict[str, Any], key: str) -> tuple[Card, ...]:
    with located(key):
        return parse_cards(given[key])


def _open_actions(rules: Rules, given: dict[str, Any]) -> Sequence[tuple[int, Action]]:
    """Read actions of which none may be left out."""
    moves = []
    for number, (seat, action) in enumerate(
        as_actions(rules, array("actions", given["actions"])), 1
    ):
        if action is None:
            raise ParseError(f"action {number} is null, as only a view's current round may have")
        moves.append((seat, action))
    return moves
