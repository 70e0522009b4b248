"""The rules of the draw, the bidding, the exchange and play, in code that Numba compiles.

This is the only copy of those rules outside the core, and tests hold the two equal. Rollouts, the
solver, `SearchBot` and `rl.vector_env` all stand on it. It leaves the scoring to the core.

The rules and the state of a round are NumPy records, whose fields compiled code reads as
attributes and changes in place. A set of cards is a bit mask: see `bits`.
"""

from collections.abc import Iterable, Sequence
from itertools import product
from struct import Struct
from typing import Any, TypeAlias

import numpy as np

from spades._core.actions import BLIND_NIL, NIL, Bid
from spades._core.bidding import bids_itself, blind_numbers, team_bids
from spades._core.cards import SPADES, Card
from spades._core.errors import SpadesError
from spades._core.exchange import may_swap
from spades._core.play import lowest_club, trick_winner
from spades._core.rules import Rules, cached_per_rules, counts_spades, deck_indexes, suit_indexes
from spades._core.scoring import meets_deficit
from spades._core.state import State
from spades._engine.bits import as_int, count, pick, place, prefer
from spades._engine.compiling import inlined

#: The records made by `compile_rules`, `table_of` and `new_position`.
RuleSet: TypeAlias = Any
Table: TypeAlias = Any
Position: TypeAlias = Any

MOST_CARDS = 18
NO_BID = -1
#: A bid is coded as its tricks, with this added if it is blind.
BLIND = 32
#: The kinds of bid that rule 4.1 tells apart.
NUMBER, ZERO, BLIND_ZERO = range(3)
_OPENING_LEADS = "left", "right", "high_bidder", "lowest_club"
_RIGHT, _HIGH_BIDDER = map(_OPENING_LEADS.index, ["right", "high_bidder"])

# Seats and suits are unsigned, because Numba then need not check an index for being negative.
_RULES = np.dtype(
    [
        ("players", "i8"),
        ("hand_size", "i8"),
        ("suits", "i8", 4),  # The cards of each suit.
        ("suit_at", "u1", 64),  # The suit of the card at each place in the deck.
        ("partner", "u4", 4),  # By seat. A seat that plays alone is its own partner.
        ("bidders", "u4", (4, 4)),  # By dealer, the seats in bidding order.
        ("open_bids", "i8", MOST_CARDS + 2),  # A bit for each bid, by the partner's bid or NO_BID.
        ("blind_numbers", "i8"),  # A bit for each.
        ("bids_count_spades", "?"),  # As in Whiz and Mirror.
        ("nil_is_a_choice", "?"),  # A nil is open whatever spades the hand holds.
        ("zero_is_nil", "?"),
        ("bids_for_team", "?"),
        ("exact_total", "?"),
        ("exchange_cards", "i8"),
        ("opening_lead", "i8"),
        ("opening_card", "i8"),  # The card that must be led first, if any.
        ("waiting", "i8", (2, 2, 2)),  # The cards that must wait, by first trick, leading, broken.
    ],
    align=True,
)
#: The state of the play of the cards.
TABLE = np.dtype(
    [
        ("hands", "i8", 4),
        ("won", "i8", 4),
        ("tricks_left", "i8"),  # The one on the table included.
        ("on_table", "i8"),  # How many cards. With none, `best`, `led` and `winner` mean nothing.
        ("best", "i8"),  # The card that is winning the trick.
        ("broken", "u4"),
        ("to_act", "u4"),
        ("led", "u4"),  # The suit led.
        ("winner", "u4"),  # The seat that played the best card.
    ]
)
_TABLE_LAYOUT = Struct("=11q4I")  # Packing these bytes is quicker than having NumPy fill a record.
#: The state of a whole round: its bids and its exchange, and then the fields of a `TABLE`. Those
#: come last because Numba warns when one record type is a prefix of another.
POSITION = np.dtype(
    [
        ("dealer", "u4"),
        ("bids_left", "i8"),
        # By seat
        ("bids", "i1", 4),
        ("blind", "i1", 4),
        ("may_blind_nil", "i1", 4),  # Whether the standings allow it, and it has not looked.
        ("may_blind_number", "i1", 4),  # The same, and nor has its partner.
        ("share", "i1", 4),  # The tricks that its bid adds to the contract.
        ("contract", "i1", 4),  # Its team's.
        ("may_swap", "i1", (4, 3)),  # Whether each kind of bid would earn it the exchange.
        ("swaps", "i1", 4),  # Whether its bid has earned the exchange, and it has not declined.
        ("given", "i1", 4),  # How many cards it has passed.
        *TABLE.descr,
    ]
)


