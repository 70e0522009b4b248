"""`spades score`: scoring a sheet or a record, or asking for each round as it is played."""

import json
import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import click
from attrs import asdict, evolve

from spades import ParseError, RoundScored, Rules, SpadesError, State, View, records, scoresheet
from spades._cli import options
from spades._cli.display import verdict
from spades._cli.saving import Autosave, write_numbered_file
from spades._cli.score.paper import (
    ADJUSTMENT,
    FORFEIT,
    ByTeam,
    Entry,
    Paper,
    Setup,
    T,
    TableNames,
    divided,
    read_bid,
    read_number,
    read_penalty,
    read_start,
    read_team,
    read_tricks,
    written_rules,
)
from spades._cli.score.sheet import as_csv, read_sheet
from spades._cli.terminal import Terminal, notify
from spades._core.words import listed, quoted
from spades._show.names import printable
from spades._show.scoresheet import why_over
from spades.records._files import RECORD_LIMIT, read
from spades.records._reading import tags_in

# A record is a JSON object, in whatever encoding.
_RECORD = re.compile(rb'[\s\0\xef\xbb\xbf\xff\xfe]*\{[\s\0]*"[^"]*"[\s\0]*:')
_NOT_CSV = (".xlsx", ".xls", ".ods", ".json")
_HELP = """\
  undo              take back the last answer
  fix 2             enter round 2 again
  forfeit TEAM 3    take tricks from a team, in the latest round
  adjust TEAM -30   add or take points; either may end with: round 2
                    they add up within a round, and a 0 clears them
  score             see the sheet
  quit              save the game and leave
"""


@click.command(
    epilog=options.examples(
        "spades score --rules standard --names We,They --save friday.csv",
        "spades score --names Ann,Bob,Cy,Di --start 253/3,180/0",
        "spades score scores.xlsx --json",
    )
)
@click.argument("file", required=False)
@options.rules_option("basic, or the saved game's")
@options.names_option("The teams, or the players clockwise")
@click.option(
    "--save", metavar="FILE", help="Keep the sheet in this CSV file. If it exists, resume it."
)
@click.option("--start", help="Each team's points/bags so far, as in 253/3,180/0.")
@click.option(
    "--round",
    "first_round",
    type=click.IntRange(1, 10**6),
    metavar="N",
    help="The round to start with.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def score(
    file: str | None,
    rules_name: str | None,
    names: tuple[str, ...] | None,
    save: str | None,
    start: str | None,
    first_round: int | None,
    as_json: bool,
) -> None:
    """Keep score for a game with real cards.

    With no FILE, it asks for each round's bids and tricks, by team or by seat, and saves after
    every answer. FILE is a game's record, or a sheet in CSV, .xlsx or .ods with a row for each
    round and columns such as "We bid", "We tricks", "They bid" and "They tricks", or "North bid"
    to "West tricks". Give - for standard input.
    """
    rules = None if rules_name is None else options.rules_named(rules_name)
    setup = Setup(rules, names, None if start is None else read_start(start), first_round)
    autosave = _autosave(save, file, options.rules_to_resume(rules_name))
    name = save if file is None and autosave.contents else file
    if name is None:
        _ask(setup.paper(setup.table()), autosave, as_json)
        return
    data = sys.stdin.buffer.read(RECORD_LIMIT + 1) if name == "-" else read(name, RECORD_LIMIT)
    where = "standard input" if name == "-" else name
    try:
        if _RECORD.match(data):
            if save or start or first_round:
                raise SpadesError("a game's record takes no --save, --start or --round")
            with options.asking_for_custom_rules():
                game = records.loads(data, custom=rules.custom if rules else ())
            options.check_rules(rules_name, game.rules, "the record")
            names = names or options.player_names(game.rules, None, tags_in(data))
            _say_rules(game.rules, on_paper=False)
            _show(TableNames(game.rules, names or ()), game, as_json)
            return
        paper, warnings = read_sheet(data, setup)
    except SpadesError as error:
        raise SpadesError(f"{where}: {error}") from None
    if save is None:
        _say_rules(paper.rules)
        _show(paper.names, paper, as_json)
        if paper.in_play.bids:
            warnings.append(f"round {paper.next_number} is bid and not yet played")
    for warning in warnings:
        notify(f"spades: {where}: {warning}")
    if save is not None:
        _ask(paper, autosave, as_json, is_rescored=rules is not None)


