"""Actions as numbers. Their order is part of the encoding, and of its `VERSION`."""

from spades import BLIND_NIL, Action, Bid, Decline, Discard, Exchange, Give, Keep, Look, Play, Rules
from spades._rules.bids import blind_numbers
from spades._values.checks import instance


def actions(rules: Rules) -> tuple[Action, ...]:
    """List the actions of these rules. An action's index is its number in an environment.

    >>> actions(Rules())[55]
    Bid(3)
    """
    listed: list[Action] = [*map(Play, instance("rules", rules, Rules).deck)]
    listed += map(Bid, range(rules.hand_size + 1))
    if rules.blind_nil:
        listed += Look(), BLIND_NIL
    if rules.exchange:
        listed += Decline(), Exchange(), *map(Give, rules.deck)
    if rules.players == 2:
        listed += Keep(), Discard()
    if rules.blind_bid is not None:
        listed += () if rules.blind_nil else (Look(),)
        listed += blind_numbers(rules)
    return tuple(listed)