@cached_per_rules
def compile_rules(rules: Rules) -> RuleSet:
    """Ask the core for everything that the rules of bidding and play depend on."""
    for rule in rules.custom:
        if rule.allows_card:
            raise SpadesError(
                f"the custom rule {rule.name!r} narrows the cards that a seat may play, and "
                "compiled code, which this needs, cannot call its Python function"
            )
    record, seats = np.zeros(1, _RULES)[0], range(rules.players)
    record["players"], record["hand_size"] = rules.players, rules.hand_size
    for index, card in enumerate(rules.deck):
        record["suit_at"][index] = suit = suit_indexes(rules)[card]
        record["suits"][suit] |= 1 << index
    for seat in seats:
        partner = rules.partner_of(seat)
        record["partner"][seat] = seat if partner is None else partner
        record["bidders"][seat, seats] = rules.bidders(dealer=seat)
    for partners_bid, bids in team_bids(rules).items():
        index = NO_BID if partners_bid is None else partners_bid.tricks
        record["open_bids"][index] = sum(1 << bid.tricks for bid in bids)
    if rules.blind_bid:
        record["blind_numbers"] = sum(1 << bid.tricks for bid in blind_numbers(rules))
    record["bids_count_spades"] = counts_spades(rules)
    record["nil_is_a_choice"] = rules.is_nil(NIL) and rules.bidding != "mirror"
    record["zero_is_nil"], record["bids_for_team"] = rules.is_nil(NIL), rules.bidding == "team"
    record["opening_lead"] = _OPENING_LEADS.index(rules.opening_lead)
    if rules.opening_lead == "lowest_club":
        record["opening_card"] = mask(rules, [lowest_club(rules)])
    record["exact_total"], record["exchange_cards"] = rules.exact_total, rules.exchange_cards
    for first_trick, leading, broken in product((0, 1), repeat=3):
        if (
            (leading and not broken and rules.must_break_spades)  # Rule 5.4
            or (first_trick and not rules.spades_on_first_trick)  # Rule 5.5
        ):
            record["waiting"][first_trick, leading, broken] = record["suits"][SPADES]
    return record


def mask(rules: Rules, cards: Iterable[Card]) -> int:
    """Give a set of cards as a bit mask."""
    index, bits = deck_indexes(rules), 0
    for card in cards:
        bits |= 1 << index[card]
    return bits


def new_position(
    rules: Rules, dealer: int, points: Sequence[int], number: int, dtype: np.dtype[Any] = POSITION
) -> Position:
    """Start the round with this number, with no hands yet. `dtype` may add fields to `POSITION`."""
    position = np.zeros(1, dtype)[0]
    position["dealer"], position["tricks_left"], position["bids"] = dealer, rules.hand_size, NO_BID
    position["bids_left"] = 0 if bids_itself(rules, number) else rules.players
    for team, seats in enumerate(rules.teams):
        of_team = slice(team, rules.players, len(rules.teams))
        if rules.blind_nil and meets_deficit(points, team, rules.blind_nil_deficit):
            position["may_blind_nil"][of_team] = True
        if rules.blind_bid and meets_deficit(points, team, rules.blind_bid_deficit):
            position["may_blind_number"][of_team] = True
        if rules.exchange:
            kinds = Bid(1), NIL, BLIND_NIL
            position["may_swap"][of_team] = [may_swap(rules, points, seats[0], b) for b in kinds]
    return position


