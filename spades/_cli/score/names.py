"""What a table calls its players and its teams."""

import re
import unicodedata
from itertools import permutations

from spades import Rules, SpadesError
from spades._core.words import listed, quoted
from spades._show.names import seat_names, team_names


def folded(name: str) -> str:
    """Drop what two spellings of one name differ in: letter case, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(c for c in plain if unicodedata.category(c)[0] not in "CPZ" and c != "+") or name


def whose(name: str) -> str:
    """Write `Ann's`, or `the We` for a team that is called so."""
    return f"the {name}" if name.lower() in ("we", "they", "us", "them") else f"{name}'s"


class TableNames:
    """Names for each seat, for each team, or none, and the ways to write them."""

    def __init__(self, rules: Rules, given: tuple[str, ...] = ()) -> None:
        if len(given) not in (0, rules.players, len(rules.teams)):
            teams = f", or of the {len(rules.teams)} teams" * (len(rules.teams) < rules.players)
            raise SpadesError(
                f"--names needs the names of the {rules.players} players{teams}, not {len(given)}"
            )
        self.rules, self.given = rules, given
        self.seats, self.teams = seat_names(rules, given), team_names(rules, given)
        self.are_of_teams = 0 < len(given) < rules.players
        compass = seat_names(rules)
        # Later spellings win, so a player who is called West is not taken for that seat.
        spellings: list[tuple[str, tuple[int, ...]]] = []
        for names in ([name[0] for name in compass if " " not in name], compass, self.seats):
            for team in rules.teams if names else ():
                for seats in permutations(team):
                    partners = [names[seat] for seat in seats]
                    spellings += [(joint.join(partners), team) for joint in ("", "and")]
            spellings += [(name, (seat,)) for seat, name in enumerate(names)]
        spellings = [each for each in spellings if each[0] != "WE"]  # That is We, not West-East.
        spellings += zip(self.teams, rules.teams, strict=True)
        self._seats_of = {folded(name): seats for name, seats in spellings}
        if len(set(map(folded, given))) < len(given):
            raise SpadesError(f"the names {listed(map(quoted, given), 'and')} are too much alike")

    def seats_of(self, name: str) -> tuple[int, ...] | None:
        """Find the one seat, or the team's seats, that a name such as `Ann` or `N/S` means."""
        key = folded(name)
        return self._seats_of.get(key) or self._seats_of.get(key.removeprefix("team"))

    def of(self, seats: tuple[int, ...]) -> str:
        """Name one seat, or a team."""
        return self.seats[seats[0]] if len(seats) == 1 else self.teams[seats[0]]

    def of_nil(self, seat: int) -> str:
        """Name a seat that bid nil. Where only teams have names, its team tells most."""
        team = self.teams[self.rules.team_of(seat)]
        return f"the nil of {team}" if self.are_of_teams else f"{self.seats[seat]}, who bid nil"

    def seat_of(self, name: str) -> int | None:
        """Find the seat of one player."""
        seats = self.seats_of(name)
        return seats[0] if seats and len(seats) == 1 else None

    def read_team(self, text: str) -> int:
        """Read the name of a team, or of one of its players."""
        if (seats := self.seats_of(text)) is None:
            raise SpadesError(f"the team must be {listed(self.teams)}, not {quoted(text)}")
        return self.rules.team_of(seats[0])

    def put_in(self, message: str) -> str:
        """Put the table's own names into a message from the rules, which names the seats."""
        ours = dict(zip(seat_names(self.rules), self.seats, strict=True))
        if self.given:
            for team, name in enumerate(self.teams):
                seats = self.rules.team_name(team)
                ours |= {seats: name, seats.replace("-", " and "): name, f"{seats}'s": whose(name)}
        pattern = "|".join(sorted(ours, key=len, reverse=True))
        return re.sub(pattern, lambda match: ours[match[0]], message)
