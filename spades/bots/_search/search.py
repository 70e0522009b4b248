"""The search: a race between a seat's choices, in which each batch of deals drops the laggards."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from spades import Action, Bid, Give, Look, Phase, Play, View, legal_actions
from spades.bots._search import layout
from spades.bots._search.manners import charges
from spades.bots._search.outcomes import judge
from spades.bots._search.policy import learned_policy
from spades.bots._search.scene import code_of, possible_hands, scene_of, story_of
from spades.bots._search.standings import CHANCE, Places, Standings
from spades.bots._search.trials import try_out, weigh_options
from spades.fast._tables import laws_of, mask

# Each batch is as large as all before it, within these bounds. Ctrl-C is heard between batches.
_FIRST_BATCH, _LARGEST_BATCH = 60, 480
# By about so many points the policy misjudges a bid, and a card.
_BID_DOUBT, _CARD_DOUBT = 10.0, 3.0
# A game with less than this chance is as good as lost.
_HOPELESS = 0.015


class Search:
    """The choices of the seat to act, and how each has done in the deals imagined so far."""

    def __init__(self, view: View, rng: Random) -> None:
        assert view.seat is not None
        self._view, self._rng = view, rng
        rules, self._kind = view.rules, _kind_of(view)
        self._scene, self._story = scene_of(view, view.seat), story_of(view)
        self._setting = laws_of(rules), self._scene, learned_policy(), self._story, self._kind
        team = rules.team_of(view.seat)
        self._judge = judge(rules, view.dealer, view.scores, view.round_number, team)
        #: The legal actions, with cards that are equal in play taken as one choice.
        self.choices, merits = self._weighed()
        firsts = [equals[0] for equals in self.choices]
        self._codes = np.array([code_of(rules, action) for action in firsts])
        bags_cost = layout.BAG_COSTS[self._scene["bag_cost"][view.seat]] > 0
        #: How the choices compare.
        self.standings = Standings(
            merits,
            _CARD_DOUBT if self._kind >= layout.GIVING else _BID_DOUBT,
            charges(view, view.seat, firsts, merits, bags_cost),
        )

    def race(self, effort: int) -> int:
        """Give the place of the best choice, after at most `effort` deals."""
        racing = np.arange(len(self.choices))
        while len(racing) > 1 and (done := self.standings.deals[racing[0]]) < effort:
            self.try_out(racing, min(max(done, _FIRST_BATCH), effort - done))
            racing = self.standings.contenders(racing, effort)
        return self._last_throw(int(racing[0]))

    def imagine(self, places: Places, count: int) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """Give `count` likely deals, and the outcome of each of these choices in each."""
        deals, outcomes = np.empty((count, 4), np.int64), np.empty((len(places), count), np.int64)
        hands, key = possible_hands(self._view, self._rng), self._rng.getrandbits(63)
        try_out(*self._setting, self._codes[places], hands, key, deals, outcomes)
        return deals, outcomes

    def try_out(self, places: Places, count: int) -> None:
        """Enter these choices' results in `count` more deals, or in the largest batch."""
        _, outcomes = self.imagine(places, min(count, _LARGEST_BATCH))
        distinct, index = np.unique(outcomes.ravel(), return_inverse=True)
        values = np.array([self._judge(outcome) for outcome in distinct.tolist()], float)
        self.standings.add(places, values[index].reshape(*outcomes.shape, -1))

    def _last_throw(self, best: int) -> int:
        """Go blind, as any player would, when looking too leaves next to no chance."""
        if self.choices[best] != [Look()]:
            return best
        looking, *blind = self.standings.gaps()[0][:, CHANCE]
        return 1 + int(np.argmax(blind)) if looking < _HOPELESS and max(blind) > 0 else best

    def _weighed(self) -> tuple[list[list[Action]], list[float]]:
        """List the choices with their merits, which are level where the policy has no say."""
        rules, hand, legal = self._view.rules, self._view.hand, legal_actions(self._view)
        bits = {
            action: 1 << action.tricks if isinstance(action, Bid) else code_of(rules, action)
            for action in legal
            if hand is not None and isinstance(action, Bid | Give | Play)
        }
        count = weigh_options(*self._setting, mask(rules, hand or ()), sum(bits.values()))
        merits = self._scene["merits"][:count].tolist() or [0.0] * len(legal)
        if self._kind < layout.GIVING:
            return [[action] for action in legal], merits
        runs = self._scene["options"][:count].tolist()
        return [[action for action, bit in bits.items() if bit & run] for run in runs], merits


def best_action(view: View, rng: Random, effort: int) -> Action:
    """Give the winner of the race: of equal cards, the lowest."""
    search = Search(view, rng)
    return search.choices[search.race(effort)][0]


def _kind_of(view: View) -> int:
    if view.phase is Phase.EXCHANGE:
        return layout.GIVING if isinstance(legal_actions(view)[0], Give) else layout.ANSWERING
    kinds = {Phase.DRAW: layout.DRAWING, Phase.BID: layout.BIDDING, Phase.PLAY: layout.PLAYING}
    return kinds[view.phase]
