"""The README and the manual say what is true."""

import ast
import doctest
import importlib
import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import spades
from docs._links import CITATION, PUBLIC_MODULES, definition, source_address, with_rule_links
from spades import Round, Rules, State, View, presets, records
from tests.proofs.test_conformance import NUMBERED
from tests.test_api import public_values

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(python|pycon|toml)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
PAGES = {
    path.name: path.read_text(encoding="utf-8")
    for path in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text(encoding="utf-8")
    for path in sorted((ROOT / "spades").rglob("*.py"))
}


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if BLOCK.search(text)])
def test_a_pages_examples_run_in_order(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "page"}
    for language, code in BLOCK.findall(PAGES[page]):
        if language == "python":
            exec(compile(code, page, "exec"), names)
        elif language == "pycon":
            session = doctest.DocTestParser().get_doctest(code, names, page, page, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert runner.run(session, clear_globs=False).failed == 0
            names |= session.globs
        elif named := re.match(r"# (\S+\.toml)\n", code):
            Path(named[1]).write_text(code, encoding="utf-8")
    for name, example in names.items():
        if name.startswith("test_"):
            example()


def docstring_examples():
    """Read the source, since doctest's finder misses a class whose `__module__` is elsewhere."""
    for file, source in SOURCES.items():
        module = file.removesuffix(".__init__")
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef | ast.AsyncFunctionDef):
                text = ast.get_docstring(node) or ""
                name = f"{module}.{getattr(node, 'name', '__doc__')}"
                if ">>> " in text:
                    yield doctest.DocTestParser().get_doctest(text, {}, name, module, 0)


EXAMPLES = [*docstring_examples()]


def test_every_example_in_the_package_is_collected():
    prompts = re.findall(r"^[ #:]*>>> ", "\n".join(SOURCES.values()), re.MULTILINE)
    assert sum(len(docstring.examples) for docstring in EXAMPLES) == len(prompts)


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_a_docstrings_example_runs(example, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    example.globs |= vars(importlib.import_module(example.filename))
    example.globs |= {name: getattr(spades, name) for name in spades.__all__}
    example.globs |= {"spades": spades, "presets": presets, "records": records, "Random": Random}
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example).failed == 0


@pytest.mark.parametrize("page", [name for name, text in PAGES.items() if "$ spades " in text])
def test_a_pages_commands_run_in_order(page, tmp_path):
    shutil.copytree(ROOT / "docs" / "examples", tmp_path / "docs" / "examples")
    (tmp_path / "mybot.py").write_text("from spades.bots import RandomBot as choose")
    for line in re.findall(r"^\$ spades (.*)", PAGES[page], re.MULTILINE):
        shorter = ["--games", "2"] if line.startswith("arena") else []
        command = [sys.executable, "-m", "spades", *shlex.split(line), *shorter]
        ran = subprocess.run(
            command, cwd=tmp_path, input="", capture_output=True, text=True, check=False
        )
        assert ran.returncode == 0, f"{line}: {ran.stderr}"


def test_the_rules_page_has_every_option_and_its_default():
    documented = {}
    for names, values in re.findall(
        r"^\| (`[a-z_`, ]+`) \| (.*) \|$", PAGES["rules.md"], re.MULTILINE
    ):
        defaults = re.findall(r"`(.*?)`", re.sub(r" \(.*?\)", "", values))
        documented |= zip(re.findall(r"\w+", names), map(eval, defaults), strict=False)
    assert json.dumps(documented, sort_keys=True) == json.dumps(Rules().to_dict(), sort_keys=True)


def described(preset):
    """Read a row of the table of presets, such as: `INTERNET` with `bidding="whiz"`, no `blind_nil`."""
    row = re.search(rf"^\| [^|]*`{preset}`[^|]* \| ([^|]*) \|", PAGES["rules.md"], re.MULTILINE)[1]
    options = {}
    for no, term in re.findall(r"(no )?`(.*?)`", row):
        if term.isupper():
            options |= described(term)
        elif "=" in term:
            options |= eval(f"dict({term})")
        elif term != "Rules()":
            options[term] = not no
    if "that many players" in row:
        options["players"] = {"TWO": 2, "THREE": 3}[preset.split("_")[0]]
    return options


@pytest.mark.parametrize("preset", presets.names())
def test_each_preset_is_what_the_rules_page_says(preset):
    assert presets.get(preset) == Rules(**described(preset))


