"""Playing an imagined deal to the end of the round, with the policy in every seat."""

from spades._core.cards import SPADES
from spades.bots._search.bid_features import share_of, total_bid
from spades.bots._search.layout import (
    BLIND,
    BLIND_ZERO,
    NUMBER,
    PARTNERS,
    ZERO,
    Position,
    Scene,
    plain,
)
from spades.bots._search.policy import Policy, favourite, weigh_bids, weigh_cards
from spades.fast._bits import any_of, count, lowest, random
from spades.fast._compiling import compiled, shared
from spades.fast._kernel import first_leader, legal, legal_bids, play, suit_of
from spades.fast._tables import NO_BID, Laws


@compiled
def draw(laws: Laws, hand: int, stock: int, key: int) -> tuple[int, int]:
    """Fill a hand as two players do, keeping spades, aces and kings. Give it, and the stock."""
    while count(hand) < laws.hand_size:
        key = random(key, 0)
        offered = any_of(stock, random(key, 1))
        following = any_of(stock ^ offered, random(key, 2))
        suit = suit_of(laws, offered)
        hand |= offered if suit == SPADES or count(laws.suits[suit] & -offered) <= 2 else following
        stock ^= offered | following
    return hand, stock


@compiled
def open_bids(laws: Laws, scene: Scene, table: Position, seat: int, hand: int) -> int:
    """Give a bit for each bid that is open to a seat which has seen its hand (rule 3.12)."""
    partners = table.bids[scene.across[seat]] if scene.kind == PARTNERS else NO_BID
    bids = allowed = legal_bids(laws, hand, partners)
    if scene.barred_total and scene.turn[seat] == laws.players - 1:
        for bid in range(laws.hand_size + 1):
            if total_bid(table) + share_of(scene, table, seat, bid) == scene.barred_total:
                allowed &= ~(1 << bid)
    return allowed or bids


@shared
def enter_bid(scene: Scene, table: Position, seat: int, code: int) -> None:
    """Make a bid. A blind number is the partner's bid too (rule 3.11)."""
    bid, is_blind = code % BLIND, code >= BLIND
    partner = scene.across[seat] if scene.kind == PARTNERS else seat
    share, is_nil = share_of(scene, table, seat, bid), scene.zero_is_nil * (bid == 0)
    table.contract[seat] = table.contract[partner] = table.contract[seat] + share
    table.bids[seat], table.blind[seat], table.share[seat] = bid, is_blind, share
    table.nil[seat] = is_nil * scene.nil_stake[int(is_blind)]
    table.counts[seat] = scene.nil_helps or not is_nil
    table.swaps[seat] = scene.may_swap[seat, NUMBER if bid else BLIND_ZERO if is_blind else ZERO]
    if is_blind and bid and partner != seat:
        table.bids[partner], table.blind[partner], table.counts[partner] = bid, True, True
        table.share[seat], table.share[partner] = bid - bid // 2, bid // 2
        table.swaps[partner] = scene.may_swap[partner, NUMBER]


@compiled
def goes_blind(laws: Laws, scene: Scene, table: Position, seat: int) -> bool:
    """Is a seat expected to bid blind nil? Never beside a nil, which needs its cover."""
    partners = table.bids[scene.across[seat]] if scene.kind == PARTNERS else NO_BID
    return bool(scene.goes_blind[seat] and partners != 0 and laws.open_bids[partners] & 1)


@compiled
def give(scene: Scene, table: Position, card: int) -> None:
    """Pass a card from the seat to act to its partner."""
    table.hands[table.to_act] ^= card
    table.hands[scene.across[table.to_act]] ^= card
    table.given[table.to_act] += 1


@compiled
def next_gift(laws: Laws, scene: Scene, table: Position) -> int:
    """Give the turn to the next seat to pass a card, and count those that it has yet to pass.

    Every exchange is accepted. When none is left, the count is 0 and the turn is the leader's.
    """
    for turn in range(laws.players):
        seat = scene.order[turn]
        if table.swaps[seat]:
            partner = scene.across[seat]
            table.swaps[partner] = False
            for giver in (seat, partner):
                if table.given[giver] < scene.exchange_cards:
                    table.to_act = giver
                    to_give: int = scene.exchange_cards - table.given[giver]
                    return to_give
    table.to_act = first_leader(laws, table, plain(scene.order[laws.players - 1]), table.bids)
    return 0


@compiled
def advance(laws: Laws, table: Position, card: int) -> None:
    """Play a card, and remember what it shows."""
    shows_void = (table.on_table > 0) & (suit_of(laws, card) != table.led)
    table.void[table.led] |= shows_void << table.to_act
    table.unplayed &= ~card
    play(laws, table, card)


@shared
def finish(laws: Laws, scene: Scene, policy: Policy, table: Position, is_bidding: bool) -> None:
    """Play the round out: any bids that are missing, any exchange, and the tricks."""
    for turn in range(laws.players * is_bidding):
        seat = plain(scene.order[turn])
        if table.bids[seat] == NO_BID:
            code, hand = BLIND, table.hands[seat]
            if not goes_blind(laws, scene, table, seat):
                bids = _makeable(scene, table, seat, open_bids(laws, scene, table, seat, hand))
                code = favourite(scene, weigh_bids(laws, scene, policy, table, seat, hand, bids))
            enter_bid(scene, table, seat, code)
    if table.tricks_left == laws.hand_size and not table.on_table:
        to_give = next_gift(laws, scene, table)
        while to_give:
            options = weigh_cards(laws, scene, policy, table, table.hands[table.to_act], to_give)
            give(scene, table, lowest(favourite(scene, options)))
            to_give = next_gift(laws, scene, table)
    while table.tricks_left:
        cards = legal(laws, table)
        if count(cards) > 1:
            cards = favourite(scene, weigh_cards(laws, scene, policy, table, cards, plain(0)))
        advance(laws, table, lowest(cards))


@compiled
def _makeable(scene: Scene, table: Position, seat: int, bids: int) -> int:
    """Leave out bids that add up to more tricks than there are, unless all do."""
    if scene.bids_for_team or not scene.largest_contract:
        return bids
    room: int = scene.largest_contract - table.contract[seat]
    return bids & ((2 << room) - 1) or lowest(bids)
