"""Comparing a seat's choices, by racing: after each batch of deals, the clearly worse drop out."""

from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from random import Random
from typing import NamedTuple

import numpy as np

import spades
from spades import BLIND_NIL, Action, Bid, Card, Give, Phase, Play, Round, Rules, Score, Suit, View
from spades._core.bidding import bids_itself
from spades._core.exchange import may_swap
from spades._core.rules import counts_spades
from spades._core.scoring import meets_deficit, scored_round, team_rounds
from spades._engine import BLIND, NO_BID, Position, compile_rules, mask, new_position
from spades.bots._chances import bag_debt, rounds_left, win_chances
from spades.bots._search import features, simulation
from spades.bots._search.features import BAG_COSTS, NIL_STAKES, Context
from spades.bots._search.policy import learned_policy
from spades.bots._search.results import CHANCE, Indexes, Results
from spades.bots._search.simulation import GIVING, History, Ints

# Each batch is as large as all before it, within these bounds. Ctrl-C is noticed between batches.
_FIRST_BATCH, _LARGEST_BATCH = 60, 480
# A game with less than this chance is as good as lost.
_HOPELESS = 0.015


class Search:
    """The choices of the seat to act, and how each has done in the deals sampled so far."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._view, self._rng = view, rng
        rules, seat = view.rules, view.seat
        self._context, history = _context_and_history(view, seat)
        self._inputs = compile_rules(rules), self._context, learned_policy(), history
        team = rules.team_of(seat)
        self._value = _valuer(Stakes.of(view), team)
        #: The legal actions, with cards that are equal in play taken as one choice.
        self.choices, scores = self._scored_choices()
        actions = [equals[0] for equals in self.choices]
        self._codes = np.array([_code_of(rules, action) for action in actions], np.int64)
        honest = _honest_bid(rules, actions, scores)
        if honest is not None:
            # The policy takes any bid on trust, and the search must not learn to bluff it.
            hint = sum(bid.tricks for each in rules.teams[team] if (bid := view.bids[each]))
            self._context["most_believed"][seat] = honest - hint * (rules.bidding == "team")
        avoids_bags = BAG_COSTS[self._context["bag_cost"][seat]] > 0
        penalties = _style_penalties(view, seat, actions, honest, avoids_bags)
        is_card = self._context["choice"] >= GIVING
        breaks_nil = np.array([_breaks_nil(view, seat, action) for action in actions], float)
        self.results = Results(np.array(scores), is_card, np.array(penalties), breaks_nil)

    def race(self, effort: int) -> int:
        """Give the best choice's index after at most `effort` deals, or the policy's after 0."""
        racing = self.results.by_prior()
        while len(racing) > 1 and (done := self.results.deals[racing[0]]) < effort:
            self.evaluate(racing, min(max(done, _FIRST_BATCH), effort - done))
            racing = self.results.contenders(racing, effort)
        return self._go_blind_if_hopeless(int(racing[0]))

    def sample(self, choices: Indexes, count: int) -> tuple[Ints, Ints]:
        """Give `count` likely deals, and the packed outcome of each of these choices in each."""
        deals, outcomes = np.empty((count, 4), np.int64), np.empty((len(choices), count), np.int64)
        self._context["hands"] = _determinized_hands(self._view, self._rng)
        key = self._rng.getrandbits(63)
        simulation.simulate(*self._inputs, self._codes[choices], key, deals, outcomes)
        return deals, outcomes

    def evaluate(self, choices: Indexes, count: int) -> None:
        """Add these choices' results in `count` more deals, or in the largest batch."""
        _, outcomes = self.sample(choices, min(count, _LARGEST_BATCH))
        distinct, index = np.unique(outcomes.ravel(), return_inverse=True)
        values = np.array([self._value(outcome) for outcome in distinct.tolist()], float)
        self.results.add(choices, values[index].reshape(*outcomes.shape, -1))

    def _go_blind_if_hopeless(self, best: int) -> int:
        """Bid blind, as any player would, when looking leaves next to no chance either."""
        if self.choices[best] != [spades.Look()] or self.results.deals[best] < _FIRST_BATCH:
            return best
        looking, *blind = self.results.differences()[0][:, CHANCE]
        return 1 + int(np.argmax(blind)) if looking < _HOPELESS and max(blind) > 0 else best

    def _scored_choices(self) -> tuple[list[list[Action]], list[float]]:
        """List the choices, with the policy's scores."""
        rules, hand, legal = self._view.rules, self._view.hand, spades.legal_actions(self._view)
        bits = {
            action: 1 << action.tricks if isinstance(action, Bid) else _code_of(rules, action)
            for action in legal
            if hand is not None and isinstance(action, Bid | Give | Play)
        }
        held = mask(rules, hand or ())
        count = simulation.replay_and_score(*self._inputs, held, sum(bits.values()))
        if not count:
            return [[action] for action in legal], _habits(self._view, legal)
        scores = self._context["scores"][:count].tolist()
        if self._context["choice"] < GIVING:
            return [[action] for action in legal], scores
        runs = self._context["options"][:count].tolist()
        return [[action for action, bit in bits.items() if bit & run] for run in runs], scores


