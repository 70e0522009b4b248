"""The table that players keep on paper."""

from collections.abc import Iterable, Sequence

from spades._rules import Rules
from spades._show.ending import why_over
from spades._show.names import Names, left_to_right, seat_names, team_names, width
from spades._values.actions import Bid
from spades._values.checks import in_order, instance
from spades._values.errors import SpadesError
from spades._values.results import Round

_WORDS = ("Round", "Dealer", "Team", "Bids", "Tricks")
_ITEMS = {
    "Contract": "contract",
    "Nil": "nil",
    "Over": "overtricks",
    "Penalty": "bag_penalty",
    "Bonus": "bonus",
    "Adjust": "adjustment",
}
_COLUMNS = (*_WORDS, "Forfeit", *_ITEMS, "Total", "Score", "Bags", "Sets", "Streak")
_TERMINAL = 80


def scoresheet(rules: Rules, rounds: Iterable[Round], *, names: Iterable[str] | None = None) -> str:
    """Lay out rounds as plain text: a line for each team, with its items and its standing.

    `names` has a name for each seat, clockwise, or one for each team. A last line tells of a
    game that a Boston or sets have ended. Rounds or names that do not fit the rules raise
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


def written(rules: Rules, bid: Bid | None) -> str:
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
        **{heading: _is_used(heading, rows) for heading in ("Dealer", "Forfeit", "Adjust")},
        "Bonus": any(bonuses) or _is_used("Bonus", rows),
        "Sets": bool(rules.set_limit),
        "Streak": bool(rules.set_streak_limit),
    }
    return [heading for heading in _COLUMNS if is_shown.get(heading, True)]


def _is_used(heading: str, rows: Sequence[dict[str, str]]) -> bool:
    return any(row[heading] not in ("", ".") for row in rows)


def _row(rules: Rules, played: Round, team: int, names: Names) -> dict[str, str]:
    won, score = played.items[team], played.scores[team]
    is_from_paper = played.taken and not played.tricks
    dealer = played.dealer if is_from_paper and not team else None
    return {
        "Round": "" if team else str(played.number),
        "Dealer": "" if dealer is None else seat_names(rules, names)[dealer],
        "Team": team_names(rules, names)[team],
        "Bids": _bids(rules, played, team),
        "Tricks": _tricks(rules, played, team),
        "Forfeit": str((played._forfeits and played._forfeits[team]) or "."),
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
    texts = [written(rules, bid) for bid in bids]
    contract = played.contracts[team] if played.contracts else None
    if None in bids and contract is not None:
        return str(contract)
    if texts[0].startswith("blind "):
        return texts[0]
    if rules.bidding == "team" and contract is not None and not any(map(rules.is_nil, bids)):
        is_hint_first = rules._bidders[played.dealer or 0][team] == rules.teams[team]
        return ("({}) {}" if is_hint_first else "{} ({})").format(*texts)
    return "+".join(texts)


def _tricks(rules: Rules, played: Round, team: int) -> str:
    own = [(played.tricks_won or played._seat_tricks)[seat] for seat in rules.teams[team]]
    return str(played.taken[team]) if played.taken and None in own else "+".join(map(str, own))


def _lines(headings: Sequence[str], rows: Sequence[dict[str, str]]) -> list[str]:
    columns = [_aligned(heading, rows) for heading in headings]
    return [" ".join(cells) for cells in zip(*columns, strict=True)]


def _aligned(heading: str, rows: Sequence[dict[str, str]]) -> list[str]:
    cells = [heading, *(left_to_right(row[heading]) for row in rows)]
    widest = max(map(width, cells))
    gaps = [" " * (widest - width(cell)) for cell in cells]
    pairs = zip(cells, gaps, strict=True)
    return [cell + gap if heading in _WORDS else gap + cell for cell, gap in pairs]
