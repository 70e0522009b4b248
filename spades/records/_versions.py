"""The versions of the record format.

Version 1 states the options of release 1.0.0. Version 2 adds any later option that differs from
its default, a team's counts of sets, and tags. Defaults never change, so a new option needs no
new version.
"""

from collections.abc import Mapping
from typing import Any

from spades import Rules

NEWEST = 2

FIRST_OPTIONS = (
    "players", "solo", "top_trumps", "removed", "bidding", "zero_bid", "double_nil", "blind_nil",
    "blind_nil_deficit", "min_team_bid", "cap_team_bid", "first_round_bids_itself", "exchange",
    "exchange_deficit", "exchange_bid", "exchange_cards", "opening_lead", "must_break_spades",
    "spades_on_first_trick", "nil_bonus", "blind_nil_bonus", "failed_nil_tricks", "set_penalty",
    "overtrick_points", "bag_limit", "bag_penalty", "ten_bid_bonus", "boston_bonus", "target",
    "floor", "must_exceed", "max_rounds",
)  # fmt: skip


def stated_options(rules: Rules) -> dict[str, Any]:
    """Give the options that a record states."""
    every = rules.to_dict()
    return {name: every[name] for name in FIRST_OPTIONS} | rules._changed()


def version_needed(rules: Rules, tags: Mapping[str, str]) -> int:
    """Give the oldest version that can hold a record, so that older programs go on reading it."""
    has_later_option = len(stated_options(rules)) > len(FIRST_OPTIONS) or rules.bidding == "team"
    return 2 if has_later_option or tags else 1
