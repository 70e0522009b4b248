"""The question that a player is asked, and the many ways to type an answer."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

import spades
from spades import Action, Bid, Card, Give, ParseError, Play, Rules, View
from spades._cli.terminal.words import bid_name, bid_role
from spades._values.words import listed, quoted

_PURPOSES = {"own": "", "hint": ", a hint to your partner", "team": ", for the whole team"}
_SYNONYMS = {
    **dict.fromkeys(("y", "yes"), spades.Exchange()),
    **dict.fromkeys(("n", "no"), spades.Decline()),
}


def question(view: View) -> str:
    """Say what the seat must do, and what it may choose from."""
    legal = spades.legal_actions(view)
    if isinstance(legal[0], Play):
        return "Your card:" if view.trick else "Your lead:"
    if isinstance(legal[0], Give):
        return "A card for your partner:"
    bids = [bid for bid in legal if isinstance(bid, Bid)]
    choices = [str(action) for action in legal if not isinstance(action, Bid)]
    if choices:
        return f"{listed([*choices, *_in_brief(view.rules, bids)]).capitalize()}?"
    assert view.seat is not None
    purpose = _PURPOSES[bid_role(view.rules, view.dealer, view.seat, bids[-1])]
    return f"Your bid{purpose} ({listed(_in_brief(view.rules, bids))}):"


def _in_brief(rules: Rules, bids: Sequence[Bid]) -> Iterator[str]:
    """Name the bids, with three or more numbers in a row as `4 to 13` or `blind 6 to 13`."""
    yield from (bid_name(rules, bid) for bid in bids if rules.is_nil(bid))
    numbers = enumerate(bid for bid in bids if not rules.is_nil(bid))
    for _, group in groupby(numbers, key=lambda pair: pair[1].tricks - pair[0]):
        run = [bid for _, bid in group]
        if len(run) > 2:
            yield f"{bid_name(rules, run[0])} to {run[-1].tricks}"
        else:
            yield from (bid_name(rules, bid) for bid in run)


def read_action(view: View, answer: str) -> Action:
    """Read an answer. Whether the action is allowed is for `apply` to say."""
    legal = spades.legal_actions(view)
    if not answer and len(legal) == 1:
        return legal[0]
    if isinstance(legal[0], Play | Give):
        return type(legal[0])(Card(re.sub(r"^(play|give) ", "", answer)))
    # The start of a word will do, but a slip of one key must not bid nil.
    for action in legal:
        is_begun = answer and not isinstance(action, Bid) and str(action).startswith(answer)
        if is_begun or action == _SYNONYMS.get(answer):
            return action
    if answer == "blind":
        return _only_blind_bid(legal)
    try:
        return spades.parse_action(answer)
    except ParseError:
        raise ParseError(f"{quoted(answer)} is not one of your choices") from None


def _only_blind_bid(legal: Sequence[Action]) -> Bid:
    blind = [bid for bid in legal if isinstance(bid, Bid) and bid.blind]
    if len(blind) > 1:
        raise ParseError(f"say which blind bid, as in {blind[0]}")
    return blind[0] if blind else spades.BLIND_NIL
