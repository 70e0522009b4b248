"""Host games of Spades that friends join from their browsers."""

import argparse
import logging
import socket
import sys
from pathlib import Path

import spades.bots

try:
    from aiohttp import web

    from .server import IDLE, make_app
except ModuleNotFoundError as missing:
    requirements = Path(__file__).with_name("requirements.txt")
    sys.exit(f"The table needs {missing.name}: pip install -r {requirements}")


def main() -> None:
    """Serve until interrupted."""
    parser = argparse.ArgumentParser(
        prog=f"python -m {__package__}",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    # A ProgramBot needs a command, so it cannot be chosen by name alone.
    bots = [name for name in spades.bots.__all__ if name.endswith("Bot") and name != "ProgramBot"]
    add = parser.add_argument
    add("--host", default="127.0.0.1", help="where to listen; 0.0.0.0 lets other machines in")
    add("--port", type=int, default=8000, help="the port; 0 takes any free one")
    add("--folder", type=Path, default=Path.home() / ".spades-tables", help="where tables are kept")
    add("--bot", choices=bots, default="HeuristicBot", help="who takes the empty seats")
    add("--pace", type=float, default=0.7, help="seconds that a bot's move takes, from 0 to 10")
    add("--idle", type=float, default=IDLE, help="seconds before a slow player can be replaced")
    options = parser.parse_args()
    if not 0 <= options.pace <= 10:
        parser.error("--pace must be from 0 to 10")
    if not options.idle > 0:
        parser.error("--idle must be more than 0")

    logging.basicConfig(format="%(asctime)s %(message)s")
    try:
        app = make_app(
            options.folder, getattr(spades.bots, options.bot)(), options.pace, options.idle
        )
        ipv6 = ":" in options.host
        family, host = (
            (socket.AF_INET6, f"[{options.host}]") if ipv6 else (socket.AF_INET, options.host)
        )
        listener = socket.create_server((options.host, options.port), family=family)
        ready = f"Open http://{host}:{listener.getsockname()[1]}/ to play. Ctrl-C stops the server."
        web.run_app(
            app, sock=listener, shutdown_timeout=1, print=lambda _: print(ready, flush=True)
        )
    except (OSError, OverflowError, ImportError) as error:
        sys.exit(f"Cannot start the server: {error}")


if __name__ == "__main__":
    main()
