"""Fit every number of the bots again, and rewrite their files: `python -m tests.fitting`."""

import subprocess
import sys

#: `SearchBot`'s policy teaches `HeuristicBot`, whose games then give the chances of winning.
STAGES = "policy", "heuristic", "chances"

if __name__ == "__main__":
    for stage in STAGES:
        print(f"Fitting: {stage}", flush=True)
        # A new process imports what the stage before it wrote.
        subprocess.run([sys.executable, "-m", f"tests.fitting.{stage}"], check=True)
