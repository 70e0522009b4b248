"""List the presets, explain a set of rules, or write it as a TOML file to edit."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path
from textwrap import wrap

from rich.table import Table

from spades import Rules, SpadesError, presets
from spades._cli.common.options import add_rules, rules_named
from spades._cli.rules.presets import PRESETS
from spades._cli.terminal.console import Terminal
from spades._rules.explanation import sections
from spades._rules.options import OPTIONS
from spades._show.names import printable
from spades._values.words import listed
from spades.records._files import write_atomically

SUMMARY = "list, explain or write house rules"
EXAMPLES = (
    "spades rules",
    "spades rules standard",
    "spades rules standard --save house.toml",
    "spades rules house.toml",
)

_PREAMBLE = '# House rules for Spades. Edit them, then check them with "spades rules FILE".'


def add_options(parser: ArgumentParser) -> None:
    """Add this subcommand's options."""
    parser.add_argument("name", nargs="?", metavar="RULES", help="the same as --rules")
    add_rules(parser, "list the presets")
    parser.add_argument("--save", metavar="FILE", help="write the rules to a new TOML file")


def run(options: Namespace) -> None:
    """Do what the options ask."""
    terminal = Terminal()
    if None not in (options.name, options.rules):
        raise SpadesError("name the rules once: with --rules or without it")
    name = options.rules if options.name is None else options.name
    if options.save is not None:
        _save(rules_named(name), Path(options.save))
        terminal.verbatim(f"Wrote {printable(options.save)}. Edit it, and pass it to --rules.")
    elif name is not None:
        terminal.print(explanation(rules_named(name)))
    else:
        names = map(str.lower, presets.names())
        terminal.print(_glossary({name: PRESETS[name] for name in names}, gap=0))
        terminal.print("\nTo have one explained: spades rules standard")


def explanation(rules: Rules) -> Table:
    """Set out the rules in plain English, under a heading for each part of the game."""
    return _glossary({title: " ".join(text) for title, text in sections(rules).items()}, gap=1)


def as_toml(rules: Rules) -> str:
    """Write every option under a comment that says what it does."""
    lines = [_PREAMBLE]
    for name, value in rules.to_dict().items():
        option = OPTIONS[name]
        comment = option.description.replace("None", '"none"')
        if option.choices:
            comment += f" One of {listed(map(json.dumps, option.choices))}."
        comment += f" See rule {option.rule}."
        lines += ["", *wrap(comment, 80, initial_indent="# ", subsequent_indent="# ")]
        # JSON and TOML spell these values alike, but TOML has no null.
        lines.append(f"{name} = {json.dumps('none' if value is None else value)}")
    return "\n".join(lines) + "\n"


def _save(rules: Rules, path: Path) -> None:
    if path.suffix.lower() == ".json":
        raise SpadesError(f"{path} would be read as JSON: end its name with .toml")
    try:
        write_atomically(path, as_toml(rules).encode(), overwrite=False)
    except FileExistsError:
        raise SpadesError(f"{path} already exists: choose another name, or remove it") from None


def _glossary(entries: dict[str, str], gap: int) -> Table:
    table = Table.grid(padding=(gap, 2))
    table.add_column(style="bold", overflow="fold")
    table.add_column(max_width=80, overflow="fold")
    for entry in entries.items():
        table.add_row(*entry)
    return table
