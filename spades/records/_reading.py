"""Reading a record or a rules file."""

from collections.abc import Iterable
from os import PathLike, fspath
from typing import Any

from spades import CustomRule, ParseError, Rules, Score, SpadesError, State, View, new_game, presets
from spades._core.custom import as_custom_rules
from spades._core.errors import instance, whole
from spades._core.options import OPTIONS, check_names
from spades._core.words import quoted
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
from spades.records._replaying import replayed_state, replayed_view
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


def load(path: str | PathLike[str], *, custom: Iterable[CustomRule] = ()) -> State | View:
    """Read the state or the view in a record file. It raises the same errors as `loads`.

    >>> records.save(new_game(dealer=2), "game.json")
    >>> records.load("game.json").dealer
    2
    """
    custom = as_custom_rules(custom)
    with located(printable_name(path)):
        return loads(read(path, RECORD_LIMIT), custom=custom)


def loads(text: str | bytes, *, custom: Iterable[CustomRule] = ()) -> State | View:
    """Read the state or the view in the text of a record, by replaying it.

    A move that breaks the rules raises `IllegalActionError`, and any other damage raises
    `SpadesError`. The message says where the fault is. A record holds only the names of its
    custom rules, so each must be among `custom`.

    >>> records.loads(records.dumps(new_game(dealer=2))).dealer
    2
    """
    custom, record = as_custom_rules(custom), _parse_record(text)
    with located("rules"):
        optional = OPTIONS if record["version"] > 1 else ()
        rules = _rules(fields(record["rules"], _VERSION_1_OPTIONS, optional, "option"), custom)
    with located("start"):
        start = _start(rules, record["start"])
    return (
        replayed_state(start, record) if record["kind"] == "state" else replayed_view(start, record)
    )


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


def load_rules(path: str | PathLike[str], *, custom: Iterable[CustomRule] = ()) -> Rules:
    """Read rules from a TOML or JSON file: an optional `preset`, and any options to change.

    TOML has no null, so `"none"` means `None` where an option allows it. A malformed file
    raises `ParseError`, and a bad option raises `InvalidRulesError`. So does the name of a
    custom rule that is not among `custom`.

    >>> from pathlib import Path
    >>> _ = Path("house.toml").write_text('preset = "basic"\\ntarget = 300')
    >>> records.load_rules("house.toml")
    Rules(target=300)
    """
    custom, data = as_custom_rules(custom), read(path, RULES_LIMIT)
    with located(printable_name(path)):
        check_size(data, RULES_LIMIT, "a rules file")
        text = decoded(data)
        is_json = text.lstrip().startswith("{") or fspath(path).lower().endswith(".json")
        return changed_preset(mapping(parse_json(text) if is_json else parse_toml(text)), custom)


def changed_preset(options: dict[str, Any], custom: Iterable[CustomRule]) -> Rules:
    """Make rules from an optional `preset`, and the options that differ from it."""
    check_names(options, [*OPTIONS, "preset"])
    changes = dict(options)
    if not isinstance(preset := changes.pop("preset", "basic"), str):
        raise ParseError(f"preset must be a name, not {quoted(preset)}")
    return _rules(presets.get(preset).to_dict() | changes, custom)


def _rules(options: dict[str, Any], custom: Iterable[CustomRule]) -> Rules:
    """Make rules from known options, whose values may be words in any letter case."""
    values = {name: _option_value(name, value) for name, value in options.items()}
    return Rules.from_dict(values, custom=custom)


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
