"""A set of rules in plain English."""

from collections.abc import Iterator

from spades import Rules
from spades._values.words import counted, listed


def explain(rules: Rules) -> dict[str, list[str]]:
    """Give the sentences on each part of the game that these rules have."""
    parts = {
        "Table": _table,
        "Bidding": _bidding,
        "Exchange": _exchange,
        "Play": _play,
        "Scoring": _scoring,
        "The end": _end,
    }
    return {title: sentences for title, part in parts.items() if (sentences := [*part(rules)])}


def _has_partners(rules: Rules) -> bool:
    return len(rules.teams) < rules.players


def _side(rules: Rules) -> str:
    return "team" if _has_partners(rules) else "player"


def _if_behind(rules: Rules, deficit: int | None) -> str:
    if deficit is None:
        return "at any score"
    who = "their team is" if _has_partners(rules) else "they are"
    return f"if {who} at least {counted(deficit, 'point')} behind"


def _table(rules: Rules) -> Iterator[str]:
    if _has_partners(rules):
        yield f"Four play in two teams, {rules.team_name(0)} and {rules.team_name(1)}."
    else:
        yield f"There are {rules.players} players, each alone."
    usual = Rules().deck
    changes = [
        f", {word} {listed(cards, 'and')}"
        for word, cards in (
            ("with", [card for card in rules.top_trumps if card not in usual]),
            ("without", [card for card in usual if card not in rules.deck]),
        )
        if cards
    ]
    yield f"The deck is the usual {len(usual)} cards{''.join(changes)}."
    if rules.players == 2:
        yield f"Each player draws {counted(rules.hand_size, 'card')} from the stock: see the top"
        yield "card, then keep it and discard the next, or discard it and take the next."
    else:
        yield f"Each player is dealt {counted(rules.hand_size, 'card')}."


def _bidding(rules: Rules) -> Iterator[str]:
    yield (
        "From the dealer's left, each player bids "
        + {
            "free": "a number of tricks.",
            "suicide": "a number of tricks, and exactly one of two partners must bid nil.",
            "whiz": "nil or the number of spades that they hold.",
            "mirror": "the number of spades that they hold.",
        }[rules.bidding]
    )
    yield {
        "nil": "A bid of 0 is nil, a promise to take no trick.",
        "plain": "A bid of 0 is an ordinary bid: there is no nil.",
        "forbidden": "Nobody may bid 0.",
    }[rules.zero_bid]
    if _has_partners(rules) and rules.zero_bid == "nil":
        yield f"Partners may {'' if rules.double_nil else 'not '}both bid nil."
    if rules.blind_nil:
        yield "A player may bid blind nil, before looking at the cards,"
        yield f"{_if_behind(rules, rules.blind_nil_deficit)}."
    if rules.min_team_bid:
        yield f"A {_side(rules)} must bid at least {rules.min_team_bid} in all."
    if rules.cap_team_bid:
        yield f"A {_side(rules)} may bid at most {rules.hand_size} in all."
    if rules.first_round_bids_itself:
        yield "Round 1 has no bids, and scores 10 points a trick."


def _exchange(rules: Rules) -> Iterator[str]:
    if rules.exchange:
        who = {"any": "any player", "nil": "a nil bidder", "blind_nil": "a blind nil bidder"}
        yield f"After the bidding, {who[rules.exchange_bid]} may give the partner"
        yield f"{counted(rules.exchange_cards, 'card')} and get as many back,"
        yield f"{_if_behind(rules, rules.exchange_deficit)}. A team swaps at most once a round."


def _play(rules: Rules) -> Iterator[str]:
    yield {
        "right": "The player on the dealer's right leads first.",
        "left": "The player on the dealer's left leads first.",
        "high_bidder": "The highest bidder leads first; on a tie, the earliest.",
        "lowest_club": f"Whoever holds the lowest club, {rules.deck[0]}, leads it first.",
    }[rules.opening_lead]
    yield "Follow suit if you can. The highest spade wins the trick, or with no spade the highest"
    yield "card of the suit led, and the winner leads next."
    if rules.top_trumps:
        yield "These count as spades and beat all others, highest first:"
        yield f"{listed(rules.top_trumps, 'and')}."
    if rules.must_break_spades:
        yield "No spade may be led until one has been played, unless the leader has nothing else."
    else:
        yield "Spades need not be broken before they are led."
    if not rules.spades_on_first_trick:
        yield "No spade may go on the first trick from a player who has another legal card."


def _scoring(rules: Rules) -> Iterator[str]:
    bid = "the sum of its bids" if _has_partners(rules) else "their bid"
    yield f"A {_side(rules)}'s contract is {bid}. Making it wins 10 points a trick bid;"
    yield {
        "bid": "failing loses as much.",
        "shortfall": "failing loses 10 a trick short.",
        "none": "failing scores nothing.",
    }[rules.set_penalty]
    yield f"Each trick beyond it is a bag, worth {counted(rules.overtrick_points, 'point')}."
    if rules.bag_limit is None:
        yield "Bags bring no penalty."
    else:
        yield f"Bags carry over, and a {_side(rules)} loses {counted(rules.bag_penalty, 'point')}"
        yield f"for every {counted(rules.bag_limit, 'bag')}."
    if rules.zero_bid == "nil":
        blind = f", and a blind nil {rules.blind_nil_bonus}" if rules.blind_nil else ""
        yield f"A nil wins or loses {counted(rules.nil_bonus, 'point')}{blind}."
        yield (
            "The tricks of a failed nil "
            + {
                "help": "count toward the contract.",
                "bags": "are bags, and do not count toward the contract.",
                "ignored": "count for nothing.",
            }[rules.failed_nil_tricks]
        )
    if rules.ten_bid_bonus:
        yield f"Making a contract of 10 or more wins {rules.ten_bid_bonus} more."
    if rules.boston_bonus:
        yield f"Taking every trick wins {rules.boston_bonus} more."


def _end(rules: Rules) -> Iterator[str]:
    high, low = ("more than", "less than") if rules.must_exceed else ("at least", "at most")
    ends = [
        f"when a {_side(rules)} has {word} {counted(points, 'point')}"
        for word, points in ((high, rules.target), (low, rules.floor))
        if points is not None
    ]
    if rules.max_rounds is not None:
        ends.append(f"after {counted(rules.max_rounds, 'round')}")
    yield f"The game ends {listed(ends)}."
    yield "The highest score wins; on a tie, another round is played."