def table_of(state: State) -> Table:
    """Convert a state that is in `Phase.PLAY`."""
    rules, trick, empty_seats = state.rules, state.trick, [0] * (4 - state.rules.players)
    best = led = winner = 0
    if trick:
        winner, card = trick[trick_winner(rules, [card for _, card in trick])]
        best, led = mask(rules, [card]), suit_indexes(rules)[trick[0][1]]
    hands = [mask(rules, hand) for hand in state.hands]
    tricks_left = rules.hand_size - len(state.tricks)
    rest = tricks_left, len(trick), best, state.spades_broken, state.to_act, led, winner
    packed = _TABLE_LAYOUT.pack(*hands, *empty_seats, *state.tricks_won, *empty_seats, *rest)
    return np.frombuffer(packed, TABLE)[0]


# The two-player draw


@inlined
def draw(position: Position, offered: int, following: int, keeps: bool) -> int:
    """Take the offered card or the next, and give the other, which is discarded (rule 2.3)."""
    position.hands[position.to_act] |= offered if keeps else following
    position.to_act ^= 1
    return following if keeps else offered


# The bidding


@inlined
def next_bidder(rules: RuleSet, position: Position) -> int:
    """Find the first seat in bidding order that has no bid (rule 3.1). There must be one."""
    turn = 0
    while position.bids[rules.bidders[position.dealer, turn]] != NO_BID:
        turn += 1
    return as_int(rules.bidders[position.dealer, turn])


@inlined
def blind_bids(rules: RuleSet, position: Position, seat: int) -> int:
    """Give a bit for each blind bid open to a seat that has not bid (rules 3.8 and 3.11)."""
    partners_bid = position.bids[rules.partner[seat]]
    bids: int = position.may_blind_nil[seat] & rules.open_bids[partners_bid]
    if position.may_blind_number[seat] and partners_bid == NO_BID:
        bids |= rules.blind_numbers
    return bids


@inlined
def look(rules: RuleSet, position: Position, seat: int) -> None:
    """Give up the seat's blind bids, and its team's blind number (rules 3.8 and 3.11)."""
    position.may_blind_nil[seat] = position.may_blind_number[seat] = False
    position.may_blind_number[rules.partner[seat]] = False


@inlined
def legal_bids(rules: RuleSet, position: Position, seat: int, hand: int) -> int:
    """Give a bit for each bid open to a seat that has seen its hand (rules 3.1 to 3.6 and 3.12)."""
    bids: int = rules.open_bids[position.bids[rules.partner[seat]]]
    if rules.bids_count_spades:
        bids &= 1 << count(hand & rules.suits[SPADES]) | rules.nil_is_a_choice
    exact = 0
    if position.bids_left == 1 and not rules.exact_total:
        for bid in range(rules.hand_size + 1):
            total = total_bid(position) + share_of(rules, position, seat, bid)
            exact |= (total == rules.hand_size) << bid
    return prefer(bids, ~exact)


@inlined
def share_of(rules: RuleSet, position: Position, seat: int, bid: int) -> int:
    """Give the tricks that a bid adds to its team's contract (rules 3.10 and 6.2)."""
    is_whole_contract = rules.bids_for_team and (bid > 0 or not rules.zero_is_nil)
    share: int = bid - position.contract[seat] if is_whole_contract else bid
    return share


@inlined
def total_bid(position: Position) -> int:
    """Add up the contracts so far."""
    total: int = position.share[0] + position.share[1] + position.share[2] + position.share[3]
    return total


