"""A second referee for Spades, written from the numbered rules alone.

It shares no code with the library, and is meant to be read beside the rules, so it is
plain wherever it could be fast. Cards ("AS") and actions ("bid 3") are text.
"""

import hashlib
import itertools
from types import SimpleNamespace

DEFAULTS = {
    "players": 4,
    "solo": False,
    "top_trumps": [],
    "removed": None,
    "bidding": "free",
    "bidding_order": "left",
    "zero_bid": "nil",
    "double_nil": False,
    "blind_nil": False,
    "blind_nil_deficit": None,
    "min_team_bid": 0,
    "cap_team_bid": False,
    "first_round_bids_itself": False,
    "blind_bid": None,
    "blind_bid_deficit": 100,
    "exact_total": True,
    "exchange": False,
    "exchange_deficit": 100,
    "exchange_bid": "any",
    "exchange_cards": 2,
    "opening_lead": "right",
    "must_break_spades": False,
    "spades_on_first_trick": True,
    "nil_bonus": 100,
    "blind_nil_bonus": 200,
    "failed_nil_tricks": "help",
    "set_penalty": "bid",
    "overtrick_points": 1,
    "bag_limit": 10,
    "bag_penalty": 100,
    "ten_bid_bonus": 0,
    "boston_bonus": 0,
    "blind_set_doubled": True,
    "ten_bid_penalty": 0,
    "boston_bid_stake": 0,
    "bags_reset": False,
    "target": 500,
    "floor": -200,
    "must_exceed": True,
    "max_rounds": None,
    "boston_wins": "never",
    "set_limit": None,
    "set_streak_limit": None,
    "custom": [],
}

RANKS = "23456789TJQKA"
USUAL_CARDS = [rank + suit for suit in "CDHS" for rank in RANKS]
JOKERS = ["LJ", "BJ"]


class RefusalError(Exception):
    """A move or a set of options is not allowed. The message is the reason."""


def with_defaults(options):
    """Every option by name, with the deck and the hand size that follow (rule 1.5)."""
    rules = SimpleNamespace(**DEFAULTS | options)
    rules.deck = deck_of(rules)
    rules.hand_size = len(rules.deck) // shares_of(rules)
    return rules


# 1. Table and deck


def teams_of(rules):
    """Rule 1.2."""
    if rules.players == 4 and not rules.solo:
        return [[0, 2], [1, 3]]
    return [[seat] for seat in range(rules.players)]


def suit_of(rules, card):
    """Rule 1.4."""
    return "S" if card in rules.top_trumps else card[1]


def shares_of(rules):
    """What the deck must divide by (rule 1.5)."""
    return 3 if rules.players == 3 else 4


def deck_of(rules):
    """The cards in play, in deck order (rules 1.3 to 1.6)."""
    ordinary = [card for card in USUAL_CARDS if card not in rules.top_trumps]
    cards = ordinary + rules.top_trumps[::-1]
    removed = rules.removed
    if removed is None:
        spare = [r + s for r in RANKS for s in "CHD" if r + s in ordinary]
        removed = spare[: len(cards) % shares_of(rules)]
    return [card for card in cards if card not in removed]


def clubs_of(rules):
    return [card for card in rules.deck if suit_of(rules, card) == "C"]


# 2. The deal


def keys(seed, round_number, count):
    """Rule 2.4."""
    text = f"spades/1/{round_number}/{seed}"
    stream = hashlib.shake_256(text.encode("utf-8")).digest(8 * count)
    return [int.from_bytes(stream[8 * i : 8 * i + 8], "big") for i in range(count)]


def shuffled(deck, seed, round_number, redeals):
    name = f"{round_number}.{redeals}" if redeals else round_number  # 9.3
    key_of = dict(zip(deck, keys(seed, name, len(deck)), strict=True))
    return sorted(deck, key=key_of.get)


# 3. Bidding


def tricks_bid(bid):
    return 0 if bid.endswith("nil") else int(bid.split()[1])


def is_blind_number(bid):
    return bid.startswith("blind") and bid != "blind nil"


def is_nil(rules, bid):
    """Rule 3.2. A bid of 0 is written "nil" even where it is an ordinary bid."""
    return tricks_bid(bid) == 0 and rules.zero_bid == "nil"


