"""The search for the answer to one question: depth first, until a card succeeds or all fail.

It keeps its own stack, of a table and a node for each card played, so that it can pause.
"""

import numpy as np

from spades.analysis._solver.bounds import is_plain
from spades.analysis._solver.memory import Records, describe, recall, remember
from spades.analysis._solver.nodes import Node, Search, side_of
from spades.analysis._solver.ordering import next_card, note_success, prepare
from spades.fast._bits import above, lowest
from spades.fast._compiling import compiled, entry
from spades.fast._kernel import legal, play, suit_of
from spades.fast._tables import Laws, Table


@entry
def search_on(
    laws: Laws,
    search: Search,
    tables: Records,
    nodes: Records,
    questions: Records,
    shelves: Records,
    facts: Records,
    until: int,
) -> bool:
    """Go on until the first node has its answer, or so many cards are tried. Say if it has."""
    while True:
        depth = np.uint64(search.depth)
        table, node = tables[depth], nodes[depth]
        if not node.untried:
            if not depth:
                return True
            if node.shape:
                remember(laws, search, shelves, facts, node, questions[node.question])
            search.depth -= 1
            depth = np.uint64(search.depth)
            _learn(laws, search, tables[depth], nodes[depth], table, node)
            continue
        if search.tried == until:
            return False

        node.card = next_card(laws, search, table, node)
        node.untried ^= node.card
        search.tried += 1
        search.depth += 1
        depth = np.uint64(search.depth)
        tables[depth] = table
        after, child = tables[depth], nodes[depth]
        play(laws, after, node.card)
        child.untried = child.shape = 0
        if after.on_table:
            child.question, child.live = node.question, node.live
            child.ones, child.twos = node.ones, node.twos
        else:
            child.question, child.live = questions[node.question].after[after.to_act], _held(after)
            question = questions[child.question]
            if is_plain(laws, search, after, child, question):
                continue
            describe(laws, after, child, node)
            if recall(laws, shelves, facts, child, question):
                child.shape = 0
                continue
        _open(laws, search, after, child)


@compiled
def _open(laws: Laws, search: Search, table: Table, node: Node) -> None:
    """List the cards to try. Of a run with no rival card between, the lowest stands for all."""
    cards, gaps = legal(laws, table), ~_rivals(table)
    for suit in range(4):
        held = cards & laws.suits[suit]
        # Adding carries each card's next bit across any gap, to the card above it.
        node.untried |= held & ~((held << 1) + gaps)
    node.reached, node.ranks, node.situation = 1 - side_of(search, table.to_act), 0, 0
    if node.untried & node.untried - 1:
        prepare(laws, search, table, node)


@compiled
def _learn(laws: Laws, search: Search, table: Table, node: Node, after: Table, child: Node) -> None:
    """Take in the answer that the card just tried led to."""
    ranks = child.ranks
    beaten = node.live ^ child.live ^ after.best
    if not after.on_table and beaten & laws.suits[suit_of(laws, after.best)]:
        ranks |= after.best
    if child.reached == side_of(search, table.to_act):
        node.reached, node.ranks, node.untried = child.reached, ranks, 0
        note_success(search, node)
        return
    suit, hand = laws.suits[suit_of(laws, node.card)], table.hands[table.to_act]
    least = lowest(ranks & suit)
    if node.card & least - 1:
        # The card failed whatever its rank, so the suit's other small cards fail too.
        node.untried &= ~(suit & least - 1)
        if hand & least:
            # A small card stood for this one, which holds only while they are in one run.
            ranks |= lowest(above(hand & suit, _rivals(table) & ~hand & least - 1))
    node.ranks |= ranks


@compiled
def _held(table: Table) -> int:
    cards: int = table.hands[0] | table.hands[1] | table.hands[2] | table.hands[3]
    return cards


@compiled
def _rivals(table: Table) -> int:
    """Give the cards that can still win a trick."""
    best: int = table.best * (table.on_table > 0)
    return _held(table) | best
