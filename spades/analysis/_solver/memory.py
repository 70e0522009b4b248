"""The answers found so far, for positions at the start of a trick.

An answer seldom rests on the ranks of the small cards. So a *fact* names only the holders of
the top few cards of each suit, and serves every position that has those holders and the same
*shape*: who leads, and each hand's length in each suit. A shape's facts lie on one *shelf*.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades._core.cards import SPADES
from spades.analysis._solver.nodes import Node, Search, hashed
from spades.analysis._solver.questions import NEVER, Question
from spades.fast._bits import count, lowest, nth, place
from spades.fast._compiling import compiled
from spades.fast._tables import MOST_CARDS, Laws, Table

Records: TypeAlias = NDArray[Any]

_SHELF = np.dtype([("shape", "i8"), ("start", "u4"), ("size", "u4")])
_FACT = np.dtype(
    [
        ("tops", "i8"),  # The bits of `ones` and `twos` that a position must match.
        ("ones", "i8"),
        ("twos", "i8"),
        ("question", "u4"),
        ("reached", "i2"),
        # What the answer proves about the team's remaining tricks, which answers other questions.
        ("at_least", "i1"),
        ("at_most", "i1"),
    ]
)
_MOST_FACTS = 1 << 21  # 64 MiB
_FACTS_TO_A_SHELF = 16
_FACTS_FOR_NO_TRICKS = 1 << 9


def empty_memory(tricks_left: int) -> tuple[Records, Records]:
    """Make the shelves, and the room for their facts. An ending needs little of either."""
    room = min(_FACTS_FOR_NO_TRICKS << tricks_left, _MOST_FACTS)
    return np.zeros(room // _FACTS_TO_A_SHELF, _SHELF), np.empty(room, _FACT)


@compiled
def describe(laws: Laws, table: Table, node: Node, earlier: Node) -> None:
    """Fill in a node's shape and holders, given a node of the trick before."""
    ones, twos, played = earlier.ones, earlier.twos, earlier.live ^ node.live
    while played:
        lower = (1 << count(node.live & lowest(played) - 1)) - 1
        ones, twos = ones & lower | ones >> 1 & ~lower, twos & lower | twos >> 1 & ~lower
        played &= played - 1
    spades_wait = laws.waiting[0, 1, table.broken] != 0
    shape = (table.tricks_left * 4 + table.to_act) * 2 + spades_wait
    for seat in range(4):
        for suit in range(SPADES):  # The rest of a hand is spades.
            shape = shape * (MOST_CARDS + 1) + count(table.hands[seat] & laws.suits[suit])
    node.ones, node.twos, node.shape = ones, twos, shape


@compiled
def recall(laws: Laws, shelves: Records, facts: Records, node: Node, question: Question) -> bool:
    """Answer the node's question from a fact, if there is one that does."""
    shelf, ones, twos = _shelf(shelves, node), node.ones, node.twos
    if shelf.shape != node.shape:
        return False
    for index in range(shelf.start + shelf.size - 1, shelf.start - 1, -1):
        fact = facts[np.uint64(index)]
        if not (fact.ones ^ ones | fact.twos ^ twos) & fact.tops and (
            fact.question == node.question
            or fact.at_least >= question.enough
            or fact.at_most < question.least
        ):
            node.reached, node.ranks = fact.reached, _ranks_of(laws, node.live, fact.tops)
            return True
    return False


@compiled
def remember(
    laws: Laws, search: Search, shelves: Records, facts: Records, node: Node, question: Question
) -> None:
    """Put the node's answer on its shelf, which it takes over from any other shape."""
    shelf = _shelf(shelves, node)
    if search.facts_used + 2 * shelf.size + 2 > len(facts):
        search.facts_used = 0
        for each in shelves:
            each.shape = each.size = 0
    size = np.int64(shelf.size) * (shelf.shape == node.shape)
    if size != 1 and not size & size - 1:
        # A shelf has room for a power of two. When that is full, it moves to twice the room.
        for index in range(size):
            facts[search.facts_used + index] = facts[shelf.start + index]
        shelf.start = search.facts_used
        search.facts_used += max(2 * size, 2)
    shelf.shape, shelf.size = node.shape, size + 1

    fact = facts[shelf.start + size]
    fact.tops, fact.ones, fact.twos = _tops_of(laws, node.live, node.ranks), node.ones, node.twos
    fact.question, fact.reached = node.question, node.reached
    fact.at_least = question.least if node.reached else 0
    fact.at_most = NEVER if node.reached else question.enough - 1


@compiled
def _shelf(shelves: Records, node: Node) -> Any:
    return shelves[np.uint64(hashed(node.shape, place(len(shelves))))]


@compiled
def _tops_of(laws: Laws, live: int, ranks: int) -> int:
    """Mark the live cards from each suit's lowest rank up, with no gaps for played cards."""
    tops = end = 0
    for suit in range(4):
        cards = live & laws.suits[suit]
        end += count(cards)
        tops |= (1 << end) - (1 << end - count(cards & -lowest(ranks & cards)))
    return tops


@compiled
def _ranks_of(laws: Laws, live: int, tops: int) -> int:
    """Find the lowest card that is marked in each suit."""
    ranks = 0
    for suit in range(4):
        cards = live & laws.suits[suit]
        marked = count(tops & (1 << count(cards)) - 1)
        ranks |= nth(cards, count(cards) - marked) * (marked > 0)
        tops >>= count(cards)
    return ranks
