"""The solver's null-window search, compiled: can the team reach a target against any defence?

It is a depth-first search that cuts off as soon as one card succeeds. Three things make it quick:
counts of sure tricks, a transposition table, and move ordering. It keeps its own stack, of a table
and a node for each card played, so that it can pause and resume.

A result seldom depends on the ranks of the small cards. So, as in partition search, each result
carries its *relevant ranks*: cards such that it holds however the lower cards of their suits change
places. One entry of the transposition table then serves many positions.
"""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from spades._core.cards import SPADES
from spades._engine import MOST_CARDS, RuleSet, Table, legal_cards, play, suit_of
from spades._engine.bits import above, count, highest, lowest, nth, pick, place, prefer
from spades._engine.compiling import inlined, kernel

Node: TypeAlias = Any
Search: TypeAlias = Any
Target: TypeAlias = Any
Records: TypeAlias = NDArray[Any]

#: More tricks than any round has.
NEVER = 99
_KILLER_BITS = 15

#: A set of ways to share the remaining tricks, which the team tries to reach.
TARGET = np.dtype(
    [
        ("after", "u4", 4),  # For each seat, the target that is left if it wins the next trick.
        ("least", "i4"),  # With fewer of the remaining tricks, the team is sure to miss.
        ("enough", "i4"),  # With this many or more, it is sure to reach the target.
    ]
)
NODE = np.dtype(
    [
        ("target", "u8"),
        ("reached", "i8"),  # The result so far.
        ("ranks", "i8"),  # Its relevant ranks.
        ("untried", "i8"),  # The legal cards that may yet change the result.
        ("card", "i8"),  # The one being tried.
        ("live", "i8"),  # The cards that were in the hands as this trick began.
        # The two bits of the seat that holds each live card, with no gaps for played cards.
        ("low_bits", "i8"),
        ("high_bits", "i8"),
        ("key", "i8"),  # Its key in the transposition table, or 0 if it is not to be stored.
        ("killer_slot", "u8"),
        ("lead_scores", "i2", 64),  # How good each card looks as a lead, by its place in the deck.
    ]
)
SEARCH = np.dtype(
    [
        ("team", "i8"),  # A bit for each seat that plays to reach the target.
        ("nils", "i8"),  # A bit for each seat that bid nil, if that affects the value.
        ("depth", "i8"),  # The node to resume from.
        ("tried", "i8"),  # How many cards so far.
        ("entries_used", "i8"),
        # Killer moves: 1 more than the place of the card that last cut off in a similar position.
        ("killers", "u1", 1 << _KILLER_BITS),
    ]
)


@kernel
def run_search(
    rules: RuleSet,
    search: Search,
    tables: Records,
    nodes: Records,
    targets: Records,
    buckets: Records,
    entries: Records,
    until: int,
) -> bool:
    """Search until the root has its result, or `until` cards have been tried. Say if it has."""
    while True:
        depth = np.uint64(search.depth)
        table, node = tables[depth], nodes[depth]
        if not node.untried:
            if not depth:
                return True
            if node.key:
                _store(rules, search, buckets, entries, node, targets[node.target])
            search.depth -= 1
            depth = np.uint64(search.depth)
            _back_up(rules, search, tables[depth], nodes[depth], table, node)
            continue
        if search.tried == until:
            return False

        node.card = _next_card(rules, search, table, node)
        node.untried ^= node.card
        search.tried += 1
        search.depth += 1
        depth = np.uint64(search.depth)
        tables[depth] = table
        after, child = tables[depth], nodes[depth]
        play(rules, after, node.card)
        child.untried = child.key = 0
        if after.on_table:
            child.target, child.live = node.target, node.live
            child.low_bits, child.high_bits = node.low_bits, node.high_bits
        else:
            child.target, child.live = targets[node.target].after[after.to_act], _held(after)
            target = targets[child.target]
            if _has_sure_tricks(rules, search, after, child, target):
                continue
            _set_key(rules, after, child, node)
            if _probe(rules, buckets, entries, child, target):
                child.key = 0
                continue
        _expand(rules, search, after, child)