# Valuing the end of a round


class Stakes(NamedTuple):
    """All that the score of a round depends on, besides its bids and tricks."""

    rules: Rules
    dealer: int
    scores: tuple[Score, ...]
    round_number: int
    forfeits: tuple[int, ...]
    adjustments: tuple[int, ...]

    @classmethod
    def of(cls, view: View) -> "Stakes":
        """Read them from a view."""
        return cls(*(getattr(view, name) for name in cls._fields))

    def score(self, outcome: int) -> Round:
        """Have the core score a packed outcome."""
        rules, dealer, scores, number, *penalties = self
        made, won = simulation.unpack_outcome(outcome, rules.players)
        bids = (None,) * rules.players if bids_itself(rules, number) else made
        teams = team_rounds(rules, dealer, bids, won, *penalties)
        return scored_round(rules, number, scores, teams, dealer, bids, won, ())


@lru_cache(maxsize=8)
def _valuer(stakes: Stakes, team: int) -> Callable[[int], tuple[float, ...]]:
    """Make a cached function that gives an outcome's results for a team, by column of `Results`."""
    rules, scores, number = stakes.rules, stakes.scores, stakes.round_number

    def lead(standings: Sequence[Score]) -> int:
        points = [score.points for score in standings]
        return points.pop(team) - max(points)

    lead_before = lead(scores)

    @cache
    def value(outcome: int) -> tuple[float, ...]:
        played = stakes.score(outcome)
        nils = [seat for seat in rules.teams[team] if rules.is_nil(played.bids[seat])]
        made = bool(played.made[team]), not any(played.tricks_won[seat] for seat in nils)
        bidding = *made, (played.contracts[team] or 0) + rules.hand_size * len(nils)
        points, gain = played.items[team].total, float(lead(played.scores) - lead_before)
        if played.winner is not None:
            has_won = played.winner == team
            return has_won, points, gain, *bidding, has_won and played.ending == "target", False
        rounds = rounds_left(rules, max(score.points for score in played.scores), number)
        debts = [bag_debt(rules, score.bags, rounds) for score in played.scores]
        gain -= debts.pop(team) - sum(debts) / len(debts)
        chance = win_chances(rules, played.scores, number + 1)[team]
        return chance, points, gain, *bidding, False, True

    return value


# In points, how much the policy prefers its usual answer in the draw, and to any other question.
_DRAW_HABIT, _HABIT = 5.0, 15.0


def _habits(view: View, actions: Sequence[Action]) -> list[float]:
    """Score the choices for which the policy has a fixed answer, and no network."""
    assert view.seat is not None
    rules, usual = view.rules, actions[0]
    if view.offered:
        suit = [card for card in rules.deck if rules.suit_of(card) is rules.suit_of(view.offered)]
        keeps = rules.suit_of(view.offered) is Suit.SPADES or view.offered in suit[-2:]
        usual = spades.Keep() if keeps else spades.Discard()
    elif view.hand is None and BLIND_NIL in actions:
        partner, points = rules.partner_of(view.seat), [score.points for score in view.scores]
        needs_cover = partner is not None and rules.is_nil(view.bids[partner])
        usual = BLIND_NIL if _goes_blind(rules, points, view.seat) and not needs_cover else usual
    return [(_DRAW_HABIT if view.offered else _HABIT) * (action == usual) for action in actions]


def _honest_bid(rules: Rules, actions: Sequence[Action], scores: Sequence[float]) -> int | None:
    """Give the number that the policy would bid, if the seat has seen its hand and may bid one."""
    numbers = [
        (score, bid.tricks)
        for bid, score in zip(actions, scores, strict=True)
        if isinstance(bid, Bid) and not (bid.blind or rules.is_nil(bid))
    ]
    return max(numbers)[1] if numbers else None


# Penalties for what a good player avoids, in points, which the results must outweigh: for a
# wasted card, and for each trick by which a hint misleads the partner.
_WASTED_CARD, _MISLEADING_HINT = 3.0, 100.0


