"""The choice of a card.

1. `weigh_goals` says how much it matters to win tricks, to lose them, and to make or break a nil.
2. `FILTERS` rule out the cards that no good player would choose.
3. A linear model scores the `Features` of the rest, with fitted weights for each goal.
4. In the last tricks, an alpha-beta search of a few sampled deals may find a better card.
"""

from collections import defaultdict
from collections.abc import Callable
from enum import StrEnum, auto
from functools import cached_property
from math import inf, prod
from random import Random
from typing import NamedTuple

from spades import Card, Play, State, Suit, View, apply, determinize, legal_actions, trick_winner

from . import weights
from .cards import (
    SPADES,
    Memory,
    OtherHands,
    Seating,
    expected_tricks,
    side_risk,
    side_trick,
    spade_risk,
    spade_trick,
)
from .forecast import NEGLIGIBLE, Forecast, expect, tricks_count, tricks_needed, value_function

#: A goal that weighs less than this share of the heaviest is ignored.
MINOR_GOAL = 0.02
#: It gives up its team's nil only for a better chance of winning than this, even in a lost game.
LEAST_FOR_A_NIL = 0.02
#: A card that holds up with this probability is treated as a sure winner.
SAFE = 0.999
#: A smaller risk to the partner's nil may be worth running, to keep a high card.
SLIGHT_RISK = 0.15
#: It overtakes its partner only to raise the chance of the trick by more than this.
MUCH_SAFER = 0.25
#: The search starts with so many tricks left, and samples at most so many deals.
ENDGAME_TRICKS, ENDGAME_DEALS = 3, 6
#: Two values closer than this are equal.
TOLERANCE = 1e-9


class Goal(StrEnum):
    """What a seat may be trying to do."""

    WIN = auto()  # Take tricks, to make the contract or to set the opponents.
    DUCK = auto()  # Lose tricks, to avoid bags or to give them to the opponents.
    HELP = auto()  # Let the partner take tricks, because this seat has bid nil.
    NIL = auto()  # Make its own nil.
    COVER = auto()  # Protect its partner's nil.
    ATTACK = auto()  # Break an opponent's nil.


Goals = dict[Goal, float]


def choose_card(view: View, seat: int) -> Play:
    """Choose a card."""
    turn = Features(view, seat)
    cards = turn.distinct_cards()
    if len(cards) == 1:
        return Play(cards[0])
    goals = weigh_goals(turn)
    # Unless it has a nil too, ducking under the partner's only gives the team the trick at a cost.
    must_cover = turn.leader == turn.partner_nil and not goals[Goal.NIL]
    covers = [card for card in cards if must_cover and turn.beats_table(card)]
    chosen = _highest_scoring(turn, goals, filtered(turn, goals, covers or cards))
    return _check_endgame(view, seat, Play(chosen), [Play(c) for c in cards if c is not chosen])


# The trick so far, and the goals


class TrickState(NamedTuple):
    """How a trick stands after a card is played to it."""

    led: Suit
    leader: int  # The seat that is winning it,
    best: Card  # with this card.
    holds_up: float  # The chance that no later opponent, other than a nil, can beat that card.