@inlined
def _expand(rules: RuleSet, search: Search, table: Table, node: Node) -> None:
    """List the cards to try. Of a sequence with no live card between, the lowest stands for all."""
    cards, gaps = legal_cards(rules, table), ~_in_contention(table)
    for suit in range(4):
        held = cards & rules.suits[suit]
        # Adding carries each card's next bit across any gap, to the card above it.
        node.untried |= held & ~((held << 1) + gaps)
    node.reached, node.ranks, node.killer_slot = 1 - _side_of(search, table.to_act), 0, 0
    if node.untried & node.untried - 1:
        node.killer_slot = _killer_slot(rules, table, node)
        if not table.on_table:
            _score_leads(rules, search, table, node)


@inlined
def _back_up(
    rules: RuleSet, search: Search, table: Table, node: Node, after: Table, child: Node
) -> None:
    """Update a node with the result of the card that it has just tried."""
    ranks = child.ranks
    beaten = node.live ^ child.live ^ after.best
    if not after.on_table and beaten & rules.suits[suit_of(rules, after.best)]:
        ranks |= after.best  # It won the trick by its rank.
    if child.reached == _side_of(search, table.to_act):
        node.reached, node.ranks, node.untried = child.reached, ranks, 0
        search.killers[node.killer_slot] = place(node.card) + 1
        return
    suit, hand = rules.suits[suit_of(rules, node.card)], table.hands[table.to_act]
    least = lowest(ranks & suit)
    if node.card & least - 1:
        # The card failed whatever its rank, so the suit's other small cards fail too.
        node.untried &= ~(suit & least - 1)
        if hand & least:
            # A small card stood for this one, which holds only while they are in sequence.
            ranks |= lowest(above(hand & suit, _in_contention(table) & ~hand & least - 1))
    node.ranks |= ranks


@inlined
def _held(table: Table) -> int:
    cards: int = table.hands[0] | table.hands[1] | table.hands[2] | table.hands[3]
    return cards


@inlined
def _in_contention(table: Table) -> int:
    """Give the cards that can still win a trick."""
    best: int = table.best * (table.on_table > 0)
    return _held(table) | best


@inlined
def _side_of(search: Search, seat: int) -> int:
    """Give 1 for a seat of the team, and 0 for one that plays against it."""
    side: int = search.team >> seat & 1
    return side


@inlined
def _allied(search: Search, seat: int, other: int) -> bool:
    return _side_of(search, seat) == _side_of(search, other)


@inlined
def _hashed(number: int, bits: int) -> int:
    """Spread numbers evenly over an index of so many bits."""
    return number * 0x1E3779B97F4A7C15 >> 64 - bits & (1 << bits) - 1


# Sure tricks


@inlined
def _has_sure_tricks(
    rules: RuleSet, search: Search, table: Table, node: Node, target: Target
) -> bool:
    """At the start of a trick, settle a node if either side can count all the tricks it needs."""
    for side in range(2):
        needed = target.enough if side else table.tricks_left - target.least + 1
        if needed <= 0:
            node.reached, node.ranks = side, 0
            return True
        if needed <= table.tricks_left:
            tricks, ranks = _sure_spades(rules, search, table, side, needed)
            if tricks < needed and side == _side_of(search, table.to_act):
                more, winners = _quick_tricks(rules, search, table, node.live, needed - tricks)
                tricks, ranks = tricks + more, ranks | winners
            if tricks >= needed:
                node.reached, node.ranks = side, ranks
                return True
    return False


@inlined
def _sure_spades(
    rules: RuleSet, search: Search, table: Table, side: int, needed: int
) -> tuple[int, int]:
    """Count the tricks that one hand's spades win for its side, however the play goes.

    Each higher spade of the other side can beat only one. Give also the relevant ranks.
    """
    spades, theirs = rules.suits[SPADES], 0
    for seat in range(4):
        theirs |= table.hands[seat] & spades * (_side_of(search, seat) != side)
    tricks = ranks = 0
    for seat in range(4):
        held = rest = table.hands[seat] & spades * (_side_of(search, seat) == side)
        if count(held) - count(theirs) > tricks:
            tricks, ranks = count(held) - count(theirs), 0
        while rest and tricks < needed:
            card = highest(rest)
            rest ^= card
            if count(held & -card) - count(theirs & -card) > tricks:
                tricks, ranks = tricks + 1, card
    return tricks, ranks