def _style_penalties(
    view: View, seat: int, actions: Sequence[Action], honest: int | None, avoids_bags: bool
) -> list[float]:
    """Give the penalty for each action."""
    rules, partner = view.rules, view.rules.partner_of(seat)
    if view.trick and _wants_tricks(view, seat, avoids_bags):
        cards = [play.card for play in actions if isinstance(play, Play)]
        return [_WASTED_CARD * _is_wasted(view, card) for card in cards]
    is_first = partner is not None and view.bids[partner] is None
    if rules.bidding == "team" and is_first and honest is not None:
        bids = [bid for bid in actions if isinstance(bid, Bid)]  # Only a hint (rule 3.10).
        errors = [0 if rules.is_nil(bid) else abs(bid.tricks - honest) for bid in bids]
        return [_MISLEADING_HINT * error for error in errors]
    return [0] * len(actions)


def _breaks_nil(view: View, seat: int, action: Action) -> bool:
    """Does this action leave a live nil of the seat's own team winning the trick?"""
    rules = view.rules
    if not (view.trick and isinstance(action, Play)):
        return False
    seats, cards = zip(*view.trick, (seat, action.card), strict=True)
    winner = seats[spades.trick_winner(rules, cards)]
    is_doomed = winner == seat and rules.deck[-1] in (view.hand or ())  # By the highest trump.
    is_live = rules.is_nil(view.bids[winner]) and not view.tricks_won[winner] and not is_doomed
    return is_live and rules.team_of(winner) == rules.team_of(seat)


def _wants_tricks(view: View, seat: int, avoids_bags: bool) -> bool:
    """A seat that wants no more tricks is right to throw its winners away."""
    rules, won, team = view.rules, view.tricks_won, view.rules.team_of(seat)
    if rules.is_nil(view.bids[seat]) and not won[seat]:
        return False
    taken = sum(won[each] for each in rules.teams[team])
    return not avoids_bags or (view.contracts[team] or 0) + view.forfeits[team] > taken


def _is_wasted(view: View, card: Card) -> bool:
    """Is it a needless under-ruff, or a ruff or a last card that is higher than it need be?"""
    rules, table = view.rules, [played for _, played in view.trick]
    cards = [play.card for play in spades.legal_actions(view) if isinstance(play, Play)]
    winners = [each for each in cards if spades.trick_winner(rules, [*table, each]) == len(table)]
    is_ruff = rules.suit_of(card) is Suit.SPADES and rules.suit_of(table[0]) is not Suit.SPADES
    if card in winners:
        return card != winners[0] and (is_ruff or len(table) == rules.players - 1)
    return is_ruff and card != cards[0]


# Converting a view to the records that the compiled search reads

# The softmax temperatures of a bid, in points. After an exchange a bid says less of the hand, and
# a nil says only that the hand is now a safe one.
_BID_TEMPERATURE, _AFTER_EXCHANGE, _NIL_AFTER_EXCHANGE = 7.0, 12.0, 30.0
# The rounds that are taken to follow what looks like the last one.
_LEAST_ROUNDS = 0.01


def start_of_round(
    rules: Rules, dealer: int, scores: Sequence[Score], number: int
) -> tuple[Context, Position]:
    """Give the context and the position before any bid of the round with this number."""
    players, points = rules.players, [score.points for score in scores]
    table = new_position(rules, dealer, points, number, features.POSITION)
    table["unplayed"], table["counts"] = (1 << len(rules.deck)) - 1, True
    context = np.zeros(1, features.CONTEXT)[0]
    of_four = features.SOLO if rules.solo else features.PARTNERS
    context["kind"] = {2: features.TWO, 3: features.THREE, 4: of_four}[players]
    context["most_believed"] = rules.hand_size
    context["nil_helps"] = rules.failed_nil_tricks == "help"
    stakes = rules.nil_bonus, rules.blind_nil_bonus
    context["nil_stake"] = [_nearest(NIL_STAKES, stake) or stake > 0 for stake in stakes]
    for turn, seat in enumerate(rules.bidders(dealer)):
        context["turn"][seat], context["across"][seat] = turn, seat ^ 2 if players == 4 else 3
        context["left"][seat], context["right"][seat] = (seat + 1) % players, (seat - 1) % players
    later_rounds = max(rounds_left(rules, max(points), number - 1) - 1, _LEAST_ROUNDS)
    for seat in range(players):
        # What each of the team's next two overtricks costs: below zero if it pays.
        bags = scores[rules.team_of(seat)].bags
        now, after = (bag_debt(rules, bags + more, later_rounds) for more in (0, 2))
        cost = _nearest(BAG_COSTS, (after - now) / 2 - rules.overtrick_points)
        context["bag_cost"][seat] = cost if table["bids_left"] else 0
        context["goes_blind"][seat] = _goes_blind(rules, points, seat)
    return context, table


