"""A race between the choices: each batch of deals drops those that are clearly behind."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import groupby
from random import Random

import numpy as np
from numpy.typing import NDArray

from spades import (
    NIL,
    Action,
    Bid,
    Phase,
    Play,
    View,
    determinize,
    game_winner,
    legal_actions,
    score_round,
)
from spades.bots._heuristic import HeuristicBot
from spades.bots._search.former.counting import likely_tricks
from spades.bots._search.former.memory import Memory
from spades.bots._search.former.stakes import any_bids, bag_debt, rounds_left, win_chance
from spades.bots._search.former.swapping import may_swap
from spades.bots._search.records import scene_of, story_of, worth_of
from spades.bots._search.trials import imagine, try_out, unpacked
from spades.fast._tables import laws_of, mask

# The fewest batches in a race, and the most deals in one.
_BATCHES, _LARGEST_BATCH = 8, 500
# A choice is dropped once it trails by so many standard errors. Deals of one walk are alike.
_CLEARLY = 4


def choose(view: View, rng: Random, effort: int) -> Action:
    """Search for a bid or a card. The rest is left to `HeuristicBot`, which also breaks ties."""
    habit = HeuristicBot()(view, rng)
    assert view.seat is not None
    if len(legal_actions(view)) == 1:
        return habit
    if isinstance(habit, Play):
        choices: Sequence[Bid | Play] = _distinct_cards(view, habit)
    elif isinstance(habit, Bid) and view.hand and not _exchange_may_follow(view):
        choices = _plausible_bids(view, habit)
    else:
        return habit
    return _race(view, view.seat, choices, rng, effort) if len(choices) > 1 else habit


def _distinct_cards(view: View, habit: Play) -> list[Play]:
    """List the habit, and one of each other run of cards that no card in play comes between."""
    cards, on_table = Memory(view), [card for _, card in view.trick]

    def run(play: Play) -> object:
        under = sum(cards.place[card] < cards.place[play.card] for card in on_table)
        return cards.suit[play.card], cards.held[play.card].above, under

    plays = [each for each in legal_actions(view) if isinstance(each, Play)]
    return [habit, *(next(equals) for key, equals in groupby(plays, run) if key != run(habit))]


def _plausible_bids(view: View, habit: Bid) -> list[Bid]:
    """List the habit, a nil, and the bids nearest to the hand's count."""
    tricks = likely_tricks(view.rules, Memory(view))
    bids = [each for each in legal_actions(view) if isinstance(each, Bid) and each != habit]
    bids.sort(key=lambda bid: 0 if view.rules.is_nil(bid) else abs(bid.tricks - tricks))
    return [habit, *bids[:6]]


def _exchange_may_follow(view: View) -> bool:
    """The playouts know nothing of the exchange, and would misjudge a nil that has it."""
    return any(may_swap(view, seat, bid or NIL) for seat, bid in enumerate(view.bids))


def _race(view: View, seat: int, choices: Sequence[Bid | Play], rng: Random, effort: int) -> Action:
    rules, story = view.rules, story_of(view)
    setting = laws_of(rules), scene_of(view, seat), worth_of(rules)
    codes = np.array([c.tricks if isinstance(c, Bid) else mask(rules, [c.card]) for c in choices])
    value = cache(partial(_value, view, rules.team_of(seat)))
    racing, values = np.arange(len(choices)), np.empty((len(choices), 0))
    batch = min(max(effort // _BATCHES, 50), _LARGEST_BATCH)
    while len(racing) > 1 and (size := min(batch, effort - values.shape[1])):
        deals, outcomes = np.empty((size, 4), np.int64), np.empty((len(racing), size), np.int64)
        imagine(*setting, story, _possible_hands(view, rng), rng.getrandbits(63), deals)
        try_out(*setting, story[-1], view.phase is Phase.BID, codes[racing], deals, outcomes)
        distinct, index = np.unique(outcomes.ravel(), return_inverse=True)
        new = np.array([value(outcome) for outcome in distinct.tolist()])[index]
        values = np.hstack([values, new.reshape(outcomes.shape)])
        kept = _contenders(values)
        racing, values = racing[kept], values[kept]
    return choices[int(racing[values.mean(axis=1).argmax()])]


def _possible_hands(view: View, rng: Random) -> NDArray[np.int64]:
    """Give each seat's hand in some possible deal, and after them any unseen discards."""
    rules, hands = view.rules, np.zeros(4, np.int64)
    hands[: rules.players] = [mask(rules, hand) for hand in determinize(view, rng).hands]
    if rules.players == 2:
        unseen = [card for cards in Memory(view).unseen.values() for card in cards]
        hands[2] = mask(rules, unseen) & ~hands.sum()
    return hands


def _contenders(values: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Mark the leader, and the choices that have done differently but not clearly worse."""
    leader = values.mean(axis=1).argmax()
    behind = values[leader] - values
    error = behind.std(axis=1) / values.shape[1] ** 0.5
    kept: NDArray[np.bool_] = behind.mean(axis=1) < _CLEARLY * error
    kept[leader] = True
    return kept


def _value(view: View, team: int, outcome: int) -> float:
    """Give a team's chance of winning the game, if the round ends this way."""
    rules, number = view.rules, view.round_number
    bid, won = unpacked(outcome, rules.players)
    bids = [made if made and made.blind else n for made, n in zip(view.bids, bid, strict=True)]
    has_bids = view.phase is Phase.BID or any(view.bids)
    scores = score_round(
        any_bids(rules), bids if has_bids else None, won, view.scores, round_number=number
    ).scores
    rounds = rounds_left(rules, scores, number)
    points = [score.points - bag_debt(rules, score.bags, rounds) for score in scores]
    lead = points.pop(team) - max(points)
    winner = game_winner(rules, scores, number)
    # The lead itself counts for a little, so that a game that is won or lost is still played well.
    return (win_chance(lead, rounds) if winner is None else winner == team) + 1e-5 * lead