class Turn(Memory):
    """What the seat to play can work out about the table."""

    def __init__(self, view: View, seat: int) -> None:
        super().__init__(view)
        rules, won, partner = view.rules, view.tricks_won, view.rules.partner_of(seat)
        self.view, self.seat, self.partner, self.seating = view, seat, partner, Seating.of(rules)
        others = [(seat + step) % rules.players for step in range(1, rules.players)]
        nils = [other for other in others if rules.is_nil(view.bids[other]) and not won[other]]
        self.opponents = [other for other in others if other != partner]
        #: The opponents whose nil can still be made, and the other opponents.
        self.opposing_nils = [other for other in self.opponents if other in nils]
        self.trick_takers = [other for other in self.opponents if other not in nils]
        #: The partner, if its nil can still be made.
        self.partner_nil = partner if partner in nils else None
        is_ally = partner is not None and partner not in nils and tricks_count(view, partner)
        #: The partner, if its tricks help the contract and it has no nil to protect.
        self.ally = partner if is_ally else None
        #: The seats that have yet to play to this trick.
        self.later = others[: len(others) - len(view.trick)]
        self._table = [card for _, card in view.trick]
        #: The seat that is winning the trick, and its card. Before the lead, this seat and no card.
        self.leader = seat
        self._best: Card | None = None
        if view.trick:
            self.leader, self._best = view.trick[trick_winner(rules, self._table)]
        self._after: dict[Card, TrickState] = {}

    @cached_property
    def hands(self) -> OtherHands:
        """Where the unseen cards are likely to be."""
        return OtherHands(self.view, self.seat, self)

    @property
    def situation(self) -> str:
        """The key of the weights that apply: leading, void, or the seat's place in the trick."""
        if not self._table:
            return "leading"
        if not self.mine[self.suit[self._table[0]]]:
            return "void"
        return ("last", "last but one", "second of four")[len(self.later)]

    @property
    def progress(self) -> float:
        """The share of the round's tricks that have been played."""
        return len(self.view.tricks) / self.rules.hand_size

    def distinct_cards(self) -> list[Card]:
        """List the legal cards, keeping only the lowest of each run of equivalent ones."""
        distinct: dict[tuple[Suit, int, bool], Card] = {}
        for card in (each.card for each in legal_actions(self.view) if isinstance(each, Play)):
            is_over = self._best is None or self.index[card] > self.index[self._best]
            distinct.setdefault((self.suit[card], self.below[card], is_over), card)
        return [*distinct.values()]

    def beats_table(self, card: Card) -> bool:
        """Does a card beat all that are on the table?"""
        if self._best is None:
            return True
        may_win = self.suit[card] in (self.suit[self._best], SPADES)
        return may_win and self.index[card] > self.index[self._best]

    def after(self, card: Card) -> TrickState:
        """Say how the trick stands once a card is played."""
        if card not in self._after:
            leader, best = self.seat, card
            if self._best and not self.beats_table(card):
                leader, best = self.leader, self._best
            led = self.suit[self._table[0] if self._table else card]
            threats = (seat for seat in self.trick_takers if seat in self.later)
            holds_up = prod(1 - self.hands.beats(seat, best, led) for seat in threats)
            self._after[card] = TrickState(led, leader, best, holds_up)
        return self._after[card]

    def exposure(self, nil: int, card: Card) -> float:
        """Give the chance that a card leaves a nil on top, or makes it play over the best card."""
        led, leader, best, _ = self.after(card)
        return self.hands.must_beat(nil, best, led) if nil in self.later else leader == nil


def weigh_goals(turn: Turn) -> Goals:
    """Weigh each goal by how much it could change the chance of winning the game."""
    view, seat = turn.view, turn.seat
    expected = expect(view, seat, expected_tricks(turn))
    forecast = Forecast(view, seat, view, expected, turn.sure_tricks())
    goals = dict.fromkeys(Goal, 0.0)
    survives = weights.NIL_SURVIVES ** (forecast.left / turn.rules.hand_size)
    nils = dict.fromkeys(forecast.nils, survives)
    for nil in nils:
        gain = forecast.value(nils | {nil: 1}) - forecast.value(nils | {nil: 0})
        goal = Goal.NIL if nil == seat else Goal.COVER if nil == turn.partner else Goal.ATTACK
        goals[goal] += max(-gain, 0) if goal is Goal.ATTACK else max(gain, LEAST_FOR_A_NIL)

    # A further trick counts in proportion to how uncertain it is.
    variances = [chance * (1 - chance) for chance in forecast.at_least]
    total = sum(variances)
    shares = {
        n: variance / total for n, variance in enumerate(variances) if variance > NEGLIGIBLE * total
    }
    values = forecast.values({*shares, *(n - 1 for n in shares)}, nils)
    gains = [share * (values[n] - values[n - 1]) for n, share in shares.items()]
    win = sum(gain for gain in gains if gain > 0)
    wins_itself = tricks_count(view, seat) and win > goals[Goal.NIL]
    goals[Goal.WIN if wins_itself else Goal.HELP] = win
    goals[Goal.DUCK] = win - sum(gains)
    return goals


# Filters


