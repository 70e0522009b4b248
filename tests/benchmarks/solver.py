"""The solver beside DDS, the bridge world's: `python -m tests.benchmarks.solver`.

The basic game's play is bridge with spades as trumps, so the two must give every card the same
value, and the command fails if they do not. It needs `endplay`, which wraps DDS. Each solves a
deal in turn, on one thread, timed by CPU. Then `"points"` is timed by the size of the position.
"""

import argparse
import statistics
import sys
import time
from itertools import count, islice
from random import Random

from endplay.dds import solve_board
from endplay.types import Deal, Denom, Player

from spades import Bid, Card, Phase, Suit, apply, deal, new_game, presets, view
from spades.analysis import solve
from spades.bots import HeuristicBot

SIZES = 4, 6, 8, 10, 11, 12, 13


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def first_lead(seed):
    state = deal(new_game(dealer=seed % 4), seed=seed)
    for _ in range(4):
        state = apply(state, Bid(3))
    return state


def bridge_deal(state):
    def holding(hand, suit):
        return "".join(str(card)[0] for card in reversed(hand) if card.suit is suit)

    hands = [".".join(holding(hand, suit) for suit in reversed(Suit)) for hand in state.hands]
    return Deal("N:" + " ".join(hands), first=Player(state.to_act), trump=Denom.spades)


def compare(deals):
    """Print both times, and give the seeds of the deals on which the two disagree."""
    our_times, their_times, cards, wrong = [], [], 0, []
    for seed in range(deals):
        state = first_lead(seed)
        ours, our_time = timed(solve, state)
        theirs, their_time = timed(solve_board, bridge_deal(state))
        expected = {Card(card.rank.abbr + card.suit.name[0]): tricks for card, tricks in theirs}
        if {play.card: tricks for play, tricks in ours.items()} != expected:
            wrong.append(seed)
        cards += len(expected)
        our_times.append(our_time)
        their_times.append(their_time)
    print(f"tricks: {deals} full deals, {cards} cards valued, {len(wrong)} deals differ")
    print(f"  ours {summary(our_times)}\n  DDS  {summary(their_times)}")
    print(f"  {sum(our_times) / sum(their_times):.2f}x DDS's time (target 1x, goal 0.5x)")
    return wrong


def positions(size, with_nil):
    """Give positions from bots' rounds, with so many cards each, and a live nil or no nil."""
    bot, rules = HeuristicBot(), presets.BASIC
    for seed in count():
        state, rng = deal(new_game(rules), seed=seed), Random(seed)
        while state.phase is not Phase.PLAY:
            state = apply(state, bot(view(state, state.to_act), rng))
        nils = [seat for seat, bid in enumerate(state.bids) if rules.is_nil(bid)]
        if bool(nils) == with_nil:
            while rules.hand_size - len(state.tricks) > size:
                state = apply(state, bot(view(state, state.to_act), rng))
            if not with_nil or any(not state.tricks_won[seat] for seat in nils):
                yield state


def summary(times):
    mean, median, most = (1000 * of(times) for of in (statistics.mean, statistics.median, max))
    return f"mean {mean:7.1f} ms, median {median:7.1f}, most {most:7.1f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200, help="full deals to solve beside DDS")
    parser.add_argument("--positions", type=int, default=20, help="of each size, for points")
    options = parser.parse_args()

    solve(first_lead(0))  # Neither pays for its first call.
    solve_board(bridge_deal(first_lead(-1)))
    if options.deals and (wrong := compare(options.deals)):
        sys.exit(f"DDS gives other values for the deals of seeds {wrong}")
    for with_nil in (False, True) if options.positions else ():
        print(f"points: {options.positions} positions, {'a live nil' if with_nil else 'no nil'}")
        for size in SIZES:
            states = islice(positions(size, with_nil), options.positions)
            print(
                f"  {size:2} cards each: {summary([timed(solve, s, 'points')[1] for s in states])}"
            )


if __name__ == "__main__":
    main()
