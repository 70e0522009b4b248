"""Whole rounds, from the shuffle to the last card, for stepping many tables at once.

A round always knows its phase, whose turn it is and which moves are legal. A move is a number
from 0 to 63 whose meaning depends on the phase, so that the legal moves are one bit mask.
"""

from typing import Any, TypeAlias

from spades import _engine as engine
from spades._core.actions import Action, Bid, Decline, Exchange, Give, Keep, Look, Play
from spades._core.rules import Rules, deck_indexes
from spades._engine import BLIND, RuleSet
from spades._engine.bits import as_int
from spades._engine.compiling import compiled, inlined

Round: TypeAlias = Any

#: The phases, numbered in the order of `Phase`.
DEAL, DRAW, BID, EXCHANGE, PLAY = range(5)
# The moves that are neither a card's place in the deck nor the code of a bid.
_DISCARD, _KEEP, _LOOK, _DECLINE, _ACCEPT = range(58, 63)
_DECK = 3 * engine.MOST_CARDS

#: A round's deck. Before the deal it holds a random number for each card, and after it the cards'
#: places in deck order, from the top down.
DECK = "deck", "u4", _DECK
#: All the other fields of a round.
ROUND = [
    ("phase", "i8"),
    ("legal", "i8"),
    ("draws_made", "i8"),
    ("cards_played", "i8"),
    # In the order of play, each card's place and who played it.
    ("plays", "u1", _DECK),
    ("played_by", "u1", _DECK),
    ("kept", "i1", _DECK // 2 + 1),  # By turn of the draw, 1 for keep and -1 for discard.
    # By seat
    ("discarded", "i8", 2),
    ("gifts", "i8", 4),
    ("answers", "i1", 4),  # 1 if it accepted the exchange, and -1 if it declined.
    ("earned", "i1", 4),  # As `swaps`, but not cleared while the partner is being asked.
    ("voids", "u1", 4),  # A bit for each suit that it has failed to follow.
    *engine.POSITION.descr,
]


def move_of(rules: Rules, action: Action) -> tuple[int, int]:
    """Give the phase in which an action is taken, and its move."""
    match action:
        case Play(card):
            return PLAY, deck_indexes(rules)[card]
        case Give(card):
            return EXCHANGE, deck_indexes(rules)[card]
        case Exchange() | Decline():
            return EXCHANGE, _ACCEPT if action == Exchange() else _DECLINE
        case Bid():
            return BID, action.tricks + BLIND * action.blind
        case Look():
            return BID, _LOOK
    return DRAW, _KEEP if action == Keep() else _DISCARD


@compiled
def advance(rules: RuleSet, table: Round, move: int) -> None:
    """Make a legal move, or deal if the table is waiting for that, and find the next turn."""
    seat = as_int(table.to_act)
    if table.phase == PLAY:
        _play(rules, table, seat, move)
        table.legal = engine.legal_cards(rules, table)
        return
    if table.phase == DEAL:
        _deal(rules, table)
    elif table.phase == DRAW:
        _draw(table, seat, move == _KEEP)
    elif table.phase == BID:
        _bid(rules, table, seat, move)
    else:
        _exchange(rules, table, seat, move)
    _ask_next(rules, table)


@inlined
def is_hidden(table: Round) -> bool:
    """Is the hand of the seat to act hidden from it?"""
    return bool(table.legal >> _LOOK & 1)


@inlined
def _deal(rules: RuleSet, table: Round) -> None:
    """Shuffle by Fisher and Yates's method, and deal clockwise from the dealer's left (rule 2.2).

    Scaling a number of 32 bits favours no place by more than 2 parts in 100 million.
    """
    cards = rules.hand_size * (3 if rules.players == 3 else 4)
    for card in range(cards):
        place = as_int(table.deck[card]) * (card + 1) >> 32
        table.deck[card] = table.deck[place]
        table.deck[place] = card
    table.to_act = seat = (table.dealer + 1) % rules.players
    for top in range(cards if rules.players > 2 else 0):
        table.hands[seat] |= 1 << table.deck[top]
        seat = seat + 1 if seat + 1 < rules.players else 0


@inlined
def _draw(table: Round, seat: int, keeps: bool) -> None:
    turn = table.draws_made
    offered, following = 1 << table.deck[2 * turn], 1 << table.deck[2 * turn + 1]
    table.discarded[seat] |= engine.draw(table, offered, following, keeps)
    table.kept[turn] = 1 if keeps else -1
    table.draws_made += 1


@inlined
def _bid(rules: RuleSet, table: Round, seat: int, move: int) -> None:
    if move == _LOOK:
        engine.look(rules, table, seat)
    else:
        engine.make_bid(rules, table, seat, move)
        partner = rules.partner[seat]
        table.earned[seat], table.earned[partner] = table.swaps[seat], table.swaps[partner]


@inlined
def _exchange(rules: RuleSet, table: Round, seat: int, move: int) -> None:
    if move == _ACCEPT:
        table.answers[seat] = 1
    elif move == _DECLINE:
        table.answers[seat] = -1
        table.swaps[seat] = table.earned[seat] = False
        table.swaps[rules.partner[seat]] = table.earned[rules.partner[seat]]
    else:
        table.gifts[seat] |= 1 << move
        engine.give(rules, table, 1 << move)


@inlined
def _play(rules: RuleSet, table: Round, seat: int, move: int) -> None:
    table.plays[table.cards_played], table.played_by[table.cards_played] = move, seat
    table.cards_played += 1
    engine.play(rules, table, 1 << move)
    table.voids[seat] |= (rules.suit_at[move] != table.led) << table.led


@inlined
def _ask_next(rules: RuleSet, table: Round) -> None:
    """Go on to the first phase that has a move left."""
    if rules.players == 2 and table.draws_made < 2 * rules.hand_size:
        table.phase, table.legal = DRAW, 1 << _KEEP | 1 << _DISCARD
    elif table.bids_left:
        table.phase, seat = BID, engine.next_bidder(rules, table)
        table.to_act, blind = seat, engine.blind_bids(rules, table, seat)
        seen = engine.legal_bids(rules, table, seat, table.hands[seat])
        table.legal = blind << BLIND | 1 << _LOOK if blind else seen
    elif engine.next_gift(rules, table):
        table.phase, asked = EXCHANGE, table.to_act
        has_accepted = table.answers[asked] == 1 or table.answers[rules.partner[asked]] == 1
        table.legal = table.hands[asked] if has_accepted else 1 << _DECLINE | 1 << _ACCEPT
    else:
        table.phase, table.legal = PLAY, engine.legal_cards(rules, table)