def open_bids(rules):
    """Rules 3.1 and 3.2."""
    zero = [] if rules.zero_bid == "forbidden" else ["nil"]
    return zero + [f"bid {tricks}" for tricks in range(1, rules.hand_size + 1)]


def contract_of(rules, bids):
    """The contract of a team with these bids, in bidding order (rules 3.10, 3.11 and 6.2)."""
    if None in bids:
        return None
    if is_blind_number(bids[0]):
        return tricks_bid(bids[0])
    if rules.bidding == "team":
        hint, second = bids
        return tricks_bid(hint if is_nil(rules, second) else second)
    return sum(tricks_bid(bid) for bid in bids)


def team_may_bid(rules, bids):
    """Whether these may be all of one team's bids, in order (rules 3.3 to 3.5)."""
    nils = sum(is_nil(rules, bid) for bid in bids)
    contract = contract_of(rules, bids)
    if nils == 2 and not rules.double_nil:
        return False
    if contract < rules.min_team_bid:
        return False
    if rules.cap_team_bid and contract > rules.hand_size:
        return False
    return nils == 1 or rules.bidding != "suicide"


def team_can_finish(rules, bids):
    """Whether a team that starts with these bids can end with legal ones (rule 3.6)."""
    still_to_bid = len(teams_of(rules)[0]) - len(bids)
    endings = itertools.product(open_bids(rules), repeat=still_to_bid)
    return any(team_may_bid(rules, [*bids, *ending]) for ending in endings)


# 6. Scoring


def score_team(rules, bids, tricks, bags, forfeit):
    """One team's round: its items, the bags that it then holds, and how it fared."""
    items = {"contract": 0, "nil": 0, "overtricks": 0, "bag_penalty": 0, "bonus": 0}
    every_trick = sum(tricks) == rules.hand_size and not forfeit
    if None in bids:  # 6.8
        items["contract"] = 10 * max(0, sum(tricks) - forfeit)
        boston = rules.boston_wins == "always" and every_trick
        return SimpleNamespace(items=items, bags=bags, made=None, boston=boston)

    counted = new_bags = 0
    failed_nil = False
    for bid, taken in zip(bids, tricks, strict=True):
        if is_nil(rules, bid):  # 6.1
            bonus = rules.blind_nil_bonus if bid == "blind nil" else rules.nil_bonus
            items["nil"] += bonus if taken == 0 else -bonus
            failed_nil = failed_nil or taken > 0
        if not is_nil(rules, bid) or rules.failed_nil_tricks == "help":  # 6.3
            counted += taken
        elif rules.failed_nil_tricks == "bags":
            new_bags += taken
    counted = max(0, counted - forfeit)  # 6.13

    contract = contract_of(rules, bids)
    made = counted >= contract  # 6.2
    if made:  # 6.4
        items["contract"] = 10 * contract
        new_bags += counted - contract
    elif rules.set_penalty == "bid":
        items["contract"] = -10 * contract
    elif rules.set_penalty == "shortfall":
        items["contract"] = -10 * (contract - counted)
    if is_blind_number(bids[0]) and (made or rules.blind_set_doubled):  # 6.9
        items["contract"] *= 2

    items["overtricks"] = new_bags * rules.overtrick_points  # 6.5
    bags += new_bags
    while rules.bag_limit is not None and bags >= rules.bag_limit:  # 6.6 and 6.11
        items["bag_penalty"] -= rules.bag_penalty
        bags = 0 if rules.bags_reset else bags - rules.bag_limit

    if contract >= 10:  # 6.7 and 6.10
        items["bonus"] += rules.ten_bid_bonus if made else -rules.ten_bid_penalty
    if every_trick:
        items["bonus"] += rules.boston_bonus
    if contract == rules.hand_size:
        items["bonus"] += rules.boston_bid_stake if made else -rules.boston_bid_stake

    boston = {  # 7.3
        "never": False,
        "bid": made and contract == rules.hand_size,
        "always": made and (contract == rules.hand_size or (every_trick and not failed_nil)),
    }[rules.boston_wins]
    return SimpleNamespace(items=items, bags=bags, made=made, boston=boston)


def count_sets(rules, sets, streak, made):
    """A team's sets and set streak after a round; `made` is None without bids (rule 6.12)."""
    if made is False and rules.set_limit is not None:
        sets += 1
    if made is not None and rules.set_streak_limit is not None:
        streak = 0 if made else streak + 1
    return sets, streak


