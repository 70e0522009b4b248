"""The play of the cards (section 5 of the rules)."""

from spades._game.building import advanced, between_rounds, turn_of
from spades._game.hands import Hand, without
from spades._game.public import Phase, PublicState
from spades._game.state import Past, State
from spades._rules import Rules
from spades._rules.deck import SPADES
from spades._values.actions import PLAYS, Play
from spades._values.cards import Card, Cards, as_cards
from spades._values.checks import instance
from spades._values.errors import SpadesError
from spades._values.results import Plays, Trick
from spades._values.shortcut import constructor

_PLAY = Phase.PLAY  # Looking up an enum's member is slow in Python 3.11.
_finished = constructor(Trick)


def begin(state: State) -> State:
    """Start the first trick."""
    return ask(state, first_leader(state))


def ask(state: State, seat: int) -> State:
    """Give the seat its turn."""
    return turn_of(state, _PLAY, seat, legal(state, seat))


def first_leader(state: State) -> int:
    """Find the seat that leads the first trick (rule 5.1)."""
    rules, dealer = state.rules, state._sheet.dealer
    seats = rules._clockwise[dealer]
    match rules.opening_lead:
        case "right":
            return (dealer - 1) % rules.players
        case "left":
            return seats[0]
        case "high_bidder":
            return max(seats, key=lambda seat: bid.tricks if (bid := state.bids[seat]) else 0)
        case _:
            return next(seat for seat in seats if lowest_club(rules) in state.hands[seat])


def legal(state: State, seat: int) -> tuple[Play, ...]:
    """List the cards that the seat may play."""
    rules = state.rules
    if needs_lowest_club(state):
        return (PLAYS[lowest_club(rules)],)
    return playable(rules, state._hands[seat], state.trick, state.tricks, state.spades_broken)


def playable(
    rules: Rules, hand: Hand, trick: Plays, tricks: tuple[Trick, ...], broken: bool
) -> tuple[Play, ...]:
    """Follow suit if you can, and otherwise play any card that need not wait (rule 5.2)."""
    if trick and (following := hand[rules._suit[trick[0][1]]]):
        return following
    clubs, diamonds, hearts, spades = hand
    if rules._spades_can_wait and spades_must_wait(rules, not tricks, not trick, broken):
        return clubs + diamonds + hearts or spades
    return clubs + diamonds + hearts + spades


def act(state: State, seat: int, play: Play) -> State:
    """Play a card. Play goes clockwise, and the winner of a trick leads the next (rule 5.3)."""
    rules, tricks = state.rules, state.tricks
    suit = rules._suit[play.card]
    hands = without(state._hands, seat, suit, play)
    trick = state.trick + play._laid_by[seat]
    broken = state.spades_broken or suit == SPADES
    if len(trick) < rules.players:
        seat = (seat + 1) % rules.players
    else:
        seat = winning_seat(rules, trick)
        trick, tricks = (), tricks + (_finished(trick, seat),)
    cards = playable(rules, hands[seat], trick, tricks, broken)
    after = advanced(state, hands, trick, tricks, broken, seat, cards)
    return after if cards else scored(after)


def winning_seat(rules: Rules, trick: Plays) -> int:
    """The highest spade wins, or with no spade the highest card of the suit led (rule 5.3)."""
    strength, best = rules._strength[trick[0][1]], -1
    for seat, card in trick:
        if (own := strength[card]) > best:
            winner, best = seat, own
    return winner


def spades_must_wait(rules: Rules, first_trick: bool, leading: bool, broken: bool) -> bool:
    """May a seat that need not follow play a spade only if it holds nothing else?"""
    return (
        (leading and not broken and rules.must_break_spades)  # Rule 5.4
        or (first_trick and not rules.spades_on_first_trick)  # Rule 5.5
    )


def needs_lowest_club(state: PublicState) -> bool:
    """Must the next card that is played be the lowest club (rule 5.1)?"""
    return state.rules.opening_lead == "lowest_club" and not (state.trick or state.tricks)


def awaits_lowest_club(state: PublicState) -> bool:
    """Is the seat to act the one that must now lead the lowest club?"""
    return state.phase is _PLAY and needs_lowest_club(state)


def lowest_club(rules: Rules) -> Card:
    """Clubs come first in deck order."""
    return rules.deck[0]


def scored(end: State) -> State:
    """After the last trick, enter the round on the sheet and clear the cards away."""
    sheet = end._sheet.after(end.rules, end.bids, end.tricks)
    return between_rounds(end.rules, sheet, Past(end))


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
