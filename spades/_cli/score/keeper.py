"""Keeping an evening's sheet in a file, however the table leaves."""

from contextlib import suppress
from pathlib import Path

from spades import SpadesError
from spades._cli.common.files import SaveFile, write_anew
from spades._cli.common.options import as_options
from spades._cli.score.entries import Entry
from spades._cli.score.paper import Paper
from spades._cli.score.sheet.saved import as_csv
from spades._cli.terminal.console import Terminal
from spades._show.names import printable

_NOT_CSV = (".xlsx", ".xls", ".ods", ".json")


class Keeper:
    """The file of `--save`, or a new one if none is given or that one cannot be written."""

    def __init__(self, name: str | None, continues: str | None) -> None:
        """Take the file to save to, and any other whose game is to go on in it."""
        self._file = None if name is None else SaveFile(name)
        #: The name of the file, if it holds a game already.
        self.resumed = name if self._file and self._file.last_seen else None
        if name and Path(name).suffix.lower() in _NOT_CSV:
            raise SpadesError(
                f"--save writes CSV, so {name} will not do; to go on from a workbook, give both: "
                "spades score old.xlsx --save new.csv"
            )
        if self.resumed and continues and Path(continues).resolve() != Path(self.resumed).resolve():
            raise SpadesError(f"{name} exists, so the game of {continues} cannot be saved there")

    def begin(self, paper: Paper, terminal: Terminal) -> None:
        """Start a new file at once, so that any fault shows before a round is typed."""
        self._terminal, self._kept = terminal, paper
        # Saving drops the titles and other columns of a sheet that people wrote.
        found = self._file.last_seen if self._file else None
        self._original = None if found == as_csv(paper) else found
        if self._file and not found:
            self._file.write(as_csv(paper))

    def keep(self, paper: Paper) -> None:
        """Save the sheet, if it has a file and has changed."""
        if self._file and paper != self._kept:
            if self._original:
                copy, self._original = write_anew(self._file.path.suffix, self._original), None
                self._terminal.verbatim(printable(f"The sheet as it was is kept in {copy}."))
            self._file.write(as_csv(paper))
            self._kept = paper

    def leave(self, paper: Paper) -> list[str] | None:
        """Make sure that what was typed is in a file, and give the command that resumes it."""
        path = None
        if self._file:
            with suppress(OSError, SpadesError):
                self.keep(paper)
                path = self._file.path
        elif paper.winner is not None or (not paper.rounds and paper.in_play == Entry()):
            return None
        return ["spades", "score", *as_options(save=path or write_anew(".csv", as_csv(paper)))]
