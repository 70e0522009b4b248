"""Reading a record, by replaying it through the rules, and reading a rules file."""

from os import PathLike, fspath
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
    presets,
    stack_deck,
    view,
)
from spades._core.errors import instance, whole
from spades._core.options import OPTIONS, check_names
from spades._core.words import quoted
from spades._inference.from_table import Report, after_any_look, as_actions, at_action, view_from
from spades.records._documents import (
    array,
    decoded,
    fields,
    located,
    mapping,
    parse_json,
    parse_toml,
)
from spades.records._files import RECORD_LIMIT, RULES_LIMIT, check_size, printable_name, read
from spades.records._writing import VERSION

_COMMON_KEYS = ("format", "version", "kind", "rules", "start", "rounds")
_KEYS = {"state": _COMMON_KEYS, "view": (*_COMMON_KEYS, "seat", "current")}

# Every record states these. Any other option that it lacks has its default, and defaults never
# change, so a new option needs no new version of the format.
_VERSION_1_OPTIONS = (
    "players", "solo", "top_trumps", "removed", "bidding", "zero_bid", "double_nil", "blind_nil",
    "blind_nil_deficit", "min_team_bid", "cap_team_bid", "first_round_bids_itself", "exchange",
    "exchange_deficit", "exchange_bid", "exchange_cards", "opening_lead", "must_break_spades",
    "spades_on_first_trick", "nil_bonus", "blind_nil_bonus", "failed_nil_tricks", "set_penalty",
    "overtrick_points", "bag_limit", "bag_penalty", "ten_bid_bonus", "boston_bonus", "target",
    "floor", "must_exceed", "max_rounds",
)  # fmt: skip


def load(path: str | PathLike[str]) -> State | View:
    """Read the state or the view in a record file. It raises the same errors as `loads`.

    >>> records.save(new_game(dealer=2), "game.json")
    >>> records.load("game.json").dealer
    2
    """
    with located(printable_name(path)):
        return loads(read(path, RECORD_LIMIT))


def loads(text: str | bytes) -> State | View:
    """Read the state or the view in the text of a record, by replaying it.

    A move that breaks the rules raises `IllegalActionError`, and any other damage raises
    `SpadesError`. The message says where the fault is.

    >>> records.loads(records.dumps(new_game(dealer=2))).dealer
    2
    """
    record = _parse_record(text)
    with located("rules"):
        optional = OPTIONS if record["version"] > 1 else ()
        rules = _rules(fields(record["rules"], _VERSION_1_OPTIONS, optional, "option"))
    with located("start"):
        state = _start(rules, record["start"])
    replay = _replay_state_round if record["kind"] == "state" else _replay_view_round
    for number, entry in enumerate(record["rounds"], state.round_number):
        with located(f"round {number}"):
            state = replay(state, entry)
    if record["kind"] == "state":
        return state
    with located("record"):
        between_rounds = view(state, record["seat"])
    if record["current"] is None:
        return between_rounds
    with located(f"round {state.round_number} (current)"):
        return _current_round(state, between_rounds.seat, record["current"])


def load_tags(path: str | PathLike[str]) -> dict[str, str]:
    """Read the tags in a record file. A file that is not a record raises `SpadesError`.

    >>> records.save(new_game(), "game.json", tags={"North": "Ann"})
    >>> records.load_tags("game.json")
    {'North': 'Ann'}
    """
    with located(printable_name(path)):
        return tags_in(read(path, RECORD_LIMIT))


def tags_in(text: str | bytes) -> dict[str, str]:
    """Read the tags in the text of a record, without replaying it."""
    tags: dict[str, str] = _parse_record(text)["tags"]
    return tags


def load_rules(path: str | PathLike[str]) -> Rules:
    """Read rules from a TOML or JSON file: an optional `preset`, and any options to change.

    TOML has no null, so `"none"` means `None` where an option allows it. A malformed file
    raises `ParseError`, and a bad option raises `InvalidRulesError`.

    >>> from pathlib import Path
    >>> _ = Path("house.toml").write_text('preset = "basic"\\ntarget = 300')
    >>> records.load_rules("house.toml")
    Rules(target=300)
    """
    data = read(path, RULES_LIMIT)
    with located(printable_name(path)):
        check_size(data, RULES_LIMIT, "a rules file")
        text = decoded(data)
        is_json = text.lstrip().startswith("{") or fspath(path).lower().endswith(".json")
        options = mapping(parse_json(text) if is_json else parse_toml(text))
        preset = options.pop("preset", "basic")
        if not isinstance(preset, str):
            raise ParseError(f"preset must be a name, not {quoted(preset)}")
        check_names(options, [*OPTIONS, "preset"])
        return _rules(presets.get(preset).to_dict() | options)


