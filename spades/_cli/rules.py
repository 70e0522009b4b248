"""`spades rules`: the presets, and house rules in plain English and as TOML."""

import json
from pathlib import Path
from textwrap import wrap

import click
from rich.table import Table

from spades import Rules, SpadesError, presets
from spades._cli import options
from spades._cli.saving import write_new_file
from spades._cli.terminal import Terminal
from spades._core.options import OPTIONS
from spades._core.words import listed
from spades._show.explanation import sections
from spades._show.names import printable

_PREAMBLE = '# House rules for Spades. Edit them, then check them with "spades rules FILE".'
_PRESETS = {
    "basic": "The default. Partners, nil and bags; the dealer's right leads.",
    "standard": "Spades must be broken. Blind nil and an exchange if 100 behind.",
    "internet": "After MSN Games. Spades must be broken; blind nil at any score.",
    "jokers": "Standard, with joker, joker, deuce on top. Teams bid 4 or more.",
    "jokers_deuces": "Jokers, with joker, joker, deuce, deuce on top.",
    "mirror": "Each seat bids the number of spades that it holds.",
    "solo": "Four players, each alone. No nil, and no loss for being set.",
    "suicide": "Exactly one partner bids nil.",
    "three_players": "Three players, each alone, with 17 cards.",
    "tournament": "One bid a team, blind six, ten for two; three sets lose.",
    "two_players": "Two players, who draw their hands from the stock.",
    "whiz": "Each seat bids nil, or the number of spades that it holds.",
}


@click.command(
    epilog=options.examples(
        "spades rules",
        "spades rules standard",
        "spades rules standard --save house.toml",
        "spades rules house.toml",
        "spades rules house:RULES",
    )
)
@click.argument("name", metavar="[RULES]", required=False)
@options.rules_option("list the presets")
@click.option("--save", metavar="FILE", help="Write the rules to a new TOML file.")
def rules(name: str | None, rules_name: str | None, save: str | None) -> None:
    """List, explain or write house rules.

    RULES means the same as --rules.
    """
    terminal = Terminal()
    if None not in (name, rules_name):
        raise SpadesError("name the rules once: with --rules or without it")
    name = rules_name if name is None else name
    if save is not None:
        _save(options.rules_named(name), Path(save))
        terminal.verbatim(f"Wrote {printable(save)}. Edit it, and pass it to --rules.")
    elif name is not None:
        terminal.print(explanation(options.rules_named(name)))
    else:
        names = map(str.lower, presets.names())
        terminal.print(_glossary({name: _PRESETS[name] for name in names}, gap=0))
        terminal.print("\nTo have one explained: spades rules standard")


def explanation(rules: Rules) -> Table:
    """Set out the rules in plain English, under a heading for each part of the game."""
    return _glossary({title: " ".join(text) for title, text in sections(rules).items()}, gap=1)


def as_toml(rules: Rules) -> str:
    """Write every option but `custom` under a comment that says what it does."""
    lines, values = [_PREAMBLE], rules.to_dict()
    del values["custom"]
    for name, value in values.items():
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
    if rules.custom:
        raise SpadesError("custom rules are code, which a TOML file cannot hold")
    if path.suffix.lower() == ".json":
        raise SpadesError(f"{path} would be read as JSON: end its name with .toml")
    try:
        write_new_file(path, as_toml(rules).encode())
    except FileExistsError:
        raise SpadesError(f"{path} already exists: choose another name, or remove it") from None


def _glossary(entries: dict[str, str], gap: int) -> Table:
    table = Table.grid(padding=(gap, 2))
    table.add_column(style="bold", overflow="fold")
    table.add_column(max_width=80, overflow="fold")
    for entry in entries.items():
        table.add_row(*entry)
    return table
