"""`HeuristicBot`'s play on bit masks, with the same weights. Tests hold the two equal."""

import numpy as np

from spades._rules.deck import SPADES
from spades.bots._search.former.play import Aim
from spades.bots._search.records import NOBODY, TRAITS, Position, Scene
from spades.fast._bits import compiled, count, highest, lowest, shared
from spades.fast._kernel import legal, overtakes, play, suit_of
from spades.fast._tables import Laws

_WIN, _DUCK, _NIL, _COVER, _ATTACK = map(int, Aim)
_TRAITS = len(TRAITS)
# The chance that a seat has none of some cards: by the places where they may be, and by count.
_MISSES = np.array([[(1 - 1 / max(places, 1)) ** n for n in range(64)] for places in range(4)])
_HALVES = _MISSES[2].copy()


@compiled
def advance(laws: Laws, table: Position, card: int) -> None:
    """Play a card, and remember what it shows."""
    shows_void = (table.on_table > 0) & (suit_of(laws, card) != table.led)
    table.void[table.led] |= shows_void << table.to_act
    table.unplayed &= ~card
    play(laws, table, card)


@compiled
def finish(laws: Laws, scene: Scene, table: Position) -> None:
    """Play the round out. Each seat goes by its own hand and by what all have seen."""
    while table.tricks_left:
        cards = legal(laws, table)
        advance(laws, table, weigh(laws, scene, table, cards) if count(cards) > 1 else cards)


@shared
def weigh(laws: Laws, scene: Scene, table: Position, cards: int) -> int:
    """Give the best of these cards, and leave the merit of each in `scene.merits`.

    `w[i]` is the weight of `TRAITS[i]`. Traits that a suit's cards share are reckoned once.
    """
    seat, partner = table.to_act, scene.partner[table.to_act]
    hand, w = table.hands[seat], scene.weights
    ally, nil = _take_aim(laws, scene, table)
    last_opponent = seat - 1 if seat else laws.players - 1
    choice, most, index = 0, -np.inf, 0
    while cards:
        suit = suit_of(laws, lowest(cards))
        mine, unseen = hand & laws.suits[suit], _unseen(laws, table, suit)
        length, out, is_spade = count(mine), count(unseen), suit == SPADES
        unruffed = 1.0
        for other in range(laws.players):
            if other != seat and other != partner:
                unruffed *= 1 - _ruffs(laws, scene, table, other, suit)
        of_suit = (
            is_spade * (w[0] + w[1] * (length - out / scene.places) / 2)
            + w[2] * length / 4
            + w[3] * _HALVES[count(unseen & -highest(mine))]
            + w[5] * (1 - unruffed)
        )
        if hand & laws.suits[SPADES] and not is_spade:
            of_suit += w[4] / length
        if w[6] and partner != NOBODY:
            unbeaten = 1 - _ruffs(laws, scene, table, last_opponent, suit)
            of_suit += w[6] * _ruffs(laws, scene, table, partner, suit) * unbeaten
        if nil != NOBODY:
            of_suit += w[7] * _lacks(scene, table, nil, suit, unseen)

        # Every card that leaves the same card on top does the same to the trick.
        of_trick, is_known = 0.0, not table.on_table
        while cards & mine:
            card = lowest(cards)
            cards ^= card
            if not is_known or (table.on_table and overtakes(laws, table, card)):
                of_trick, is_known = _weigh_trick(laws, scene, table, card, ally, nil), True
            above = count(unseen & -card)
            rank = (out - above) / out if out else 1.0
            merit = of_suit + of_trick + rank * (w[8] + w[11] * is_spade)
            merit += w[9] * (above == 0) + w[10] * _HALVES[above] * unruffed
            scene.merits[index] = merit
            index += 1
            if merit > most + 1e-7:
                choice, most = card, merit
    return choice


@compiled
def _weigh_trick(
    laws: Laws, scene: Scene, table: Position, card: int, ally: int, nil: int
) -> float:
    """Weigh what a card does to a trick that another seat has led."""
    seat, led, w = table.to_act, table.led, scene.weights
    is_best = overtakes(laws, table, card)
    leader, best = (seat, card) if is_best else (table.leader, table.best)
    takes, backing, exposed = 1.0 * (is_best or leader == ally), 0.0, 1.0 * (leader == nil)
    other = seat
    for _ in range(laws.players - 1 - table.on_table):
        other = other + 1 if other + 1 < laws.players else 0
        if other == nil:
            if best & laws.suits[led]:
                unseen = _unseen(laws, table, led)
                exposed = _lacks(scene, table, nil, led, unseen & (best - 1))
                exposed -= _lacks(scene, table, nil, led, unseen)
        elif other == ally:
            backing = _beats(laws, scene, table, other, best)
        elif takes and other != scene.partner[seat] and not _is_on_nil(scene, table, other):
            takes *= 1 - _beats(laws, scene, table, other, best)
    merit: float = w[12] * is_best + w[13] * takes + w[14] * (1 - takes) * backing + w[15] * exposed
    return merit


