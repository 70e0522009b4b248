"""A position as users give it, and the faults that it shows at a glance."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from spades._game.building import changed
from spades._game.phases.play import first_leader, lowest_club
from spades._game.state import State
from spades._game.transitions import new_game
from spades._rules import Rules
from spades._rules.bids import bids_itself
from spades._scoring.paper_bids import checked_bids
from spades._values.actions import Bid
from spades._values.cards import Card, Cards, Suit, as_cards, as_hand
from spades._values.checks import one_each, whole
from spades._values.errors import SpadesError
from spades._values.words import counted, listed


class Position(NamedTuple):
    """The cards of a position, as they lay when the trick on the table began."""

    rules: Rules
    #: By seat, with any card that it has on the table.
    held: Sequence[Sequence[Card]]
    leader: int
    trick: tuple[Card, ...]
    tricks_won: tuple[int, ...] | None

    @property
    def tricks_played(self) -> int:
        """How many tricks are finished."""
        return self.rules.hand_size - len(self.held[0])

    @property
    def gone(self) -> list[list[Card]]:
        """By suit, the cards that nobody holds, in deck order."""
        rules, held = self.rules, {card for hand in self.held for card in hand}
        cards = [card for card in rules.deck if card not in held]
        return [[card for card in cards if rules.suit_of(card) is suit] for suit in Suit]


def checked_position(
    rules: Rules, hands: Iterable[Cards], trick: Cards, to_act: int, won: Iterable[int] | None
) -> Position:
    """Return a position whose cards and tricks add up."""
    now = [as_hand("a hand", hand) for hand in one_each("hands", hands, rules.players, "seat")]
    table = as_cards("trick", trick)
    if len(table) >= rules.players:
        raise SpadesError(
            f"an unfinished trick has at most {counted(rules.players - 1, 'card')}, "
            f"not {len(table)}"
        )
    rules._check_cards("the position", [card for cards in (*now, table) for card in cards])
    to_act = rules._seat(to_act, "to_act")
    leader, size, name = (to_act - len(table)) % rules.players, len(now[to_act]), rules.seat_name
    if not 1 <= size <= rules.hand_size:
        raise SpadesError(
            f"{name(to_act)} is to act, so must hold from 1 to {rules.hand_size} cards, not {size}"
        )
    held = [sorted(hand, key=rules.deck.index) for hand in now]
    for turn, card in enumerate(table):
        held[(leader + turn) % rules.players].append(card)
    for seat, hand in enumerate(now):
        if len(held[seat]) != size:
            has_played = len(held[seat]) > len(hand)
            raise SpadesError(
                f"{name(to_act)} is to act with {counted(size, 'card')}, so {name(seat)}"
                f"{', who has played to the trick,' if has_played else ''} must hold "
                f"{size - has_played}, not {len(hand)}"
            )
    tricks_won = None if won is None else _checked_tricks(rules, won, size, leader)
    return Position(rules, held, leader, table, tricks_won)


def _checked_tricks(rules: Rules, won: Iterable[int], left: int, leader: int) -> tuple[int, ...]:
    tricks = tuple(
        whole(f"{rules.seat_name(seat)}'s tricks", count, 0, rules.hand_size)
        for seat, count in enumerate(one_each("tricks_won", won, rules.players, "seat"))
    )
    if sum(tricks) + left != rules.hand_size:
        raise SpadesError(
            f"tricks_won adds up to {sum(tricks)}, but with {counted(left, 'trick')} to go "
            f"it must be {rules.hand_size - left}"
        )
    if any(tricks) and not tricks[leader]:
        raise SpadesError(f"{rules.seat_name(leader)} is on lead but has won no trick (rule 5.3)")
    return tricks


def checked_dealers(
    start: State, bids: Iterable[Bid | int | None] | None, is_given: bool
) -> tuple[tuple[Bid | None, ...], list[State]]:
    """Return the bids, and the start of the game for each dealer with whom they are legal."""
    rules, number = start.rules, start.round_number
    if rules.bidding == "team" and not (is_given or bids_itself(rules, number)):
        raise SpadesError("a team's second bid is its contract, so give the dealer (rule 3.10)")
    entries = None if bids is None else one_each("bids", bids, rules.players, "seat")
    starts, faults = [], []
    for dealer in [start.dealer] if is_given else range(rules.players):
        try:
            made, _ = checked_bids(rules, entries, start.scores, number, dealer)
            starts.append(new_game(rules, dealer=dealer, scores=start.scores, round_number=number))
        except SpadesError as fault:
            faults.append(fault)
    if not starts:
        raise faults[0]
    return made, starts


def first_leaders(
    position: Position, bids: tuple[Bid | None, ...], starts: Sequence[State]
) -> dict[int, State]:
    """Map each seat that can have led the first trick to a start of the game that lets it."""
    rules, name = position.rules, position.rules.seat_name
    if rules.opening_lead == "lowest_club":
        holders = [seat for seat, hand in enumerate(position.held) if lowest_club(rules) in hand]
        if holders and position.tricks_played:
            raise SpadesError(f"{lowest_club(rules)} must be led to the first trick (rule 5.1)")
        leaders = dict.fromkeys(holders or range(rules.players), starts[0])
    else:
        leaders = {first_leader(changed(start, bids=bids)): start for start in reversed(starts)}
    if not position.tricks_played and position.leader not in leaders:
        raise SpadesError(
            f"the first trick is led by {listed(map(name, sorted(leaders)))}, "
            f"not {name(position.leader)} (rule 5.1)"
        )
    return leaders