def _autosave(save: str | None, file: str | None, resume_options: list[str]) -> Autosave:
    """Check that the game of `file`, if any, can be saved to `save`."""
    if save and Path(save).suffix.lower() in _NOT_CSV:
        raise SpadesError(
            f"--save writes CSV, so {save} will not do; to go on from a workbook, give both: "
            "spades score old.xlsx --save new.csv"
        )
    autosave = Autosave(save, ".csv", ["spades", "score", *resume_options])
    if save and file and autosave.contents and Path(file).resolve() != Path(save).resolve():
        raise SpadesError(f"{save} exists, so the game of {file} cannot be saved there")
    return autosave


def _ask(paper: Paper, autosave: Autosave, as_json: bool, *, is_rescored: bool = False) -> None:
    autosave.start(as_csv(paper))
    _say_rules(paper.rules)
    original = autosave.contents
    saved = None if is_rescored and original != as_csv(paper) else paper

    def keep(changed: Paper) -> None:
        nonlocal saved, original
        if changed == saved:
            return
        # Saving drops the titles and other columns of a sheet that people wrote.
        if original and original != as_csv(paper):
            notify(f"The sheet as it was is kept in {write_numbered_file('.csv', original)}.")
        autosave.save(as_csv(changed))
        saved, original = changed, b""

    # The dialogue keeps off standard output, so that the result can be sent to a file.
    scorer = _Scorer(paper, Terminal(stderr=True), keep)
    with autosave:
        try:
            keep(paper)
            scorer.run()
        except EOFError:
            if scorer.refusal and not sys.stdin.isatty():
                message = f"the last answer was refused: {scorer.refusal}"
                raise SpadesError(f"{message} (to pipe in CSV, give - as the file)") from None
        finally:
            _show(paper.names, scorer.paper, as_json)
        if scorer.paper.winner is not None:
            autosave.finish()


def _say_rules(rules: Rules, *, on_paper: bool = True) -> None:
    notify(f"Rules: {written_rules(rules)}" + " (--rules chooses others)" * (rules == Rules()))
    unchecked = [quoted(rule.name) for rule in rules.custom if rule.allows_bid or rule.allows_card]
    if on_paper and unchecked:
        notify(f"Paper cannot check that bids and cards keep {listed(unchecked, 'and')}.")


def _show(names: TableNames, game: Paper | State | View, as_json: bool) -> None:
    rules, given, rounds, scores = names.rules, names.given or None, game.rounds, game.scores
    if as_json:
        result = {
            "teams": rules.teams,
            "names": names.teams if given else None,
            "rounds": [RoundScored(played).to_dict()["round"] for played in rounds],
            "scores": [asdict(score) for score in scores],
            "winner": game.winner,
            "ending": game.ending,
        }
        click.echo(json.dumps(result))
        return
    click.echo(scoresheet(rules, rounds, names=given) + "\n")
    if not rounds and any(score.points for score in scores):
        standings = zip(names.teams, scores, strict=True)
        click.echo(", ".join(f"{team}: {each.points}/{each.bags}" for team, each in standings))
    if game.ending in ("floor", "rounds"):  # The sheet tells of the others, or shows them plainly.
        click.echo(why_over(rules, rounds[-1], given))
    if game.ending == "resignation":
        click.echo("The game was resigned (rule 9.2).")
    click.echo(verdict(rules, game.winner, given))


class _Step(NamedTuple):
    paper: Paper
    #: The sheet up to the round that is being asked for: all of it, but during a fix.
    asked: Paper