@compiled
def _take_aim(laws: Laws, scene: Scene, table: Position) -> tuple[int, int]:
    """Set `scene.weights` by the seat's aims. Give its ally, and the nil at risk in this trick."""
    seat, partner = table.to_act, scene.partner[table.to_act]
    ally = partner if partner != NOBODY and _counts(scene, partner) else NOBODY
    nil, nil_aim, has_nil = NOBODY, _ATTACK, 0.0
    for step in range(1, laws.players):
        other = seat + step if seat + step < laws.players else seat + step - laws.players
        if _is_on_nil(scene, table, other):
            has_nil = 1.0
            is_at_risk = step < laws.players - table.on_table or other == table.leader
            if is_at_risk and (nil == NOBODY or nil != partner):
                nil = other
            if other == partner:
                ally, nil_aim = NOBODY, _COVER
    if _is_on_nil(scene, table, seat):
        aim, strength, has_nil, ally = _NIL, 1.0, 0.0, NOBODY
    else:
        aim, strength = _aim_for_tricks(laws, scene, table)
    following = int(table.on_table > 0)
    for trait in range(_TRAITS):
        scene.weights[trait] = (
            strength * scene.habits[following, aim, trait]
            + has_nil * scene.habits[following, nil_aim, trait]
        )
    return ally, nil


@compiled
def _aim_for_tricks(laws: Laws, scene: Scene, table: Position) -> tuple[int, float]:
    seat, left = table.to_act, table.tricks_left
    spare, prize = left, -np.inf
    for team in range(scene.teams):
        contract = need = 0
        for member in range(team, laws.players, scene.teams):
            contract += max(scene.bids[member], 0)
            need -= table.won[member] * _counts(scene, member)
        need += contract
        if 0 < need <= left:
            spare -= need
            if team != scene.team[seat]:
                prize = max(prize, scene.set_prize[contract])
            elif need > _sure_tricks(laws, table) and _counts(scene, seat):
                return _WIN, scene.urgency if 2 * need >= left else 1.0
    cost = scene.bag_cost[scene.team[seat]]
    return _WIN if cost <= 0 or prize >= cost * spare else _DUCK, 1.0


@compiled
def _sure_tricks(laws: Laws, table: Position) -> int:
    spades = table.hands[table.to_act] & laws.suits[SPADES]
    return count(spades & -highest(_unseen(laws, table, SPADES) | 1))


@compiled
def _is_on_nil(scene: Scene, table: Position, seat: int) -> bool:
    return bool(scene.nil_at_stake[seat] > table.won[seat])


@compiled
def _counts(scene: Scene, seat: int) -> bool:
    return bool(scene.nil_helps | scene.bids[seat])


@compiled
def _unseen(laws: Laws, table: Position, suit: int) -> int:
    unseen: int = table.unplayed & laws.suits[suit] & ~table.hands[table.to_act]
    return unseen


@compiled
def _lacks(scene: Scene, table: Position, seat: int, suit: int, cards: int) -> float:
    void = table.void[suit] & ~(1 << table.to_act)
    chance: float = _MISSES[scene.places - count(void), count(cards)]
    return max(chance, float(void >> seat & 1))


@compiled
def _ruffs(laws: Laws, scene: Scene, table: Position, seat: int, suit: int) -> float:
    if suit == SPADES:
        return 0.0
    has_spade = 1 - _lacks(scene, table, seat, SPADES, _unseen(laws, table, SPADES))
    return _lacks(scene, table, seat, suit, _unseen(laws, table, suit)) * has_spade


@compiled
def _beats(laws: Laws, scene: Scene, table: Position, seat: int, card: int) -> float:
    suit, led = suit_of(laws, card), table.led
    higher = 1 - _lacks(scene, table, seat, suit, _unseen(laws, table, suit) & -card)
    if suit == led:
        return higher + _ruffs(laws, scene, table, seat, led)
    return higher * _lacks(scene, table, seat, led, _unseen(laws, table, led))