def _goes_blind(rules: Rules, points: Sequence[int], seat: int) -> bool:
    """A team that is behind is expected to bid blind nil if it may swap, which mostly makes it."""
    is_open = meets_deficit(points, rules.team_of(seat), rules.blind_nil_deficit or 1)
    pays = rules.blind_nil and rules.blind_nil_bonus > rules.nil_bonus
    return is_open and pays and may_swap(rules, points, seat, BLIND_NIL)


def _context_and_history(view: View, seat: int) -> tuple[Context, History]:
    """Add what the seat has seen of the round. `replay_and_score` then fills in the positions."""
    rules, actions = view.rules, view.actions
    context, start = start_of_round(rules, view.dealer, view.scores, view.round_number)
    offered = [view.offered] if view.offered else []
    shown = [action.card for _, action in actions if isinstance(action, Play | Give)]
    known = {*shown, *offered, *(view.hand or ()), *view.discarded}
    context["seat"], context["choice"] = seat, _kind_of_choice(view)
    context["offered"] = mask(rules, offered)
    context["unseen"] = mask(rules, {*rules.deck} - known)
    start["unplayed"] -= mask(rules, view.discarded)
    if view.hand is None:
        # A seat that looks must not count on its partner to go blind in its place.
        context["goes_blind"][list(rules.teams[rules.team_of(seat)])] = False

    givers = [by for by, action in actions if action is None or isinstance(action, Give)]
    for each, bid in enumerate(view.bids):
        start["given"][each] = givers.count(each)
        passed = sum(map(givers.count, rules.teams[rules.team_of(each)]))
        if (each, spades.Decline()) in actions or passed == 2 * rules.exchange_cards:
            start["may_swap"][each] = False
        context["forfeit"][each] = view.forfeits[rules.team_of(each)]
        context["bid_temperature"][each] = _temperature(rules, bid, passed > 0) if bid else 0

    bids = {by: _code_of(rules, action) for by, action in actions if isinstance(action, Bid)}
    plays = [(by, _code_of(rules, action)) for by, action in actions if isinstance(action, Play)]
    for by, card in plays:
        start["hands"][by] |= card
    moves = [(by, bids.get(by, NO_BID)) for by in rules.bidders(view.dealer)] + plays + [(seat, 0)]
    history = np.full(len(moves), start)
    history["to_act"], history["move"] = zip(*moves, strict=True)
    return context, history


def _temperature(rules: Rules, bid: Bid, has_swapped: bool) -> float:
    """Say how loosely a bid tells of the hand now held: 0 if it tells nothing."""
    if not has_swapped:
        return 0 if bid.blind else _BID_TEMPERATURE
    if counts_spades(rules):
        return 0
    return _NIL_AFTER_EXCHANGE if rules.is_nil(bid) else 0 if bid.blind else _AFTER_EXCHANGE


def _determinized_hands(view: View, rng: Random) -> Ints:
    """Give each seat's hand in one possible deal, and after them any unseen discards."""
    assert view.seat is not None
    rules, hands = view.rules, np.zeros(4, np.int64)
    hands[: rules.players] = [mask(rules, hand) for hand in spades.determinize(view, rng).hands]
    gone = [action.card for _, action in view.actions if isinstance(action, Play)]
    if rest := mask(rules, {*rules.deck} - {*gone, *view.discarded}) & ~hands.sum():
        # With partners, these are cards that the seat has passed and its partner is yet to take.
        partner = rules.partner_of(view.seat)
        hands[rules.players if partner is None else partner] |= rest
    return hands


def _kind_of_choice(view: View) -> int:
    if view.phase is Phase.EXCHANGE:
        return GIVING if isinstance(spades.legal_actions(view)[0], Give) else simulation.ANSWERING
    if view.phase is Phase.DRAW:
        return simulation.DRAWING
    return simulation.BIDDING if view.phase is Phase.BID else simulation.PLAYING


def _code_of(rules: Rules, action: Action) -> int:
    """Give the number by which the compiled search knows an action."""
    if isinstance(action, Bid):
        return action.tricks + BLIND * action.blind
    if isinstance(action, Play | Give):
        return mask(rules, [action.card])
    return simulation.NO if isinstance(action, spades.Discard | spades.Decline) else simulation.YES


def _nearest(levels: Sequence[int], value: float) -> int:
    """Give the index of the level that is nearest to a value."""
    value = min(max(value, levels[0]), levels[-1])
    return min(range(len(levels)), key=lambda index: abs(levels[index] - value))