class _Scorer:
    """A dialogue that fills in a `Paper`, and hands it to `keep` after every answer."""

    def __init__(self, paper: Paper, terminal: Terminal, keep: Callable[[Paper], None]) -> None:
        #: Why the latest answer was refused, if it was.
        self.refusal: SpadesError | None = None
        self._terminal, self._keep, self._names = terminal, keep, paper.names
        self._steps = [_Step(paper, paper)]

    @property
    def paper(self) -> Paper:
        """The sheet. It is whole whenever the dialogue is broken off."""
        return self._steps[-1].paper

    @property
    def _asked(self) -> Paper:
        return self._steps[-1].asked

    def run(self) -> None:
        """Ask until the game is over and the last round is confirmed, or until `EOFError`."""
        self._help()
        if self.paper.rounds or self.paper.in_play.bids:
            self._show(self.paper, 0)
        while True:
            question, read = _next_question(self._asked)
            if not (answer := self._terminal.ask(question)) and self._asked.winner is not None:
                return
            try:
                self._take(answer, read)
                self.refusal = None
            except SpadesError as error:
                self.refusal = error
                self._terminal.print(printable(str(error)), style="yellow")
            self._keep(self.paper)

    def _take(self, answer: str, read: Callable[[str], Entry]) -> None:
        match answer.split():
            case [] | ["help" | "?"]:
                self._help()
            case ["score"]:
                self._show(self.paper, 0)
            case ["undo"]:
                self._undo()
            case ["fix", *words]:
                paper = self.paper.reopened(read_number(" ".join(words), "the round to fix"))
                blank = evolve(paper.in_play, bids=(), tricks=(), dealer=None)
                self._steps.append(_Step(self.paper, evolve(paper, in_play=blank)))
            case ["forfeit" | "adjust" | "adjustment" as verb, *words]:
                self._penalise(FORFEIT if verb == FORFEIT else ADJUSTMENT, " ".join(words))
            case _:
                self._enter(self._asked, read(answer))

    def _enter(self, before: Paper, entry: Entry) -> None:
        """Write down a round. If that finishes it, score again any that came after it."""
        asked = before.after(entry)
        is_finished = len(asked.rounds) > len(before.rounds)
        if is_finished:
            is_latest = len(before.rounds) == len(self.paper.rounds)
            asked = asked if is_latest else asked.followed_by(self.paper)
        is_whole = len(asked.rounds) >= len(self.paper.rounds)
        self._steps.append(_Step(asked if is_whole else self.paper, asked))
        if is_finished:
            self._show(asked, len(before.rounds))

    def _penalise(self, kind: str, text: str) -> None:
        """Penalise the round named, or else the one in play, or else the one just scored."""
        match = re.fullmatch(r"(.+?) (\S+)(?: (?:in )?round (\S+))?", text)
        if not match:
            example = "forfeit TEAM 3" if kind == FORFEIT else "adjust TEAM -30"
            raise ParseError(f"type {example}, or {example} round 2")
        team = self._names.read_team(match[1])
        amount = read_penalty(match[2], kind, self._names.teams[team])
        paper = self._asked
        is_open = bool(paper.in_play.bids) or paper != self.paper
        latest = paper.next_number if is_open else paper.next_number - 1
        number = read_number(match[3], "the round") if match[3] else latest
        if not (is_open and number == latest):
            if not (match[3] or self.paper.rounds):
                raise SpadesError(f"enter a round before its {kind}")
            paper = self.paper.reopened(number)
        total = paper.in_play.penalties.get((kind, team), 0) + amount if amount else 0
        penalties = {**paper.in_play.penalties, (kind, team): total}
        penalties = {whose: each for whose, each in penalties.items() if each}
        self._enter(paper, evolve(paper.in_play, penalties=penalties))
        self._terminal.print(f"Round {number} {kind} for {self._names.teams[team]}: {total} in all")

    def _undo(self) -> None:
        if len(self._steps) > 1:
            self._steps.pop()
            return
        # The rounds of a resumed sheet were not answers, but are taken back as if they were.
        paper = self.paper
        if paper.in_play == Entry():
            if not paper.rounds:
                raise SpadesError("there is nothing to undo")
            paper = paper.reopened(paper.next_number - 1)
        keeps_bids = paper.in_play.bids and paper.in_play.tricks
        paper = evolve(paper, in_play=evolve(paper.in_play, tricks=()) if keeps_bids else Entry())
        self._steps = [_Step(paper, paper)]

    def _show(self, paper: Paper, first: int) -> None:
        sheet = scoresheet(paper.rules, paper.rounds[first:], names=self._names.given or None)
        if paper.in_play.bids:
            bids = ", ".join(map(paper.written_bids, paper.in_play.bids))
            sheet += f"\n\nRound {paper.next_number} is bid: {bids}"
        self._terminal.verbatim(f"\n{sheet}\n")

    def _help(self) -> None:
        self._terminal.print(_how_to_answer(self._names))
        self._terminal.verbatim(_HELP)


