"""The bid: whichever leaves the best chance of winning the game.

For each bid that is worth a thought, the rest of the bidding is imagined and played out by the
library, which therefore settles what is legal, what the contracts are, and who may swap cards.
"""

from random import Random

from spades import Action, Bid, Look, Phase, State, View, apply, determinize, legal_actions

from . import weights
from .forecast import Expectation, Forecast, expect
from .hand_value import HandValue, typical_hands, value_of
from .memory import Memory
from .nil_chance import nil_chances
from .seats import gives_hint, hint_to, partner_of
from .win_chance import rounds_left

#: The most numbers that are weighed, of those nearest to the count: for a real hand, and for one
#: that a look might show.
NUMBERS, NUMBERS_IF_IMAGINED = 7, 2
#: A nil with less chance than this is bid only if nothing else is legal.
HOPELESS = 0.04
#: With fewer rounds than this to go, this one may well end the game.
LATE = 2.5
#: With less chance than this, the forecasts are mostly error. The seat then prefers the greater
#: prize of a blind bid, and counts a look for only this share of its worth.
DESPERATE, DESPERATE_LOOK = 0.03, 0.7


def choose_bid(view: View, seat: int) -> Action:
    """Choose a bid, or whether to look at a hidden hand."""
    # Any deal that fits the view will do, since it only shows which bids could follow.
    state = determinize(view, Random(0))
    worths: dict[Action, float] = {}
    if view.hand is None:
        looked = apply(state, Look())
        worths[Look()] = sum(
            share * max(weigh(view, seat, looked, hand, NUMBERS_IF_IMAGINED).values())
            for share, hand in typical_hands(view.rules)
        )
        if worths[Look()] < DESPERATE:
            worths[Look()] *= DESPERATE_LOOK
    hand = None if view.hand is None else value_of(Memory(view))
    worths.update(weigh(view, seat, state, hand, NUMBERS).items())
    return max(worths, key=worths.__getitem__)


def weigh(
    view: View, seat: int, state: State, hand: HandValue | None, most: int
) -> dict[Bid, float]:
    """Give the chance of winning after a nil, and after at `most` so many numbers."""
    rules, expected = view.rules, expect(view, seat, hand.tricks if hand else None)
    is_hint = hand is not None and gives_hint(view, seat)
    bids = _by_honesty(state, seat, hand.tricks if hand and is_hint else expected.tricks[seat])
    numbers = [bid for bid in bids if not rules.is_nil(bid)][: 1 if is_hint else most]
    # The worth of a number mostly falls away from the best one, so that those beyond need no
    # thought. Not so when a far one could win the game, or a bonus.
    may_leap = (
        rounds_left(rules, view.scores, view.round_number - 1) < LATE
        or rules.ten_bid_bonus
        or rules.boston_bid_stake
        or rules.boston_wins != "never"
    )
    worths: dict[Bid, float] = {}
    for bid in [*numbers, *filter(rules.is_nil, bids)]:
        best = max(worths, key=worths.__getitem__, default=bid)
        if bid in numbers and abs(bid.tricks - best.tricks) > 1 and not may_leap:
            continue
        table = _played_out(apply(state, bid), expected)
        nils = nil_chances(view, hand, table)
        if not worths or nils.get(seat, 1) > HOPELESS:
            revised = _revised(view, seat, table, expected)
            worths[bid] = Forecast(view, seat, table, revised, hand.sure if hand else 0).worth(nils)
    return worths


def _honest(state: State, seat: int, tricks: float) -> float:
    """Give what a seat that expects so many tricks would bid, before rounding."""
    own = tricks - weights.MARGIN
    if gives_hint(state, seat):
        return own
    return hint_to(state, seat) + (max(own, 1) if round(tricks) else own)


def _by_honesty(state: State, seat: int, tricks: float) -> list[Bid]:
    """List the legal bids of a seat that expects so many tricks, the likeliest first."""
    honest = _honest(state, seat, tricks)
    bids = (each for each in legal_actions(state) if isinstance(each, Bid))
    return sorted(bids, key=lambda bid: abs(bid.tricks - honest))


def _played_out(state: State, expected: Expectation) -> State:
    """Have each seat that has yet to bid look at its hand, and bid what is expected of it."""
    while state.phase is Phase.BID and (seat := state.to_act) is not None:
        if Look() in legal_actions(state):
            state = apply(state, Look())
        state = apply(state, _by_honesty(state, seat, expected.tricks[seat])[0])
    return state


def _revised(view: View, seat: int, table: State, expected: Expectation) -> Expectation:
    """Take account of the imagined bids."""
    tricks, doubts = [*expected.tricks], [*expected.doubts]
    for each, bid in enumerate(table.bids):
        if bid is None or view.bids[each] is not None:
            continue
        if view.rules.is_nil(bid):
            doubts[each] = weights.DOUBT_NIL
            if (partner := partner_of(view.rules, each)) is not None:
                tricks[partner] += weights.LEFT_BY_NIL * tricks[each]
        elif each != seat and not bid.blind:
            # That seat will see its hand, so its tricks will be near to whatever it bids.
            honest = _honest(table, each, tricks[each])
            tricks[each] += round(honest) - honest
            doubts[each] = weights.DOUBT_BID
    return Expectation(tricks, doubts)
