"""The choices before the first lead: the bid, the exchange and the two-player draw.

For each candidate bid, the rest of the bidding is predicted and applied to a real state. So the
library decides what is legal, in which order the seats bid, what the contracts are, and who may
exchange cards. The bot makes the bid whose forecast has the highest value.
"""

from math import exp, inf
from random import Random

from spades import (
    Action,
    Bid,
    Card,
    Decline,
    Discard,
    Exchange,
    Give,
    Keep,
    Look,
    Phase,
    SpadesError,
    State,
    View,
    apply,
    determinize,
    legal_actions,
)

from . import weights
from .cards import (
    FULL_HAND,
    SPADES,
    HandValue,
    Memory,
    average_tricks,
    card_risks,
    evaluate,
    gives_hint,
    hint_to,
    promised,
    typical_hands,
)
from .forecast import Expectation, Forecast, expect

#: How many of the numbers nearest to its count it considers: for a real hand, and a typical one.
CANDIDATES, CANDIDATES_IF_UNSEEN = 7, 2
#: A nil with a lower chance than this is bid only if nothing else is legal.
MIN_NIL_CHANCE = 0.04
#: A margin of safety on its own nil's chance: the hands that seem best are partly overrated ones.
NIL_CAUTION = 0.9
#: Within so many points of the target, or rounds of the limit, this round may end the game.
LATE_POINTS, LATE_ROUNDS = 120, 1
#: A nil gets low side cards back in the exchange, which leave this share of a side card's risk.
GUARDED_BY_RETURN = 0.5
#: A spade that beats this share of the others may be forced to ruff and win, which adds this risk.
MIDDLE_SPADE, MIDDLE_SPADE_RISK = 0.35, 0.2


# The bid


def choose_bid(view: View, seat: int) -> Action:
    """Choose a bid, or whether to look at a hidden hand."""
    hand = None if view.hand is None else evaluate(Memory(view))
    try:
        # Any deal that fits the view will do, since it only shows which bids could follow.
        state = determinize(view, Random(0))
    except SpadesError:  # Under custom rules, the bids so far may fit too few deals to find one.
        return _likeliest_bids(view, seat, hand.tricks)[0] if hand else Look()
    values: dict[Action, float] = {}
    if view.hand is None:
        looked = apply(state, Look())
        values[Look()] = sum(
            share * max(_bid_values(view, seat, looked, hand, CANDIDATES_IF_UNSEEN).values())
            for share, hand in typical_hands(view.rules)
        )
    values.update(_bid_values(view, seat, state, hand, CANDIDATES).items())
    return max(values, key=values.__getitem__)


def _bid_values(
    view: View, seat: int, state: State, hand: HandValue | None, most: int
) -> dict[Bid, float]:
    """Give the value of bidding nil, and of at `most` so many numbers."""
    rules, expected = view.rules, expect(view, seat, hand.tricks if hand else None)
    is_hint = hand is not None and gives_hint(view, seat)
    bids = _likeliest_bids(state, seat, hand.tricks if hand and is_hint else expected.tricks[seat])
    numbers = [bid for bid in bids if not rules.is_nil(bid)][: 1 if is_hint else most]
    # Values usually fall on both sides of the best number, so only its neighbours are tried,
    # unless a distant number could win the game or a bonus.
    tries_all = (
        (rules.target or inf) - max(score.points for score in view.scores) < LATE_POINTS
        or (rules.max_rounds or inf) - view.round_number <= LATE_ROUNDS
        or rules.custom
        or rules.ten_bid_bonus
        or rules.boston_bid_stake
        or rules.boston_wins != "never"
    )
    values: dict[Bid, float] = {}
    for bid in [*numbers, *filter(rules.is_nil, bids)]:
        best = max(values, key=values.__getitem__, default=bid)
        if bid in numbers and abs(bid.tricks - best.tricks) > 1 and not tries_all:
            continue
        table = _finish_bidding(apply(state, bid), expected)
        nils = nil_chances(view, hand, table)
        if seat in nils:
            nils[seat] *= NIL_CAUTION
        if not values or nils.get(seat, 1) > MIN_NIL_CHANCE:
            revised = _revised(view, seat, table, expected)
            values[bid] = Forecast(view, seat, table, revised, hand.sure if hand else 0).value(nils)
    return values


def _natural_bid(state: View | State, seat: int, tricks: float) -> float:
    """Give what a seat that expects so many tricks would bid, before rounding."""
    own = tricks - weights.MARGIN
    if gives_hint(state, seat):
        return own
    return hint_to(state, seat) + (max(own, 1) if round(tricks) else own)


def _likeliest_bids(state: View | State, seat: int, tricks: float) -> list[Bid]:
    """List the legal bids of a seat that expects so many tricks, the likeliest first."""
    natural = _natural_bid(state, seat, tricks)
    bids = (each for each in legal_actions(state) if isinstance(each, Bid))
    return sorted(bids, key=lambda bid: abs(bid.tricks - natural))