def _next_question(paper: Paper) -> tuple[str, Callable[[str], Entry]]:
    """Give what to ask, and a function that adds the answer to the round in play."""
    names, entry, number = paper.names, paper.in_play, paper.next_number
    last = paper.entries[-1] if paper.entries else Entry()
    if paper.winner is not None:
        won = verdict(paper.rules, paper.winner, names.given)
        return f"{won} Press Enter to finish, or type undo:", lambda _: entry
    if not (entry.bids or paper.bids_itself):
        question = f"Round {number} bids ({_whose(names, last.bids)}):"
        return question, lambda text: evolve(entry, bids=_each(names, text, read_bid))
    if paper.lacks_dealer(entry):
        question = f"Round {number} dealer ({listed(names.seats)}):"
        return question, lambda text: _with_dealer(names, entry, text)
    if (seat := paper.untold_nil(entry)) is not None:
        question = f"Round {number} tricks of {names.of_nil(seat)}:"
        return question, lambda text: _with_nil(names, entry, seat, text)
    question = f"Round {number} tricks ({_whose(names, last.tricks or entry.bids)}):"
    return question, lambda text: evolve(entry, tricks=_each(names, text, read_tricks))


def _how_to_answer(names: TableNames) -> str:
    """Say what these rules let a table type."""
    rules, has_nil = names.rules, names.rules.zero_bid == "nil"
    has_partners = len(rules.teams) < rules.players
    bids = ["nil"] * has_nil + ["blind nil"] * rules.blind_nil
    bids += [f"blind {rules.blind_bid}"] * bool(rules.blind_bid)
    teams = f"each team ({', '.join(names.teams)}), or for " * has_partners
    sentences = [f"Type a number for {teams}each seat ({', '.join(names.seats)})."]
    if bids:
        sentences.append(f"A bid may be {listed(bids)}.")
    if has_nil and has_partners:
        sentences.append("For a team with a nil, type both bids, as 4+nil.")
    return " ".join(sentences)


def _whose(names: TableNames, last_answer: ByTeam[object]) -> str:
    """List the teams or the seats, whichever the table last answered for."""
    by_team = min(map(len, last_answer)) == 1 if last_answer else names.are_of_teams
    return ", ".join(names.teams if by_team else names.seats)


def _each(names: TableNames, answer: str, read: Callable[[str, str], T]) -> ByTeam[T]:
    """Read one entry for each team, or for each seat."""
    rules = names.rules
    # Where no number is bid blind, `blind 3` is a blind nil and then a 3.
    blind = "blind (?:nil|[1-9])" if rules.blind_bid else "blind nil"
    found = re.findall(rf"(?:{blind}|\b\+ | \+ |[^\s,;])+", answer)
    if len(found) == len(rules.teams):
        teams = zip(found, names.teams, rules.teams, strict=True)
        return tuple(read_team(text, who, read, len(team)) for text, who, team in teams)
    if len(found) == rules.players:
        return tuple(
            tuple(read(found[seat], names.seats[seat]) for seat in team) for team in rules.teams
        )
    either = f"each of the {len(rules.teams)} teams or " * (len(rules.teams) < rules.players)
    raise ParseError(
        f"type one entry for {either}each of the {rules.players} seats, not {len(found)}; "
        "or undo, fix, help or quit"
    )


def _with_dealer(names: TableNames, entry: Entry, answer: str) -> Entry:
    if (dealer := names.seat_of(answer)) is None:
        raise ParseError(f"the dealer must be {listed(names.seats)}")
    return evolve(entry, dealer=dealer)


def _with_nil(names: TableNames, entry: Entry, seat: int, answer: str) -> Entry:
    team, who, tricks = names.rules.team_of(seat), names.seats[seat], list(entry.tricks)
    own = read_tricks(answer, who)
    tricks[team] = divided(sum(tricks[team]), names.rules.teams[team], seat, own, who)
    return evolve(entry, tricks=tuple(tricks))
