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
    "zero_bid": "nil",
    "double_nil": False,
    "blind_nil": False,
    "blind_nil_deficit": None,
    "min_team_bid": 0,
    "cap_team_bid": False,
    "first_round_bids_itself": False,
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
    "target": 500,
    "floor": -200,
    "must_exceed": True,
    "max_rounds": None,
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


def shuffled(deck, seed, round_number):
    key_of = dict(zip(deck, keys(seed, round_number, len(deck)), strict=True))
    return sorted(deck, key=key_of.get)


# 3. Bidding


def tricks_bid(bid):
    return 0 if bid in ("nil", "blind nil") else int(bid.removeprefix("bid "))


def is_nil(rules, bid):
    """Rule 3.2. A bid of 0 is written "nil" even where it is an ordinary bid."""
    return tricks_bid(bid) == 0 and rules.zero_bid == "nil"


def open_bids(rules):
    """Rules 3.1 and 3.2."""
    zero = [] if rules.zero_bid == "forbidden" else ["nil"]
    return zero + [f"bid {tricks}" for tricks in range(1, rules.hand_size + 1)]


def team_may_bid(rules, bids):
    """Whether these may be all of one team's bids (rules 3.3 to 3.5)."""
    nils = sum(is_nil(rules, bid) for bid in bids)
    total = sum(tricks_bid(bid) for bid in bids)
    if nils == 2 and not rules.double_nil:
        return False
    if total < rules.min_team_bid:
        return False
    if rules.cap_team_bid and total > rules.hand_size:
        return False
    return nils == 1 or rules.bidding != "suicide"


def team_can_finish(rules, bids):
    """Whether a team that starts with these bids can end with legal ones (rule 3.6)."""
    still_to_bid = len(teams_of(rules)[0]) - len(bids)
    endings = itertools.product(open_bids(rules), repeat=still_to_bid)
    return any(team_may_bid(rules, [*bids, *ending]) for ending in endings)


# 6. Scoring


def score_team(rules, bids, tricks, bags):
    """One team's items for a round, and the bags that it then holds."""
    items = {"contract": 0, "nil": 0, "overtricks": 0, "bag_penalty": 0, "bonus": 0}
    if None in bids:  # 6.8
        return items | {"contract": 10 * sum(tricks)}, bags

    counted = new_bags = 0
    for bid, taken in zip(bids, tricks, strict=True):
        if is_nil(rules, bid):  # 6.1
            bonus = rules.blind_nil_bonus if bid == "blind nil" else rules.nil_bonus
            items["nil"] += bonus if taken == 0 else -bonus
        if not is_nil(rules, bid) or rules.failed_nil_tricks == "help":  # 6.3
            counted += taken
        elif rules.failed_nil_tricks == "bags":
            new_bags += taken

    contract = sum(tricks_bid(bid) for bid in bids)  # 6.2
    made = counted >= contract
    if made:  # 6.4
        items["contract"] = 10 * contract
        new_bags += counted - contract
    elif rules.set_penalty == "bid":
        items["contract"] = -10 * contract
    elif rules.set_penalty == "shortfall":
        items["contract"] = -10 * (contract - counted)

    for _ in range(new_bags):  # 6.5 and 6.6
        items["overtricks"] += rules.overtrick_points
        bags += 1
        if bags == rules.bag_limit:
            items["bag_penalty"] -= rules.bag_penalty
            bags = 0

    if made and contract >= 10:  # 6.7
        items["bonus"] += rules.ten_bid_bonus
    if sum(tricks) == rules.hand_size:
        items["bonus"] += rules.boston_bonus
    return items, bags


# 7. The end


def winner_of(rules, points, round_number):
    """The team that has won after this round, or None (rules 7.1 and 7.2)."""
    most, least = max(points), min(points)
    due = [
        rules.target is not None and most > rules.target,
        rules.floor is not None and least < rules.floor,
        not rules.must_exceed and (rules.target in points or rules.floor in points),
        rules.max_rounds is not None and round_number >= rules.max_rounds,
    ]
    return points.index(most) if any(due) and points.count(most) == 1 else None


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
    ]
    counts = [rules.bag_limit, rules.max_rounds, rules.exchange_cards]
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
    ]
    numbers = {number for number, broken in faults if broken}
    return numbers if numbers or team_can_finish(rules, []) else {"8.7"}


