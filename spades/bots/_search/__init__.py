"""A player that imagines the unseen hands, and plays each choice out in compiled code."""

from importlib import import_module
from random import Random

from attrs import field, frozen

from spades import Action, View
from spades._extras import needs
from spades._values.checks import whole

_MOST_EFFORT = 10_000_000


def _effort(effort: int) -> int:
    return whole("effort", effort, 1, _MOST_EFFORT)


@frozen(kw_only=True)
class SearchBot:
    """Tries each bid or card in many likely deals, and takes the one that wins the most games.

    It needs the `fast` extra. Its first choice on a machine compiles its kernel, which Numba
    then keeps on disk.
    """

    #: The most deals that it imagines for one choice, up to 10 million. A clear choice needs fewer.
    effort: int = field(default=8000, converter=_effort)

    def __attrs_post_init__(self) -> None:
        with needs("fast", "SearchBot"):
            import_module("numba")

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is."""
        # Importing it loads NumPy and Numba, which users of the other bots may not have.
        with needs("fast", "SearchBot"):
            from spades.bots._search.choosing import choose

        return choose(view, rng, self.effort)
