"""The table that players keep on paper."""

from collections.abc import Iterable, Sequence

from spades._core.actions import Bid
from spades._core.errors import SpadesError, in_order, instance
from spades._core.results import Round, Score, tricks_by_seat
from spades._core.rules import Rules, team_bidders
from spades._core.scoring import is_out
from spades._core.words import counted
from spades._show.names import Names, left_to_right, seat_names, team_names, width

_LEFT_ALIGNED = ("Round", "Dealer", "Team", "Bids", "Tricks")
_ITEMS = {
    "Contract": "contract",
    "Nil": "nil",
    "Over": "overtricks",
    "Penalty": "bag_penalty",
    "Bonus": "bonus",
    "Adjust": "adjustment",
    "Custom": "custom",
}
_COLUMNS = (*_LEFT_ALIGNED, "Forfeit", *_ITEMS, "Total", "Score", "Bags", "Sets", "Streak")
_TERMINAL = 80


def scoresheet(rules: Rules, rounds: Iterable[Round], *, names: Iterable[str] | None = None) -> str:
    """Lay out rounds as plain text: a line for each team, with its items and its standing.

    `names` has a name for each seat, clockwise, or one for each team. If a Boston or too many sets
    ended the game, a last line says so. Rounds or names that do not fit the rules raise
    `SpadesError`.

    >>> from spades import score_round
    >>> played = score_round(Rules(), [7, 5], [8, 5])
    >>> print(scoresheet(Rules(), [played], names=["We", "They"]))
    Round Team Bids Tricks Contract Nil Over Penalty Total Score Bags
    1     We   7    8            70   .    1       .   +71    71    1
          They 5    5            50   .    .       .   +50    50    0
    """
    instance("rules", rules, Rules)
    called, rounds = _checked_names(rules, names), in_order("rounds", rounds)
    for played in rounds:
        shape = len(instance("each round", played, Round).bids), len(played.scores)
        if shape != (rules.players, len(rules.teams)):
            raise SpadesError(f"round {played.number} has other seats or teams than these rules")
    teams = range(len(rules.teams))
    rows = [_row(rules, played, team, called) for played in rounds for team in teams]
    headings = _headings(rules, rows)
    lines = _lines(headings, rows)
    if len(lines[0]) > _TERMINAL:  # Make room by leaving out the items that nobody has had.
        lines = _lines([h for h in headings if h not in _ITEMS or _is_used(h, rows)], rows)
    if rounds and rounds[-1].ending in ("boston", "sets"):
        lines += ["", why_over(rules, rounds[-1], called)]
    return "\n".join(lines)


def short_bid(rules: Rules, bid: Bid | None) -> str:
    """Write a bid in brief."""
    if bid is None:
        return "-"
    if rules.is_nil(bid):
        return "blind" if bid.blind else "nil"
    return f"blind {bid.tricks}" if bid.blind else str(bid.tricks)


def _checked_names(rules: Rules, names: Iterable[str] | None) -> Names:
    if names is None:
        return None
    given = [instance("each name", name, str) for name in in_order("names", names)]
    if len(given) not in (rules.players, len(rules.teams)):
        raise SpadesError(f"names must have one for each seat or for each team, not {len(given)}")
    return given


def _headings(rules: Rules, rows: Sequence[dict[str, str]]) -> list[str]:
    """Leave out the columns of rules that are not played, and of what nobody wrote down."""
    bonuses = rules.ten_bid_bonus, rules.ten_bid_penalty, rules.boston_bonus, rules.boston_bid_stake
    is_shown = {
        **{
            heading: _is_used(heading, rows)
            for heading in ("Dealer", "Forfeit", "Adjust", "Custom")
        },
        "Bonus": any(bonuses) or _is_used("Bonus", rows),
        "Sets": bool(rules.set_limit),
        "Streak": bool(rules.set_streak_limit),
    }
    return [heading for heading in _COLUMNS if is_shown.get(heading, True)]


