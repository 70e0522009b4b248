"""A game with real cards: the table's names, what it writes down, and the score that comes to."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from contextlib import suppress
from itertools import permutations
from operator import attrgetter
from typing import Self, TypeAlias, TypeVar

from attrs import astuple, evolve, field, frozen

import spades
from spades import BLIND_NIL, NIL, Bid, ParseError, Round, Rules, Score, SpadesError, presets
from spades._cli.display import bid_name
from spades._cli.options import asking_for_custom_rules
from spades._core.bidding import bids_itself
from spades._core.paper import DealerNeededError, checked_bids, checked_tricks
from spades._core.rules import changed_options
from spades._core.scoring import as_scores, bags_are_last_digit
from spades._core.words import counted, listed, quoted
from spades._show.names import seat_names, team_names

T = TypeVar("T")
#: For each team, one value for the whole team, or one for each partner in seat order.
ByTeam: TypeAlias = tuple[tuple[T, ...], ...]
#: One seat, or the seats of a team.
Seats: TypeAlias = tuple[int, ...]

MOST_ROUNDS = 1000
#: Ends a team's tricks on a saved sheet while its nil's own tricks are still to come.
UNFINISHED = "?"
FORFEIT, ADJUSTMENT = PENALTIES = ("forfeit", "adjustment")

# A spreadsheet may show 3 as 3.0 or 3,00. Three zeros could be a thousand.
_NUMBER = re.compile(r"'?([-+]?\d{1,18})(?:[.,]00?)?")
_MINUS_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}\N{EM DASH}", "---")
_BID_WORDS = {
    **dict.fromkeys(("nil", "n"), NIL),
    **dict.fromkeys(("blindnil", "blind", "bn"), BLIND_NIL),
}
_BLIND_NUMBER = re.compile(r"(?:blind|b)([1-9]\d?)|([1-9]\d?)(?:blind|b)")


def words_in(text: str) -> list[str]:
    """Split text into words in lower case, without punctuation or a possessive `'s`."""
    plain = re.sub(r"(?<=\w)['\u2019]s\b|\+", " ", unicodedata.normalize("NFKC", text).casefold())
    return "".join(" " if unicodedata.category(c)[0] in "CPZ" else c for c in plain).split()


def folded(name: str) -> str:
    """Drop what two spellings of one name differ in: letter case, spaces and punctuation."""
    return "".join(words_in(name)) or name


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
        # Teams such as `Ann & Cy` and `Bob & Di` name their players too.
        partners = [re.split(r" ?[&/+] ?| and ", team) for team in self.teams]
        players = [name for names in zip(*partners, strict=False) for name in names if name]
        if (
            self.are_of_teams
            and len({*map(folded, players)}) == sum(map(len, partners)) == rules.players
        ):
            self.seats = players
        compass, seat_numbers = seat_names(rules), [f"Seat {n}" for n in range(rules.players)]
        # Later spellings win, so a player who is called West is not taken for that seat.
        spellings: list[tuple[str, tuple[int, ...]]] = []
        initials = [name[0] for name in compass if " " not in name]
        for names in (seat_numbers, initials, compass, self.seats):
            for team in rules.teams if names else ():
                for seats in permutations(team):
                    pair = [names[seat] for seat in seats]
                    spellings += [(joint.join(pair), team) for joint in (" ", " and ")]
            spellings += [(name, (seat,)) for seat, name in enumerate(names)]
        spellings = [each for each in spellings if each[0] != "W E"]  # That is We, not West-East.
        spellings += zip(self.teams, rules.teams, strict=True)
        self._seats_of = {folded(name): seats for name, seats in spellings}
        own = [*self.teams, *(self.seats if len(given) > len(self.teams) else ())]
        if len({*map(folded, own)}) < len(own):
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
        """Find the seat of one player, even where a team is called West."""
        own = {folded(each): (seat,) for seat, each in enumerate(self.seats)}
        seats = own.get(folded(name)) or self.seats_of(name)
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


@frozen
class Entry:
    """A round as it was written down. One that is still in play lacks its tricks."""

    bids: ByTeam[Bid] = ()
    tricks: ByTeam[int] = ()
    #: By kind and team.
    penalties: Mapping[tuple[str, int], int] = field(factory=dict)
    dealer: int | None = None
    note: str = ""


def is_blank(text: str) -> bool:
    """Is nothing written here, or only a dash?"""
    return text.translate(_MINUS_SIGNS) in ("", "-")


def number_in(text: str) -> int | None:
    """Read a whole number with its sign, if the text is one."""
    signed = re.sub(r"^\((.*)\)$", r"-\1", text.strip())  # Accountants write -30 as (30).
    match = _NUMBER.fullmatch(signed.translate(_MINUS_SIGNS))
    return int(match[1]) if match else None


def read_number(text: str, what: str, *, signed: bool = False) -> int:
    """Read a whole number, which may be below 0 only if it is `signed`."""
    number = number_in(text)
    if number is None or (number < 0 and not signed):
        raise ParseError(f"{what} must be a whole number, not {quoted(text) if text else 'empty'}")
    return number


def read_tricks(text: str, who: str) -> int:
    """Read a count of tricks. To many people, none is `nil`."""
    return 0 if text.lower() == "nil" else read_number(text, f"{whose(who)} tricks")


def read_bid(text: str, who: str) -> Bid:
    """Read a bid: `3`, `nil`, `blind nil` or `blind 6`."""
    word = re.sub(r"\s|\b[-_]\b|_", "", text.lower())
    if word in _BID_WORDS:
        return _BID_WORDS[word]
    if match := _BLIND_NUMBER.fullmatch(word):
        return Bid(int(match[1] or match[2]), blind=True)
    if (tricks := number_in(text)) is None or tricks < 0:
        raise ParseError(
            f"{whose(who)} bid must be such as 3, nil, blind nil or blind 6, not {quoted(text)}"
        )
    return Bid(tricks)


def read_team(text: str, who: str, read: Callable[[str, str], T], size: int) -> tuple[T, ...]:
    """Read what a team of `size` seats wrote: one value, or each partner's, as in `4+nil`."""
    parts = re.split(r"(?<=\w)\s?(?:[+&/]|\band\b)\s?", text)
    return tuple(read(part, who) for part in (parts if len(parts) == size else [text]))


