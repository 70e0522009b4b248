"""A Monte Carlo player: it samples the unseen hands, and plays each choice out in each deal.

`search` lists the choices and values how they end, and `results` compares them. `simulation`
samples the deals and plays them out in compiled code, with the network of `policy` and `features`.
"""

from importlib import import_module
from random import Random

from attrs import field, frozen

from spades import Action, View
from spades._core.errors import whole
from spades._extras import needs
from spades.bots._random import choices

DEFAULT_EFFORT, _MOST_EFFORT = 8000, 10_000_000


def checked_effort(effort: int) -> int:
    """Return an effort, if it is a count within the limit."""
    return whole("effort", effort, 1, _MOST_EFFORT)


@frozen(kw_only=True)
class SearchBot:
    """Tries each choice in many likely deals, and takes the one that wins the most games.

    Where chances are nearly level, points decide. Its choice is the first of
    `spades.analysis.advise`. It needs the `fast` extra. Its first choice on a machine compiles its
    kernel, which Numba then keeps on disk.

    >>> from random import Random
    >>> from spades import Rules, View
    >>> hand = "2S 3S 4S 5S 6S 7S 8S 9S TS JS QS KS AS"
    >>> SearchBot()(View.from_table(Rules(), seat=0, dealer=3, hand=hand), Random(0))
    Bid(13)
    """

    #: The most deals that it samples for one choice, up to 10 million. A clear choice needs fewer.
    effort: int = field(default=DEFAULT_EFFORT, converter=checked_effort)

    def __attrs_post_init__(self) -> None:
        with needs("fast", "SearchBot"):
            import_module("numba")

    def __call__(self, view: View, rng: Random) -> Action:
        """Choose an action for the seat whose view this is.

        A `State` raises `TypeError`. The view of a seat that is not to act, or a custom rule that
        narrows cards, raises `SpadesError`.
        """
        legal = choices(view)
        # Importing it loads NumPy and Numba, which users of the other bots may not have.
        with needs("fast", "SearchBot"):
            from spades._engine import compile_rules
            from spades.bots._search.search import Search

        compile_rules(view.rules)  # Rules that it cannot play by are refused on a forced move too.
        if len(legal) == 1:
            return legal[0]
        search = Search(view, rng)
        return search.choices[search.race(self.effort)][0]  # Of equal cards, the lowest.
