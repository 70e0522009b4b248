"""Answers that need no search, because one side can count enough tricks at a glance."""

from spades._core.cards import SPADES
from spades.analysis._solver.nodes import Node, Search, allied, side_of
from spades.analysis._solver.questions import Question
from spades.fast._bits import above, count, highest, nth
from spades.fast._compiling import compiled
from spades.fast._tables import Laws, Table


@compiled
def is_plain(laws: Laws, search: Search, table: Table, node: Node, question: Question) -> bool:
    """At the start of a trick, answer the node's question if either side has enough in sight."""
    for side in range(2):
        needed = question.enough if side else table.tricks_left - question.least + 1
        if needed <= 0:
            node.reached, node.ranks = side, 0
            return True
        if needed <= table.tricks_left:
            tricks, ranks = _sure_spades(laws, search, table, side, needed)
            if tricks < needed and side == side_of(search, table.to_act):
                more, winners = _winners_to_cash(laws, search, table, node.live, needed - tricks)
                tricks, ranks = tricks + more, ranks | winners
            if tricks >= needed:
                node.reached, node.ranks = side, ranks
                return True
    return False


@compiled
def _sure_spades(
    laws: Laws, search: Search, table: Table, side: int, needed: int
) -> tuple[int, int]:
    """Count the tricks that one hand's spades win for its side, however the play goes.

    Each higher spade of the other side can beat only one. Give also the ranks that this rests on.
    """
    spades, theirs = laws.suits[SPADES], 0
    for seat in range(4):
        theirs |= table.hands[seat] & spades * (side_of(search, seat) != side)
    tricks = ranks = 0
    for seat in range(4):
        held = rest = table.hands[seat] & spades * (side_of(search, seat) == side)
        if count(held) - count(theirs) > tricks:
            tricks, ranks = count(held) - count(theirs), 0
        while rest and tricks < needed:
            card = highest(rest)
            rest ^= card
            if count(held & -card) - count(theirs & -card) > tricks:
                tricks, ranks = tricks + 1, card
    return tricks, ranks


@compiled
def _winners_to_cash(
    laws: Laws, search: Search, table: Table, live: int, needed: int
) -> tuple[int, int]:
    """Count the top cards of other suits that the leader can cash with no spade being played."""
    leader, spades = table.to_act, laws.suits[SPADES]
    tricks = ranks = 0
    for suit in range(SPADES):
        mine = table.hands[leader] & laws.suits[suit]
        others = live & laws.suits[suit] ^ mine
        run = min(count(above(mine, others)), needed - tricks)
        if not run:
            continue
        for seat in range(4):
            hand = table.hands[seat]
            if hand & spades and seat != leader:
                # An opponent trumps as soon as it can, and an ally when it has nothing else.
                is_ally = allied(search, seat, leader)
                run = min(run, count(hand & ~spades) - tricks if is_ally else count(hand & others))
        if run and others:
            ranks |= nth(mine, count(mine) - run)
        tricks += run
    return tricks, ranks
