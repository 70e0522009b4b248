"""Keeping score for a game that is played with real cards."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from spades._rules import Rules
from spades._scoring.ending import outcome_of_standings
from spades._scoring.entries import by_seat, by_team
from spades._scoring.paper_bids import BidEntry, checked_bids
from spades._scoring.points import TeamRound
from spades._scoring.rounds import scored_round
from spades._scoring.standings import as_scores, check_counts
from spades._values.actions import Bid
from spades._values.checks import LARGEST, instance, one_each, whole
from spades._values.errors import SpadesError
from spades._values.results import Round, Score


def score_round(
    rules: Rules,
    bids: Iterable[BidEntry | Sequence[BidEntry]] | None,
    tricks_won: Iterable[int | Sequence[int]],
    scores: Iterable[Score | int] | None = None,
    *,
    round_number: int = 1,
    dealer: int | None = None,
    forfeits: Iterable[int] | None = None,
    adjustments: Iterable[int] | None = None,
) -> Round:
    """Score a round from its bids and tricks, and each team's standing before it.

    `bids` and `tricks_won` each go by seat or by team. A team's entry may be a pair, in the
    order of its seats, and a team with a nil needs one for both. `bids` is `None` in a round
    that bids itself. `forfeits` and `adjustments` go by team (rule 6.13).

    Bids that the rules forbid, and tricks that do not add up to the hand size, raise
    `SpadesError`. So do bids whose order matters, if no `dealer` is given.

    >>> score_round(Rules(), bids=[3, 2, 4, 3], tricks_won=[4, 2, 4, 3]).scores
    (Score(points=71, bags=1), Score(points=50, bags=0))
    >>> score_round(Rules(), bids=[(4, NIL), 6], tricks_won=[(6, 0), 7], forfeits=[0, 3]).scores
    (Score(points=142, bags=2), Score(points=-60, bags=0))
    """
    before = as_scores(instance("rules", rules, Rules), scores)
    number = whole("round_number", round_number, 1)
    dealer = None if dealer is None else rules._seat(dealer, "dealer")
    seat_bids, contracts = checked_bids(rules, bids, before, number, dealer)
    tricks = checked_tricks(rules, tricks_won)
    forfeited = _penalties(rules, "forfeit", forfeits, least=0)
    adjusted = _penalties(rules, "adjustment", adjustments, least=-LARGEST)
    teams = [
        TeamRound(
            contract=contracts[team],
            taken=sum(tricks[team]),
            nils=_nils(rules, seats, seat_bids, tricks[team]),
            blind=any(bid._is_blind_number for seat in seats if (bid := seat_bids[seat])),
            forfeit=forfeited[team],
            adjustment=adjusted[team],
        )
        for team, seats in enumerate(rules.teams)
    ]
    seat_tricks = by_seat(rules, tricks)
    known = tuple(count for count in seat_tricks if count is not None)
    all_known = known if len(known) == rules.players else ()
    played = scored_round(rules, number, before, teams, dealer, seat_bids, all_known, ())
    if all_known and not any(forfeited):
        return played
    return evolve(played, _forfeits=forfeited, _seat_tricks=seat_tricks)


def game_winner(rules: Rules, scores: Iterable[Score | int], rounds_played: int) -> int | None:
    """Name the team that has won with these standings or plain points, or `None` to play on.

    A game won by a Boston (rule 7.3) shows only in `Round.winner`. Standings that these rules
    cannot have raise `SpadesError`.

    >>> game_winner(Rules(), [510, 480], rounds_played=9)
    0
    """
    given = one_each("scores", scores, len(instance("rules", rules, Rules).teams), "team")
    standings = [s if isinstance(s, Score) else Score(whole("points", s), 0) for s in given]
    for score in standings:
        check_counts(rules, score)
    return outcome_of_standings(rules, whole("rounds_played", rounds_played, 0), standings)[0]


def checked_tricks(
    rules: Rules, tricks_won: Iterable[int | Sequence[int]]
) -> list[tuple[int, ...]]:
    """Return each team's tricks, by seat or as one total, if they add up to the hand size."""
    tricks = []
    for team, entry in enumerate(by_team(rules, "tricks_won", tricks_won)):
        seats = rules.teams[team]
        names = map(rules.seat_name, seats) if len(entry) == len(seats) else [rules.team_name(team)]
        counts = zip(names, entry, strict=True)
        tricks.append(tuple(whole(f"{who}'s tricks", n, 0, rules.hand_size) for who, n in counts))
    if (total := sum(map(sum, tricks))) != rules.hand_size:
        raise SpadesError(f"the tricks add up to {total}, but a round has {rules.hand_size}")
    return tricks


def _nils(
    rules: Rules, seats: Sequence[int], bids: Sequence[Bid | None], tricks: Sequence[int]
) -> list[tuple[Bid, int]]:
    """Pair each of a team's nils with its bidder's tricks, which a total does not tell."""
    nils = []
    for place, seat in enumerate(seats):
        if (bid := bids[seat]) and rules.is_nil(bid):
            if len(tricks) < len(seats) and any(tricks):
                raise SpadesError(
                    f"{rules.seat_name(seat)} bid nil, so give each partner's tricks, not only "
                    "the team's (rule 6.1)"
                )
            nils.append((bid, tricks[place] if any(tricks) else 0))
    return nils


def _penalties(
    rules: Rules, name: str, amounts: Iterable[int] | None, least: int
) -> tuple[int, ...]:
    if amounts is None:
        return (0,) * len(rules.teams)
    given = enumerate(one_each(f"{name}s", amounts, len(rules.teams), "team"))
    return tuple(whole(f"{rules.team_name(team)}'s {name}", each, least) for team, each in given)
