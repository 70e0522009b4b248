"""Setting up a position in the middle of a round.

`given` checks the position, `history` invents the suits of the tricks before it, and this module
plays the whole round out from a deal.
"""

from collections.abc import Iterable, Sequence

from spades._game.public import Phase
from spades._game.state import State
from spades._game.transitions import apply, deal, legal_actions, new_game, stack_deck
from spades._knowledge.position.given import (
    Position,
    checked_dealers,
    checked_position,
    first_leaders,
)
from spades._knowledge.position.history import earlier_tricks
from spades._knowledge.position.search import Outline
from spades._rules import Rules
from spades._values.actions import PLAYS, Bid
from spades._values.cards import Card, Cards
from spades._values.errors import IllegalActionError, placed
from spades._values.results import Score


def set_up(
    rules: Rules,
    *,
    hands: Iterable[Cards],
    bids: Iterable[Bid | int | None] | None,
    to_act: int,
    tricks_won: Iterable[int] | None = None,
    trick: Cards = (),
    dealer: int | None = None,
    scores: Iterable[Score | int] | None = None,
    round_number: int = 1,
) -> State:
    """Make a state in `Phase.PLAY` from a position, by inventing legal play that leads to it.

    `hands` are the cards held now, and `trick` the cards on the table, from the lead on.
    `hands`, `bids` and `tricks_won` go by seat; `bids` is `None` in a round that bids itself.
    Without `tricks_won`, the earlier tricks go to the seats that bid for them, where they can.
    A `dealer` is invented if none is given, but `bidding="team"` needs one.

    >>> hands = ["3H 2S", "4H KS", "2D AH", "3D 5H"]
    >>> set_up(Rules(), hands=hands, bids=[4, 3, 3, 2], tricks_won=[3, 3, 3, 2], to_act=SOUTH)
    <State: round 1, play: South to act, scores 0/0 0/0, bids 4 3 3 2, tricks 3 3 3 2>

    The invented tricks show as few voids as they can, and the same arguments give the same
    state. A position that no legal play reaches raises `SpadesError`: as a rule at once, and at
    worst when the search reaches its limit, after ten seconds or so.
    """
    start = new_game(
        rules, dealer=0 if dealer is None else dealer, scores=scores, round_number=round_number
    )
    position = checked_position(rules, hands, trick, to_act, tricks_won)
    made, dealers = checked_dealers(start, bids, is_given=dealer is not None)
    openers = first_leaders(position, made, dealers)
    outlines = earlier_tricks(position, made, openers)
    plays = _plays(position, outlines)
    dealt = [
        [*hand, *(card for by, card in plays if by == seat)]
        for seat, hand in enumerate(position.held)
    ]
    state = _first_lead(openers[outlines[0].leader if outlines else position.leader], dealt, made)
    for _, card in plays:
        state = apply(state, PLAYS[card])
    try:
        for card in position.trick:
            state = apply(state, PLAYS[card])
    except IllegalActionError as error:
        raise placed(error, "the trick is illegal") from None
    return state


def _plays(position: Position, outlines: Sequence[Outline]) -> list[tuple[int, Card]]:
    """Give each winner the highest card left of its suit, and the other seats the lowest."""
    rules, left = position.rules, [[*cards] for cards in position.gone]
    plays: list[tuple[int, Card]] = []
    for leader, suits, winner in outlines:
        for seat in (leader, *rules._clockwise[leader][:-1]):
            is_lowest_club = not plays and rules.opening_lead == "lowest_club"
            is_high = seat == winner and not is_lowest_club
            plays.append((seat, left[suits[seat]].pop(-1 if is_high else 0)))
    return plays


def _first_lead(start: State, hands: Sequence[Cards], bids: Sequence[Bid | None]) -> State:
    """Deal and bid. The first legal action keeps a drawn card, looks, or declines to swap."""
    state = deal(start, deck=stack_deck(start, hands))
    while state.phase is not Phase.PLAY:
        assert state.to_act is not None
        bid, legal = bids[state.to_act], legal_actions(state)
        state = apply(state, bid if bid and bid in legal else legal[0])
    return state
