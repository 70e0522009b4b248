"""Finding the tricks that led to a position, or saying why there are none."""

from collections.abc import Collection, Sequence

from spades._knowledge.position.given import Position
from spades._knowledge.position.needs import SUITS, Needs, void
from spades._knowledge.position.search import Outline, Search
from spades._rules import Rules
from spades._rules.bids import spades_told
from spades._rules.deck import SPADES
from spades._values.actions import Bid
from spades._values.cards import Suit
from spades._values.errors import SpadesError
from spades._values.words import counted, listed


def earlier_tricks(
    position: Position, bids: Sequence[Bid | None], openers: Collection[int]
) -> list[Outline]:
    """Find tricks that lead to a position, the first led by one of the openers, or refuse it."""
    rules, needs = position.rules, _needs_of(position, bids)
    led = [rules._suit[card] for card in position.trick]
    on_show = sum(
        void((position.leader + turn) % rules.players, led[0])
        for turn, suit in enumerate(led)
        if suit != led[0]
    )
    # With no spade to break spades, it is the lead itself that is at fault, and play will say so.
    may_lead = needs.has_only_spades(position.leader) or (needs.tricks and needs.cards[SPADES])
    lead = led[0] if led and may_lead else None
    shares = [position.tricks_won] if position.tricks_won else [_as_bid(position, bids), needs.wins]
    for wins in shares:
        search = Search(rules, openers)
        found = search.with_fewest_voids(needs._replace(wins=wins), position.leader, lead, on_show)
        if found is not None:
            return found
    if search.gave_up:
        raise SpadesError(
            "the search reached its limit without finding legal play that leads to this "
            "position: there is probably none"
        )
    gone = [counted(count, suit[:-1]) for count, suit in zip(needs.cards, Suit, strict=True)]
    raise SpadesError(
        f"no legal play leads to this position: the {listed(gone, 'and')} that are gone "
        f"cannot make {counted(needs.tricks, 'trick')} {_cause(rules, needs)}"
    )


def _needs_of(position: Position, bids: Sequence[Bid | None]) -> Needs:
    rules, tricks, voids = position.rules, position.tricks_played, 0
    spades: list[int | None] = []
    for seat, (hand, bid) in enumerate(zip(position.held, bids, strict=True)):
        suits = [rules._suit[card] for card in hand]
        voids += sum(void(seat, suit) for suit in SUITS if suit not in suits)
        told, held = spades_told(rules, bid) if bid else None, suits.count(SPADES)
        if told is not None and not held <= told <= held + tricks:
            raise SpadesError(
                f"{rules.seat_name(seat)} cannot have been dealt the {counted(told, 'spade')} "
                f"that it bid, and have {held} after {counted(tricks, 'trick')} (rule 3.5)"
            )
        spades.append(None if told is None else told - held)
    cards, any_wins = tuple(map(len, position.gone)), (tricks,) * rules.players
    return Needs(tricks, cards, any_wins, tuple(spades), voids)


def _as_bid(position: Position, bids: Sequence[Bid | None]) -> tuple[int, ...]:
    """Share out the tricks: one to the leader, and each next to the seat that needs it most."""
    rules, wins, seat = position.rules, [0] * len(bids), position.leader
    for _ in range(position.tricks_played):
        wins[seat] += 1
        wants = [
            (not rules.is_nil(bid), (bid.tricks if bid else 0) - won)
            for bid, won in zip(bids, wins, strict=True)
        ]
        seat = wants.index(max(wants))
    return tuple(wins)


def _cause(rules: Rules, needs: Needs) -> str:
    """Name the first demand that is too much, as far as counting the cards can tell."""
    untold = needs._replace(spades=(None,) * rules.players)
    if not untold.add_up(rules):
        return "if each seat followed the suits that it still holds (rule 5.2)"
    if not needs.add_up(rules):
        return "if each seat was dealt the spades that it bid (rule 3.5)"
    broken = untold._replace(must_break=rules.must_break_spades and needs.cards[SPADES] > 0)
    if not broken.add_up(rules):
        return "in which a seat was free to break spades (rule 5.4)"
    return "with these winners, under these rules"
