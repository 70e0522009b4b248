"""The `spades` command."""

import sys
from collections.abc import Sequence

from spades._extras import needs


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and give its exit status."""
    try:
        with needs("cli", "the spades command"):
            from spades._cli.app import run
    except ModuleNotFoundError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return run(arguments)
