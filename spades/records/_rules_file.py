"""House rules as people write them in a file."""

from os import PathLike, fspath
from typing import Any

from spades import ParseError, Rules, presets
from spades._rules.declaring import check_names
from spades._rules.options import OPTIONS
from spades._values.words import quoted
from spades.records import _files
from spades.records._documents import decoded, located, mapping, parse_json, parse_toml


def load_rules(path: str | PathLike[str]) -> Rules:
    """Read rules from TOML or JSON: an optional `preset`, then options by their own names.

    TOML has no null, so `"none"` means `None` where an option allows it. A file that is
    malformed raises `ParseError`, and bad options raise `InvalidRulesError`.

    >>> from pathlib import Path
    >>> _ = Path("house.toml").write_text('preset = "basic"\\ntarget = 300')
    >>> records.load_rules("house.toml")
    Rules(target=300)
    """
    data = _files.read(path, _files.RULES_LIMIT)
    with located(_files.name(path)):
        _files.check_size(data, _files.RULES_LIMIT, "a rules file")
        text = decoded(data)
        is_json = text.lstrip().startswith("{") or fspath(path).lower().endswith(".json")
        options = mapping(parse_json(text) if is_json else parse_toml(text))
        preset = options.pop("preset", "basic")
        if not isinstance(preset, str):
            raise ParseError(f"preset must be a name, not {quoted(preset)}")
        check_names(options, [*OPTIONS, "preset"])
        return rules_from(presets.get(preset).to_dict() | options)


def rules_from(options: dict[str, Any]) -> Rules:
    """Make rules from known options, whose words may be in any letter case."""
    return Rules.from_dict({name: _value(name, value) for name, value in options.items()})


def _value(name: str, value: object) -> object:
    if not isinstance(value, str):
        return value
    word = value.strip().lower()
    return None if word == "none" and OPTIONS[name].takes_none else word
