"""How Sphinx builds the manual: `sphinx-build -W docs docs/_build`."""

import sys
from pathlib import Path
from typing import Any

import spades
from spades._core.options import OPTIONS

sys.path.insert(0, str(Path(__file__).parent))
from _links import source_address

project = "spades"
author = "The spades contributors"
copyright = f"2026, {author}"
release = spades.__version__

extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.linkcode", "_links"]
linkcode_resolve = source_address
exclude_patterns = ["_build", "examples"]
default_role = "code"
myst_heading_anchors = 3
autodoc_default_options = {"members": True, "undoc-members": True}
autodoc_member_order = "bysource"
python_use_unqualified_type_names = True
add_module_names = False

html_theme = "furo"
html_title = f"spades {release}"


def _by_name(*arguments: Any) -> tuple[str | None, ...]:
    """Write the two long unions by their names."""

    def short(text: str) -> str:
        for name in ("Action", "Event"):
            kinds = getattr(spades, name).__args__
            union = " | ".join(f"~{kind.__module__}.{kind.__name__}" for kind in kinds)
            text = text.replace(union, f"~spades.{name}")
        return text

    return tuple(text and short(text) for text in arguments[-2:])


def _describe_option(app: Any, what: str, name: str, value: Any, _: Any, lines: list[str]) -> None:
    """Describe an option of `Rules` from its declaration."""
    if option := OPTIONS.get(name.removeprefix("spades.Rules.")):
        least = "" if option.least is None else f", and it is at least {option.least}"
        lines[:] = [
            f"{option.description} The default is `{option.default!r}`{least}.",
            f"See rule {option.rule}.",
            "",
        ]


def setup(app: Any) -> None:
    """Let Sphinx call the functions above."""
    app.connect("autodoc-process-docstring", _describe_option)
    app.connect("autodoc-process-signature", _by_name)
