"""The chance that each nil at the table is made, judged before the first lead."""

from math import exp

from spades import Decline, Exchange, State, View, apply, legal_actions

from . import weights
from .hand_value import FULL_HAND, HandValue
from .seats import partner_of, promised, usual_tricks


def nil_chances(view: View, hand: HandValue | None, table: State) -> dict[int, float]:
    """Give each nil's chance, by seat. `table` is the view with the last bids imagined."""
    rules, chances = view.rules, {}
    nils = [seat for seat, bid in enumerate(table.bids) if rules.is_nil(bid)]
    swappers = _swappers(table) if nils else []
    for seat in nils:
        passed = rules.exchange_cards if seat in swappers else 0
        partner = partner_of(rules, seat)
        cover = 1 if partner is None else _cover(view, hand, partner)
        if seat == view.seat and hand:
            danger = hand.danger(passed)
        elif (bid := view.bids[seat]) and not bid.blind:
            danger = weights.NIL_CHOSEN
        else:
            # A strong partner counts twice here: it also leaves weaker cards for the unseen hand.
            size = usual_tricks(rules) / (FULL_HAND / 4)
            danger = weights.NIL_UNSEEN * weights.NIL_PASSED**passed * size * cover
        is_alone = partner is None or partner in nils
        chances[seat] = exp(-danger * (weights.NIL_ALONE if is_alone else cover))
    return chances


def _cover(view: View, hand: HandValue | None, partner: int) -> float:
    """Give what a nil's danger is multiplied by: under 1 beside a strong partner."""
    if partner == view.seat and hand:
        tricks = hand.tricks
    elif (promise := promised(view, partner)) is not None:
        tricks = promise + weights.MARGIN
    else:
        return 1
    return exp(weights.NIL_COVER * (1 - tricks / usual_tricks(view.rules)))


def _swappers(table: State) -> list[int]:
    """List the first seat of each team to which the library offers the exchange."""
    first: dict[int, int] = {}
    while table.to_act is not None and Exchange() in legal_actions(table):
        first.setdefault(table.rules.team_of(table.to_act), table.to_act)
        table = apply(table, Decline())
    return [*first.values()]
