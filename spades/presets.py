"""Well-known house rules, each a plain `Rules` value."""

from spades._core.errors import InvalidRulesError, instance
from spades._core.rules import BASIC as _BASIC
from spades._core.rules import Rules
from spades._core.words import unknown

__all__ = [
    "BASIC", "INTERNET", "JOKERS", "JOKERS_DEUCES", "MIRROR", "SOLO", "STANDARD", "SUICIDE",
    "THREE_PLAYERS", "TOURNAMENT", "TWO_PLAYERS", "WHIZ", "get", "names",
]  # fmt: skip

#: The basic game: `Rules()`.
BASIC = _BASIC

#: Based on John McLeod's rules at pagat.com.
STANDARD = Rules(
    opening_lead="left",
    must_break_spades=True,
    double_nil=True,
    blind_nil=True,
    blind_nil_deficit=100,
    exchange=True,
    exchange_bid="blind_nil",
    failed_nil_tricks="bags",
    must_exceed=False,
    floor=None,
)

#: Based on MSN Games' online Spades, the nearest published rules to Windows' Internet Spades.
INTERNET = Rules(
    opening_lead="left",
    must_break_spades=True,
    double_nil=True,
    blind_nil=True,
    failed_nil_tricks="bags",
    must_exceed=False,
)

#: Exactly one partner bids nil.
SUICIDE = INTERNET.replace(bidding="suicide", double_nil=False)

#: A seat bids nil, or the number of spades that it holds.
WHIZ = INTERNET.replace(bidding="whiz")

#: A seat bids the number of spades that it holds.
MIRROR = INTERNET.replace(bidding="mirror", blind_nil=False)

#: "Joker, joker, deuce" are the top trumps, and a team bids at least four.
JOKERS = STANDARD.replace(top_trumps=("BJ", "LJ", "2S"), min_team_bid=4)

#: Four players, each alone. Based on Bicycle's rules, with their optional bag penalty.
SOLO = Rules(
    solo=True,
    zero_bid="forbidden",
    set_penalty="none",
    opening_lead="left",
    must_break_spades=True,
    must_exceed=False,
    floor=None,
)

#: Three players, with 17 cards each.
THREE_PLAYERS = STANDARD.replace(players=3, exchange=False, blind_nil=False)

#: Two players, who draw their hands from the stock.
TWO_PLAYERS = STANDARD.replace(players=2, exchange=False, blind_nil=False)

#: "Joker, joker, deuce, deuce" are the top trumps: `JOKERS` with the deuce of diamonds too.
JOKERS_DEUCES = JOKERS.replace(top_trumps=("BJ", "LJ", "2D", "2S"))

#: A blend of American tournament rules: one bid for the team, blind six, ten for 200, a Boston
#: that wins the game, and out after three sets.
TOURNAMENT = Rules(
    top_trumps=JOKERS_DEUCES.top_trumps,
    bidding="team",
    zero_bid="plain",
    min_team_bid=4,
    blind_bid=6,
    opening_lead="left",
    must_break_spades=True,
    overtrick_points=0,
    ten_bid_bonus=100,
    boston_wins="bid",
    set_limit=3,
    must_exceed=False,
    floor=None,
)

_PRESETS = {name: rules for name, rules in globals().items() if name in __all__}


def names() -> tuple[str, ...]:
    """List the presets' names.

    >>> presets.names()[:3]
    ('BASIC', 'STANDARD', 'INTERNET')
    """
    return tuple(_PRESETS)


def get(name: str) -> Rules:
    """Return a preset by its name in any letter case, or raise `InvalidRulesError`.

    >>> presets.get("three players").hand_size
    17
    """
    key = instance("name", name, str).strip().upper().replace("-", "_").replace(" ", "_")
    if key not in _PRESETS:
        raise InvalidRulesError(unknown("preset", name, _PRESETS))
    rules: Rules = _PRESETS[key]
    return rules
