"""The weakest player."""

from random import Random

from attrs import frozen

from spades import Action, SpadesError, View, legal_actions


@frozen
class RandomBot:
    """Chooses uniformly among the legal actions.

    >>> import spades
    >>> state = spades.deal(spades.new_game(), seed=1)
    >>> RandomBot()(spades.view(state, state.to_act), Random(1))
    Bid(2)
    """

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        return rng.choice(choices(view))


def choices(view: View) -> tuple[Action, ...]:
    """List a bot's legal actions. It must have been given the view of the seat to act."""
    if not isinstance(view, View):
        raise TypeError(
            f"a bot's view must be a View, not {type(view).__name__}: "
            "pass spades.view(state, state.to_act)"
        )
    if legal := legal_actions(view):
        return legal
    raise SpadesError("a bot can choose only from the view of the seat whose turn it is")