# 7. The end


def is_out(rules, sets, streak):
    """Rule 7.4."""
    counts = [(sets, rules.set_limit), (streak, rules.set_streak_limit)]
    return any(limit is not None and count >= limit for count, limit in counts)


def end_of(rules, points, out, bostons, round_number):
    """The team that has won after this round and why, or None twice (rules 7.1 to 7.4)."""
    if any(bostons):
        return bostons.index(True), "boston"
    on_it = [] if rules.must_exceed else points
    due = {
        "sets": any(out),
        "target": rules.target is not None
        and (max(points) > rules.target or rules.target in on_it),
        "floor": rules.floor is not None and (min(points) < rules.floor or rules.floor in on_it),
        "rounds": rules.max_rounds is not None and round_number >= rules.max_rounds,
    }
    compared = [team for team in range(len(points)) if all(out) or not out[team]]
    most = max(points[team] for team in compared)
    leaders = [team for team in compared if points[team] == most]
    if any(due.values()) and len(leaders) == 1:
        return leaders[0], next(why for why in due if due[why])
    return None, None


# 8. Options that do not fit together


def objections(options):
    """The numbers of the rules of section 8 that these options break."""
    rules = with_defaults(options)
    deck, hand_size = rules.deck, rules.hand_size
    removed = rules.removed or []
    named = rules.top_trumps + removed
    partners = len(teams_of(rules)[0]) == 2
    nil = rules.zero_bid == "nil"
    suicide = rules.bidding == "suicide"
    whiz = rules.bidding == "whiz"
    mirror = rules.bidding == "mirror"
    team = rules.bidding == "team"
    blind = rules.blind_bid is not None
    exchange_asks = rules.exchange_bid if rules.exchange else "any"
    lowest_club = rules.opening_lead == "lowest_club"
    ends = [rules.floor, rules.target]
    amounts = [
        rules.nil_bonus,
        rules.blind_nil_bonus,
        rules.ten_bid_bonus,
        rules.boston_bonus,
        rules.bag_penalty,
        rules.blind_nil_deficit,
        rules.exchange_deficit,
        rules.min_team_bid,
        rules.blind_bid_deficit,
        rules.ten_bid_penalty,
        rules.boston_bid_stake,
    ]
    counts = [rules.bag_limit, rules.max_rounds, rules.exchange_cards]
    counts += [rules.blind_bid, rules.set_limit, rules.set_streak_limit]
    faults = [
        ("8.1", len(deck) % shares_of(rules) != 0 or hand_size < 1),
        ("8.1", len(set(named)) < len(named)),
        ("8.1", any(joker in removed for joker in JOKERS)),
        ("8.2", (rules.exchange or suicide) and not partners),
        ("8.2", rules.exchange and rules.exchange_cards > hand_size),
        ("8.3", (rules.blind_nil or suicide or whiz) and not nil),
        ("8.3", exchange_asks != "any" and not nil),
        ("8.3", exchange_asks == "blind_nil" and not rules.blind_nil),
        ("8.4", suicide and rules.double_nil),
        ("8.4", mirror and (rules.blind_nil or rules.zero_bid == "forbidden")),
        ("8.5", (whiz or mirror) and rules.min_team_bid != 0),
        ("8.5", (whiz or mirror) and (rules.cap_team_bid or rules.exchange)),
        ("8.5", (whiz or mirror) and partners and nil and not rules.double_nil),
        ("8.6", rules.players == 2 and (rules.blind_nil or lowest_club)),
        ("8.6", lowest_club and not clubs_of(rules)),
        ("8.7", rules.min_team_bid > hand_size),
        ("8.8", rules.target is None and rules.max_rounds is None),
        ("8.8", None not in ends and rules.floor >= rules.target),
        ("8.8", any(amount is not None and amount < 0 for amount in amounts)),
        ("8.8", any(count is not None and count < 1 for count in counts)),
        ("8.9", team and (not partners or rules.opening_lead == "high_bidder")),
        ("8.9", blind and (suicide or whiz or mirror or rules.players == 2)),
        ("8.9", rules.bidding_order == "teams" and not partners),
        ("8.9", blind and rules.blind_bid > hand_size),
        ("8.9", not rules.exact_total and (whiz or mirror)),
    ]
    numbers = {number for number, broken in faults if broken}
    return numbers if numbers or team_can_finish(rules, []) else {"8.7"}


