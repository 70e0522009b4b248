"""The public names and signatures."""

import enum
import importlib
import inspect
import os
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

import spades
from docs._links import PUBLIC_MODULES

HERE = Path(__file__).parent


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def describe(name, value):
    if isinstance(value, enum.EnumType):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in value)
    elif isinstance(value, type) and issubclass(value, Exception):
        yield f"{name} is a {value.__base__.__name__}"
    elif value is spades.Rules:
        yield from (
            f"{name}({each.name}={each.default!r})" for each in attrs.fields(value) if each.init
        )
    elif value in (spades.State, spades.View) or not callable(value):
        yield name
    else:
        yield name + signature(value)
    if isinstance(value, type) and attrs.has(value):
        for member in (member for member in dir(value) if not member.startswith("_")):
            method = getattr(value, member)
            is_method = inspect.isfunction(method) or inspect.ismethod(method)
            yield f"{name}.{member}{signature(method) if is_method else ''}"


def public_values():
    return {
        f"{module.__name__}.{name}": getattr(module, name)
        for module in map(importlib.import_module, PUBLIC_MODULES)
        for name in sorted(module.__all__)
    }


def surface():
    for name, value in public_values().items():
        yield from describe(name, value)


def test_the_public_names_and_signatures_are_as_pinned():
    """A line may be added, or gain an optional argument. Any other change needs an upgrade step."""
    assert list(surface()) == (HERE / "public_api.txt").read_text(encoding="utf-8").splitlines()


def test_every_public_class_and_function_names_its_public_module():
    """A pickle stores `__module__`, so a private one would tie stored data to today's layout."""
    names = {
        name: f"{value.__module__}.{value.__qualname__}"
        for name, value in public_values().items()
        if callable(value)
    }
    assert list(names.values()) == list(names)


def test_importing_spades_loads_only_attrs_and_the_standard_library():
    program = (
        "import sys; before = set(sys.modules); import spades;"
        "spades.presets, spades.records, spades.bots, spades.arena;"
        "print(*sorted({name.split('.')[0] for name in set(sys.modules) - before}"
        " - sys.stdlib_module_names))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).split() == [
        "attr",
        "attrs",
        "spades",
    ]


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="no attribute 'hearts'"):
        _ = spades.hearts


def test_a_strictly_typed_program_needs_no_cast(tmp_path):
    command = [
        sys.executable,
        "-m",
        "mypy",
        "--strict",
        "--config-file=",
        "--follow-imports=silent",
        str(HERE / "typed_program.py"),
    ]
    paths = os.environ | {"MYPYPATH": str(HERE.parent)}
    checked = subprocess.run(
        command, cwd=tmp_path, env=paths, capture_output=True, text=True, check=False
    )
    assert checked.returncode == 0, checked.stdout
