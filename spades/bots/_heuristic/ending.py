"""The last tricks, where a player can stop guessing and think each card through."""

from collections.abc import Callable
from math import inf
from random import Random

from spades import Play, State, View, apply, determinize, legal_actions, trick_winner

from .win_chance import stakes_of, worth_of

#: The most cards in a hand that is thought through, and the most deals that are imagined for it.
LAST_TRICKS, DEALS = 3, 6
#: Two chances closer than this are the same.
HAIR = 1e-9


def second_thought(view: View, seat: int, chosen: Play, others: list[Play]) -> Play:
    """Keep the chosen card, unless another does better in one deal and worse in none.

    Mostly none does better in the first deal, so that the thought costs little.
    """
    if view.rules.hand_size - len(view.tricks) > LAST_TRICKS:
        return chosen
    team = view.rules.teams[view.rules.team_of(seat)]
    worth, rng = worth_of(stakes_of(view, seat, view)), Random(0)
    gains = dict.fromkeys(others, 0.0)
    for _ in range(DEALS):
        deal = determinize(view, rng)
        usual = _best_play(apply(deal, chosen), team, worth, -inf, inf)
        for play in [*gains]:
            least = usual - HAIR if gains[play] else usual + HAIR
            value = _best_play(apply(deal, play), team, worth, least, inf)
            gains[play] += value - usual
            if value <= least:
                del gains[play]
        if not gains:
            return chosen
    return max(gains, key=gains.__getitem__)


def _best_play(
    state: State,
    team: tuple[int, ...],
    worth: Callable[[tuple[int, ...]], float],
    floor: float,
    ceiling: float,
) -> float:
    """Give the team's chance if all see every hand and play their best, held between two bounds."""
    seat, players = state.to_act, state.rules.players
    assert seat is not None
    if len(state.tricks) == state.rules.hand_size - 1:
        hands, won = state.hands, [*state.tricks_won]
        cards = [hands[(seat + turn) % players][0] for turn in range(players)]
        won[(seat + trick_winner(state.rules, cards)) % players] += 1
        return worth(tuple(won))
    for play in legal_actions(state):
        value = _best_play(apply(state, play), team, worth, floor, ceiling)
        if seat in team:
            floor = max(floor, value)
        else:
            ceiling = min(ceiling, value)
        if floor >= ceiling:
            break
    return floor if seat in team else ceiling