def divided(total: int, team: Seats, seat: int, own: int, who: str) -> tuple[int, ...]:
    """Give each partner's tricks, from the team's and one partner's own."""
    if own > total:
        raise SpadesError(f"{who} cannot have {own} of a team's {counted(total, 'trick')}")
    return tuple(own if each == seat else total - own for each in team)


def read_penalty(text: str, kind: str, who: str) -> int:
    """Read a forfeit in tricks, or an adjustment in signed points."""
    return read_number(text, f"{whose(who)} {kind}", signed=kind == ADJUSTMENT)


@frozen
class Paper:
    """The rounds so far, and the one in play."""

    names: TableNames = field(eq=attrgetter("rules", "given"))
    #: Any standings that were given, for before the first round on the sheet.
    start: tuple[Score | int, ...] | None = None
    first_number: int = 1
    entries: tuple[Entry, ...] = ()
    #: What each of the entries comes to.
    rounds: tuple[Round, ...] = ()
    in_play: Entry = field(factory=Entry)

    @property
    def rules(self) -> Rules:
        """The rules of the table."""
        return self.names.rules

    @property
    def next_number(self) -> int:
        """The number of the round in play, or of the one to come."""
        return self.first_number + len(self.rounds)

    @property
    def scores(self) -> tuple[Score, ...]:
        """Each team's standing."""
        return self.rounds[-1].scores if self.rounds else as_scores(self.rules, self.start)

    @property
    def winner(self) -> int | None:
        """The team that has won, or `None`."""
        return self.rounds[-1].winner if self.rounds else None

    @property
    def ending(self) -> str | None:
        """Why the game is over, or `None`."""
        return self.rounds[-1].ending if self.rounds else None

    @property
    def bids_itself(self) -> bool:
        """Whether the round to come is played without bids."""
        return bids_itself(self.rules, self.next_number)

    @property
    def next_dealer(self) -> int | None:
        """The seat to the left of the last dealer, if that one is known (rule 2.1)."""
        last = self.rounds[-1].dealer if self.rounds else None
        return None if last is None else (last + 1) % self.rules.players

    def written_bids(self, bids: tuple[Bid, ...]) -> str:
        """Write a team's bids as `read_team` takes them."""
        return "+".join(bid_name(self.rules, bid) for bid in bids)

    def options(self) -> dict[str, str]:
        """Write the options that the game began with, as `Setup.resuming` takes them."""
        counts = [
            astuple(each) if isinstance(each, Score) else (each,) for each in self.start or ()
        ]
        options = {
            "rules": written_rules(self.rules),
            "names": ",".join(self.names.given),
            "start": ",".join("/".join(map(str, n if any(n[2:]) else n[:2])) for n in counts),
            "round": str(self.first_number) if self.first_number > 1 else "",
        }
        return {name: text for name, text in options.items() if text}

    def lacks_dealer(self, entry: Entry) -> bool:
        """Do these bids depend on their order, which nothing on the sheet tells?"""
        try:
            self._check_bids(entry)
        except SpadesError as error:
            return isinstance(error, DealerNeededError)
        return False

    def untold_nil(self, entry: Entry) -> int | None:
        """Find a seat that bid nil, and whose own tricks the team's do not tell."""
        for team, bids, tricks in zip(self.rules.teams, entry.bids, entry.tricks, strict=False):
            if len(tricks) < len(bids) and any(tricks):
                for seat, bid in zip(team, bids, strict=True):
                    if self.rules.is_nil(bid):
                        return seat
        return None

    def after(self, entry: Entry) -> Self:
        """Enter the next round. If it is unfinished, check what it has and keep it in play."""
        if (winner := self.winner) is not None:
            raise SpadesError(
                f"the game is already over: {self.names.teams[winner]} won in round "
                f"{self.next_number - 1}"
            )
        if len(self.rounds) == MOST_ROUNDS:
            raise SpadesError(f"a score sheet may have at most {MOST_ROUNDS:,} rounds")
        try:
            if not entry.tricks or self.untold_nil(entry) is not None:
                with suppress(DealerNeededError):
                    self._check_bids(entry)
                if entry.tricks:
                    checked_tricks(self.rules, _plain(entry.tricks))
                return evolve(self, in_play=entry)
            played = self._scored(entry)
        except SpadesError as error:
            raise SpadesError(self.names.put_in(str(error))) from None
        rounds, entries = (*self.rounds, played), (*self.entries, entry)
        return evolve(self, entries=entries, rounds=rounds, in_play=Entry())

    def first(self, count: int) -> Self:
        """Keep only this many rounds, with none in play."""
        entries, rounds = self.entries[:count], self.rounds[:count]
        return evolve(self, entries=entries, rounds=rounds, in_play=Entry())

    def reopened(self, number: int) -> Self:
        """Go back to a round, and put it in play as it was entered."""
        at = number - self.first_number
        if not 0 <= at < len(self.rounds):
            raise SpadesError(f"round {number} is not on the sheet")
        return evolve(self.first(at), in_play=self.entries[at])

    def followed_by(self, old: Self) -> Self:
        """Enter again the later rounds of an older sheet, after a change to an earlier one."""
        paper = self
        for entry in (*old.entries, old.in_play)[len(self.entries) :]:
            try:
                paper = paper.after(entry) if entry != Entry() else paper
            except SpadesError as error:
                message = f"then round {paper.next_number} could not stand: {error}"
                raise SpadesError(message) from None
        return paper

    def _dealer(self, entry: Entry) -> int | None:
        return self.next_dealer if entry.dealer is None else entry.dealer

    def _check_bids(self, entry: Entry) -> None:
        if entry.bids:
            bids = _plain(entry.bids)
            checked_bids(self.rules, bids, self.scores, self.next_number, self._dealer(entry))

    def _scored(self, entry: Entry) -> Round:
        teams = range(len(self.rules.teams))
        return spades.score_round(
            self.rules,
            _plain(entry.bids) or None,
            _plain(entry.tricks),
            self.scores,
            round_number=self.next_number,
            dealer=self._dealer(entry),
            forfeits=[entry.penalties.get((FORFEIT, team), 0) for team in teams],
            adjustments=[entry.penalties.get((ADJUSTMENT, team), 0) for team in teams],
        )


