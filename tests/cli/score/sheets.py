import json
from pathlib import Path

BY_SEAT = [
    "Round,North bid,East bid,South bid,West bid,North tricks,East tricks,South tricks,West tricks",
    "1,3,2,4,3,4,2,4,3",
    "2,3,3,3,3,2,4,3,4",
]
NAMED = [
    "Round,Ann bid,Bob bid,Cy bid,Di bid,Ann tricks,Bob tricks,Cy tricks,Di tricks",
    *BY_SEAT[1:],
]
TEAM_ROWS = ["1,7,8,5,5", "2,6,5,6,8", "3,4+nil,6+0,6,7"]
BY_TEAM = ["Hand,We bid,We got,They bid,They got", *TEAM_ROWS]


def score(command, lines, *options):
    Path("s.csv").write_text("\n".join(lines), "utf-8")
    return command("score", "s.csv", "--json", *options)


def standings(outcome):
    assert outcome.status == 0, outcome.err
    return ["{points}/{bags}".format(**each) for each in json.loads(outcome.out)["scores"]]


def warnings(outcome):
    """Standard error without the line that names the rules, or the file's name."""
    rules, *lines = outcome.err.splitlines()
    assert rules.startswith("Rules: ")
    return "\n".join(line.split(": ", 2)[2] for line in lines)