def filtered(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """When following to a trick, apply each filter in turn, unless it would leave no card."""
    if turn.view.trick:
        for keep in FILTERS:
            cards = keep(turn, goals, cards) or cards
    return cards


def stay_under_on_a_nil(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """A nil plays the highest card of a suit that loses."""
    if goals[Goal.NIL] <= goals[Goal.WIN]:
        return cards
    return [*{turn.suit[card]: card for card in _losers(turn, cards)}.values()]


def cover_the_partners_nil(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """Overtake the partner's nil, or play high enough in front of it."""
    if turn.partner_nil is None or goals[Goal.COVER] <= goals[Goal.DUCK]:
        return cards
    exposures = {card: turn.exposure(turn.partner_nil, card) for card in cards}
    return [card for card in cards if exposures[card] <= min(exposures.values()) + SLIGHT_RISK]


def leave_the_partners_winner(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """While the team wants tricks, take its own only to make it much safer."""
    if turn.leader != turn.ally or not (losers := _losers(turn, cards)):
        return cards
    needed = tricks_needed(turn.view, turn.rules.team_of(turn.seat), turn.view)
    if not needed and goals[Goal.WIN] <= goals[Goal.DUCK]:
        return cards
    enough = turn.after(losers[0]).holds_up + MUCH_SAFER
    return [card for card in cards if card in losers or turn.after(card).holds_up > enough]


def leave_an_opposing_nil_on_top(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """Do not rescue an opponent's nil, unless the trick matters more."""
    is_on_top = turn.leader in turn.opposing_nils
    return _losers(turn, cards) if is_on_top and goals[Goal.ATTACK] > goals[Goal.WIN] else cards


def duck_an_unwanted_trick(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """Leave an opponent the trick when nothing matters half as much as losing it."""
    is_unwanted = goals[Goal.DUCK] > 2 * (sum(goals.values()) - goals[Goal.DUCK])
    return _losers(turn, cards) if is_unwanted and turn.leader in turn.opponents else cards


def waste_no_spade(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """While tricks or cover are wanted, do not under-ruff."""
    if not _saves_high_cards(goals):
        return cards
    plain = [card for card in cards if turn.suit[card] is not SPADES]
    return [card for card in cards if card in plain or turn.beats_table(card)] if plain else cards


def spend_no_more_than_needed(turn: Turn, goals: Goals, cards: list[Card]) -> list[Card]:
    """While tricks or cover are wanted, lose with a suit's lowest card, and win as cheaply."""
    if not _saves_high_cards(goals):
        return cards
    cheapest: dict[object, Card] = {}
    for card in cards:
        is_safe = turn.after(card).holds_up > SAFE and turn.partner_nil not in turn.later
        outcome = "loses" if not turn.beats_table(card) else "wins" if is_safe else card
        cheapest.setdefault((turn.suit[card], outcome), card)
    return [*cheapest.values()]


def _losers(turn: Turn, cards: list[Card]) -> list[Card]:
    return [card for card in cards if not turn.beats_table(card)]


def _saves_high_cards(goals: Goals) -> bool:
    """Are high cards more useful than low ones?"""
    for_low = 2 * goals[Goal.DUCK] + goals[Goal.NIL] + goals[Goal.ATTACK] / 2
    return goals[Goal.WIN] + goals[Goal.COVER] > for_low


FILTERS: tuple[Callable[[Turn, Goals, list[Card]], list[Card]], ...] = (
    stay_under_on_a_nil,
    cover_the_partners_nil,
    leave_an_opposing_nil_on_top,
    leave_the_partners_winner,
    duck_an_unwanted_trick,
    waste_no_spade,
    spend_no_more_than_needed,
)


# The linear model


def _highest_scoring(turn: "Features", goals: Goals, cards: list[Card]) -> Card:
    """Give the card with the highest score. A tie goes to the first in deck order."""
    if len(cards) == 1:
        return cards[0]
    progress, least = turn.progress, MINOR_GOAL * max(goals.values())
    combined = defaultdict[str, float](float)
    for name, features in weights.PLAY[turn.situation].items():
        if (importance := goals[Goal(name)]) > least:
            for feature, (early, late) in features.items():
                combined[feature] += importance * (early + progress * (late - early))
    terms = [(weight, getattr(turn, feature)) for feature, weight in combined.items()]
    return max(cards, key=lambda card: sum(weight * feature(card) for weight, feature in terms))


class Features(Turn):
    """Each method is a feature of a card in the hand: a number, usually from 0 to 1.

    A *master* is a card that no unseen card of its suit beats.
    """

    def rank(self, card: Card) -> float:
        """The share of its suit's unseen cards that it beats."""
        held = self.held[card]
        return held.below / held.out if held.out else 1.0

    def master(self, card: Card) -> float:
        """No unseen card of its suit beats it."""
        return not self.held[card].above

    def near_master(self, card: Card) -> float:
        """It is a master, or nearly so."""
        return 0.6 ** self.held[card].above

    def lowest(self, card: Card) -> float:
        """The hand has no lower card of its suit."""
        return self.held[card].below == self.below[self.mine[self.suit[card]][0]]

    def in_sequence(self, card: Card) -> float:
        """It is high, and the hand has another of equal strength."""
        equals = sum(self.below[each] == self.below[card] for each in self.mine[self.suit[card]])
        return (equals > 1) * self.near_master(card)

    def later_trick(self, card: Card) -> float:
        """The chance that it would take a later trick, if kept."""
        value = spade_trick if self.suit[card] is SPADES else side_trick
        return value(self.seating, self.held[card])

    def safe_master(self, card: Card) -> float:
        """The chance that no opponent can ruff it, if it is a master."""
        if not self.master(card):
            return 0.0
        return prod(1 - self.hands.ruffs(seat, self.suit[card]) for seat in self.trick_takers)

    def risk(self, card: Card) -> float:
        """The risk that it will be forced to take a trick, if kept."""
        value = spade_risk if self.suit[card] is SPADES else side_risk
        return min(value(self.seating, self.held[card]), 1)

    def spade(self, card: Card) -> float:
        """It is a trump."""
        return self.suit[card] is SPADES

    def high_spade(self, card: Card) -> float:
        """Its rank, if it is a trump."""
        return self.spade(card) * self.rank(card)

    def long_spade(self, card: Card) -> float:
        """For a trump, how much longer the hand's trumps are than an average other hand's."""
        held = self.held[card]
        return self.spade(card) * (held.length - held.out / self.seating.places) / 2

    def under_master(self, card: Card) -> float:
        """The hand has a master in its suit, and this is not it."""
        return self.master(self.mine[self.suit[card]][-1]) - self.master(card)

    def shortens(self, card: Card) -> float:
        """It brings a void nearer."""
        held = self.held[card]
        return 1 / held.length if held.out else 0.0

    def partner_ruffs(self, card: Card) -> float:
        """The chance that the partner can ruff its suit, and the seat after cannot."""
        if self.ally is None:
            return 0.0
        suit = self.suit[card]
        return self.hands.ruffs(self.ally, suit) * (1 - self.hands.ruffs(self.opponents[-1], suit))

    def wins_high(self, card: Card) -> float:
        """Its rank, if it beats every card on the table."""
        return self.beats_table(card) * self.rank(card)

    def left_winning(self, card: Card) -> float:
        """The chance that it takes the trick if the opponents try to leave it there."""
        led, leader, best, _ = self.after(card)
        if leader != self.seat:
            return 0.0
        return prod(
            1 - (self.hands.beats if seat == self.ally else self.hands.must_beat)(seat, best, led)
            for seat in self.later
        )

    def team_wins(self, card: Card) -> float:
        """The chance that this card, or one already played, wins the trick for the team."""
        trick = self.after(card)
        return trick.holds_up if trick.leader in (self.seat, self.ally) else 0.0

    def partner_wins(self, card: Card) -> float:
        """The chance that the partner, still to play, wins the trick where this card does not."""
        if self.ally is None or self.ally not in self.later:
            return 0.0
        led, _, best, _ = self.after(card)
        return (1 - self.team_wins(card)) * self.hands.beats(self.ally, best, led)

    def void_in_partner(self, card: Card) -> float:
        """The chance that the partner's nil is void in its suit."""
        return (
            0.0 if self.partner_nil is None else self.hands.lacks(self.partner_nil, self.suit[card])
        )

    def exposes_opponent(self, card: Card) -> float:
        """The chance that an opposing nil is left on top, or has to play over the best card."""
        return sum(self.exposure(nil, card) for nil in self.opposing_nils)


# The endgame


def _check_endgame(view: View, seat: int, chosen: Play, others: list[Play]) -> Play:
    """Keep the chosen card, unless another does better in some sampled deal and worse in none.

    A card is dropped unless it does better in the first deal, so the check usually ends there.
    """
    # Deals that keep a custom rule can be too rare to sample.
    is_narrowed = any(rule.allows_bid or rule.allows_card for rule in view.rules.custom)
    if is_narrowed or view.rules.hand_size - len(view.tricks) > ENDGAME_TRICKS:
        return chosen
    team = view.rules.teams[view.rules.team_of(seat)]
    value_at, rng = value_function(view, seat, view), Random(0)
    gains = dict.fromkeys(others, 0.0)
    for _ in range(ENDGAME_DEALS):
        deal = determinize(view, rng)
        usual = _alpha_beta(apply(deal, chosen), team, value_at, -inf, inf)
        for play in [*gains]:
            least = usual - TOLERANCE if gains[play] else usual + TOLERANCE
            value = _alpha_beta(apply(deal, play), team, value_at, least, inf)
            gains[play] += value - usual
            if value <= least:
                del gains[play]
        if not gains:
            return chosen
    return max(gains, key=gains.__getitem__)


def _alpha_beta(
    state: State,
    team: tuple[int, ...],
    value_at: Callable[[tuple[int, ...]], float],
    alpha: float,
    beta: float,
) -> float:
    """Give the team's value under perfect play with all hands open, between `alpha` and `beta`."""
    seat, players = state.to_act, state.rules.players
    assert seat is not None
    if len(state.tricks) == state.rules.hand_size - 1:
        hands, won = state.hands, [*state.tricks_won]
        cards = [hands[(seat + turn) % players][0] for turn in range(players)]
        won[(seat + trick_winner(state.rules, cards)) % players] += 1
        return value_at(tuple(won))
    for play in legal_actions(state):
        value = _alpha_beta(apply(state, play), team, value_at, alpha, beta)
        if seat in team:
            alpha = max(alpha, value)
        else:
            beta = min(beta, value)
        if alpha >= beta:
            break
    return alpha if seat in team else beta
