"""What is settled before the first round is written down."""

import re
from collections.abc import Iterable

from attrs import astuple, frozen

import spades
from spades import Rules, Score, SpadesError
from spades._cli.score.entries import read_number
from spades._cli.score.names import TableNames
from spades._cli.score.paper import Paper
from spades._core.scoring import bags_are_last_digit
from spades._core.words import quoted


@frozen
class Setup:
    """The options of these names. Each is `None` if it was not given."""

    rules: Rules | None = None
    names: tuple[str, ...] | None = None
    start: tuple[Score | int, ...] | None = None
    round: int | None = None

    def table(self) -> TableNames:
        """Give the rules and the names."""
        return TableNames(self.rules or Rules(), self.names or ())

    def paper(self, names: TableNames) -> Paper:
        """Give a sheet with no rounds on it yet."""
        rules = names.rules
        if self.start is None:
            return Paper(names, None, self.round or 1)
        if len(self.start) != len(rules.teams):
            raise SpadesError(f"--start needs {len(rules.teams)} standings, not {len(self.start)}")
        if not (bags_are_last_digit(rules) or all(isinstance(each, Score) for each in self.start)):
            raise SpadesError("under these rules --start needs points/bags, as in 250/3 (rule 6.6)")
        # Standings come from rounds that were played, so the one that bids itself is past.
        paper = Paper(names, self.start, self.round or (2 if rules.first_round_bids_itself else 1))
        if (winner := spades.game_winner(rules, paper.scores, paper.first_number - 1)) is not None:
            raise SpadesError(f"by --start the game is already over: {names.teams[winner]} won")
        return paper


def read_start(text: str) -> tuple[Score | int, ...]:
    """Read standings, each as points, points/bags, or points/bags/sets/sets in a row."""
    standings = [each.split("/") for each in re.findall(r"[^\s,;]+", text)]
    if not standings or max(map(len, standings)) > 4:
        raise SpadesError(f"--start takes standings such as 253/3,180/0, not {quoted(text)}")
    counts = [[read_number(n, "each part of --start", signed=True) for n in s] for s in standings]
    return tuple(Score(*each) if each[1:] else each[0] for each in counts)


def written_start(start: Iterable[Score | int]) -> str:
    """Write standings as `read_start` takes them."""
    counts = [astuple(each) if isinstance(each, Score) else (each,) for each in start]
    return ",".join("/".join(map(str, each if any(each[2:]) else each[:2])) for each in counts)
