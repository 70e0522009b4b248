"""The question that a player is asked, and the many ways to type an answer."""

import re

import spades
from spades import Action, Bid, Card, Give, ParseError, Play, View
from spades._cli.terminal.words import bid_name
from spades._values.words import listed, quoted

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
    if len(bids) < len(legal):
        return f"{listed(legal).capitalize()}?"
    numbers = [bid.tricks for bid in bids if bid.tricks]
    names = [bid_name(view.rules, bid) for bid in bids]
    if len(numbers) > 2 and numbers[-1] - numbers[0] == len(numbers) - 1:
        names[-len(numbers) :] = [f"{numbers[0]} to {numbers[-1]}"]
    return f"Your bid ({listed(names)}):"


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
    try:
        return spades.parse_action("blind nil" if answer == "blind" else answer)
    except ParseError:
        raise ParseError(f"{quoted(answer)} is not one of your choices") from None
