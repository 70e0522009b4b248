"""Which card to try first. A good guess saves work, and a bad one changes no answer."""

import numpy as np

from spades._core.cards import SPADES
from spades.analysis._solver.nodes import HINT_BITS, Node, Search, allied, hashed, on_nil
from spades.fast._bits import above, count, highest, lowest, pick, place, prefer
from spades.fast._compiling import compiled
from spades.fast._tables import Laws, Table

# What makes a lead promising. The weights are tuned to try the fewest cards on random deals.
_HINTED = 290
_WINS = 200
_WINS_WITH_A_SPADE = -120
_PARTNER_WINS = 200
_BOTH_WIN = -100
_FINESSE = 160
_AGAINST_THE_TOP_CARD = -105
_EACH_REPLY = -47
_REPLIES_WHEN_VOID = 8
_EACH_RANK = 8
_LOWEST_HELD = -50

# And a discard.
_TOWARD_A_RUFF = 180
_SPARE_LENGTH = 85
_UNGUARDS = -130
_EACH_CARD_HELD = 8
_EACH_RANK_THROWN = -23

_LEAST = -(1 << 30)


@compiled
def prepare(laws: Laws, search: Search, table: Table, node: Node) -> None:
    """Name the node's situation, so that similar ones share a hint, and rate any leads."""
    situation = hand = table.hands[table.to_act]
    if table.on_table:
        led = laws.suits[table.led]
        cards = pick(hand & led, node.live & led, hand)
        situation = (cards * 67 + place(table.best)) * 4 + table.leader
    node.situation = hashed((situation * 4 + table.on_table) * 4 + table.to_act, HINT_BITS)
    if not table.on_table:
        _rate_leads(laws, search, table, node)


@compiled
def note_success(search: Search, node: Node) -> None:
    """Make the card just tried the hint for its situation."""
    search.hints[node.situation] = place(node.card) + 1


@compiled
def next_card(laws: Laws, search: Search, table: Table, node: Node) -> int:
    """Choose among the untried cards."""
    cards: int = node.untried
    if not cards & cards - 1:
        return cards
    if table.on_table:
        return _follow(laws, search, table, node)
    best = _LEAST
    while cards:
        best = max(best, node.promise[np.uint64(place(cards))] * 64 + place(cards))
        cards &= cards - 1
    return 1 << (best & 63)


@compiled
def _rate_leads(laws: Laws, search: Search, table: Table, node: Node) -> None:
    seat, hint = table.to_act, _hint(search, node)
    hand, left = table.hands[seat], table.hands[_left_of(laws, seat)]
    right = table.hands[seat - 1 if seat else laws.players - 1]
    partner = node.live & ~(hand | left | right)
    for index in range(4):
        suit = laws.suits[index]
        cards, live = node.untried & suit, node.live & suit
        if not cards:
            continue
        top = highest(live)
        honours = top | _top(live ^ top)
        last, support = _best_reply(laws, right, suit), _best_reply(laws, partner, suit)
        threat = max(_best_reply(laws, left, suit), last)
        is_finesse = support > last and left & honours != 0 and partner & honours != 0
        for_suit = (
            _EACH_REPLY * (count(left & suit) or _REPLIES_WHEN_VOID)
            + _EACH_REPLY * (count(right & suit) or _REPLIES_WHEN_VOID)
            + _PARTNER_WINS * (support > threat and support >= top)
            + _FINESSE * is_finesse
            + _AGAINST_THE_TOP_CARD * ((left | right) & top != 0)
        )
        if_it_wins = _WINS + _WINS_WITH_A_SPADE * (index == SPADES)
        while cards:
            card = lowest(cards)
            cards ^= card
            node.promise[place(card)] = (
                for_suit
                + (if_it_wins + _BOTH_WIN * (support > card)) * (card > threat)
                + _HINTED * (card == hint)
                + _EACH_RANK * count(live & card - 1)
                + _LOWEST_HELD * (card == lowest(hand & suit))
            )


@compiled
def _follow(laws: Laws, search: Search, table: Table, node: Node) -> int:
    """Win the trick as cheaply as may be, unless an ally will, or it should go to a nil."""
    seat, led, spades = table.to_act, laws.suits[table.led], laws.suits[SPADES]
    cards, hint = node.untried, _hint(search, node)
    beating, is_ours = above(cards & (led | spades), table.best), allied(search, seat, table.leader)
    nil_is_winning = on_nil(search, table, table.leader)
    if on_nil(search, table, seat) or (nil_is_winning and not is_ours):
        return highest(prefer(prefer(cards, ~beating), hint))

    # The best that each side can do without this seat, and the last opponent's cheapest reply.
    support = table.best * (is_ours and not nil_is_winning)
    threat, cheapest, later = table.best - support, 0, seat
    for _ in range(laws.players - 1 - table.on_table):
        later = _left_of(laws, later)
        reply, is_ally = _best_reply(laws, table.hands[later], led), allied(search, seat, later)
        support = max(support, reply * (is_ally & (not on_nil(search, table, later))))
        threat = max(threat, reply * (not is_ally))
        cheapest = pick(is_ally, cheapest, lowest(prefer(table.hands[later] & led, -support)))
    beating *= threat > support
    cards = prefer(prefer(prefer(cards, above(beating, threat)), hint), above(beating, cheapest))
    if cards & led or not cards & ~spades or not cards & cards - 1:
        return lowest(cards)
    return _discard(laws, table, node.live, cards)


@compiled
def _discard(laws: Laws, table: Table, live: int, cards: int) -> int:
    seat = table.to_act
    hand, best, choice = table.hands[seat], _LEAST, 0
    for index in range(SPADES):
        suit = laws.suits[index]
        card, length = lowest(cards & suit), count(hand & suit)
        theirs = max(count(table.hands[seat ^ 1] & suit), count(table.hands[seat ^ 3] & suit))
        is_guarded = count(live & suit & -_top(hand & suit)) == length
        promise = (
            _TOWARD_A_RUFF * ((length < theirs) & (hand & laws.suits[SPADES] != 0))
            + _SPARE_LENGTH * (length > theirs)
            + _UNGUARDS * ((length <= theirs) & is_guarded)
            + _EACH_CARD_HELD * length
            + _EACH_RANK_THROWN * count(live & suit & card - 1)
        )
        is_better = (card != 0) & (promise > best)
        best, choice = pick(is_better, promise, best), pick(is_better, card, choice)
    return choice


@compiled
def _hint(search: Search, node: Node) -> int:
    card: int = 1 << search.hints[node.situation] >> 1
    return card


@compiled
def _best_reply(laws: Laws, hand: int, led: int) -> int:
    """Give the strongest card that a hand can put on a lead, or 0 if it can only discard."""
    return _top(pick(hand & led, hand & led, hand & laws.suits[SPADES]))


@compiled
def _top(cards: int) -> int:
    """Give the highest card of a set, or 0 if it is empty."""
    return highest(cards | 1) & cards


@compiled
def _left_of(laws: Laws, seat: int) -> int:
    return pick(seat + 1 < laws.players, seat + 1, 0)
