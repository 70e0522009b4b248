"""What the compiled search reads: a view, and `HeuristicBot`'s judgement, as NumPy records."""

from functools import lru_cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades import Bid, Exchange, Give, Play, Rules, Suit, View
from spades._rules.deck import SPADES
from spades.bots._search.former import counting, play, traits
from spades.bots._search.former.memory import Held, hiding_places
from spades.bots._search.former.play import Aim
from spades.bots._search.former.stakes import nil_stake, partner_of
from spades.fast._tables import MOST_CARDS, NO_BID, TABLE, mask

Scene: TypeAlias = Any
Worth: TypeAlias = Any
Position: TypeAlias = Any
Positions: TypeAlias = NDArray[Any]

NOBODY = -1

# In the order in which `habits.weigh` reckons them.
TRAITS = (
    traits.spade,
    traits.long_spade,
    traits.long_suit,
    traits.strong_suit,
    traits.makes_void,
    traits.opponents_ruff,
    traits.partner_ruffs,
    traits.frees_nil,
    traits.rank,
    traits.master,
    traits.promise,
    traits.high_spade,
    traits.overtakes,
    traits.takes,
    traits.partner_takes,
    traits.exposes_nil,
)

# A table, with what its players remember.
POSITION = np.dtype(
    [
        *TABLE.descr,
        ("unplayed", "i8"),
        ("void", "i8", 4),  # For each suit, a bit for each seat that has shown a void.
        ("played", "i8"),  # In a position of the past, the card that came next.
    ]
)
# What `HeuristicBot` makes of a card, by suit, length, guards and unseen cards above it.
_BY_HOLDING = (4, MOST_CARDS + 1, MOST_CARDS, 54)
WORTH = np.dtype(
    [
        ("trick", "f4", _BY_HOLDING),
        ("safety", "f4", _BY_HOLDING),
        ("ruffs", "f8", (4, MOST_CARDS + 1)),  # By suit and length.
        ("relief", "f8", MOST_CARDS + 1),
        ("ruff_rate", "f8"),
        ("scale", "f8"),
        ("no_discards", "f8"),
        ("uncovered", "f8"),
    ]
)
SCENE = np.dtype(
    [
        ("seat", "i8"),
        ("dealer", "i8"),
        ("teams", "i8"),
        ("places", "i8"),
        ("loose", "i8"),  # The cards whose whereabouts the seat does not know.
        ("nil_pays", "i8"),
        ("nil_helps", "i8"),
        ("urgency", "f8"),
        # By seat
        ("team", "i8", 4),
        ("partner", "i8", 4),
        ("bids", "i8", 4),
        ("nil_at_stake", "i8", 4),
        ("tells", "i8", 4),  # Whether its bid was made on the hand that it went on to play.
        # By team
        ("bag_cost", "f8", 4),  # Multiplied by the odds against a set.
        # By contract
        ("set_prize", "f8", 2 * MOST_CARDS + 1),
        # By whether following, aim and trait
        ("habits", "f8", (2, len(Aim), len(TRAITS))),
        # Room for working
        ("weights", "f8", len(TRAITS)),
        ("merits", "f8", MOST_CARDS),
    ]
)


@lru_cache(maxsize=8)
def worth_of(rules: Rules) -> Worth:
    """Have `HeuristicBot` value every card that a hand can hold."""
    worth = np.zeros(1, WORTH)[0]
    worth["ruff_rate"], worth["scale"] = counting.RUFF_RATE, counting.SCALE[rules.players]
    worth["no_discards"], worth["uncovered"] = counting.NO_DISCARDS, counting.UNCOVERED
    worth["relief"] = [counting.discards(length) for length in range(MOST_CARDS + 1)]
    for index, suit in enumerate(Suit):
        size = sum(rules.suit_of(card) is suit for card in rules.deck)
        trick, danger = counting.side_trick, counting.side_danger
        if index == SPADES:
            trick, danger = counting.spade_trick, counting.spade_danger
        for length in range(min(size, rules.hand_size) + 1):
            out = size - length
            worth["ruffs"][index, length] = counting.ruff_chances(rules, length, out)
            for guards, above in product(range(length), range(out + 1)):
                held = Held(above, out - above, guards, length)
                worth["trick"][index, length, guards, above] = trick(rules, held)
                worth["safety"][index, length, guards, above] = 1 - danger(rules, held)
    return worth


def scene_of(view: View, seat: int) -> Scene:
    """Gather what stays the same through the rest of the round, whatever the deal."""
    rules, actions = view.rules, view.actions
    scene = np.zeros(1, SCENE)[0]
    scene["seat"], scene["dealer"], scene["teams"] = seat, view.dealer, len(rules.teams)
    scene["places"], scene["urgency"] = hiding_places(rules), play.URGENCY
    scene["nil_pays"] = nil_stake(rules, Bid(0)) > 0
    scene["nil_helps"] = rules.failed_nil_tricks == "help" or rules.zero_bid != "nil"
    seen = [action.card for _, action in actions if isinstance(action, Play | Give)]
    scene["loose"] = mask(rules, {*rules.deck} - {*seen, *(view.hand or ()), *view.discarded})
    swapped = {rules.team_of(by) for by, action in actions if action == Exchange()}
    for each, bid in enumerate(view.bids):
        partner = partner_of(rules, each)
        scene["team"][each] = rules.team_of(each)
        scene["partner"][each] = NOBODY if partner is None else partner
        scene["bids"][each] = NO_BID if bid is None else bid.tricks
        scene["nil_at_stake"][each] = nil_stake(rules, bid) > 0
        scene["tells"][each] = bool(bid and not bid.blind and rules.team_of(each) not in swapped)
    for team in range(len(rules.teams)):
        scene["bag_cost"][team] = play.ODDS_AGAINST_A_SET * play.overtrick_cost(view, team)
    for contract in range(rules.hand_size + 1):
        scene["set_prize"][contract] = play.set_prize(rules, contract)
    for following, habits in enumerate((play.LEADING, play.FOLLOWING)):
        for aim, habit in habits.items():
            for trait, weight in habit.items():
                scene["habits"][following, aim, TRAITS.index(trait)] = weight
    return scene


def story_of(view: View) -> Positions:
    """Lay out a position for each card played, and one for now, for `beliefs.retell` to fill."""
    rules = view.rules
    plays = [(by, action.card) for by, action in view.actions if isinstance(action, Play)]
    story = np.zeros(len(plays) + 1, POSITION)
    story["played"][:-1] = [mask(rules, [card]) for _, card in plays]
    start = story[0]
    start["to_act"] = plays[0][0] if plays else view.to_act
    start["tricks_left"] = rules.hand_size
    start["unplayed"] = mask(rules, rules.deck) - mask(rules, view.discarded)
    for seat in range(rules.players):
        start["hands"][seat] = mask(rules, [card for by, card in plays if by == seat])
    return story
