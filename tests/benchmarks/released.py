"""Release 1.0.0, taken from the git history, as the peer of a benchmark."""

import importlib
import re
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

COMMIT = "3a6a775"
ROOT = Path(__file__).parents[2]
# Kept between runs, so that Numba compiles the released code only once.
FOLDER = ROOT / "build" / COMMIT
NAME = "spades_released"


def source():
    """Give the text of each released module, by its path in the package."""
    command = ["git", "-c", "core.autocrlf=false", "archive", "--format=zip", f"{COMMIT}:spades"]
    archive = zipfile.ZipFile(BytesIO(subprocess.check_output(command, cwd=ROOT)))
    return {name: archive.read(name).decode() for name in archive.namelist() if name[-3:] == ".py"}


def released():
    """Import the released package under another name, so that both can run in one process."""
    if not FOLDER.exists():
        for name, text in source().items():
            path = FOLDER / NAME / name
            path.parent.mkdir(parents=True, exist_ok=True)
            renamed = re.sub(r'(?<=from )spades\b|(?<=module\(f")spades', NAME, text)
            path.write_text(
                renamed.replace("import spades\n", f"import {NAME} as spades\n"), "utf-8"
            )
    sys.path.append(str(FOLDER))
    return importlib.import_module(NAME)