def _finish_bidding(state: State, expected: Expectation) -> State:
    """Have each seat that has yet to bid look at its hand, and bid what is expected of it."""
    while state.phase is Phase.BID and (seat := state.to_act) is not None:
        if Look() in legal_actions(state):
            state = apply(state, Look())
        state = apply(state, _likeliest_bids(state, seat, expected.tricks[seat])[0])
    return state


def _revised(view: View, seat: int, table: State, expected: Expectation) -> Expectation:
    """Update the seats' expected tricks for the predicted bids."""
    tricks, variances = [*expected.tricks], [*expected.variances]
    for each, bid in enumerate(table.bids):
        if bid is None or view.bids[each] is not None:
            continue
        if view.rules.is_nil(bid):
            variances[each] = weights.VARIANCE_NIL
            if (partner := view.rules.partner_of(each)) is not None:
                tricks[partner] += weights.LEFT_BY_NIL * tricks[each]
        elif each != seat and not bid.blind:
            # That seat will see its hand, so its tricks will be near to whatever it bids.
            natural = _natural_bid(table, each, tricks[each])
            tricks[each] += round(natural) - natural
            variances[each] = weights.VARIANCE_BID
    return Expectation(tricks, variances)


def nil_chances(view: View, hand: HandValue | None, table: State) -> dict[int, float]:
    """Give each nil's chance, by seat. `table` is as in `Forecast`."""
    rules, chances = view.rules, {}
    nils = [seat for seat, bid in enumerate(table.bids) if rules.is_nil(bid)]
    exchangers = _exchangers(table) if nils else []
    for seat in nils:
        passed = rules.exchange_cards if seat in exchangers else 0
        partner = rules.partner_of(seat)
        cover = 1 if partner is None else _cover(view, hand, partner)
        if seat == view.seat and hand:
            risk = hand.risk(passed)
        elif (bid := view.bids[seat]) and not bid.blind:
            risk = weights.NIL_CHOSEN
        else:
            # A strong partner counts twice here: it also leaves weaker cards for the unseen hand.
            size = average_tricks(rules) / (FULL_HAND / 4)
            risk = weights.NIL_UNSEEN * weights.NIL_PASSED**passed * size * cover
        if any(other not in (seat, partner) for other in nils):
            risk *= weights.NIL_OPPOSED
        is_alone = partner is None or partner in nils
        chances[seat] = exp(-risk * (weights.NIL_ALONE if is_alone else cover))
    return chances


def _cover(view: View, hand: HandValue | None, partner: int) -> float:
    """Give the factor by which a partner changes a nil's risk. It is below 1 for a strong hand."""
    if partner == view.seat and hand:
        tricks = hand.tricks
    elif (promise := promised(view, partner)) is not None:
        tricks = promise + weights.MARGIN
    else:
        return 1
    return exp(weights.NIL_COVER * (1 - tricks / average_tricks(view.rules)))


def _exchangers(table: State) -> list[int]:
    """List the first seat of each team to which the library offers the exchange."""
    first: dict[int, int] = {}
    while table.to_act is not None and Exchange() in legal_actions(table):
        first.setdefault(table.rules.team_of(table.to_act), table.to_act)
        table = apply(table, Decline())
    return [*first.values()]


# The exchange and the draw


def choose_exchange(view: View, seat: int) -> Action:
    """Always exchange: a nil passes its riskiest cards, and any other hand its least useful."""
    if Exchange() in legal_actions(view):
        return Exchange()
    rules, cards, partner = view.rules, Memory(view), view.rules.partner_of(seat)
    assert partner is not None
    risk_of = card_risks(cards)

    def risk(card: Card) -> tuple[float, int]:
        held = cards.held[card]
        if cards.suit[card] is not SPADES:
            return GUARDED_BY_RETURN * risk_of[card], held.below
        is_middle = held.below + held.guards >= MIDDLE_SPADE * (held.out + held.length)
        highest = max(risk_of[lower] for lower in cards.mine[SPADES][: held.guards + 1])
        return highest + MIDDLE_SPADE_RISK * is_middle, held.below + held.guards

    def use_as_cover(card: Card) -> tuple[bool, int, int]:
        held = cards.held[card]
        return cards.suit[card] is SPADES, held.below + held.guards, held.length

    def use(card: Card) -> tuple[bool, bool, int]:
        held = cards.held[card]
        return cards.suit[card] is SPADES, held.above <= min(held.guards, 1), held.length

    if rules.is_nil(view.bids[seat]):
        return Give(max(cards.held, key=risk))
    return Give(min(cards.held, key=use_as_cover if rules.is_nil(view.bids[partner]) else use))


def choose_draw(view: View) -> Action:
    """Keep a card that is better than an unknown one: a spade, or one of its suit's top two."""
    assert view.offered is not None
    cards, suit = Memory(view), view.rules.suit_of(view.offered)
    is_good = suit is SPADES or len(cards.unseen[suit]) - cards.below[view.offered] <= 1
    return Keep() if is_good else Discard()
