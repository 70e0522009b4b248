"""Turning a view into the records that the compiled search reads."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from spades import (
    BLIND_NIL,
    NIL,
    Action,
    Bid,
    Decline,
    Discard,
    Give,
    Play,
    Rules,
    Score,
    View,
    determinize,
)
from spades._core.bidding import bids_itself
from spades._core.exchange import may_swap
from spades._core.rules import counts_spades
from spades._core.scoring import meets_deficit
from spades.bots._search import layout
from spades.bots._search.chances import bag_cost
from spades.bots._search.layout import Position, Positions, Scene
from spades.fast._tables import NO_BID, mask

# A bid that is so many points worse than another is taken to be made e times less often. After
# an exchange a bid says less of the hand, and a nil says only that the hand is now a safe one.
_BID_TEMPERATURE, _AFTER_EXCHANGE, _NIL_AFTER_EXCHANGE = 7.0, 12.0, 30.0


def code_of(rules: Rules, action: Action) -> int:
    """Give the number by which the compiled search knows an action."""
    if isinstance(action, Bid):
        return action.tricks + layout.BLIND * action.blind
    if isinstance(action, Play | Give):
        return mask(rules, [action.card])
    return layout.NO if isinstance(action, Discard | Decline) else layout.YES


def empty_scene(rules: Rules, dealer: int) -> Scene:
    """Seat the players, and note the rules that `Laws` leaves out."""
    scene, players = np.zeros(1, layout.SCENE)[0], rules.players
    of_four = layout.SOLO if rules.solo else layout.PARTNERS
    scene["kind"] = {2: layout.TWO, 3: layout.THREE, 4: of_four}[players]
    scene["zero_is_nil"] = rules.zero_bid == "nil"
    scene["nil_helps"] = rules.failed_nil_tricks == "help"
    scene["bids_for_team"] = rules.bidding == "team"
    scene["barred_total"] = 0 if rules.exact_total else rules.hand_size
    scene["exchange_cards"] = rules.exchange_cards
    for turn in range(players):
        seat = (dealer + 1 + turn) % players
        scene["order"][turn], scene["turn"][seat] = seat, turn
        scene["left"][seat], scene["right"][seat] = (seat + 1) % players, (seat - 1) % players
        scene["across"][seat] = (seat + 2) % 4 if players == 4 else 3
    return scene


def empty_table(rules: Rules) -> Position:
    """Give the position before any bid, with no hands."""
    table = np.zeros(1, layout.POSITION)[0]
    table["tricks_left"], table["unplayed"] = rules.hand_size, mask(rules, rules.deck)
    table["bids"], table["counts"] = NO_BID, True
    return table


def opening_scene(rules: Rules, dealer: int, scores: Sequence[Score], number: int) -> Scene:
    """Add what the scores decide: the stakes, and who may swap or go blind."""
    scene, points = empty_scene(rules, dealer), [score.points for score in scores]
    scene["has_bids"] = has_bids = not bids_itself(rules, number)
    scene["largest_contract"] = rules.hand_size
    stakes = rules.nil_bonus, rules.blind_nil_bonus
    scene["nil_stake"] = [_nearest(layout.NIL_STAKES, stake) or stake > 0 for stake in stakes]
    for team, seats in enumerate(rules.teams):
        cost = _nearest(layout.BAG_COSTS, bag_cost(rules, scores, number, team)) if has_bids else 0
        swaps = [may_swap(rules, points, seats[0], bid) for bid in (Bid(1), NIL, BLIND_NIL)]
        # With the exchange, a blind nil is mostly made.
        pays = swaps[layout.BLIND_ZERO] and rules.blind_nil_bonus > rules.nil_bonus
        is_blind = (
            pays
            and rules.blind_nil
            and meets_deficit(points, team, rules.blind_nil_deficit)
            and meets_deficit(points, team, 1)
        )
        for seat in seats:
            scene["bag_cost"][seat], scene["may_swap"][seat] = cost, swaps
            scene["goes_blind"][seat] = is_blind
    return scene


def scene_of(view: View, seat: int) -> Scene:
    """Add what a seat has seen of this round."""
    rules, actions, given = view.rules, view.actions, _cards_given(view)
    scene = opening_scene(rules, view.dealer, view.scores, view.round_number)
    offered = [view.offered] if view.offered else []
    shown = [action.card for _, action in actions if isinstance(action, Play | Give)]
    known = {*shown, *offered, *(view.hand or ()), *view.discarded}
    scene["seat"], scene["offered"] = seat, mask(rules, offered)
    scene["loose"] = mask(rules, {*rules.deck} - known)
    if view.hand is None:
        # A seat that looks must not count on its partner to go blind in its place.
        scene["goes_blind"][list(rules.teams[rules.team_of(seat)])] = False
    for each, bid in enumerate(view.bids):
        passed = sum(given[member] for member in rules.teams[rules.team_of(each)])
        if (each, Decline()) in actions or passed == 2 * rules.exchange_cards:
            scene["may_swap"][each] = False
        if bid and not passed:
            scene["bid_temperature"][each] = 0 if bid.blind else _BID_TEMPERATURE
        elif bid and not counts_spades(rules) and rules.is_nil(bid):
            scene["bid_temperature"][each] = _NIL_AFTER_EXCHANGE
        elif bid and not counts_spades(rules) and not bid.blind:
            scene["bid_temperature"][each] = _AFTER_EXCHANGE
    return scene


def story_of(view: View) -> Positions:
    """Lay out a position for each seat's bid, each card played, and now, for `retell` to fill."""
    rules, actions = view.rules, view.actions
    bids = {by: code_of(rules, action) for by, action in actions if isinstance(action, Bid)}
    turns = [(view.dealer + 1 + turn) % rules.players for turn in range(rules.players)]
    moves = [(by, bids.get(by, NO_BID)) for by in turns]
    plays = [(by, code_of(rules, action)) for by, action in actions if isinstance(action, Play)]
    moves += [*plays, (view.to_act or 0, 0)]
    story = np.full(len(moves), empty_table(rules))
    story["to_act"], story["played"] = zip(*moves, strict=True)
    start = story[0]
    start["unplayed"] -= mask(rules, view.discarded)
    start["given"][: rules.players] = _cards_given(view)
    for by, card in plays:
        start["hands"][by] |= card
    return story


def possible_hands(view: View, rng: Random) -> NDArray[np.int64]:
    """Give each seat's hand in some possible deal, and after them any unseen discards."""
    rules, hands = view.rules, np.zeros(4, np.int64)
    hands[: rules.players] = [mask(rules, hand) for hand in determinize(view, rng).hands]
    gone = [action.card for _, action in view.actions if isinstance(action, Play)]
    rest = mask(rules, {*rules.deck} - {*gone, *view.discarded}) & ~hands.sum()
    # With partners, the rest are cards that the seat has passed and its partner is yet to take up.
    hands[2 if rules.players == 2 else ((view.seat or 0) + 2) % 4] |= rest
    return hands


def _cards_given(view: View) -> list[int]:
    givers = [by for by, action in view.actions if action is None or isinstance(action, Give)]
    return [givers.count(seat) for seat in range(view.rules.players)]


def _nearest(levels: Sequence[int], value: float) -> int:
    """Give the place of the level that is nearest to a value."""
    value = min(max(value, levels[0]), levels[-1])
    return min(range(len(levels)), key=lambda index: abs(levels[index] - value))
