"""Signs that a game has reached a rule. Two engines agree on a rule only if play comes to it."""

from operator import gt, lt

from tests.proofs.referee import (
    CUSTOM_BID_RULES,
    CUSTOM_CARD_RULES,
    is_blind_number,
    is_nil,
    suit_of,
    teams_of,
)


class Moment:
    """A step that was tried, with the referee and its facts before and after the step."""

    def __init__(self, referee, before, method, step, refused, after):
        rules, self.referee, self.method = referee.rules, referee, None if refused else method
        self.rules, self.before, self.refused, self.after = rules, before, refused, after
        self.step = {} if refused else step
        self.action = self.step.get("action", "")
        self.ends_play = before["phase"] == "play" != after["phase"]
        self.scored = self.ends_play and method in ("move", "claim")
        self.items = after["items"] if self.scored else []

    def enters(self, phase):
        return self.before["phase"] != phase == self.after["phase"]

    def scores(self, item, test=bool):
        """Whether the round ends, with such points under this item for some team."""
        return any(test(items.get(item, 0)) for items in self.items)

    def partners_bid(self):
        """The bid of the partner of the seat that is now to choose a bid."""
        seat = self.after["turn"]
        if self.after["phase"] == "bid" and seat not in self.after["hidden"]:
            return self.after["bids"][(seat + 2) % 4] if partners(self.rules) else None
        return None

    def withholds(self, bid):
        """Whether the seat to bid sees its hand, and may not make this bid."""
        after = self.after
        sees = after["phase"] == "bid" and after["turn"] not in after["hidden"]
        return sees and bid not in after["legal"]

    def hooked(self):
        """Whether the last bidder is denied a bid between two that it may make."""
        numbers = [int(bid[4:]) for bid in self.after["legal"] if bid.startswith("bid")]
        return numbers and len(numbers) <= numbers[-1] - numbers[0]

    def outcomes(self):
        """For each team in a round that ends: its contract, whether it is blind, and its items."""
        if not self.scored or None in self.before["bids"]:
            return []
        blind = [is_blind_number(self.before["bids"][team[0]]) for team in self.before["teams"]]
        return list(zip(self.before["contracts"], blind, self.items, strict=True))

    def changes(self, counts, compare):
        return any(map(compare, self.after[counts], self.before[counts]))

    def holds_the_only_spades(self):
        """Whether the seat on lead holds nothing but spades, and no other seat has one."""
        hands = self.before["hands"]
        return not self.before["trick"] and all(
            self.referee.is_spade(card) == (seat == self.before["turn"])
            for seat, hand in enumerate(hands)
            for card in hand
        )

    def trumps(self):
        """Whether a spade is played to a trick of another suit."""
        if not self.action.startswith("play") or not self.before["trick"]:
            return False
        led, card = self.before["trick"][0][1], self.action[-2:]
        return suit_of(self.rules, card) == "S" != suit_of(self.rules, led)

    def is_narrowed(self, phase):
        """Whether a custom rule has taken away one of the actions of the seat that is to act."""
        return self.after["phase"] == phase and self.after["legal"] != self.referee.usual_actions()

    def fails_a_nil(self):
        bids, won = self.before["bids"], self.before["tricks_won"]
        return self.scored and any(
            bid and is_nil(self.rules, bid) and n for bid, n in zip(bids, won, strict=True)
        )


def always(rules):
    return True


def partners(rules):
    return len(teams_of(rules)[0]) == 2


def nil(rules):
    return rules.zero_bid == "nil"


def narrows_cards(rules):
    return CUSTOM_CARD_RULES.keys() & rules.custom


def short(rules):
    """Any game may be interrupted, but only quick ones are played until every kind has come up."""
    return rules.hand_size <= 4 and rules.bidding == "free"


def has_claims(rules):
    return short(rules) and not narrows_cards(rules)