@inlined
def make_bid(rules: RuleSet, position: Position, seat: int, code: int) -> None:
    """Make a bid. A blind number is the partner's bid too (rule 3.11)."""
    tricks, is_blind, partner = code % BLIND, code >= BLIND, rules.partner[seat]
    share = share_of(rules, position, seat, tricks)
    position.contract[seat] = position.contract[partner] = position.contract[seat] + share
    position.bids[seat], position.blind[seat], position.share[seat] = tricks, is_blind, share
    kind = NUMBER if tricks else BLIND_ZERO if is_blind else ZERO
    position.swaps[seat] = position.may_swap[seat, kind]
    position.bids_left -= 1
    if is_blind and tricks and partner != seat:
        position.bids[partner], position.blind[partner] = tricks, True
        position.share[seat], position.share[partner] = tricks - tricks // 2, tricks // 2
        position.swaps[partner] = position.may_swap[partner, kind]
        position.bids_left -= 1


# The exchange


@inlined
def next_gift(rules: RuleSet, position: Position) -> int:
    """Give the turn to the next seat to pass a card, and count the cards that it has yet to pass.

    A seat accepts the exchange unless its `swaps` is cleared (rules 4.2 and 4.3). When nobody is
    left to pass, the count is 0 and the turn is the first leader's.
    """
    for turn in range(rules.players):
        seat = rules.bidders[position.dealer, turn]
        if position.swaps[seat]:
            position.swaps[rules.partner[seat]] = False  # A team swaps at most once.
            for giver in (seat, rules.partner[seat]):
                to_give: int = rules.exchange_cards - position.given[giver]
                if to_give > 0:
                    position.to_act = giver
                    return to_give
    position.to_act = _first_leader(rules, position)
    return 0


@inlined
def give(rules: RuleSet, position: Position, card: int) -> None:
    """Pass a card from the seat to act to its partner, whose hand holds it at once."""
    position.hands[position.to_act] ^= card
    position.hands[rules.partner[position.to_act]] ^= card
    position.given[position.to_act] += 1


# The play


@inlined
def _first_leader(rules: RuleSet, position: Position) -> int:
    """Find the seat that leads the first trick (rule 5.1)."""
    leader: int = (position.dealer + (-1 if rules.opening_lead == _RIGHT else 1)) % rules.players
    highest_bid = NO_BID
    for turn in range(rules.players):
        seat = rules.bidders[position.dealer, turn]
        is_highest = rules.opening_lead == _HIGH_BIDDER and position.bids[seat] > highest_bid
        if is_highest or position.hands[seat] & rules.opening_card:
            leader, highest_bid = seat, position.bids[seat]
    return leader


@inlined
def legal_cards(rules: RuleSet, table: Table) -> int:
    """Lead the opening card or follow suit if you can (rules 5.1 and 5.2).

    Otherwise play any card that need not wait (rules 5.4 and 5.5), or with none, any card.
    """
    hand: int = table.hands[table.to_act]
    first_trick, leading = table.tricks_left == rules.hand_size, table.on_table == 0
    required: int = rules.opening_card * first_trick if leading else rules.suits[table.led]
    waiting: int = rules.waiting[int(first_trick), int(leading), table.broken]
    return pick(hand & required, hand & required, prefer(hand, ~waiting))


@inlined
def play(rules: RuleSet, table: Table, card: int) -> None:
    """Play a card for the seat to act.

    The highest spade wins, or with no spade the highest card of the suit led, and the winner
    leads the next trick (rule 5.3).
    """
    seat, suit = table.to_act, suit_of(rules, card)
    contenders = rules.suits[table.led] | rules.suits[SPADES]
    is_best = (table.on_table == 0) | (card & contenders > table.best)
    table.hands[seat] ^= card
    table.broken |= suit == SPADES
    table.led = table.led if table.on_table else suit
    table.best = pick(is_best, card, table.best)
    table.winner = pick(is_best, seat, table.winner)
    table.on_table += 1
    if table.on_table < rules.players:
        table.to_act = seat + 1 if seat + 1 < rules.players else 0
    else:
        table.won[table.winner] += 1
        table.to_act = table.winner
        table.tricks_left -= 1
        table.on_table = 0


@inlined
def suit_of(rules: RuleSet, card: int) -> int:
    """Give a card's suit in play."""
    suit: int = rules.suit_at[place(card)]
    return suit
