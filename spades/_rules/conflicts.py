"""Options that do not fit together (section 8 of the rules)."""

from collections.abc import Iterator

from spades._rules.base import BaseRules
from spades._rules.bids import counts_spades, first_bids
from spades._rules.options import OPTIONS
from spades._values.cards import Suit
from spades._values.errors import InvalidRulesError
from spades._values.words import listed

# Each fault is the names of the options at odds, set apart by spaces, and why they are.
_Faults = Iterator[tuple[str, str]]


def check_conflicts(rules: BaseRules) -> None:
    """Refuse options that do not fit together, describing every conflict."""
    found: list[str] = []
    at_fault: list[str] = []
    for number, check in _CHECKS.items():
        for options, why in check(rules):
            settings = (f"{name}={getattr(rules, name)!r}" for name in options.split())
            found.append(f"{listed(settings, 'with')}: {why} (rule {number})")
            at_fault += options.split()
    if found:
        raise InvalidRulesError("; ".join(found), options=tuple(dict.fromkeys(at_fault)))


def _partners(rules: BaseRules) -> _Faults:
    """An exchange and Suicide need partners (rule 8.2)."""
    table = "solo" if rules.solo else "players"
    if rules.exchange and not rules._has_partners:
        yield f"exchange {table}", "an exchange needs partners"
    if rules.bidding == "suicide" and not rules._has_partners:
        yield f"bidding {table}", "Suicide needs partners"
    if rules.exchange and rules.exchange_cards > rules.hand_size:
        yield "exchange exchange_cards", f"the hand size is only {rules.hand_size}"


def _nil(rules: BaseRules) -> _Faults:
    """Whatever asks for a nil needs a table that plays it (rule 8.3)."""
    if rules.zero_bid != "nil":
        if rules.blind_nil:
            yield "blind_nil zero_bid", "blind nil needs zero_bid='nil'"
        if rules.bidding in ("suicide", "whiz"):
            yield "bidding zero_bid", "this bidding needs zero_bid='nil'"
        if rules.exchange and rules.exchange_bid != "any":
            yield "exchange exchange_bid zero_bid", "this exchange needs zero_bid='nil'"
    if rules.exchange and rules.exchange_bid == "blind_nil" and not rules.blind_nil:
        yield "exchange exchange_bid blind_nil", "nobody could ever exchange"


def _forced_nil(rules: BaseRules) -> _Faults:
    """Suicide and Mirror decide who bids nil (rule 8.4)."""
    if rules.bidding == "suicide" and rules.double_nil:
        yield "bidding double_nil", "in Suicide exactly one partner bids nil"
    if rules.bidding == "mirror" and rules.blind_nil:
        yield "bidding blind_nil", "in Mirror the hand decides the bid"
    if rules.bidding == "mirror" and rules.zero_bid == "forbidden":
        yield "bidding zero_bid", "a seat with no spade must bid 0"


def _counted_spades(rules: BaseRules) -> _Faults:
    """Nothing may limit or change a bid that counts spades (rule 8.5)."""
    if counts_spades(rules):
        for option in ("min_team_bid", "cap_team_bid", "exchange"):
            if getattr(rules, option):
                yield f"bidding {option}", "here a bid counts the spades that were dealt"
        if rules._has_partners and rules.zero_bid == "nil" and not rules.double_nil:
            yield "bidding double_nil", "both partners may hold no spade, so allow double_nil"


def _table(rules: BaseRules) -> _Faults:
    """Some options need a dealt hand, or a club (rule 8.6)."""
    if rules.players == 2 and rules.blind_nil:
        yield "players blind_nil", "two players see their cards as they draw them"
    if rules.opening_lead == "lowest_club":
        if rules.players == 2:
            yield "players opening_lead", "the lowest club may be discarded in the draw"
        if rules.suit_of(rules.deck[0]) is not Suit.CLUBS:
            yield "opening_lead", "removed and top_trumps leave no club in the deck"


def _some_bid(rules: BaseRules) -> _Faults:
    """A team must have a legal bid (rule 8.7)."""
    if rules.min_team_bid > rules.hand_size:
        yield "min_team_bid", f"the hand size is only {rules.hand_size}"
    elif not first_bids(rules) and rules.bidding != "suicide":  # That is rule 8.3.
        yield "cap_team_bid zero_bid", f"no bids are legal with a hand size of {rules.hand_size}"


def _ranges(rules: BaseRules) -> _Faults:
    """The game must be able to end, and each number be in its range (rule 8.8)."""
    if rules.target is None and rules.max_rounds is None:
        yield "target max_rounds", "the game needs one of them to end"
    if rules.target is not None and rules.floor is not None and rules.floor >= rules.target:
        yield "floor target", "the floor must be below the target"
    for name, option in OPTIONS.items():
        value = getattr(rules, name)
        if option.least is not None and value is not None and value < option.least:
            yield name, f"it must be at least {option.least}"


def _club_bidding(rules: BaseRules) -> _Faults:
    """Team bids, blind numbers and a limit on the total need a bidding to act on (rule 8.9)."""
    if rules.bidding == "team" and not rules._has_partners:
        yield f"bidding {'solo' if rules.solo else 'players'}", "team bids need partners"
    if rules.bidding == "team" and rules.opening_lead == "high_bidder":
        yield "bidding opening_lead", "a hint would win the lead for nothing"
    if rules.blind_bid is not None:
        if rules.bidding not in ("free", "team"):
            yield "blind_bid bidding", "this bidding leaves no room for a blind number"
        if rules.players == 2:
            yield "blind_bid players", "two players see their cards as they draw them"
        if rules.blind_bid > rules.hand_size:
            yield "blind_bid", f"the hand size is only {rules.hand_size}"
    if counts_spades(rules) and not rules.exact_total:
        yield "exact_total bidding", "here a bid counts the spades that were dealt"


_CHECKS = {
    "8.2": _partners,
    "8.3": _nil,
    "8.4": _forced_nil,
    "8.5": _counted_spades,
    "8.6": _table,
    "8.7": _some_bid,
    "8.8": _ranges,
    "8.9": _club_bidding,
}
