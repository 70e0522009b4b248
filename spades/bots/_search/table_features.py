"""What the policy notices of the table when it picks a card: only what the seat may know."""

from typing import NamedTuple

from spades._core.cards import SPADES
from spades.bots._search.layout import PARTNERS, Position, Scene
from spades.bots._search.network import cell
from spades.fast._bits import count, highest
from spades.fast._compiling import compiled
from spades.fast._tables import Laws


class Turn(NamedTuple):
    """What several features have in common."""

    hand: int
    unseen: int
    best: int  # The card that is winning the trick, if any.
    later: int  # The seats still to play after this one, or the cards still to pass.
    role: int  # A bit each for a nil to make, a nil to cover and a nil to break.


class Situation(NamedTuple):
    """The features that are the same for every card."""

    table: int
    live_nils: int
    nil_stakes: int
    tricks_left: int
    need: int
    need_beyond_sure_tricks: int
    tricks_to_lose: int
    rivals_need: int
    rivals_tricks_to_lose: int
    spare_tricks: int
    bag_cost: int
    rivals_bag_cost: int
    contract: int
    rivals_contract: int
    owed_by_self_and_across: int
    owed_by_left_and_right: int
    spades: int
    winners: int
    out_of_spades: int
    seat_on_top: int
    cards_over_best: int
    cards_under_best: int
    suit_led: int
    out_of_suit_led: int


@compiled
def turn_of(scene: Scene, table: Position, later: int) -> Turn:
    """Look at the table as the seat to act does."""
    seat = table.to_act
    hand, across = table.hands[seat], _live_nil(table, scene.across[seat]) > 0
    beside = _live_nil(table, scene.left[seat]) + _live_nil(table, scene.right[seat]) > 0
    covers = across & (scene.kind == PARTNERS)
    role = (_live_nil(table, seat) > 0) + 2 * covers + 4 * (beside | (across ^ covers))
    return Turn(hand, table.unplayed & ~hand, table.best * (table.on_table > 0), later, role)


@compiled
def situation(laws: Laws, scene: Scene, table: Position, turn: Turn) -> Situation:
    """Describe the contracts, the nils and the trick. The rivals are the team on the left."""
    seat, tricks, later, alone = table.to_act, table.tricks_left, turn.later, scene.kind != PARTNERS
    left, across, right = scene.left[seat], scene.across[seat], scene.right[seat]
    need, theirs = _need(scene, table, seat), _need(scene, table, left)
    needs = (need > 0) + 2 * (theirs > 0)
    own_nil, nil_across = _live_nil(table, seat), _live_nil(table, across)
    left_nil, right_nil = _live_nil(table, left), _live_nil(table, right)
    nils = (own_nil > 0) + 2 * (left_nil > 0) + 4 * (nil_across > 0) + 8 * (right_nil > 0)
    failed = (table.nil[seat] > own_nil) + 2 * (table.nil[across] > nil_across)
    spades, sure, side_masters = laws.suits[SPADES], _masters(laws, turn, SPADES), 0
    for suit in range(SPADES):
        side_masters += _masters(laws, turn, suit)

    on_top = over = under = led = led_voids = 0
    if table.on_table:
        leader, suit = table.leader, laws.suits[table.led]
        ruffed = table.best & suit == 0
        rivals = turn.unseen & (spades if ruffed else suit)
        where = (leader == across) + 2 * (leader == right) + 4 * alone
        on_top = cell(where, later, ruffed + 2 * (_live_nil(table, leader) > 0))
        over = cell(min(count(rivals & -table.best), 5), later, (where == 1) + 2 * ruffed)
        under = cell(min(count(rivals & (table.best - 1)), 7), turn.role, 0)
        led = cell(min(count(turn.unseen & suit), 10), later, table.led == SPADES)
        led_voids = cell(voids_in(scene, table, table.led), later, alone)
    return Situation(
        table=cell(scene.kind, later, 0),
        live_nils=cell(nils, later, alone),
        nil_stakes=cell(max(own_nil, nil_across), max(left_nil, right_nil), failed),
        tricks_left=cell(tricks, 0, 0),
        need=cell(min(need, 8) + 1, 0, table.counts[seat]),
        need_beyond_sure_tricks=cell(min(need - sure + 2, 7), turn.role, 0),
        tricks_to_lose=cell(min(tricks - need, 8), 0, need > 0),
        rivals_need=cell(min(theirs, 8) + 1, 0, alone),
        rivals_tricks_to_lose=cell(min(tricks - theirs, 8), 0, theirs > 0),
        spare_tricks=cell(min(tricks - max(need, 0) - max(theirs, 0) + 3, 9), alone, needs),
        bag_cost=cell(scene.bag_cost[seat], table.counts[seat], needs),
        rivals_bag_cost=cell(scene.bag_cost[left], 0, needs),
        contract=cell(table.contract[seat] // 2, 0, table.blind[seat] * (table.nil[seat] > 0)),
        rivals_contract=cell(
            table.contract[left] // 2, 0, table.blind[left] * (table.nil[left] > 0)
        ),
        owed_by_self_and_across=cell(_owed(table, seat), _owed(table, across), alone),
        owed_by_left_and_right=cell(_owed(table, left), _owed(table, right), alone),
        spades=cell(min(count(turn.unseen & spades), 11), min(count(turn.hand & spades), 5), 0),
        winners=cell(min(sure, 4), min(side_masters, 4), 0),
        out_of_spades=cell(voids_in(scene, table, SPADES), table.broken, alone),
        seat_on_top=on_top,
        cards_over_best=over,
        cards_under_best=under,
        suit_led=led,
        out_of_suit_led=led_voids,
    )


@compiled
def voids_in(scene: Scene, table: Position, suit: int) -> int:
    """Give a bit each for the seats to the left, across and to the right that lack a suit."""
    seat, void = table.to_act, table.void[suit]
    left, across = void >> scene.left[seat] & 1, void >> scene.across[seat] & 1
    voids: int = left + 2 * across + 4 * (void >> scene.right[seat] & 1)
    return voids


@compiled
def _live_nil(table: Position, seat: int) -> int:
    stake: int = table.nil[seat] * (table.won[seat] == 0)
    return stake


@compiled
def _need(scene: Scene, table: Position, seat: int) -> int:
    """Count the tricks that a seat's team still needs: -1 once it is set."""
    partner = scene.across[seat]
    need: int = table.contract[seat] - table.won[seat] * table.counts[seat]
    need -= table.won[partner] * table.counts[partner] * (scene.kind == PARTNERS)
    return -1 if need > table.tricks_left else max(need, 0)


@compiled
def _owed(table: Position, seat: int) -> int:
    """Count the tricks by which a seat is short of its own bid, from one too many."""
    owed: int = min(table.share[seat] - table.won[seat], 4) + 1
    return owed


@compiled
def _masters(laws: Laws, turn: Turn, suit: int) -> int:
    return count(turn.hand & laws.suits[suit] & -highest(turn.unseen & laws.suits[suit] | 1))
