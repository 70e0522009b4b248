"""Kinds of blunder. Each is a function of a view that lists the wrong actions there, if any.

`python -m tests.benchmarks.strength blunders` counts them, in rounds with many nils and wide scores.
"""

from random import Random

from spades import (
    NIL,
    Phase,
    Play,
    Suit,
    apply,
    deal,
    legal_actions,
    new_game,
    presets,
    trick_winner,
    view,
)
from tests.benchmarks.plain import careful_bot

RULES = presets.STANDARD


def positions(rounds, seed):
    """Yield views from rounds of a plain bot, at any score."""
    for number in range(rounds):
        rng = Random(f"{seed}/{number}")
        scores = [rng.randrange(-100, 500) for _ in RULES.teams]
        state = deal(new_game(RULES, scores=scores, round_number=5), seed=f"{seed}/{number}")
        # On most sides, the seat with the lower cards bids nil.
        height = [sum(card.rank + 4 * is_spade(card) for card in hand) for hand in state.hands]
        nils = [min(seats, key=height.__getitem__) for seats in RULES.teams if rng.random() < 0.7]
        while state.to_act is not None:
            yield (seen := view(state, state.to_act))
            is_nil = seen.seat in nils and NIL in legal_actions(seen)
            state = apply(state, NIL if is_nil else careful_bot(seen, rng))


def is_spade(card):
    return card.suit is Suit.SPADES


def is_live_nil(seen, seat):
    return seen.rules.is_nil(seen.bids[seat % 4]) and not seen.tricks_won[seat % 4]


def has_opposing_nil(seen):
    return is_live_nil(seen, seen.seat + 1) or is_live_nil(seen, seen.seat + 3)


def is_best_left(seen, card):
    known = {*seen.hand, *(action.card for _, action in seen.actions if isinstance(action, Play))}
    return all(c in known for c in RULES.deck if c.suit is card.suit and c.rank > card.rank)


def is_winning(seen, seat):
    table = [card for _, card in seen.trick]
    return bool(table) and seen.trick[trick_winner(seen.rules, table)][0] == seat % 4


def losers_and_winners(seen):
    """Split the legal cards by whether they beat the table. Without both, there is no choice."""
    table, legal = [card for _, card in seen.trick], legal_actions(seen)
    winners = [p for p in legal if trick_winner(seen.rules, [*table, p.card]) == len(table)]
    losers = [play for play in legal if play not in winners]
    return (losers, winners) if losers and winners else ([], [])


def takes_its_partners_winner(seen):
    """An opponent has a nil, the team needs tricks, and the partner's card is the best left."""
    me, partner = seen.seat, (seen.seat + 2) % 4
    if not is_winning(seen, partner) or NIL in (seen.bids[me], seen.bids[partner]):
        return []
    is_best = is_best_left(seen, dict(seen.trick)[partner])
    is_short = seen.tricks_won[me] + seen.tricks_won[partner] < seen.contracts[me % 2]
    is_last = len(seen.trick) == 3 or is_live_nil(seen, me + 1)
    is_safe = is_last or len(seen.tricks) < 3
    return (
        losers_and_winners(seen)[1]
        if has_opposing_nil(seen) and is_short and is_best and is_safe
        else []
    )


def leaves_its_partners_nil_winning(seen):
    is_exposed = is_live_nil(seen, seen.seat + 2) and is_winning(seen, seen.seat + 2)
    return losers_and_winners(seen)[0] if is_exposed and not is_live_nil(seen, seen.seat) else []


def ducks_in_front_of_its_partners_nil(seen):
    """There is a nil on each side, a low card is led, and the seat holds the ace of that suit."""
    me = seen.seat
    if len(seen.trick) != 1 or not (is_live_nil(seen, me + 2) and has_opposing_nil(seen)):
        return []
    led, (losers, winners) = seen.trick[0][1], losers_and_winners(seen)
    has_ace = any(play.card.suit is led.suit and play.card.rank == 14 for play in winners)
    is_open = led.suit not in seen.voids[(me + 2) % 4] and not is_live_nil(seen, me)
    return losers if has_ace and is_open and led.rank <= 7 else []


def breaks_its_own_nil(seen):
    """It plays last, can lose the trick, and holds no spade that must win another."""
    if len(seen.trick) < 3 or not is_live_nil(seen, seen.seat):
        return []
    is_doomed = any(is_spade(card) and is_best_left(seen, card) for card in seen.hand)
    return [] if is_doomed else losers_and_winners(seen)[1]


def bids_to_be_set(seen):
    """It bids four more than a plain count of the hand."""
    if seen.phase is not Phase.BID or not seen.hand:
        return []
    count = careful_bot(seen, Random(0)).tricks
    return [bid for bid in legal_actions(seen) if bid.tricks >= max(count, 1) + 4]


KINDS = [
    takes_its_partners_winner,
    leaves_its_partners_nil_winning,
    ducks_in_front_of_its_partners_nil,
    breaks_its_own_nil,
    bids_to_be_set,
]


def blunders(bots, views, most):
    """By kind, list which of the bots blunder in each of the first so many views that allow it."""
    found = {kind.__name__: [] for kind in KINDS}
    for seen in views:
        for kind in KINDS:
            if len(found[kind.__name__]) < most and (wrong := kind(seen)):
                found[kind.__name__].append([bot(seen, Random(0)) in wrong for bot in bots])
    return found
