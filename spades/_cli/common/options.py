"""The options that subcommands share."""

import os
from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path

from spades import InvalidRulesError, Rules, SpadesError, presets, records
from spades._values.words import quoted


def add_rules(parser: ArgumentParser, otherwise: str = "basic") -> None:
    """Add `--rules`."""
    parser.add_argument(
        "--rules", help=f"a preset's name, or a TOML or JSON file (default: {otherwise})"
    )


def rules_named(name: str | None) -> Rules:
    """Find a preset, or else read a file. With no name, this is the basic game."""
    if name is None:
        return Rules()
    try:
        return presets.get(name)
    except InvalidRulesError:
        if not (os.path.lexists(name) or Path(name).suffix or Path(name).name != name):
            raise
    return records.load_rules(name)


def check_rules(name: str | None, recorded: Rules, path: str) -> None:
    """Refuse a record that was not played under the rules named, if any are."""
    if name is None:
        return
    asked, found = rules_named(name).to_dict(), recorded.to_dict()
    differences = [
        f"{option} is {value}, not {asked[option]}"
        for option, value in found.items()
        if value != asked[option]
    ]
    if differences:
        raise SpadesError(f"{path} has other rules than {name}: {'; '.join(differences)}")


def positive(text: str) -> int:
    """Read a count for `argparse`."""
    if not (text.isdecimal() and len(text) < 19 and int(text)):
        raise ArgumentTypeError(f"must be a whole number from 1, not {quoted(text)}")
    return int(text)


def as_options(**values: object) -> list[str]:
    """Write values as the options that give them, but for those that are `None`."""
    words = []
    for name, value in values.items():
        if value is not None:
            # Standing alone, a value that starts with a dash would be taken for an option.
            words += [f"--{name}={value}"] if str(value)[:1] == "-" else [f"--{name}", str(value)]
    return words