class Referee:
    """One game, changed in place by `deal` and `move`, and read through `facts`."""

    def __init__(self, options, *, dealer=0, lot=None, round_number=1, scores=None):
        if objections(options):
            raise RefusalError("invalid_rules")
        self.rules = with_defaults(options)
        self.deck = self.rules.deck
        self.teams = teams_of(self.rules)
        self.hand_size = self.rules.hand_size
        self.seats = range(self.rules.players)
        self.dealer = dealer if lot is None else keys(lot, 0, 1)[0] % len(self.seats)
        self.round_number = round_number
        scores = scores or [[0, 0] for _ in self.teams]
        self.standings = {"items": None, "scores": scores, "winner": None}
        self.clear_table()

    def clear_table(self):
        self.phase = "deal" if self.standings["winner"] is None else "over"
        self.turn = None
        self.hands = [[] for _ in self.seats]
        self.stock = []
        self.discarded = [[] for _ in self.seats]
        self.hidden = []
        self.bids = [None for _ in self.seats]
        self.to_ask = []  # seats still to be offered the exchange
        self.givers = []  # seats still to give in this swap
        self.parcel = []  # cards given and not yet received
        self.gifts = []  # every (seat, card) given in this round
        self.trick = []
        self.played = []  # every card played in this round
        self.tricks_won = [0 for _ in self.seats]

    # Who is who

    def left_of(self, seat):
        return (seat + 1) % len(self.seats)

    def bidding_order(self):
        return [(self.dealer + 1 + i) % len(self.seats) for i in self.seats]

    def team_of(self, seat):
        return next(team for team in self.teams if seat in team)

    def is_spade(self, card):
        return suit_of(self.rules, card) == "S"

    def meets(self, seat, deficit):
        """Rule 3.7."""
        others = [points for points, _ in self.standings["scores"]]
        own = others.pop(self.teams.index(self.team_of(seat)))
        return deficit is None or max(others) - own >= deficit

    # What is allowed

    def legal_actions(self):
        actions = ["keep", "discard", "look", "blind nil", "nil"]
        actions += [f"bid {tricks}" for tricks in range(1, self.hand_size + 1)]
        actions += ["decline", "exchange"]
        held = [] if self.turn is None else sorted(self.hands[self.turn], key=self.deck.index)
        actions += [f"{verb} {card}" for verb in ("give", "play") for card in held]
        return [action for action in actions if not self.refusal(self.turn, action)]

    def refusal(self, seat, action):
        """Why this seat may not do this now, or None if it may."""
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

    def bid_refusal(self, seat, action):
        if action in ("look", "blind nil"):  # 3.8
            return None if seat in self.hidden else "hand_not_hidden"
        if seat in self.hidden:
            return "hand_hidden"
        return None if self.may_bid(seat, action) else "bid_not_allowed"

    def may_bid(self, seat, bid):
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

    # What follows

    def deal(self, *, deck=None, seed=None, cut=0):
        """Rules 2.2 to 2.4."""
        if self.phase != "deal":
            raise RefusalError("game_over" if self.phase == "over" else "wrong_phase")
        cards = deck or shuffled(self.deck, seed, self.round_number)
        cards = cards[cut:] + cards[:cut]
        if len(self.seats) == 2:
            self.phase, self.turn, self.stock = "draw", self.left_of(self.dealer), cards
        else:
            for card, seat in zip(cards, itertools.cycle(self.bidding_order())):
                self.hands[seat].append(card)
            self.start_bidding()

    def move(self, seat, action):
        if reason := self.refusal(seat, action):
            raise RefusalError(reason)
        match action.split():
            case ["keep" | "discard"]:
                self.draw(seat, keep=action == "keep")
            case ["look"]:
                self.hidden.remove(seat)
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
            self.phase, self.turn = "bid", self.left_of(self.dealer)
            self.hidden = [seat for seat in self.seats if self.stays_hidden(seat)]

    def stays_hidden(self, seat):
        """Rule 3.8."""
        return (
            self.rules.blind_nil
            and self.bids[seat] is None
            and self.meets(seat, self.rules.blind_nil_deficit)
            and self.may_bid(seat, "nil")
        )

    def bid(self, seat, bid):
        self.bids[seat] = bid
        self.hidden = [s for s in self.hidden if self.stays_hidden(s)]
        self.turn = self.left_of(seat)
        if None not in self.bids:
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
            self.turn = self.trick_winner()
            self.tricks_won[self.turn] += 1
            self.trick = []
        if not any(self.hands):
            self.finish_round()

    def trick_winner(self):
        """Rule 5.3."""
        seat_of = {card: seat for seat, card in self.trick}
        suits = [suit_of(self.rules, card) for card in seat_of]
        best_suit = "S" if "S" in suits else suits[0]
        rivals = [card for card in seat_of if suit_of(self.rules, card) == best_suit]
        return seat_of[max(rivals, key=self.deck.index)]

    def finish_round(self):
        """Score the round, and end the game or pass the deal (rule 2.1)."""
        self.standings = self.tally(bids=self.bids, tricks_won=self.tricks_won)
        if self.standings["winner"] is None:
            self.dealer = self.left_of(self.dealer)
            self.round_number += 1
        self.clear_table()

    def tally(self, *, bids, tricks_won):
        """The standings that would follow a round with these bids and tricks."""
        items, scores = [], []
        before = self.standings["scores"]
        for team, (points, bags) in zip(self.teams, before, strict=True):
            team_bids = [bids[seat] for seat in team]
            team_tricks = [tricks_won[seat] for seat in team]
            team_items, bags_now = score_team(self.rules, team_bids, team_tricks, bags)
            items.append(team_items)
            scores.append([points + sum(team_items.values()), bags_now])
        winner = winner_of(self.rules, [p for p, _ in scores], self.round_number)
        return {"items": items, "scores": scores, "winner": winner}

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
            "hidden": [*self.hidden],
            "offered": [
                self.stock[0] if self.stock and seat == self.turn else None for seat in self.seats
            ],
            "discarded": [[*cards] for cards in self.discarded],
            "bids": [*self.bids],
            "gifts_seen": [  # 4.4
                [c if giver in self.team_of(seat) else None for giver, c in self.gifts]
                for seat in self.seats
            ],
            "trick": [*self.trick],
            "tricks_won": [*self.tricks_won],
            **self.standings,
        }