@pytest.mark.parametrize("number", NUMBERED)
def test_each_rule_links_to_a_function_that_cites_it(number):
    rule = re.search(
        rf"^- \*\*{re.escape(number)}\*\*.*(\n+  .*)*", PAGES["rules.md"], re.MULTILINE
    )[0]
    links = re.findall(r"\[`([\w.]+)`\]\(\.\./(spades/.*?)\)", rule)
    assert links
    for name, path in links:
        code = ast.get_source_segment((ROOT / path).read_text("utf-8"), definition(path, name))
        assert number in re.findall(r"\d+\.\d+", code), name


def test_every_rule_that_is_cited_exists():
    citations = re.findall(CITATION, "\n".join([*PAGES.values(), *SOURCES.values()]))
    assert set(re.findall(r"\d+\.\d+", " ".join(citations))) == set(NUMBERED)


@pytest.mark.parametrize(
    ("html", "address", "linked"),
    [
        (
            "Rules 3.1, 3.10 and\n6.2 make it 1.5 times as hard",
            "rules.html",
            ["3.1", "3.10", "6.2"],
        ),
        ('<a href="#">rule 3.2</a> <img alt="rule 3.3"> (rule 3.4).', "rules.html", ["3.4"]),
        ("<strong>3.8</strong> As in 3.11, since release 1.1.0", "", ["3.11"]),
    ],
)
def test_a_cited_rule_becomes_a_link_and_no_other_number_does(html, address, linked):
    assert re.findall(f'href="{address}#rule-(.*?)"', with_rule_links(html, address)) == linked


def test_the_reference_links_every_class_and_function_to_the_line_that_defines_it():
    names = [name.rsplit(".", 1) for name, value in public_values().items() if callable(value)]
    for module, name in [*names, ("spades", "Rules.replace"), ("spades", "View.from_table")]:
        address = source_address("py", {"module": module, "fullname": name})
        path, line = re.fullmatch(r"source/(.*)\.html#line-(\d+)", address).groups()
        code = SOURCES[path.replace("/", ".")].splitlines()[int(line) - 1].strip()
        assert re.match(rf"(def|class) {name.split('.')[-1]}\b", code), name


def test_the_contributors_guide_quotes_the_source_as_it_is():
    (quoted,) = re.findall(
        r"^```py\n(.*?)^```$", PAGES["contributing.md"], re.DOTALL | re.MULTILINE
    )
    assert quoted in SOURCES["spades._core.play"]


def fields_under(heading):
    section = PAGES["states.md"].split(f"## Fields of {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (.*?) \|", section, re.MULTILINE)))


@pytest.mark.parametrize(
    ("kind", "headings"),
    [(State, ["both", "a State"]), (View, ["both", "a View"]), (Round, ["a Round"])],
)
def test_the_page_of_fields_has_every_field_and_no_other(kind, headings):
    public = [name for name in dir(kind) if not name.startswith("_")]
    fields = [name for name in public if not callable(getattr(kind, name))]
    assert sorted(name for heading in headings for name in fields_under(heading)) == fields


def test_every_setting_in_the_guide_to_house_rules_is_one_that_rules_accepts():
    settings = re.findall(r"`(\w+=.*?)`", PAGES["house-rules.md"])
    assert len([eval(f"Rules({setting})") for setting in settings]) > 40
    assert all(f"`{name}`" in PAGES["house-rules.md"] for name in presets.names())


def test_the_reference_has_every_public_name():
    entries = re.findall(
        r"^(?:\.\. (?:auto\w+|data):: | {10})([\w.]+)", PAGES["api.md"], re.MULTILINE
    )
    assert sorted(entries) == sorted([*spades.__all__, *PUBLIC_MODULES[1:]])
    assert all(value.__doc__ for value in public_values().values() if callable(value))


def test_the_unbuilt_reference_has_a_line_on_every_public_name_but_the_presets():
    cells = re.findall(r"^\| (`.*?`) \| \S.* \|$", PAGES["api.md"], re.MULTILINE)
    listed = [f"spades.{name}" for name in re.findall(r"[\w.]+", " ".join(cells))]
    public = [name for name, value in public_values().items() if not isinstance(value, Rules)]
    assert sorted(listed) == sorted(public)


def test_the_changelog_has_this_version():
    assert f"\n## {spades.__version__}\n" in (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