def _rules(options: dict[str, Any]) -> Rules:
    """Make rules from known options, whose values may be words in any letter case."""
    return Rules.from_dict({name: _option_value(name, value) for name, value in options.items()})


def _option_value(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return None if word == "none" and OPTIONS[name].takes_none else word


def _parse_record(text: str | bytes) -> dict[str, Any]:
    """Parse a record, and check its header, its top-level keys and its tags."""
    if not isinstance(text, str | bytes):
        raise TypeError(f"a record is text or bytes, not {type(text).__name__}")
    check_size(text, RECORD_LIMIT, "a record")
    document = parse_json(decoded(text))
    with located("record"):
        # The header is checked first, since a newer version may have keys that are unknown here.
        version, kind = _header(mapping(document))
        record = fields(document, _KEYS[kind], ["tags"] if version > 1 else [])
        array("rounds", record["rounds"])
    with located("tags"):
        tags = mapping(record.get("tags", {}), key=str)
        for name, value in tags.items():
            instance(quoted(name), value, str)
    return record | {"kind": kind, "tags": tags}


def _header(record: dict[str, Any]) -> tuple[int, str]:
    """Check that this release can read a record, and return its version and its kind."""
    if _lowered(record.get("format")) != "spades":
        raise ParseError('this is not a Spades record: it lacks "format": "spades"')
    version = whole("version", record.get("version"), 1)
    if version > VERSION:
        raise SpadesError(
            f"format version {version} is newer than this release of spades can read "
            f"(version {VERSION}): upgrade spades"
        )
    if (kind := _lowered(record.get("kind"))) not in _KEYS:
        raise ParseError(f"kind must be 'state' or 'view', not {quoted(record.get('kind'))}")
    return version, kind


def _lowered(value: object) -> str:
    return value.lower() if isinstance(value, str) else ""


def _start(rules: Rules, entry: object) -> State:
    start = fields(entry, ("round_number", "dealer", "scores"))
    standings = array("scores", start["scores"])
    with located("scores"):
        scores = [Score(**fields(s, ("points", "bags"), ("sets", "set_streak"))) for s in standings]
    return new_game(
        rules, dealer=start["dealer"], scores=scores, round_number=start["round_number"]
    )


def _replay_state_round(state: State, entry: object) -> State:
    """Deal a round from its deck, and apply its actions."""
    given = fields(entry, ("deck", "actions"))
    state = deal(state, deck=_cards(given, "deck"))
    for index, (seat, action) in enumerate(_actions(state.rules, given)):
        try:
            state = apply(state, action, by=seat)
        except SpadesError as error:
            raise at_action(state.rules, index, (seat, action), error) from None
    return state


def _replay_view_round(state: State, entry: object) -> State:
    """Replay a finished round from its bids and cards, as if each seat was dealt what it played."""
    rules = state.rules
    moves = _actions(rules, fields(entry, ("actions",)))
    hands = [
        [action.card for by, action in moves if by == seat and isinstance(action, Play)]
        for seat in range(rules.players)
    ]
    state = deal(state, deck=stack_deck(state, hands))
    for index, (seat, action) in enumerate(moves):
        try:
            # The record leaves out the draw and the exchange, so keep and decline stand in.
            while (legal := legal_actions(state)) and isinstance(legal[0], Keep | Decline):
                state = apply(state, legal[0])
            state = after_any_look(state, seat, action)
        except SpadesError as error:
            raise at_action(rules, index, (seat, action), error) from None
    return state


def _current_round(state: State, seat: int | None, entry: object) -> View:
    """Rebuild the view of the round in progress from what the seat has seen."""
    given = fields(entry, ("to_act", "hand", "offered", "drawn", "discarded", "actions"))
    account = Report.given(
        state.rules,
        seat,
        hand=None if given["hand"] is None else _cards(given, "hand"),
        actions=array("actions", given["actions"]),
        offered=given["offered"],
        drawn=_cards(given, "drawn"),
        discarded=_cards(given, "discarded"),
        to_act=whole("to_act", given["to_act"]),
    )
    return view_from(state, account)


def _cards(given: dict[str, Any], key: str) -> tuple[Card, ...]:
    with located(key):
        return parse_cards(given[key])


def _actions(rules: Rules, given: dict[str, Any]) -> list[tuple[int, Action]]:
    """Read a round's `(seat, action)` pairs, none of which may be hidden."""
    moves: list[tuple[int, Action]] = []
    for seat, action in as_actions(rules, array("actions", given["actions"])):
        if action is None:
            number = len(moves) + 1
            raise ParseError(f"action {number} is null, as only a view's current round may have")
        moves.append((seat, action))
    return moves
