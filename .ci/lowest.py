"""Print pip constraints that pin each declared dependency to the lowest version allowed."""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]
pyproject = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
extras = pyproject["project"]["optional-dependencies"]

for_users = [
    *pyproject["project"]["dependencies"],
    *(each for extra in extras.keys() - {"test", "dev"} for each in extras[extra]),
    *(ROOT / "docs/examples/online/requirements.txt").read_text("utf-8").splitlines(),
]
for requirement in sorted({*for_users, *pyproject["build-system"]["requires"]}):
    if found := re.match(r"([\w.-]+)[^;]*>=\s*([\w.]+)", requirement):
        print(f"{found[1]}=={found[2]}")
    elif requirement in for_users:
        sys.exit(f"{requirement} needs a lower bound")
