"""What a good player avoids, as charges in points that the search must see a reason to pay."""

from collections.abc import Sequence
from itertools import takewhile

from spades import Action, Bid, Card, Phase, Play, Suit, View, legal_actions, trick_winner

# The charges for a wasteful card, and for each trick by which a hint misleads the partner.
_WASTE, _FIB = 3.0, 100.0


def charges(
    view: View, seat: int, choices: Sequence[Action], merits: Sequence[float], bags_cost: bool
) -> list[float]:
    """Give the charge for each choice, given the policy's merits and whether bags cost points."""
    if view.trick and _wants_tricks(view, seat, bags_cost):
        return [_WASTE * _is_wasteful(view, play.card) for play in choices if type(play) is Play]
    if _is_hinting(view, seat):
        bids = [bid for bid in choices if isinstance(bid, Bid)]
        honest = _honest_hint(view, bids, merits)
        return [0 if view.rules.is_nil(bid) else _FIB * abs(bid.tricks - honest) for bid in bids]
    return [0] * len(choices)


def _wants_tricks(view: View, seat: int, bags_cost: bool) -> bool:
    """A seat that wants no more tricks is right to throw its winners away."""
    rules, won, team = view.rules, view.tricks_won, view.rules.team_of(seat)
    if rules.is_nil(view.bids[seat]) and not won[seat]:
        return False
    taken = sum(won[each] for each in rules.teams[team])
    return not bags_cost or (view.contracts[team] or 0) > taken


def _is_wasteful(view: View, card: Card) -> bool:
    """Is it a needless under-ruff, or a ruff or a last card that is higher than it need be?"""
    rules, table = view.rules, [played for _, played in view.trick]
    cards = [play.card for play in legal_actions(view) if isinstance(play, Play)]
    winners = [each for each in cards if trick_winner(rules, [*table, each]) == len(table)]
    is_ruff = rules.suit_of(card) is Suit.SPADES and rules.suit_of(table[0]) is not Suit.SPADES
    if card in winners:
        return card != winners[0] and (is_ruff or len(table) == rules.players - 1)
    return is_ruff and card != cards[0]


def _is_hinting(view: View, seat: int) -> bool:
    """Is the seat to make its team's first bid, which is only a hint (rule 3.10)?"""
    rules = view.rules
    is_first = not any(view.bids[each] for each in rules.teams[rules.team_of(seat)])
    return rules.bidding == "team" and view.phase is Phase.BID and is_first and bool(view.hand)


def _honest_hint(view: View, bids: Sequence[Bid], merits: Sequence[float]) -> int:
    """Give what the policy would bid on this hand, or its run of top spades if that is more."""
    rules, hand = view.rules, view.hand or ()
    numbers = {bid: merit for bid, merit in zip(bids, merits, strict=True) if not rules.is_nil(bid)}
    spades = [card for card in reversed(rules.deck) if rules.suit_of(card) is Suit.SPADES]
    sure = len([*takewhile(hand.__contains__, spades)])
    return max(max(numbers, key=numbers.__getitem__, default=bids[0]).tricks, sure)
