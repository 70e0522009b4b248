"""What the table is asked next, and how its answer is read."""

import re
from collections.abc import Callable

from attrs import evolve

from spades import ParseError
from spades._cli.display import verdict
from spades._cli.score import entries
from spades._cli.score.entries import ByTeam, Entry, T, read_bid, read_tricks
from spades._cli.score.names import TableNames
from spades._cli.score.paper import Paper
from spades._core.words import listed


def next_question(paper: Paper) -> tuple[str, Callable[[str], Entry]]:
    """Give what to ask, and a function that adds the answer to the round in play."""
    names, entry, number = paper.names, paper.in_play, paper.next_number
    last = paper.entries[-1] if paper.entries else Entry()
    if paper.winner is not None:
        won = verdict(paper.rules, paper.winner, names.given)
        return f"{won} Press Enter to finish, or type undo:", lambda _: entry
    if paper.needs_bids:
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


def how_to_answer(names: TableNames) -> str:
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
        return tuple(entries.read_team(text, who, read, len(team)) for text, who, team in teams)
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
    tricks[team] = entries.divided(sum(tricks[team]), names.rules.teams[team], seat, own, who)
    return evolve(entry, tricks=tuple(tricks))