def _is_used(heading: str, rows: Sequence[dict[str, str]]) -> bool:
    return any(row[heading] not in ("", ".") for row in rows)


def _row(rules: Rules, played: Round, team: int, names: Names) -> dict[str, str]:
    won, score = played.items[team], played.scores[team]
    dealer = None if played.tricks or team else played.dealer  # Only paper needs it written down.
    return {
        "Round": "" if team else str(played.number),
        "Dealer": "" if dealer is None else seat_names(rules, names)[dealer],
        "Team": team_names(rules, names)[team],
        "Bids": _bids(rules, played, team),
        "Tricks": _tricks(rules, played, team),
        "Forfeit": str(played.forfeits[team] or "."),
        **{heading: str(getattr(won, item) or ".") for heading, item in _ITEMS.items()},
        "Total": f"{won.total:+}",
        "Score": str(score.points),
        "Bags": str(score.bags),
        "Sets": str(score.sets),
        "Streak": str(score.set_streak),
    }


def _bids(rules: Rules, played: Round, team: int) -> str:
    """Write `3+4`; a team's one bid as `7`; and a hint (rule 3.10) in brackets, as `(3) 6`."""
    bids = [played.bids[seat] for seat in rules.teams[team]]
    texts = [short_bid(rules, bid) for bid in bids]
    contract = played.contracts[team]
    if None in bids and contract is not None:
        return str(contract)
    if texts[0].startswith("blind "):
        return texts[0]
    if rules.bidding == "team" and contract is not None and not any(map(rules.is_nil, bids)):
        is_hint_first = team_bidders(rules)[played.dealer or 0][team] == rules.teams[team]
        return ("({}) {}" if is_hint_first else "{} ({})").format(*texts)
    return "+".join(texts)


def _tricks(rules: Rules, played: Round, team: int) -> str:
    own = [tricks_by_seat(played)[seat] for seat in rules.teams[team]]
    return str(played.taken[team]) if None in own else "+".join(map(str, own))


def _lines(headings: Sequence[str], rows: Sequence[dict[str, str]]) -> list[str]:
    columns = [_aligned(heading, rows) for heading in headings]
    return [" ".join(cells) for cells in zip(*columns, strict=True)]


def _aligned(heading: str, rows: Sequence[dict[str, str]]) -> list[str]:
    cells = [heading, *(left_to_right(row[heading]) for row in rows)]
    widest = max(map(width, cells))
    gaps = [" " * (widest - width(cell)) for cell in cells]
    pairs = zip(cells, gaps, strict=True)
    return [cell + gap if heading in _LEFT_ALIGNED else gap + cell for cell, gap in pairs]


def why_over(rules: Rules, last: Round, names: Names = None) -> str:
    """Say how this round ended the game. The text is empty if it did not."""
    if last.winner is None:
        return ""
    teams = team_names(rules, names)
    verb = "passed" if rules.must_exceed else "reached"
    match last.ending:
        case "boston":
            return f"{teams[last.winner]} took every trick: a Boston wins the game (rule 7.3)."
        case "sets":
            out = [
                f"{team} went out, {_sets(rules, score)}"
                for team, score in zip(teams, last.scores, strict=True)
                if is_out(rules, score)
            ]
            return f"{'; '.join(out)} (rule 7.4)."
        case "target":
            return f"{teams[last.winner]} {verb} the target of {rules.target} (rule 7.1)."
        case "floor":
            points = [score.points for score in last.scores]
            lowest = teams[points.index(min(points))]
            return f"{lowest} {verb} the floor of {rules.floor} (rule 7.1)."
    return f"Round {last.number} was the last (rule 7.1)."


def _sets(rules: Rules, score: Score) -> str:
    if rules.set_limit is not None and score.sets >= rules.set_limit:
        return f"set {counted(score.sets, 'time')}"
    return f"set {counted(score.set_streak, 'time')} in a row"