# For each sign: the rules under which it can be seen, and the moments that show it.
SIGNS = {
    "1.4 a top trump is played": (
        lambda r: r.top_trumps,
        lambda m: m.action[5:] in m.rules.top_trumps,
    ),
    "2.1 the deal moves": (always, lambda m: m.before["dealer"] != m.after["dealer"]),
    "2.2 a cut": (always, lambda m: m.step.get("cut")),
    "2.3 a card is kept": (lambda r: r.players == 2, lambda m: m.action == "keep"),
    "2.3 a card is discarded": (lambda r: r.players == 2, lambda m: m.action == "discard"),
    "2.4 a seeded shuffle": (always, lambda m: "seed" in m.step),
    "3.1 a bid is refused": (always, lambda m: m.refused == "bid_not_allowed"),
    "3.2 a bid of 0": (lambda r: r.zero_bid != "forbidden", lambda m: m.action == "nil"),
    "3.2 0 is forbidden": (lambda r: r.zero_bid == "forbidden", lambda m: m.withholds("nil")),
    "3.3 no second nil": (
        lambda r: partners(r) and nil(r) and not r.double_nil,
        lambda m: m.partners_bid() in ("nil", "blind nil") and m.withholds("nil"),
    ),
    "3.4 the least bid": (lambda r: r.min_team_bid > 1, lambda m: m.withholds("bid 1")),
    "3.4 the cap": (lambda r: r.cap_team_bid, lambda m: m.withholds(f"bid {m.rules.hand_size}")),
    "3.5 a forced bid": (
        lambda r: r.bidding in ("suicide", "whiz", "mirror"),
        lambda m: m.withholds("bid 1"),
    ),
    "3.6 a first bid that would leave the partner none": (
        lambda r: r.bidding == "suicide" and r.min_team_bid > 1,
        lambda m: not m.partners_bid() and m.withholds("bid 1"),
    ),
    "3.7 only the team that is behind may bid blind": (
        lambda r: r.blind_nil and r.blind_nil_deficit,
        lambda m: m.enters("bid") and 0 < len(m.after["hidden"]) < m.rules.players,
    ),
    "3.8 a look": (lambda r: r.blind_nil, lambda m: m.action == "look"),
    "3.8 a blind nil": (lambda r: r.blind_nil, lambda m: m.action == "blind nil"),
    "3.9 a round bids itself": (
        lambda r: r.first_round_bids_itself,
        lambda m: m.enters("play") and None in m.after["bids"],
    ),
    "3.10 a second bid replaces a hint": (
        lambda r: r.bidding == "team",
        lambda m: (
            m.action.startswith("bid")
            and int(m.action[4:]) in m.after["contracts"]
            and m.after["phase"] != "bid"
        ),
    ),
    "3.11 only the team that is behind may go blind": (
        lambda r: r.blind_bid and r.blind_bid_deficit and not r.blind_nil,
        lambda m: m.enters("bid") and 0 < len(m.after["hidden"]) < m.rules.players,
    ),
    "3.11 a blind number": (lambda r: r.blind_bid, lambda m: is_blind_number(m.action)),
    "3.12 the exact total is denied": (lambda r: not r.exact_total, Moment.hooked),
    "3.13 the dealer bids first": (
        lambda r: r.bidding_order == "dealer",
        lambda m: m.enters("bid") and m.after["turn"] == m.after["dealer"],
    ),
    "4.1 a swap is offered": (lambda r: r.exchange, lambda m: m.enters("exchange")),
    "4.2 a swap is declined": (lambda r: r.exchange, lambda m: m.action == "decline"),
    "4.3 a swap is finished": (
        lambda r: r.exchange,
        lambda m: m.action.startswith("give") and m.enters("play"),
    ),
    "4.4 a gift is unseen": (
        lambda r: r.exchange,
        lambda m: any(None in seen for seen in m.after["gifts_seen"]),
    ),
    "5.1 the first lead": (always, lambda m: m.enters("play")),
    "5.1 the lowest club": (
        lambda r: r.opening_lead == "lowest_club",
        lambda m: m.refused == "must_lead_lowest_club",
    ),
    "5.2 a renege is refused": (always, lambda m: m.refused == "must_follow_suit"),
    "5.3 a trick is trumped": (always, Moment.trumps),
    "5.4 spades are not broken": (
        lambda r: r.must_break_spades,
        lambda m: m.refused == "spades_not_broken",
    ),
    "5.5 a spade on the first trick": (
        lambda r: not r.spades_on_first_trick,
        lambda m: m.refused == "spade_on_first_trick",
    ),
    "6.1 a nil is scored": (nil, lambda m: m.scores("nil")),
    "6.2 a contract is made": (always, lambda m: m.scores("contract", lambda points: points > 0)),
    "6.3 a nil bidder takes a trick": (nil, Moment.fails_a_nil),
    "6.4 a contract fails": (
        always,
        lambda m: m.scores(
            "contract", lambda points: points < 0 or (points == 0 and m.rules.set_penalty == "none")
        ),
    ),
    "6.5 a bag": (lambda r: r.overtrick_points, lambda m: m.scores("overtricks")),
    "6.6 the bag penalty": (
        lambda r: r.bag_limit and r.bag_penalty,
        lambda m: m.scores("bag_penalty"),
    ),
    "6.7 a bonus": (
        lambda r: r.ten_bid_bonus or r.boston_bonus,
        lambda m: m.scores("bonus", lambda points: points > 0),
    ),
    "6.8 a round without bids is scored": (
        lambda r: r.first_round_bids_itself,
        lambda m: m.scored and None in m.before["bids"],
    ),
    "6.9 a blind contract is made": (
        lambda r: r.blind_bid,
        lambda m: any(blind and items["contract"] > 0 for _, blind, items in m.outcomes()),
    ),
    "6.9 a blind set is doubled": (
        lambda r: r.blind_bid and r.blind_set_doubled,
        lambda m: any(items["contract"] == -20 * n < 0 for n, _, items in m.outcomes()),
    ),
    "6.9 a blind set is not doubled": (
        lambda r: r.blind_bid and not r.blind_set_doubled,
        lambda m: any(blind and items["contract"] < 0 for _, blind, items in m.outcomes()),
    ),
    "6.10 the ten-bid penalty": (
        lambda r: r.ten_bid_penalty,
        lambda m: any(
            n >= 10 and n != m.rules.hand_size and items["bonus"] < 0
            for n, _, items in m.outcomes()
        ),
    ),
    "6.10 a Boston's stake": (
        lambda r: r.boston_bid_stake,
        lambda m: any(n == m.rules.hand_size for n, _, _ in m.outcomes()),
    ),
    "6.11 bags reset": (lambda r: r.bags_reset, lambda m: m.scores("bag_penalty")),
    "6.12 a set is counted": (lambda r: r.set_limit, lambda m: m.changes("sets", gt)),
    "6.12 a streak grows": (lambda r: r.set_streak_limit, lambda m: m.changes("set_streaks", gt)),
    "6.12 a streak ends": (lambda r: r.set_streak_limit, lambda m: m.changes("set_streaks", lt)),
    "6.13 a forfeit is scored": (short, lambda m: m.scored and any(m.before["forfeits"])),
    "6.13 an adjustment is scored": (short, lambda m: m.scores("adjustment")),
    "7.1 the game ends": (always, lambda m: m.after["ending"] in ("target", "floor", "rounds")),
    "7.2 a finished game takes no move": (always, lambda m: m.refused == "game_over"),
    "7.3 a Boston wins": (
        lambda r: r.boston_wins != "never",
        lambda m: m.after["ending"] == "boston",
    ),
    "7.4 a team is out": (
        lambda r: r.set_limit or r.set_streak_limit,
        lambda m: m.after["ending"] == "sets",
    ),
    "9.1 several tricks are claimed": (
        has_claims,
        lambda m: m.method == "claim" and len(m.after["claimed"][1]) > 1,
    ),
    "9.1 a claim is refused": (short, lambda m: m.refused == "claim_not_sure"),
    "9.2 a seat resigns": (short, lambda m: m.method == "resign"),
    "9.3 a redeal is shuffled": (short, lambda m: "seed" in m.step and m.referee.redeals),
    "9.3 a redeal passes the deal": (short, lambda m: m.step.get("next_dealer")),
    "9.4 a penalty waits": (short, lambda m: m.method == "penalize"),
    "9.4 an adjustment outlasts a redeal": (
        short,
        lambda m: m.method == "redeal" and any(m.after["adjustments"]),
    ),
    "10.1 a bid is taken away": (
        lambda r: CUSTOM_BID_RULES.keys() & r.custom,
        lambda m: m.is_narrowed("bid"),
    ),
    "10.1 a blind bid is taken away": (
        lambda r: "no-ones" in r.custom and r.blind_bid == 1,
        lambda m: m.is_narrowed("bid") and "look" in m.after["legal"],
    ),
    "10.1 a card is taken away": (narrows_cards, lambda m: m.is_narrowed("play")),
    "10.1 a move is refused": (narrows_cards, lambda m: m.refused == "custom_rule"),
    "10.2 custom points": (lambda r: "twice" in r.custom, lambda m: m.scores("custom")),
    "10.3 a seat with nothing but spades may not claim": (
        narrows_cards,
        lambda m: m.refused == "claim_not_sure" and m.holds_the_only_spades(),
    ),
}


def possible(rules):
    """The signs that a game under these rules can show."""
    return {sign for sign, (applies, _) in SIGNS.items() if applies(rules)}


def shown(moment, signs):
    """Which of these signs this moment shows."""
    return {sign for sign in signs if SIGNS[sign][1](moment)}