@inlined
def _quick_tricks(
    rules: RuleSet, search: Search, table: Table, live: int, needed: int
) -> tuple[int, int]:
    """Count the top cards of other suits that the leader can cash with no spade being played."""
    leader, spades = table.to_act, rules.suits[SPADES]
    tricks = ranks = 0
    for suit in range(SPADES):
        mine = table.hands[leader] & rules.suits[suit]
        others = live & rules.suits[suit] ^ mine
        run = min(count(above(mine, others)), needed - tricks)
        if not run:
            continue
        for seat in range(4):
            hand = table.hands[seat]
            if hand & spades and seat != leader:
                # An opponent trumps as soon as it can, and an ally when it has nothing else.
                is_ally = _allied(search, seat, leader)
                run = min(run, count(hand & ~spades) - tricks if is_ally else count(hand & others))
        if run and others:
            ranks |= nth(mine, count(mine) - run)
        tricks += run
    return tricks, ranks


# The transposition table, for positions at the start of a trick. A position's key is its leader
# and each hand's length in each suit, and the entries of one key share a bucket. An entry matches
# the positions in which the same seats hold the top cards, down to its relevant ranks.

_BUCKET = np.dtype([("key", "i8"), ("start", "u4"), ("size", "u4")])
_ENTRY = np.dtype(
    [
        ("relevant", "i8"),  # Which of `low_bits` and `high_bits` a position must match.
        ("low_bits", "i8"),
        ("high_bits", "i8"),
        ("target", "u4"),
        ("reached", "i2"),
        # The bounds that the result proves on the team's remaining tricks, for other targets.
        ("at_least", "i1"),
        ("at_most", "i1"),
    ]
)
_FEWEST_ENTRIES, _MOST_ENTRIES = 1 << 9, 1 << 21  # At most 64 MiB.
_ENTRIES_PER_BUCKET = 16


