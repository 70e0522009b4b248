"""The play of the cards (section 5 of the rules)."""

from collections.abc import Callable
from typing import Protocol

from spades._core.actions import PLAYS, Play
from spades._core.cards import SPADES, Card, Cards, as_cards
from spades._core.errors import SpadesError, instance
from spades._core.events import Claimed
from spades._core.immutable import constructor
from spades._core.legality import Reason, Rulebook, with_custom_rules
from spades._core.results import Bids, Plays, Trick
from spades._core.rules import Rules, check_cards
from spades._core.state import (
    Hand,
    Hands,
    Past,
    Phase,
    State,
    between_rounds,
    with_turn,
    without_cards,
)

_trick = constructor(Trick)


class Table(Protocol):
    """What the rules of play look at besides the hand. A state or a view will do."""

    @property
    def rules(self) -> Rules: ...
    @property
    def trick(self) -> Plays: ...
    @property
    def tricks(self) -> tuple[Trick, ...]: ...
    @property
    def spades_broken(self) -> bool: ...


# Which cards a seat may play

CARD_RULES = Rulebook[Table, Play]()


@CARD_RULES.rule(
    "5.1",
    Reason.MUST_LEAD_LOWEST_CLUB,
    "must lead the lowest club",
    when=lambda rules: rules.opening_lead == "lowest_club",
)
def lead_the_lowest_club(table: Table, cards: Hand) -> Hand:
    """Whoever holds the lowest club must lead it to the first trick (rule 5.1)."""
    club = PLAYS[lowest_club(table.rules)]
    return (club,) if not (table.trick or table.tricks) and club in cards else cards


@CARD_RULES.rule(
    "5.2",
    Reason.MUST_FOLLOW_SUIT,
    lambda table: f"must follow {table.rules.suit_of(table.trick[0][1])}",
)
def follow_suit(table: Table, cards: Hand) -> Hand:
    """Follow the suit led if you can, and otherwise play any card (rule 5.2)."""
    if not table.trick:
        return cards
    suit_led = table.rules._plays_of_suit[table.trick[0][1]]
    following: Hand = ()
    for play in cards:
        if play in suit_led:
            following += (play,)
        elif following:  # The hand is sorted, so no more of the suit can follow.
            break
    return following or cards


@CARD_RULES.rule(
    "5.4",
    Reason.SPADES_NOT_BROKEN,
    "may not lead a spade until spades are broken",
    when=lambda rules: rules.must_break_spades,
)
def break_spades_first(table: Table, cards: Hand) -> Hand:
    """Lead no spade until one has been played, unless you hold nothing else (rule 5.4)."""
    if table.trick or table.spades_broken:
        return cards
    return _other_than_spades(table.rules, cards) or cards


@CARD_RULES.rule(
    "5.5",
    Reason.SPADE_ON_FIRST_TRICK,
    "may not play a spade to the first trick",
    when=lambda rules: not rules.spades_on_first_trick,
)
def no_spade_on_the_first_trick(table: Table, cards: Hand) -> Hand:
    """Play no spade to the first trick if you have another legal card (rule 5.5)."""
    if table.tricks:
        return cards
    return _other_than_spades(table.rules, cards) or cards


def _other_than_spades(rules: Rules, cards: Hand) -> Hand:
    return tuple([play for play in cards if rules._suit[play.card] != SPADES])


def lowest_club(rules: Rules) -> Card:
    """Return the deck's lowest club. Clubs come first in deck order."""
    return rules.deck[0]


# Transitions


# Copies a state with these fields replaced. The last argument is the next seat's hand, which
# `CARD_RULES` filters to give `_legal`.
_CHANGED = "_hands", "trick", "tricks", "spades_broken", "to_act", "_legal"
_after_card: Callable[[State, Hands, Plays, tuple[Trick, ...], bool, int, Hand], State]
_after_card = constructor(State, *_CHANGED, _legal=CARD_RULES.allowed)


def begin(state: State) -> State:
    """Start the first trick."""
    rules = state.rules
    if rules.opening_lead == "lowest_club":
        club = PLAYS[lowest_club(rules)]
        return ask(state, [club in hand for hand in state._hands].index(True))
    return ask(state, first_leader(rules, state.dealer, state.bids))


def first_leader(rules: Rules, dealer: int, bids: Bids) -> int:
    """Find the seat that leads first, unless it is the holder of the lowest club (rule 5.1)."""
    if rules.opening_lead == "high_bidder" and any(bids):
        return max(rules.bidders(dealer), key=lambda seat: bid.tricks if (bid := bids[seat]) else 0)
    return (dealer - 1 if rules.opening_lead == "right" else dealer + 1) % rules.players


def ask(state: State, seat: int) -> State:
    """Give the seat its turn."""
    hand = state._hands[seat]
    asked = with_turn(state, Phase.PLAY, seat, CARD_RULES.allowed(state, hand))
    return with_custom_rules(asked, seat, hand) if state.rules.custom else asked


def act(state: State, seat: int, play: Play) -> State:
    """Play a card. Play goes clockwise, and the winner of a trick leads the next (rule 5.3)."""
    rules, hands, tricks = state.rules, state._hands, state.tricks
    trick = state.trick + ((seat, play.card),)
    broken = state.spades_broken or rules._suit[play.card] == SPADES
    if len(trick) < rules.players:
        seat = (seat + 1) % rules.players
    else:
        seat = winning_seat(rules, trick)
        hands, trick, tricks = without_cards(hands, trick), (), tricks + (_trick(trick, seat),)
    after = _after_card(state, hands, trick, tricks, broken, seat, hand := hands[seat])
    if not hand:
        return finish_round(after)
    return with_custom_rules(after, seat, hand) if rules.custom else after


def winning_seat(rules: Rules, trick: Plays) -> int:
    """The highest spade wins, or with no spade the highest card of the suit led (rule 5.3)."""
    strength, best = rules._strength[trick[0][1]], -1
    for seat, card in trick:
        if strength[card] > best:
            winner, best = seat, strength[card]
    return winner


def finish_round(end: State, claim: Claimed | None = None) -> State:
    """After the last trick or a claim, enter the round on the scoreboard and clear the table."""
    claimed_by, claimed = (claim.seat, claim.hand) if claim else (None, ())
    board = end._scoreboard.after_round(end.rules, end.bids, end.tricks, claimed_by, claimed)
    return between_rounds(end.rules, board, Past(end, claim))


def trick_winner(rules: Rules, cards: Cards) -> int:
    """Return the index of the card that wins a trick, or is winning it. The first was led.

    Cards that cannot be a trick under these rules raise `SpadesError`.

    >>> trick_winner(Rules(), "KH AH 2S")
    2
    """
    instance("rules", rules, Rules)
    trick = as_cards("cards", cards)
    if not 1 <= len(trick) <= rules.players:
        raise SpadesError(f"a trick has from 1 to {rules.players} cards, not {len(trick)}")
    check_cards(rules, "the trick", trick)
    return winning_seat(rules, tuple(enumerate(trick)))
