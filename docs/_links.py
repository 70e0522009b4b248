"""A Sphinx extension that links the manual to the rules and to the source.

The repository has no fixed address, so the built manual carries its own copy of the source.
"""

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import spades

ROOT = Path(spades.__file__).parents[1]
PUBLIC_MODULES = [
    "spades",
    *(
        f"spades.{name}"
        for name in ["presets", "records", "bots", "arena", "fast", "analysis", "rl", "testing"]
    ),
]

_NUMBER = r"(?<![\w.])(?:\d|10)\.\d\d?(?!\w|\.\d)"
CITATION = rf"[Rr]ules?\s+{_NUMBER}(?:(?:,|,?\s+(?:and|or|to))\s+{_NUMBER})*"
# A tag, a whole link, or the number that opens a rule.
_MARKUP = r"(<a\b.*?</a>|<strong id=.*?</strong>|<[^>]*>)"
_FUNCTION_LINK = r"\[(`[\w.]+`)\]\(\.\./(spades/[\w/]+\.py)\)"


def definition(path: str, name: str) -> Any:
    """Find the function or class with this dotted name in a file of the package."""
    node: Any = ast.parse((ROOT / path).read_text(encoding="utf-8"))
    for part in name.split("."):
        node = {getattr(child, "name", None): child for child in node.body}[part]
    return node


@cache
def _class_names(module: str) -> set[str]:
    tree = ast.parse(Path(inspect.getfile(sys.modules[module])).read_text(encoding="utf-8"))
    return {node.name for node in tree.body if isinstance(node, ast.ClassDef)}


def defining_module(cls: type) -> str:
    """Name the module whose source defines a class. Its `__module__` is the public one instead."""
    return next(
        name
        for name, module in sys.modules.items()
        if name.split(".")[0] == "spades"
        and getattr(module, "__file__", None)
        and vars(module).get(cls.__name__) is cls
        and cls.__name__ in _class_names(name)
    )


def _restore_defining_modules(app: Any) -> None:
    """Let autodoc find each field's `#:` comment, which it reads from the class's `__module__`."""
    for name in PUBLIC_MODULES:
        module = import_module(name)
        for value in (getattr(module, each) for each in module.__all__):
            if isinstance(value, type):
                value.__module__ = defining_module(value)


def _path(value: Any) -> str:
    return Path(inspect.getfile(value)).relative_to(ROOT).as_posix()


def _page(path: str) -> str:
    return "source/" + path.removesuffix(".py")


def source_address(domain: str, info: dict[str, str]) -> str | None:
    """Give the address of the line on which a documented name is defined."""
    value: Any = import_module(info["module"])
    for part in info["fullname"].split("."):
        value = getattr(value, part, None)
    if isinstance(value, type):
        path = _path(sys.modules[defining_module(value)])
        return f"{_page(path)}.html#line-{definition(path, value.__name__).lineno}"
    try:
        value = inspect.unwrap(getattr(value, "fget", value))
        return f"{_page(_path(value))}.html#line-{inspect.getsourcelines(value)[1]}"
    except (TypeError, ValueError, OSError):
        return None  # A constant or a field has no source of its own.


def _source_pages(app: Any) -> Iterator[tuple[str, dict[str, str], str]]:
    formatter = HtmlFormatter(linespans="line")
    for file in sorted((ROOT / "spades").rglob("*.py")):
        path = file.relative_to(ROOT).as_posix()
        code = highlight(file.read_text(encoding="utf-8"), PythonLexer(), formatter)
        # In a smaller type, so that a line of 100 characters fits the theme's column.
        body = f'<h1>{path}</h1><div style="font-size: 85%">{code}</div>'
        yield _page(path), {"title": path, "body": body}, "page.html"


def _link_functions(app: Any, name: str, source: list[str]) -> None:
    """Turn a link to a file of the checkout into one to the line of the function that it names."""

    def link(match: re.Match[str]) -> str:
        text, path = match.groups()
        line = definition(path, text.strip("`")).lineno
        return f'<a href="{_page(path)}.html#line-{line}">{text}</a>'

    source[0] = re.sub(_FUNCTION_LINK, link, source[0])


def with_rule_links(html: str, address: str) -> str:
    """Link each "rule 3.2" to the rules at this address, which is empty on their own page."""
    if not address:
        html = re.sub(f"<strong>({_NUMBER})</strong>", r'<strong id="rule-\1">\1</strong>', html)
    cited = CITATION if address else _NUMBER  # Among the rules, a bare number is a citation.
    link = rf'<a href="{address}#rule-\g<0>">\g<0></a>'
    parts = re.split(_MARKUP, html, flags=re.DOTALL)
    parts[::2] = [re.sub(cited, lambda m: re.sub(_NUMBER, link, m[0]), text) for text in parts[::2]]
    return "".join(parts)


def _link_rules(app: Any, name: str, template: str, context: dict[str, Any], tree: Any) -> None:
    if "body" in context:
        address = app.builder.get_relative_uri(name, "rules")
        context["body"] = with_rule_links(context["body"], address)


def setup(app: Any) -> None:
    """Let Sphinx call the functions above."""
    app.connect("builder-inited", _restore_defining_modules)
    app.connect("source-read", _link_functions)
    app.connect("html-collect-pages", _source_pages)
    app.connect("html-page-context", _link_rules)
