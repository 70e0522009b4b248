"""Keeping score for a game that is played with real cards."""

from collections.abc import Iterable, Sequence

from spades._rules import Rules
from spades._rules.bids import bids_itself, counts_spades, has_blind_nil, objection, spades_told
from spades._scoring.ending import winning_team
from spades._scoring.rounds import finished_round
from spades._scoring.standings import as_scores
from spades._values.actions import Bid
from spades._values.cards import Suit
from spades._values.checks import instance, one_each, whole
from spades._values.errors import SpadesError
from spades._values.results import Round, Score
from spades._values.words import listed


def score_round(
    rules: Rules,
    bids: Iterable[Bid | int | None] | None,
    tricks_won: Iterable[int],
    scores: Iterable[Score | int] | None = None,
    *,
    round_number: int = 1,
) -> Round:
    """Score a round from each seat's bid and tricks, and each team's score before it.

    `bids` is `None` in a round that bids itself. Bids that the rules forbid, and tricks
    that do not add up to the hand size, raise `SpadesError`.
    """
    before = as_scores(instance("rules", rules, Rules), scores)
    number = whole("round_number", round_number, 1)
    made = checked_bids(rules, bids, before, number)
    return finished_round(rules, number, before, made, _as_tricks(rules, tricks_won))


def checked_bids(
    rules: Rules, bids: Iterable[Bid | int | None] | None, before: Sequence[Score], number: int
) -> tuple[Bid | None, ...]:
    """Return a round's bids, if the rules allow them."""
    given = (
        (None,) * rules.players if bids is None else one_each("bids", bids, rules.players, "seat")
    )
    made = tuple(bid if bid is None or isinstance(bid, Bid) else Bid(bid) for bid in given)
    present = [bid for bid in made if bid is not None]
    if bids_itself(rules, number):
        if present:
            raise SpadesError("round 1 bids itself, so it has no bids (rule 3.9)")
    elif len(present) < rules.players:
        raise SpadesError(f"round {number} needs a bid from every seat (rule 3.1)")
    else:
        _check_bids(rules, present, before)
    return made


def game_winner(rules: Rules, scores: Iterable[Score | int], rounds_played: int) -> int | None:
    """Name the team that has won with these scores or plain points, or `None` to play on."""
    given = one_each("scores", scores, len(instance("rules", rules, Rules).teams), "team")
    points = [each.points if isinstance(each, Score) else whole("points", each) for each in given]
    return winning_team(rules, points, whole("rounds_played", rounds_played, 0))


def _as_tricks(rules: Rules, tricks_won: Iterable[int]) -> tuple[int, ...]:
    tricks = tuple(
        whole(f"{rules.seat_name(seat)}'s tricks", count, 0, rules.hand_size)
        for seat, count in enumerate(one_each("tricks_won", tricks_won, rules.players, "seat"))
    )
    if sum(tricks) != rules.hand_size:
        raise SpadesError(f"the tricks add up to {sum(tricks)}, but a round has {rules.hand_size}")
    return tricks


def _check_bids(rules: Rules, bids: Sequence[Bid], scores: Sequence[Score]) -> None:
    points = [score.points for score in scores]
    for team, seats in enumerate(rules.teams):
        who = listed(map(rules.seat_name, seats), "and")
        tricks = [bids[seat].tricks for seat in seats]
        if fault := objection(rules, [bids[seat] for seat in seats]):
            raise SpadesError(f"{who} cannot bid {listed(tricks, 'and')}: {fault}")
        if any(bids[seat].blind for seat in seats):
            if not rules.blind_nil:
                raise SpadesError(f"{who} cannot bid blind nil: this table does not play it")
            if not has_blind_nil(rules, points, team):
                raise SpadesError(
                    f"{who} cannot bid blind nil unless at least {rules.blind_nil_deficit} "
                    "points behind (rule 3.8)"
                )
    if counts_spades(rules):
        _check_spades_told(rules, bids)


def _check_spades_told(rules: Rules, bids: Sequence[Bid]) -> None:
    """Whiz and Mirror bids count spades, so some deal must bear them out (rule 3.5)."""
    spades = sum(rules.suit_of(card) is Suit.SPADES for card in rules.deck)
    telling = [told for bid in bids if (told := spades_told(rules, bid)) is not None]
    untold_cards = len(rules.deck) - len(telling) * rules.hand_size
    if not 0 <= spades - sum(telling) <= untold_cards:
        raise SpadesError(
            f"{rules.bidding.title()} bids count spades: these add up to {sum(telling)}, "
            f"but the deck has {spades} (rule 3.5)"
        )
