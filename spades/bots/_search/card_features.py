"""What the policy notices of a card and its suit: only what the seat may know."""

from typing import NamedTuple

from spades._core.cards import SPADES
from spades.bots._search.layout import PARTNERS, Position, Scene
from spades.bots._search.network import cell
from spades.bots._search.table_features import Turn, voids_in
from spades.fast._bits import count, highest, lowest
from spades.fast._compiling import compiled
from spades.fast._tables import Laws


class SuitFeatures(NamedTuple):
    """The features that the cards of a suit share."""

    length: int
    unseen: int
    voids: int
    top_cards: int
    bottom_cards: int


class CardFeatures(NamedTuple):
    """The features of one card."""

    cards_over: int
    cards_under: int
    own_cards_over: int
    equals: int
    effect: int
    end_of_suit: int


@compiled
def suit_features(laws: Laws, scene: Scene, table: Position, turn: Turn, suit: int) -> SuitFeatures:
    """Describe a suit of which the seat has some."""
    mine, unseen, is_spade = (
        turn.hand & laws.suits[suit],
        turn.unseen & laws.suits[suit],
        suit == SPADES,
    )
    length, voids, top, bottom = (
        count(mine),
        voids_in(scene, table, suit),
        highest(mine),
        lowest(mine),
    )
    over_second = min(count(unseen & -highest(mine ^ top | 1)), 5) if length > 1 else 6
    under_second = min(count(unseen & (lowest(mine ^ bottom) - 1)), 6) if length > 1 else 7
    return SuitFeatures(
        length=cell(min(length, 7), 0, _use(table, suit)),
        unseen=cell(min(count(unseen), 11), min(length, 5), is_spade),
        voids=cell(
            voids, voids & ~voids_in(scene, table, SPADES), is_spade + 2 * (scene.kind != PARTNERS)
        ),
        top_cards=cell(min(count(unseen & -top), 5), over_second, is_spade),
        bottom_cards=cell(min(count(unseen & (bottom - 1)), 5), under_second, is_spade),
    )


@compiled
def card_features(laws: Laws, table: Position, turn: Turn, suit: int, run: int) -> CardFeatures:
    """Describe a run of equal cards."""
    mine, unseen, is_spade = (
        turn.hand & laws.suits[suit],
        turn.unseen & laws.suits[suit],
        suit == SPADES,
    )
    card, use = lowest(run), _use(table, suit)
    lower, higher = mine & (card - 1), mine & -card & ~run
    over, under = count(unseen & -card), count(unseen & (card - 1))
    # The cards of the suit that would go on top.
    winning = -1 if not turn.best else -turn.best * (is_spade | (suit == table.led))
    wins = card & winning != 0
    is_nearest = (lower & winning if wins else higher & ~winning) == 0
    return CardFeatures(
        cards_over=cell(min(over, 8), turn.later, is_spade + 2 * wins),
        cards_under=cell(min(under, 8), min(count(lower), 4), is_spade),
        own_cards_over=cell(min(count(higher), 4), min(over, 4), is_spade),
        equals=cell(min(count(run), 3), min(over, 3), is_spade),
        effect=cell(use + 4 * wins + 8 * is_nearest, turn.role, 0),
        end_of_suit=cell((lower == 0) + 2 * (higher == 0) + 4 * wins, turn.later, use),
    )


@compiled
def equals(laws: Laws, turn: Turn, suit: int, card: int) -> int:
    """Give a card, and those of the hand above it with no card that matters in between."""
    above: int = laws.suits[suit] & -card
    return turn.hand & above & (lowest((turn.unseen | turn.best) & above) - 1)


@compiled
def _use(table: Position, suit: int) -> int:
    """Tell apart a side card, a spade, a discard and a ruff."""
    use: int = (suit == SPADES) + 2 * ((table.on_table > 0) & (suit != table.led))
    return use
