"""A Sphinx extension that links the manual to the rules and to the source.

The repository has no fixed address, so the built manual carries its own copy of the source.
"""

import ast
import inspect
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

import spades

ROOT = Path(spades.__file__).parents[1]

_NUMBER = r"(?<![\w.])\d\.\d\d?(?!\w|\.\d)"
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


def _page(path: str) -> str:
    return "source/" + path.removesuffix(".py")


def source_address(domain: str, info: dict[str, str]) -> str | None:
    """Give the address of the line on which a documented name is defined."""
    value: Any = __import__(info["module"], fromlist=["_"])
    for part in info["fullname"].split("."):
        value = getattr(value, part, None)
    try:
        value = inspect.unwrap(getattr(value, "fget", value))
        path = Path(inspect.getfile(value)).relative_to(ROOT).as_posix()
        return f"{_page(path)}.html#line-{inspect.getsourcelines(value)[1]}"
    except (TypeError, ValueError, OSError):
        return None  # A constant or a field has no source of its own.


def _source_pages(app: Any) -> Iterator[tuple[str, dict[str, str], str]]:
    formatter = HtmlFormatter(linespans="line")
    for file in sorted((ROOT / "spades").rglob("*.py")):
        path = file.relative_to(ROOT).as_posix()
        code = highlight(file.read_text(encoding="utf-8"), PythonLexer(), formatter)
        yield _page(path), {"title": path, "body": f"<h1>{path}</h1>{code}"}, "page.html"


def _link_functions(app: Any, name: str, source: list[str]) -> None:
    """Turn a link to a file of the checkout into one to the line of the function that it names."""

    def link(match: re.Match[str]) -> str:
        text, path = match.groups()
        line = definition(path, text.strip("`")).lineno
        return f'<a href="{_page(path)}.html#line-{line}">{text}</a>'

    source[0] = re.sub(_FUNCTION_LINK, link, source[0])


def _link_rules(app: Any, name: str, template: str, context: dict[str, Any], tree: Any) -> None:
    """Link each "rule 3.2" to that rule. On the rules' own page a bare number is enough."""
    if "body" not in context:
        return
    body, cited = context["body"], CITATION
    if name == "rules":
        body = re.sub(f"<strong>({_NUMBER})</strong>", r'<strong id="rule-\1">\1</strong>', body)
        cited = _NUMBER
    link = rf'<a href="{app.builder.get_relative_uri(name, "rules")}#rule-\g<0>">\g<0></a>'
    parts = re.split(_MARKUP, body, flags=re.DOTALL)
    parts[::2] = [re.sub(cited, lambda m: re.sub(_NUMBER, link, m[0]), text) for text in parts[::2]]
    context["body"] = "".join(parts)


def setup(app: Any) -> None:
    """Let Sphinx call the functions above."""
    app.connect("source-read", _link_functions)
    app.connect("html-collect-pages", _source_pages)
    app.connect("html-page-context", _link_rules)
