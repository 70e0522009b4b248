import json
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import Rules, SpadesError, presets, records, testing

TOML = """# Règles de la maison
preset = "standard"
top_trumps = ["BJ", "LJ"]
bag_limit = "none"
set_penalty = "none"
exchange = false
target = 300
"""
WANTED = presets.STANDARD.replace(
    top_trumps="BJ LJ", bag_limit=None, set_penalty="none", exchange=False, target=300
)
JSON = '{"preset": "standard", "top_trumps": "BJ LJ", "bag_limit": null,\n"set_penalty": "none", "exchange": false, "target": 300}'


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rules")

    def read(content, name="house.toml"):
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return records.load_rules(folder / name)

    return read


@pytest.mark.parametrize("text", [TOML, TOML.upper(), TOML.lower(), JSON])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_file_reads_the_same_however_it_was_saved(read, text, line_end, encoding):
    assert read(text.replace("\n", line_end).encode(encoding), "house.txt") == WANTED


@pytest.mark.parametrize(
    ("text", "quotes"), [(TOML, "\u201c\u201d"), (TOML, "\u2018\u2019"), (JSON, "\u201c\u201d")]
)
def test_curled_quotes_and_no_break_spaces_make_no_difference(read, text, quotes):
    typeset = re.sub('"(.*?)"', rf"{quotes[0]}\1{quotes[1]}", text).replace(" ", "\u00a0")
    assert read(typeset) == WANTED


@settings(max_examples=30)
@given(testing.rules())
def test_any_rules_can_be_written_in_either_form(read, rules):
    options = rules.to_dict()
    lines = (f"{name} = {json.dumps('none' if v is None else v)}" for name, v in options.items())
    assert read("\n".join(lines)) == read(json.dumps(options), "house.json") == rules


def test_a_file_that_sets_nothing_is_the_basic_game(read):
    assert read("# Nothing yet.") == Rules()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("blind-nil = true", "unknown option 'blind-nil': did you mean 'blind_nil'?"),
        ('presets = "whiz"', "unknown option 'presets': did you mean 'preset'?"),
        ('preset = "wiz"', "unknown preset 'wiz': did you mean 'WHIZ'?"),
        ("preset = 1", "preset must be a name, not 1"),
        ('nil_bonus = "none"', "nil_bonus must be a whole number, not 'none'"),
        ("target = 1\nTarget = 2", "'target' is given twice"),
        ("target = 1\ntarget = 2", "not valid TOML: Cannot overwrite a value"),
        ("\nbidding = whiz", "not valid TOML: Invalid value (at line 2, column 11)"),
        ("target = 2026-12-25", "target must be a whole number"),
        ("\ntarget = " + "9" * 5000, "not valid TOML: Exceeds the limit (4300"),
        (
            "target = 0x" + "f" * 5000,
            "target must be at most 9223372036854775807, not a huge number",
        ),
        ("target = " + "[" * 5000, "not valid TOML: nested too deeply"),
        ("a" + ".a" * 20_000 + " = 1", "not valid TOML: nested too deeply"),
        ("#" * 65537, "too large: a rules file may have at most 65,536 bytes"),
        ('{"target" 1}', "not valid JSON: Expecting ':' delimiter: line 1 column 11"),
        ('{"target": 1, "target": 2}', "not valid JSON: 'target' is given twice"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_names_the_file_and_the_cause(read, text, message):
    with pytest.raises(SpadesError) as caught:
        read(text)
    assert f"house.toml: {message}" in str(caught.value)


@settings(max_examples=150)
@given(
    st.sampled_from([TOML, JSON]),
    st.integers(0, 130),
    st.integers(0, 20),
    st.binary(max_size=3) | st.text("[]{}=.,\"'1e-_\n", max_size=4).map(str.encode),
)
def test_any_damage_is_read_or_refused(read, text, start, length, junk):
    with suppress(SpadesError):
        assert isinstance(
            read(text[:start].encode() + junk + text[start + length :].encode()), Rules
        )