# 9. Interruptions


def is_sure(rules, hand, unseen, may_lead_a_spade):
    """Rule 9.1."""

    def strengths(cards, suit):
        return sorted(rules.deck.index(c) for c in cards if suit_of(rules, c) == suit)[::-1]

    for suit in "CDHS":
        others = strengths(unseen, suit)
        highest = strengths(hand, suit)[: len(others)]
        if any(own < other for own in highest for other in others):
            return False
    spades, unseen_spades = len(strengths(hand, "S")), len(strengths(unseen, "S"))
    if unseen_spades and spades < len(hand):
        return spades >= unseen_spades and may_lead_a_spade
    return True


# 10. Custom rules: those that docs/conformance.md describes. One that narrows is given the game,
# the action, and the actions that earlier rules have left.


def reaches_eleven(game, bid, left):
    others = [other for other in game.bids if other]
    return len(others) < len(game.seats) - 1 or sum(map(tricks_bid, [*others, bid])) >= 11


def is_no_nil_with_the_ace(game, bid, left):
    return tricks_bid(bid) > 0 or game.is_hidden(game.turn) or "AS" not in game.hands[game.turn]


def beats_the_table(game, play, left):
    return game.trick_winner([*game.trick, [game.turn, play[-2:]]]) == game.turn


CUSTOM_BID_RULES = {
    "no-ones": lambda game, bid, left: tricks_bid(bid) != 1,
    "eleven": reaches_eleven,
    "no-nil-with-ace": is_no_nil_with_the_ace,
}
CUSTOM_CARD_RULES = {
    "must-beat": beats_the_table,
    "last-card": lambda game, play, left: play == left[-1],
}


def custom_points(rules, bids, tricks, fared):
    """Rule 10.2."""
    if None in bids:
        return 0
    is_double_nil = [is_nil(rules, bid) for bid in bids] == [True, True]
    is_ten = contract_of(rules, bids) >= 10
    points = {
        "double-nil": 200 if is_double_nil and not any(tricks) else 0,
        "ten-doubles": fared.items["contract"] if is_ten and fared.made else 0,
        "twice": sum(fared.items.values()),
    }
    return sum(points.get(name, 0) for name in rules.custom)


