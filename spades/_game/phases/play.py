"""The play of the cards (section 5 of the rules)."""

from spades._game.building import advanced, between_rounds, changed, trick_of
from spades._game.hands import without
from spades._game.public import Phase, PublicState
from spades._game.state import Past, State
from spades._rules import Rules
from spades._rules.deck import SPADES
from spades._values.actions import PLAYS, Play
from spades._values.cards import ALL_CARDS, Card, Cards, as_cards
from spades._values.checks import instance
from spades._values.errors import SpadesError
from spades._values.results import Plays

# Each seat's `(seat, card)` pairs are made once, and every trick of every game shares them.
_LAID = tuple({card: ((seat, card),) for card in ALL_CARDS} for seat in range(4))


def begin(state: State) -> State:
    """Start the first trick."""
    return changed(state, first_leader(state), legal, phase=Phase.PLAY)


def first_leader(state: State) -> int:
    """Find the seat that leads the first trick (rule 5.1)."""
    rules, seats = state.rules, state.rules._clockwise[state.dealer]
    match rules.opening_lead:
        case "right":
            return (state.dealer - 1) % rules.players
        case "left":
            return seats[0]
        case "high_bidder":
            return max(seats, key=lambda seat: bid.tricks if (bid := state.bids[seat]) else 0)
        case _:
            return next(seat for seat in seats if lowest_club(rules) in state.hands[seat])


def legal(state: State, seat: int) -> tuple[Play, ...]:
    """Follow suit if you can, and otherwise play any card that need not wait (rule 5.2)."""
    hand, trick = state._hands[seat], state.trick
    if trick:
        _, led = trick[0]
        if following := hand[state.rules._suit[led]]:
            return following
    elif not state.tricks and awaits_lowest_club(state):
        return (PLAYS[lowest_club(state.rules)],)
    clubs, diamonds, hearts, spades = hand
    if spades and spades_must_wait(state.rules, not state.tricks, not trick, state.spades_broken):
        return clubs + diamonds + hearts or spades
    return clubs + diamonds + hearts + spades


def act(state: State, seat: int, play: Play) -> State:
    """Play a card. Play goes clockwise, and the winner of a trick leads the next (rule 5.3)."""
    rules, suit = state.rules, state.rules._suit[play.card]
    hands = without(state._hands, seat, suit, play)
    trick = state.trick + _LAID[seat][play.card]
    broken = state.spades_broken or suit == SPADES
    if len(trick) < rules.players:
        return advanced(
            state, (seat + 1) % rules.players, legal, hands, trick, state.tricks, broken
        )
    winner = winning_seat(rules, trick)
    tricks = state.tricks + (trick_of(trick, winner),)
    after = advanced(state, winner, legal, hands, (), tricks, broken)
    return after if len(tricks) < rules.hand_size else scored(after)


def winning_seat(rules: Rules, trick: Plays) -> int:
    """The highest spade wins, or with no spade the highest card of the suit led (rule 5.3)."""
    winner, led = trick[0]
    strength = rules._strength[led]
    best = strength[led]
    for seat, card in trick:
        if strength[card] > best:
            winner, best = seat, strength[card]
    return winner


def spades_must_wait(rules: Rules, first_trick: bool, leading: bool, broken: bool) -> bool:
    """May a seat that need not follow play a spade only if it holds nothing else?"""
    return (
        (leading and not broken and rules.must_break_spades)  # Rule 5.4
        or (first_trick and not rules.spades_on_first_trick)  # Rule 5.5
    )


def awaits_lowest_club(state: PublicState) -> bool:
    """Is the next card the first of a round that the lowest club opens (rule 5.1)?"""
    return (
        state.rules.opening_lead == "lowest_club"
        and state.phase is Phase.PLAY
        and not (state.trick or state.tricks)
    )


def lowest_club(rules: Rules) -> Card:
    """Clubs come first in deck order."""
    return rules.deck[0]


def scored(end: State) -> State:
    """After the last trick, enter the round on the sheet and clear the cards away."""
    sheet = end._sheet.after(end.rules, end.bids, end.tricks)
    return between_rounds(end.rules, sheet, Past.ending_with(end))


def trick_winner(rules: Rules, cards: Cards) -> int:
    """Give the index of the card that wins a trick, or is winning it. The first was led.

    Cards that cannot be a trick under these rules raise `SpadesError`.

    >>> trick_winner(Rules(), "KH AH 2S")
    2
    """
    instance("rules", rules, Rules)
    trick = as_cards("cards", cards)
    if not 1 <= len(trick) <= rules.players:
        raise SpadesError(f"a trick has from 1 to {rules.players} cards, not {len(trick)}")
    rules._check_cards("the trick", trick)
    return winning_seat(rules, tuple(enumerate(trick)))
