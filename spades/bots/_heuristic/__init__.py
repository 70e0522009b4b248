"""A bot that plays by heuristics, with no search until the last tricks.

The folder needs only the public API of `spades`, and its files import one another relatively.
A copy of it, under any name, is a bot of your own.
"""

from random import Random

from attrs import frozen

from spades import Action, Phase, SpadesError, View, legal_actions

from .bidding import choose_bid, choose_draw, choose_exchange
from .play import choose_card


@frozen
class HeuristicBot:
    """Counts its tricks, remembers the cards, and plays to the score, in pure Python.

    >>> from random import Random
    >>> from spades import Rules, View
    >>> hand = "2C 3C 5C 7C 2D 3D 6D 3H 4H 5H 8H 3S 4S"
    >>> print(HeuristicBot()(View.from_table(Rules(), seat=0, dealer=3, hand=hand), Random()))
    nil
    """

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is. It never needs `rng`.

        Raises `TypeError` for anything but a `View`, and `SpadesError` if its seat is not to act.
        """
        if not isinstance(view, View):
            raise TypeError(
                f"a bot's view must be a View, not {type(view).__name__}: "
                "pass spades.view(state, state.to_act)"
            )
        legal = legal_actions(view)
        if view.seat is None or not legal:
            raise SpadesError("a bot can choose only from the view of the seat whose turn it is")
        if len(legal) == 1:
            return legal[0]
        match view.phase:
            case Phase.DRAW:
                return choose_draw(view)
            case Phase.BID:
                return choose_bid(view, view.seat)
            case Phase.EXCHANGE:
                return choose_exchange(view, view.seat)
            case _:
                return choose_card(view, view.seat)
