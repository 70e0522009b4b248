"""The sheets that `spades score --save` wrote in 1.1.0 open whole.

`standings.json` holds what that release printed as each game was typed in.
"""

import json
from pathlib import Path

import pytest

from spades._cli import main

SHEETS = Path(__file__).with_name("1.1.0") / "sheets"
EXPECTED = json.loads((SHEETS / "standings.json").read_text("utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_a_saved_sheet_has_its_names_its_rounds_and_its_standings(name, capsys):
    assert main(["score", str(SHEETS / f"{name}.csv"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert {
        "names": result.get("names"),
        "rounds": len(result["rounds"]),
        "standings": ["{points}/{bags}".format(**score) for score in result["scores"]],
    } == EXPECTED[name]
