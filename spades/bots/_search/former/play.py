"""The play: choose what to aim for, then the card whose traits best serve those aims."""

from collections.abc import Callable
from enum import IntEnum
from typing import TypeAlias

from spades import Card, Phase, Play, Rules, View, legal_actions
from spades.bots._search.former import traits
from spades.bots._search.former.memory import SPADES
from spades.bots._search.former.stakes import bag_cost, set_cost
from spades.bots._search.former.turn import Turn

Habit: TypeAlias = dict[Callable[[Turn, Card], float], float]


class Aim(IntEnum):
    """What a seat may be trying to do."""

    WIN = 0  # Take tricks, for its own contract or to set another.
    DUCK = 1  # Avoid bags.
    NIL = 2  # Make its own nil.
    COVER = 3  # Protect its partner's nil.
    ATTACK = 4  # Break an opponent's nil.


# How much each trait counts for a card, or against it. The weights were tuned in self-play.
LEADING: dict[Aim, Habit] = {
    Aim.WIN: {
        traits.master: 8,
        traits.strong_suit: -10,  # Let the others lead up to honours.
        traits.makes_void: 6,
        traits.partner_ruffs: 16,
        traits.opponents_ruff: -6,
        traits.long_spade: 8,
        traits.high_spade: -4,
    },
    Aim.DUCK: {traits.rank: -7, traits.opponents_ruff: 3},
    Aim.NIL: {traits.rank: -10, traits.strong_suit: -20},
    Aim.COVER: {traits.rank: 42, traits.frees_nil: 38, traits.long_spade: 40, traits.long_suit: 20},
    Aim.ATTACK: {traits.rank: -25, traits.frees_nil: -26, traits.spade: -12},
}
FOLLOWING: dict[Aim, Habit] = {
    Aim.WIN: {
        traits.takes: 24,
        traits.partner_takes: 15,
        traits.promise: -6,
        traits.rank: -1,
        traits.spade: -4,
        traits.high_spade: -7,
        traits.long_suit: -4,
    },
    Aim.DUCK: {traits.takes: -19, traits.partner_takes: -9, traits.promise: 15, traits.rank: 1},
    Aim.NIL: {
        traits.takes: -50,
        traits.overtakes: -40,
        traits.rank: 12,
        traits.spade: 11,
        traits.long_suit: -10,
    },
    Aim.COVER: {traits.exposes_nil: -120, traits.rank: -27},
    Aim.ATTACK: {traits.exposes_nil: 100, traits.rank: 10, traits.promise: -7},
}

#: To try for a set, its reward must be this many times the cost of taking every spare trick.
ODDS_AGAINST_A_SET = 5
#: How much more winning counts for a team that needs half of the tricks that are left.
URGENCY = 3


def play(view: View, seat: int) -> Play:
    """Choose a card: the lowest in deck order, of those that are equally good."""
    turn = Turn(view, seat)
    habits, strengths = FOLLOWING if view.trick else LEADING, aims(turn)

    def merit(play: Play) -> float:
        total = sum(
            strength * weight * trait(turn, play.card)
            for aim, strength in strengths.items()
            for trait, weight in habits[aim].items()
        )
        return round(total, 6)

    return max((each for each in legal_actions(view) if isinstance(each, Play)), key=merit)


def aims(turn: Turn) -> dict[Aim, int]:
    """Say what the seat is trying to do, and how hard. A nil never hides the contract."""
    if turn.seat in turn.nils:
        return {Aim.NIL: 1}
    chosen = _aim_for_tricks(turn)
    if turn.nils:
        chosen[Aim.COVER if turn.partner in turn.nils else Aim.ATTACK] = 1
    return chosen


def _aim_for_tricks(turn: Turn) -> dict[Aim, int]:
    """Win while the contract needs it, while bags are free, or while a set is worth the bags."""
    view, rules = turn.view, turn.view.rules
    team, left = rules.team_of(turn.seat), rules.hand_size - len(view.tricks)
    needs = [turn.need(each) for each in range(len(rules.teams))]
    sure = sum(not turn.held[card].above for card in turn.mine[SPADES])
    if needs[team] > sure and turn.counts(turn.seat):
        return {Aim.WIN: URGENCY if 2 * needs[team] >= left else 1}
    cost = ODDS_AGAINST_A_SET * overtrick_cost(view, team)
    could_set = any(
        set_prize(rules, turn.contract(other)) >= cost * (left - sum(needs))
        for other, need in enumerate(needs)
        if need and other != team
    )
    return {Aim.WIN if cost <= 0 or could_set else Aim.DUCK: 1}


def overtrick_cost(view: View, team: int) -> float:
    """Give the cost of a trick that the team does not need. With no bids, every trick pays."""
    return bag_cost(view, team) if view.phase is Phase.BID or any(view.bids) else -1


def set_prize(rules: Rules, contract: int) -> float:
    """Give the worth of setting a contract, which all of its rivals share."""
    return set_cost(rules, contract) / (len(rules.teams) - 1)