class Referee:
    """One game, changed in place by `deal`, `move` and the interruptions, and read by `facts`."""

    def __init__(
        self,
        options,
        *,
        dealer=0,
        lot=None,
        round_number=1,
        scores=None,
        sets=None,
        set_streaks=None,
    ):
        if objections(options):
            raise RefusalError("invalid_rules")
        self.rules = with_defaults(options)
        self.deck = self.rules.deck
        self.teams = teams_of(self.rules)
        self.hand_size = self.rules.hand_size
        self.seats = range(self.rules.players)
        self.dealer = dealer if lot is None else keys(lot, 0, 1)[0] % len(self.seats)
        self.round_number = round_number
        zeros = [0 for _ in self.teams]
        sets, set_streaks = sets or zeros, set_streaks or zeros
        for counts, limit in (
            (sets, self.rules.set_limit),
            (set_streaks, self.rules.set_streak_limit),
        ):
            if limit is None and any(counts):  # 6.12
                raise RefusalError("invalid_standing")
        self.standings = {
            "items": None,
            "scores": scores or [[0, 0] for _ in self.teams],
            "sets": sets,
            "set_streaks": set_streaks,
            "winner": None,
            "ending": None,
        }
        self.redeals = 0
        self.claimed = None  # the seat that claimed in the last round, and its cards
        self.adjustments = [*zeros]
        self.clear_table()

    def clear_table(self):
        self.phase = "deal" if self.standings["winner"] is None else "over"
        self.turn = None
        self.hands = [[] for _ in self.seats]
        self.stock = []
        self.discarded = [[] for _ in self.seats]
        self.looked = []
        self.hidden_for_nil = []  # the seats that rule 3.8 hides
        self.bids = [None for _ in self.seats]
        self.to_ask = []  # seats still to be offered the exchange
        self.givers = []  # seats still to give in this swap
        self.parcel = []  # cards given and not yet received
        self.gifts = []  # every (seat, card) given in this round
        self.trick = []
        self.played = []  # every card played in this round
        self.tricks_won = [0 for _ in self.seats]
        self.forfeits = [0 for _ in self.teams]

    # Who is who

    def left_of(self, seat):
        return (seat + 1) % len(self.seats)

    def from_dealers_left(self):
        return [(self.dealer + 1 + i) % len(self.seats) for i in self.seats]

    def bidding_order(self):
        """Rule 3.13."""
        *others, dealer = self.from_dealers_left()
        if self.rules.bidding_order == "teams":
            left, dealers_partner, lefts_partner = others
            return [left, lefts_partner, dealers_partner, dealer]
        return [dealer, *others] if self.rules.bidding_order == "dealer" else [*others, dealer]

    def team_of(self, seat):
        return next(team for team in self.teams if seat in team)

    def bidders(self, team):
        """A team's seats, in bidding order."""
        return [seat for seat in self.bidding_order() if seat in team]

    def contracts(self, bids):
        return [contract_of(self.rules, [bids[s] for s in self.bidders(t)]) for t in self.teams]

    def is_spade(self, card):
        return suit_of(self.rules, card) == "S"

    def meets(self, seat, deficit):
        """Rule 3.7."""
        others = [points for points, _ in self.standings["scores"]]
        own = others.pop(self.teams.index(self.team_of(seat)))
        return deficit is None or max(others) - own >= deficit

    # What is allowed

    def legal_actions(self):
        """Rule 10.1."""
        left = self.usual_actions()
        narrowing = {"bid": CUSTOM_BID_RULES, "play": CUSTOM_CARD_RULES}.get(self.phase, {})
        for allows in filter(None, map(narrowing.get, self.rules.custom)):
            left = [a for a in left if a == "look" or allows(self, a, left)] or left
        return left

    def usual_actions(self):
        numbers = range(1, self.hand_size + 1) if self.phase == "bid" else []
        actions = ["keep", "discard", "look", "blind nil", *(f"blind {n}" for n in numbers)]
        actions += ["nil", *(f"bid {n}" for n in numbers)]
        actions += ["decline", "exchange"]
        held = [] if self.turn is None else sorted(self.hands[self.turn], key=self.deck.index)
        actions += [f"{verb} {card}" for verb in ("give", "play") for card in held]
        return [action for action in actions if not self.refusal(self.turn, action)]

    def refusal(self, seat, action):
        """Why this seat may not do this now, or None if it may, custom rules apart."""
        verb, _, card = action.partition(" ")
        if self.phase == "over":
            return "game_over"
        if self.phase == "deal":
            return "wrong_phase"
        if seat != self.turn:
            return "not_your_turn"
        if verb not in self.verbs():
            return "wrong_phase"
        if self.phase == "bid":
            return self.bid_refusal(seat, action)
        if card and card not in self.hands[seat]:
            return "card_not_held"
        return self.play_refusal(seat, card) if self.phase == "play" else None

    def verbs(self):
        """The first words of the actions that this moment takes."""
        return {
            "draw": ["keep", "discard"],
            "bid": ["look", "blind", "nil", "bid"],
            "exchange": ["give"] if self.givers else ["decline", "exchange"],
            "play": ["play"],
        }[self.phase]

    def may_go_blind(self, seat):
        """Whether this seat's team may still go blind (rule 3.11)."""
        first = self.bidders(self.team_of(seat))[0]
        return (
            self.phase == "bid"
            and self.rules.blind_bid is not None
            and self.meets(seat, self.rules.blind_bid_deficit)
            and first not in self.looked
            and self.bids[first] is None
        )

    def is_hidden(self, seat):
        return seat in self.hidden_for_nil or self.may_go_blind(seat)

    def hidden_choices(self, seat):
        """Rules 3.8 and 3.11."""
        choices = ["look", "blind nil"] if seat in self.hidden_for_nil else ["look"]
        if self.may_go_blind(seat):
            numbers = range(self.rules.blind_bid, self.hand_size + 1)
            choices += [f"blind {n}" for n in numbers if n >= self.rules.min_team_bid]
        return choices

    def bid_refusal(self, seat, action):
        if action.startswith(("look", "blind")):
            if not self.is_hidden(seat):
                return "hand_not_hidden"
            return None if action in self.hidden_choices(seat) else "bid_not_allowed"
        if self.is_hidden(seat):
            return "hand_hidden"
        allowed = self.may_bid(seat, action) and not self.is_hooked(seat, action)
        return None if allowed else "bid_not_allowed"

    def is_hooked(self, seat, bid):
        """Whether rule 3.12 forbids this bid."""
        if self.rules.exact_total or not self.makes_exact_total(seat, bid):
            return False
        others = [other for other in open_bids(self.rules) if self.may_bid(seat, other)]
        return not all(self.makes_exact_total(seat, other) for other in others)

    def makes_exact_total(self, seat, bid):
        bids = [bid if s == seat else self.bids[s] for s in self.seats]
        return None not in bids and sum(self.contracts(bids)) == self.hand_size

    def may_bid(self, seat, bid):
        """Rules 3.1 to 3.6."""
        spades = sum(self.is_spade(card) for card in self.hands[seat])
        if bid not in open_bids(self.rules):
            return False
        if self.rules.bidding == "whiz" and tricks_bid(bid) not in (0, spades):  # 3.5
            return False
        if self.rules.bidding == "mirror" and tricks_bid(bid) != spades:
            return False
        so_far = [self.bids[member] for member in self.team_of(seat)]
        return team_can_finish(self.rules, [*filter(None, so_far), bid])

    def play_refusal(self, seat, card):
        rules = self.rules
        if not self.played and rules.opening_lead == "lowest_club":  # 5.1
            return None if card == clubs_of(rules)[0] else "must_lead_lowest_club"

        choices = self.hands[seat]
        if self.trick:  # 5.2
            led = suit_of(rules, self.trick[0][1])
            choices = [c for c in choices if suit_of(rules, c) == led] or choices
        if card not in choices:
            return "must_follow_suit"

        if self.is_spade(card) and not all(map(self.is_spade, choices)):
            broken = any(map(self.is_spade, self.played))
            if rules.must_break_spades and not self.trick and not broken:  # 5.4
                return "spades_not_broken"
            if not rules.spades_on_first_trick and sum(self.tricks_won) == 0:  # 5.5
                return "spade_on_first_trick"
        return None

    def claim_refusal(self, seat):
        """Rules 9.1 and 10.3."""
        if self.phase == "over":
            return "game_over"
        if self.phase != "deal" and seat != self.turn:
            return "not_your_turn"
        if self.phase != "play":
            return "wrong_phase"
        if self.trick or not self.played or CUSTOM_CARD_RULES.keys() & self.rules.custom:
            return "claim_not_sure"
        hand = self.hands[seat]
        unseen = [c for c in self.deck if c not in hand + self.played + self.discarded[seat]]
        may_lead = any(self.is_spade(c) and not self.play_refusal(seat, c) for c in hand)
        return None if is_sure(self.rules, hand, unseen, may_lead) else "claim_not_sure"

    # What follows

    def check_not_over(self, *, needs_a_round=False):
        if self.phase == "over":
            raise RefusalError("game_over")
        if needs_a_round and self.phase == "deal":
            raise RefusalError("wrong_phase")

    def claim(self, *, seat):
        """Rule 9.1."""
        if reason := self.claim_refusal(seat):
            raise RefusalError(reason)
        shown = sorted(self.hands[seat], key=self.deck.index)
        self.tricks_won[seat] += len(shown)
        self.finish_round()
        self.claimed = [seat, shown]

    def resign(self, *, seat):
        """Rule 9.2."""
        self.check_not_over()
        clockwise = [(seat + i) % len(self.seats) for i in self.seats]
        others = [
            self.teams.index(self.team_of(s)) for s in clockwise if s not in self.team_of(seat)
        ]
        points = [self.standings["scores"][team][0] for team in others]
        winner = others[points.index(max(points))]
        self.standings = self.standings | {"winner": winner, "ending": "resignation"}
        self.adjustments = [0 for _ in self.teams]
        self.clear_table()

    def redeal(self, *, next_dealer=False):
        """Rule 9.3."""
        self.check_not_over(needs_a_round=True)
        self.redeals += 1
        if next_dealer:
            self.dealer = self.left_of(self.dealer)
        self.clear_table()

    def penalize(self, *, team, forfeit=0, adjustment=0):
        """Rule 9.4."""
        self.check_not_over(needs_a_round=forfeit > 0)
        self.forfeits[team] += forfeit
        self.adjustments[team] += adjustment

    def deal(self, *, deck=None, seed=None, cut=0):
        """Rules 2.2 to 2.4."""
        if self.phase != "deal":
            raise RefusalError("game_over" if self.phase == "over" else "wrong_phase")
        cards = deck or shuffled(self.deck, seed, self.round_number, self.redeals)
        cards = cards[cut:] + cards[:cut]
        if len(self.seats) == 2:
            self.phase, self.turn, self.stock = "draw", self.left_of(self.dealer), cards
        else:
            for card, seat in zip(cards, itertools.cycle(self.from_dealers_left())):
                self.hands[seat].append(card)
            self.start_bidding()

    def move(self, seat, action):
        if reason := self.refusal(seat, action):
            raise RefusalError(reason)
        if self.rules.custom and action not in self.legal_actions():
            raise RefusalError("custom_rule")
        match action.split():
            case ["keep" | "discard"]:
                self.draw(seat, keep=action == "keep")
            case ["look"]:
                self.looked.append(seat)
                self.hidden_for_nil = [s for s in self.hidden_for_nil if s != seat]
            case ["decline"]:
                self.ask_next()
            case ["exchange"]:  # 4.2
                self.to_ask = [s for s in self.to_ask if s not in self.team_of(seat)]
                self.givers = [seat, (seat + 2) % 4]
            case ["give", card]:
                self.give(seat, card)
            case ["play", card]:
                self.play(seat, card)
            case _:
                self.bid(seat, action)

    def draw(self, seat, *, keep):
        """Rule 2.3."""
        top, following, *self.stock = self.stock
        self.hands[seat].append(top if keep else following)
        self.discarded[seat].append(following if keep else top)
        self.turn = self.left_of(seat)
        if not self.stock:
            self.start_bidding()

    def start_bidding(self):
        if self.rules.first_round_bids_itself and self.round_number == 1:  # 3.9
            self.start_play()
        else:
            self.phase, self.turn = "bid", self.bidding_order()[0]
            self.hidden_for_nil = [seat for seat in self.seats if self.stays_hidden(seat)]

    def stays_hidden(self, seat):
        """Rule 3.8."""
        return (
            self.rules.blind_nil
            and self.bids[seat] is None
            and self.meets(seat, self.rules.blind_nil_deficit)
            and self.may_bid(seat, "nil")
        )

    def bid(self, seat, bid):
        for bidder in self.team_of(seat) if is_blind_number(bid) else [seat]:  # 3.11
            self.bids[bidder] = bid
        self.hidden_for_nil = [s for s in self.hidden_for_nil if self.stays_hidden(s)]
        if None in self.bids:
            self.turn = next(s for s in self.bidding_order() if self.bids[s] is None)
        else:
            self.to_ask = [s for s in self.bidding_order() if self.may_exchange(s)]
            self.ask_next()

    def may_exchange(self, seat):
        """Rule 4.1."""
        rules, bid = self.rules, self.bids[seat]
        met = {"any": True, "nil": is_nil(rules, bid), "blind_nil": bid == "blind nil"}
        behind = self.meets(seat, rules.exchange_deficit)
        return rules.exchange and behind and met[rules.exchange_bid]

    def ask_next(self):
        """Rule 4.2."""
        if self.to_ask:
            self.phase, self.turn = "exchange", self.to_ask.pop(0)
        else:
            self.start_play()

    def give(self, seat, card):
        """Rule 4.3."""
        self.hands[seat].remove(card)
        self.parcel.append(card)
        self.gifts.append((seat, card))
        if len(self.parcel) == self.rules.exchange_cards:
            self.hands[(seat + 2) % 4] += self.parcel
            self.parcel = []
            self.givers.remove(seat)
            if self.givers:
                self.turn = self.givers[0]
            else:
                self.ask_next()

    def start_play(self):
        self.phase, self.turn = "play", self.opening_leader()

    def opening_leader(self):
        """Rule 5.1."""
        order, lead = self.bidding_order(), self.rules.opening_lead
        if lead == "right":
            return (self.dealer - 1) % len(self.seats)
        if lead == "lowest_club":
            return next(s for s in order if clubs_of(self.rules)[0] in self.hands[s])
        if lead == "high_bidder" and None not in self.bids:
            highest = max(tricks_bid(bid) for bid in self.bids)
            return next(s for s in order if tricks_bid(self.bids[s]) == highest)
        return self.left_of(self.dealer)

    def play(self, seat, card):
        self.hands[seat].remove(card)
        self.played.append(card)
        self.trick.append([seat, card])
        self.turn = self.left_of(seat)
        if len(self.trick) == len(self.seats):
            self.turn = self.trick_winner(self.trick)
            self.tricks_won[self.turn] += 1
            self.trick = []
        if not any(self.hands):
            self.finish_round()

    def trick_winner(self, trick):
        """Rule 5.3."""
        seat_of = {card: seat for seat, card in trick}
        suits = [suit_of(self.rules, card) for card in seat_of]
        best_suit = "S" if "S" in suits else suits[0]
        rivals = [card for card in seat_of if suit_of(self.rules, card) == best_suit]
        return seat_of[max(rivals, key=self.deck.index)]

    def finish_round(self):
        """Score the round, and end the game or pass the deal (rule 2.1)."""
        penalties = {"forfeits": self.forfeits, "adjustments": self.adjustments}
        self.standings = self.tally(bids=self.bids, tricks_won=self.tricks_won, **penalties)
        self.redeals, self.claimed, self.adjustments = 0, None, [0 for _ in self.teams]
        if self.standings["winner"] is None:
            self.dealer = self.left_of(self.dealer)
            self.round_number += 1
        self.clear_table()

    def tally(self, *, bids, tricks_won, forfeits=None, adjustments=None):
        """The standings that would follow a round with these bids, tricks and penalties."""
        rules, before = self.rules, self.standings
        after = {"items": [], "scores": [], "sets": [], "set_streaks": []}
        out, bostons = [], []
        for number, team in enumerate(self.teams):
            points, bags = before["scores"][number]
            team_bids = [bids[seat] for seat in self.bidders(team)]
            tricks = [tricks_won[seat] for seat in self.bidders(team)]
            fared = score_team(rules, team_bids, tricks, bags, forfeits[number] if forfeits else 0)
            if adjustments and adjustments[number]:  # 6.13
                fared.items["adjustment"] = adjustments[number]
            if custom := custom_points(rules, team_bids, tricks, fared):
                fared.items["custom"] = custom
            sets, streak = count_sets(
                rules, before["sets"][number], before["set_streaks"][number], fared.made
            )
            after["items"].append(fared.items)
            after["scores"].append([points + sum(fared.items.values()), fared.bags])
            after["sets"].append(sets)
            after["set_streaks"].append(streak)
            out.append(is_out(rules, sets, streak))
            bostons.append(fared.boston)
        points = [points for points, _ in after["scores"]]
        winner, ending = end_of(rules, points, out, bostons, self.round_number)
        return after | {"winner": winner, "ending": ending}

    def facts(self):
        """All that a conformance vector can expect, as JSON values that later moves leave alone."""
        return {
            "deck": self.deck,
            "hand_size": self.hand_size,
            "teams": self.teams,
            "round_number": self.round_number,
            "dealer": self.dealer,
            "phase": self.phase,
            "turn": self.turn,
            "legal": self.legal_actions(),
            "hands": [sorted(hand, key=self.deck.index) for hand in self.hands],
            "hidden": [seat for seat in self.seats if self.is_hidden(seat)],
            "offered": [
                self.stock[0] if self.stock and seat == self.turn else None for seat in self.seats
            ],
            "discarded": [[*cards] for cards in self.discarded],
            "bids": [*self.bids],
            "contracts": self.contracts(self.bids),
            "gifts_seen": [  # 4.4
                [c if giver in self.team_of(seat) else None for giver, c in self.gifts]
                for seat in self.seats
            ],
            "trick": [*self.trick],
            "tricks_won": [*self.tricks_won],
            "may_claim": [seat for seat in self.seats if not self.claim_refusal(seat)],
            "claimed": self.claimed,
            "forfeits": [*self.forfeits],
            "adjustments": [*self.adjustments],
            **self.standings,
        }
