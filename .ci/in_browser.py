"""Play a game under Pyodide in Chromium, and check that it is the game that Python plays here.

Run it in a prepared copy of docs/examples/browser.
"""

import shutil
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from playwright.sync_api import sync_playwright

import spades

server = ThreadingHTTPServer(("127.0.0.1", 0), SimpleHTTPRequestHandler)
Thread(target=server.serve_forever, daemon=True).start()
with sync_playwright() as playwright:
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    page.on("pageerror", print)
    page.goto(f"http://127.0.0.1:{server.server_port}/?seed=7")
    sheet = page.text_content("#sheet[aria-busy=false]", timeout=180_000)
    there = spades.records.loads(page.text_content("#record"))

here = spades.play_game([spades.bots.HeuristicBot()] * 4, there.rules, seed="7")
assert there.is_over
assert there.rules.floor is None
assert (there, sheet) == (here, spades.scoresheet(here.rules, here.rounds))
print(sheet)