def _plain(by_team: ByTeam[T]) -> list[T | tuple[T, ...]]:
    """Give `score_round` a team's one value bare, and its partners' values as a pair."""
    return [values if values[1:] else values[0] for values in by_team]


@frozen
class Setup:
    """The command's options that set up a game. Each is `None` if it was not given."""

    rules: Rules | None = None
    names: tuple[str, ...] | None = None
    start: tuple[Score | int, ...] | None = None
    round: int | None = None

    def resuming(self, saved: Mapping[str, str]) -> Self:
        """Add the options that a saved sheet keeps. Only its rules may be changed."""
        rules, names, start, number = map(saved.get, ("rules", "names", "start", "round"))
        try:
            kept = type(self)(
                self.rules or (_read_rules(rules) if rules else None),
                tuple(names.split(",")) if names else self.names,
                read_start(start) if start else None,
                read_number(number, "the round") if number else self.round,
            )
        except (ValueError, RecursionError) as error:
            raise ParseError(f"the saved options cannot be used: {error}") from None
        for name in ("names", "start", "round"):
            if getattr(self, name) not in (None, getattr(kept, name)):
                raise SpadesError(f"the saved game keeps another --{name}: leave out the option")
        return kept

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


def written_rules(rules: Rules) -> str:
    """Give a preset's name, or else the options that differ from the basic game's, as JSON."""
    named = (name.lower() for name in presets.names() if presets.get(name) == rules)
    return next(named, json.dumps(changed_options(rules)))


def _read_rules(text: str) -> Rules:
    """Read what `written_rules` wrote. Unlike `--rules`, a sheet never names a file or a module."""
    with asking_for_custom_rules():
        return Rules.from_dict(json.loads(text)) if text.startswith("{") else presets.get(text)