def new_transpositions(tricks_left: int) -> tuple[Records, Records]:
    """Make the buckets, and the array that holds their entries. An ending needs few of either."""
    size = min(_FEWEST_ENTRIES << tricks_left, _MOST_ENTRIES)
    return np.zeros(size // _ENTRIES_PER_BUCKET, _BUCKET), np.empty(size, _ENTRY)


@inlined
def _set_key(rules: RuleSet, table: Table, node: Node, earlier: Node) -> None:
    """Work out a node's key and the holders of its cards, from a node of the trick before."""
    low, high, played = earlier.low_bits, earlier.high_bits, earlier.live ^ node.live
    while played:
        lower = (1 << count(node.live & lowest(played) - 1)) - 1
        low, high = low & lower | low >> 1 & ~lower, high & lower | high >> 1 & ~lower
        played &= played - 1
    spades_wait = rules.waiting[0, 1, table.broken] != 0
    key = (table.tricks_left * 4 + table.to_act) * 2 + spades_wait
    for seat in range(4):
        for suit in range(SPADES):  # The rest of a hand is spades.
            key = key * (MOST_CARDS + 1) + count(table.hands[seat] & rules.suits[suit])
    node.low_bits, node.high_bits, node.key = low, high, key


@inlined
def _probe(rules: RuleSet, buckets: Records, entries: Records, node: Node, target: Target) -> bool:
    """Take the node's result from an entry, if one matches and settles its target."""
    bucket, low, high = _bucket_of(buckets, node), node.low_bits, node.high_bits
    if bucket.key != node.key:
        return False
    for index in range(bucket.start + bucket.size - 1, bucket.start - 1, -1):
        entry = entries[np.uint64(index)]
        if not (entry.low_bits ^ low | entry.high_bits ^ high) & entry.relevant and (
            entry.target == node.target
            or entry.at_least >= target.enough
            or entry.at_most < target.least
        ):
            node.reached = entry.reached
            node.ranks = _relevant_ranks(rules, node.live, entry.relevant)
            return True
    return False


@inlined
def _store(
    rules: RuleSet, search: Search, buckets: Records, entries: Records, node: Node, target: Target
) -> None:
    """Add the node's result to its bucket, evicting any other key. A full table is cleared."""
    bucket = _bucket_of(buckets, node)
    if search.entries_used + 2 * bucket.size + 2 > len(entries):
        search.entries_used = 0
        for each in buckets:
            each.key = each.size = 0
    size = np.int64(bucket.size) * (bucket.key == node.key)
    if size != 1 and not size & size - 1:
        # A bucket's capacity is a power of two. When it is full, it moves to twice the room.
        for index in range(size):
            entries[search.entries_used + index] = entries[bucket.start + index]
        bucket.start = search.entries_used
        search.entries_used += max(2 * size, 2)
    bucket.key, bucket.size = node.key, size + 1

    entry = entries[bucket.start + size]
    entry.relevant = _relevant_bits(rules, node.live, node.ranks)
    entry.low_bits, entry.high_bits = node.low_bits, node.high_bits
    entry.target, entry.reached = node.target, node.reached
    entry.at_least = target.least if node.reached else 0
    entry.at_most = NEVER if node.reached else target.enough - 1


@inlined
def _bucket_of(buckets: Records, node: Node) -> Any:
    return buckets[np.uint64(_hashed(node.key, place(len(buckets))))]


@inlined
def _relevant_bits(rules: RuleSet, live: int, ranks: int) -> int:
    """Mark the live cards from each suit's relevant rank up, with no gaps for played cards."""
    relevant = end = 0
    for suit in range(4):
        cards = live & rules.suits[suit]
        end += count(cards)
        relevant |= (1 << end) - (1 << end - count(cards & -lowest(ranks & cards)))
    return relevant


@inlined
def _relevant_ranks(rules: RuleSet, live: int, relevant: int) -> int:
    """Undo `_relevant_bits`: find the lowest card that is marked in each suit."""
    ranks = 0
    for suit in range(4):
        cards = live & rules.suits[suit]
        marked = count(relevant & (1 << count(cards)) - 1)
        ranks |= nth(cards, count(cards) - marked) * (marked > 0)
        relevant >>= count(cards)
    return ranks


# Move ordering. A good guess at the first card to try saves work, and a bad one changes no result.
# The scores of leads and discards are tuned to try the fewest cards on random deals.

_WORST = -(1 << 30)


@inlined
def _killer_slot(rules: RuleSet, table: Table, node: Node) -> int:
    """Hash what matters most to the seat to act, so that similar positions share a killer move."""
    key = hand = table.hands[table.to_act]
    if table.on_table:
        led = rules.suits[table.led]
        cards = pick(hand & led, node.live & led, hand)
        key = (cards * 67 + place(table.best)) * 4 + table.winner
    return _hashed((key * 4 + table.on_table) * 4 + table.to_act, _KILLER_BITS)


@inlined
def _next_card(rules: RuleSet, search: Search, table: Table, node: Node) -> int:
    """Choose the most promising of the untried cards."""
    cards: int = node.untried
    if not cards & cards - 1:
        return cards
    if table.on_table:
        return _follow(rules, search, table, node)
    best = _WORST
    while cards:
        best = max(best, node.lead_scores[np.uint64(place(cards))] * 64 + place(cards))
        cards &= cards - 1
    return 1 << (best & 63)


@inlined
def _score_leads(rules: RuleSet, search: Search, table: Table, node: Node) -> None:
    """Score each lead, by the best replies of the seats that follow."""
    seat, killer = table.to_act, _killer(search, node)
    hand, left = table.hands[seat], table.hands[_left_of(rules, seat)]
    right = table.hands[seat - 1 if seat else rules.players - 1]
    partner = node.live & ~(hand | left | right)
    for index in range(4):
        suit = rules.suits[index]
        cards, live = node.untried & suit, node.live & suit
        if not cards:
            continue
        top = highest(live)
        honours = top | _top(live ^ top)
        last, support = _best_reply(rules, right, suit), _best_reply(rules, partner, suit)
        threat = max(_best_reply(rules, left, suit), last)
        is_finesse = support > last and left & honours != 0 and partner & honours != 0
        for_suit = (
            200 * (support > threat and support >= top)  # The partner can win it.
            + 160 * is_finesse
            - 105 * ((left | right) & top != 0)  # It runs into the top card.
            - 47 * ((count(left & suit) or 8) + (count(right & suit) or 8))  # Replies to search
        )
        if_it_wins = 80 if index == SPADES else 200
        while cards:
            card = lowest(cards)
            cards ^= card
            node.lead_scores[place(card)] = (
                for_suit
                + (if_it_wins - 100 * (support > card)) * (card > threat)
                + 290 * (card == killer)
                + 8 * count(live & card - 1)  # Its rank
                - 50 * (card == lowest(hand & suit))
            )


@inlined
def _follow(rules: RuleSet, search: Search, table: Table, node: Node) -> int:
    """Win the trick as cheaply as possible, unless an ally will, or it should go to a nil."""
    seat, led, spades = table.to_act, rules.suits[table.led], rules.suits[SPADES]
    cards, killer = node.untried, _killer(search, node)
    beating = above(cards & (led | spades), table.best)
    is_ours = _allied(search, seat, table.winner)
    nil_is_winning = _on_nil(search, table, table.winner)
    if _on_nil(search, table, seat) or (nil_is_winning and not is_ours):
        return highest(prefer(prefer(cards, ~beating), killer))

    # The best that each side can do without this seat, and the last opponent's cheapest reply.
    support = table.best * (is_ours and not nil_is_winning)
    threat, cheapest, later = table.best - support, 0, seat
    for _ in range(rules.players - 1 - table.on_table):
        later = _left_of(rules, later)
        reply, is_ally = _best_reply(rules, table.hands[later], led), _allied(search, seat, later)
        support = max(support, reply * (is_ally & (not _on_nil(search, table, later))))
        threat = max(threat, reply * (not is_ally))
        cheapest = pick(is_ally, cheapest, lowest(prefer(table.hands[later] & led, -support)))
    beating *= threat > support
    cards = prefer(prefer(prefer(cards, above(beating, threat)), killer), above(beating, cheapest))
    if cards & led or not cards & ~spades or not cards & cards - 1:
        return lowest(cards)
    return _discard(rules, table, node.live, cards)


@inlined
def _discard(rules: RuleSet, table: Table, live: int, cards: int) -> int:
    """Choose the side suit whose lowest card the hand can best spare, and give that card."""
    seat = table.to_act
    hand, best, choice = table.hands[seat], _WORST, 0
    for index in range(SPADES):
        suit = rules.suits[index]
        card, length = lowest(cards & suit), count(hand & suit)
        theirs = max(count(table.hands[seat ^ 1] & suit), count(table.hands[seat ^ 3] & suit))
        is_guarded = count(live & suit & -_top(hand & suit)) == length
        score = (
            180 * ((length < theirs) & (hand & rules.suits[SPADES] != 0))  # It nears a ruff.
            + 85 * (length > theirs)  # The length is spare.
            - 130 * ((length <= theirs) & is_guarded)  # It unguards a winner.
            + 8 * length
            - 23 * count(live & suit & card - 1)  # Its rank
        )
        is_better = (card != 0) & (score > best)
        best, choice = pick(is_better, score, best), pick(is_better, card, choice)
    return choice


@inlined
def _killer(search: Search, node: Node) -> int:
    card: int = 1 << search.killers[node.killer_slot] >> 1
    return card


@inlined
def _best_reply(rules: RuleSet, hand: int, led: int) -> int:
    """Give the strongest card that a hand can put on a lead, or 0 if it can only discard."""
    return _top(pick(hand & led, hand & led, hand & rules.suits[SPADES]))


@inlined
def _top(cards: int) -> int:
    """Give the highest card of a set, or 0 if it is empty."""
    return highest(cards | 1) & cards


@inlined
def _left_of(rules: RuleSet, seat: int) -> int:
    return pick(seat + 1 < rules.players, seat + 1, 0)


@inlined
def _on_nil(search: Search, table: Table, seat: int) -> bool:
    """Has the seat a nil that it may still make?"""
    return bool(search.nils >> seat & (table.won[seat] == 0))
