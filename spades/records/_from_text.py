"""Reading a typed round: working out who made each move, and replaying it through the rules."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from random import Random
from typing import cast

from attrs import evolve

from spades import (
    Action,
    Bid,
    Card,
    Claimed,
    CustomRule,
    Decline,
    Exchange,
    Give,
    IllegalActionError,
    Look,
    ParseError,
    Play,
    Reason,
    Redealt,
    Resigned,
    Rules,
    SpadesError,
    State,
    View,
    apply,
    deal,
    legal_actions,
    new_game,
    parse_cards,
    stack_deck,
    view,
)
from spades._core.bidding import bids_itself, with_bid
from spades._core.cards import SUITS
from spades._core.custom import as_custom_rules
from spades._core.errors import whole
from spades._core.interruptions import with_penalties
from spades._core.play import first_leader, lowest_club, winning_seat
from spades._core.results import Bids
from spades._core.rules import check_cards, deck_indexes
from spades._core.scoring import as_scores
from spades._core.state import Moves
from spades._core.words import counted, listed
from spades._inference.constraints import Constraints, awaits_lowest_club
from spades._inference.from_table import as_actions
from spades._inference.sampling import SampledDeal
from spades.records import _typed as words
from spades.records._documents import decoded, located
from spades.records._files import TEXT_LIMIT, check_size
from spades.records._replaying import interrupted
from spades.records._to_text import check_no_draw
from spades.records._typed import Typed

# How many deals to sample, in search of one that keeps the custom rules.
_MOST_DEALS = 5_000


def from_text(text: str | bytes, *, custom: Iterable[CustomRule] = ()) -> State | View:
    """Read a round that is typed as a few lines, such as `Dealer: West` and `Bids: 3, nil`.

    Hands are as dealt, and bids and cards are in the order in which they were made. The result is
    a `State` if every hand is given or follows from the cards played. Otherwise it is the `View`
    of the one seat whose hand is given, or with none a spectator's. A slip raises a `SpadesError`
    that gives its line and its cause. Any custom rule that the text names must be among `custom`.

    >>> known = records.from_text("Dealer: West; South: AKJ4.AK93.Q2.876; Bids: 3, nil")
    >>> known.seat, known.to_act, known.bids
    (2, 2, (Bid(3), Bid(0), None, None))
    """
    if not isinstance(text, str | bytes):
        raise TypeError(f"a typed round is text or bytes, not {type(text).__name__}")
    check_size(text, TEXT_LIMIT, "a typed round")
    custom, typed = as_custom_rules(custom), Typed(decoded(text))
    round_ = _Round(typed, _start(typed, words.rules_in(typed, custom)))
    try:
        round_.read_moves()
    except SpadesError:
        if len(round_.given) == 1 or round_.hands():
            round_.replayed()  # An earlier slip may be the cause of this one, so it comes first.
        raise
    return round_.result()


def _start(typed: Typed, rules: Rules) -> State:
    with typed.value("Rules"):
        check_no_draw(rules)
    if "Dealer" not in typed.lines:
        raise ParseError(
            f"the dealer is missing: add a line such as 'Dealer: {rules.seat_name(0)}'"
        )
    with typed.value("Dealer") as text:
        dealer = words.seat_in(rules, text)
    with typed.value("Round") as text:
        number = whole("the round's number", words.number_in(text or "1"), 1)
    with typed.value("Scores") as text:
        scores = words.scores_in(rules, text) if text else as_scores(rules, None)
    for key, field in ("Sets", "sets"), ("Set streaks", "set_streak"):
        with typed.value(key) as text:
            counts = zip(scores, words.numbers_in(rules, text), strict=True)
            scores = as_scores(rules, [evolve(score, **{field: n}) for score, n in counts])
    return new_game(rules, dealer=dealer, scores=scores, round_number=number)


class _Round:
    """The moves of a typed round, and what they show of each hand."""

    def __init__(self, typed: Typed, start: State) -> None:
        self.typed, self.start, self.rules = typed, start, start.rules
        # Each move's place in the text, its seat and its action: `None` for a card given unseen.
        self.moves: list[tuple[str, int, Action | None]] = []
        self.claim: Claimed | None = None
        self.leader: int | None = None
        # The cards that are known to be held, though not played, each with the key that tells it.
        self.held: list[tuple[str, Card]] = []
        # The seats whose hands the text gives, even if only as "hidden".
        self.given: list[int] = []
        # By seat, the cards known to have been dealt to it; and whose each card is, after any swap.
        self.dealt: list[list[Card]] = [[] for _ in range(self.rules.players)]
        self.owner: dict[Card, int] = {}
        for key in typed.seats:
            with typed.value(key) as text:
                self._read_hand(words.seat_in(self.rules, key), text)
        # Of those, the seats whose cards it shows.
        self.shown = [seat for seat in self.given if self.dealt[seat]]
        for seat, hand in enumerate(self.hands() or ()):
            self.dealt[seat] = hand
            self.owner |= dict.fromkeys(hand, seat)

    def hands(self) -> list[list[Card]] | None:
        """List the hands as dealt, if at most one is not fully known: it has the other cards."""
        short = [hand for hand in self.dealt if len(hand) < self.rules.hand_size]
        if len(short) > 1 or any(action is None for *_, action in self.moves):
            return None
        rest = [card for card in self.rules.deck if card not in self.owner]
        hands = [hand + rest if hand in short else hand for hand in self.dealt]
        return [sorted(hand, key=deck_indexes(self.rules).__getitem__) for hand in hands]

    def _read_hand(self, seat: int, text: str) -> None:
        rules, name = self.rules, self.rules.seat_name(seat)
        if seat in self.given:
            raise ParseError(f"{name}'s hand is given twice")
        self.given.append(seat)
        if text.lower() != "hidden":
            without_full_stop = text if text.count(".") > 1 else text.removesuffix(".")
            check_cards(rules, f"{name}'s hand", hand := parse_cards(without_full_stop))
            if len(hand) != rules.hand_size:
                raise SpadesError(
                    f"{name}'s hand has {counted(len(hand), 'card')}, not {rules.hand_size}: "
                    "give it as it was dealt, with any cards that have been played"
                )
            for card in hand:
                self._holds(seat, card)

    def _holds(self, seat: int, card: Card, note: str = "") -> None:
        """Note that a card is a seat's, unless it is known not to be."""
        check_cards(self.rules, "this line", [card])
        owner, name = self.owner.get(card), self.rules.seat_name
        if owner is None and len(self.dealt[seat]) < self.rules.hand_size:
            self.dealt[seat].append(card)
            self.owner[card] = seat
        elif owner != seat:
            whose = "" if owner is None else f", which is {name(owner)}'s"
            message = f"{name(seat)} does not hold {card}{whose}{note}"
            raise IllegalActionError(Reason.CARD_NOT_HELD, message, seat=seat)

    # Who made each move

    def read_moves(self) -> None:
        """Read the bids, the exchange, the cards and any claim."""
        rules, lines = self.rules, self.typed.lines
        bids = self._read_bids()
        for where, text in lines.get("Exchange", ()):
            with located(where):
                for seat, action in words.exchange_in(rules, text):
                    self._check_all_have_bid(bids)
                    if isinstance(action, Give):
                        self._holds(seat, action.card)
                        partner = rules.partner_of(seat)
                        self.owner[action.card] = seat if partner is None else partner
                    self.moves.append((where, seat, action))
        self._read_tricks(bids)
        with self.typed.value("Claim") as text:
            if text:
                seat, shown = words.seat_and_rest(rules, text)
                for card in (cards := parse_cards(shown)):
                    self._holds(seat, card)
                    self.held.append(("Claim", card))
                self.claim = Claimed(seat, cards)

    def _yet_to_bid(self, bids: Bids) -> list[int]:
        if bids_itself(self.rules, self.start.round_number):
            return []
        return [seat for seat in self.rules.bidders(self.start.dealer) if bids[seat] is None]

    def _check_all_have_bid(self, bids: Bids) -> None:
        if waiting := [*map(self.rules.seat_name, self._yet_to_bid(bids))]:
            raise SpadesError(f"the bids come first, and there is none for {listed(waiting)}")

    def _read_bids(self) -> Bids:
        rules, bids = self.rules, self.start.bids
        for where, text in self.typed.lines.get("Bids", ()):
            with located(where):
                for named, action in words.bids_in(rules, text):
                    if not (waiting := self._yet_to_bid(bids)):
                        raise SpadesError(f"'{action}' is one bid too many: nobody is left to bid")
                    if named not in ((), (seat := waiting[0],)):
                        raise SpadesError(
                            f"{rules.seat_name(self.start.dealer)} dealt, so this bid is "
                            f"{rules.seat_name(seat)}'s: give the bids in the order of the bidding"
                        )
                    self.moves.append((where, seat, action))
                    bids = with_bid(rules, bids, seat, action) if isinstance(action, Bid) else bids
        return bids

    def _read_tricks(self, bids: Bids) -> None:
        rules, lines = self.rules, self.typed.lines.get("Tricks", [])
        seat = self.leader = self._first_leader(bids, words.cards_played(rules, lines))
        trick: list[tuple[int, Card]] = []
        # The trick in which each card was played, and in which each seat first lacked a suit.
        played: dict[Card, int] = {}
        voids: dict[object, int] = {}
        for where, card in words.cards_played(rules, lines):
            with located(where):
                self._check_all_have_bid(bids)
                if card in played:
                    raise SpadesError(f"{card} is played twice: it is also in trick {played[card]}")
                if seat is None:
                    raise _who_leads(rules)
                self._holds(seat, card, "" if len(played) >= rules.players else self._who_led())
                if number := voids.get((seat, suit := rules.suit_of(card))):
                    message = (
                        f"{rules.seat_name(seat)} revoked: it did not follow {suit} in trick "
                        f"{number}, but now plays {card}"
                    )
                    raise IllegalActionError(
                        Reason.MUST_FOLLOW_SUIT, message, rule="5.2", seat=seat
                    )
            self.moves.append((where, seat, Play(card)))
            trick.append((seat, card))
            played[card] = len(played) // rules.players + 1
            if suit is not (led := rules.suit_of(trick[0][1])):
                voids.setdefault((seat, led), played[card])
            seat = (seat + 1) % rules.players
            if len(trick) == rules.players:
                seat, trick = winning_seat(rules, tuple(trick)), []

    def _who_led(self) -> str:
        """Say who leads first, since a wrong dealer or rule gives each card to the wrong seat."""
        assert self.leader is not None
        return (
            f" ({self.rules.seat_name(self.leader)} leads: opening_lead={self.rules.opening_lead})"
        )

    def _first_leader(self, bids: Bids, cards: Iterator[tuple[str, Card]]) -> int | None:
        """Find the seat that leads first, if the text tells (rule 5.1)."""
        rules = self.rules
        with self.typed.value("Leader") as text:
            named = words.seat_in(rules, text) if text else None
            if self._yet_to_bid(bids):
                return None
            if rules.opening_lead != "lowest_club":
                leader = first_leader(rules, self.start.dealer, bids)
                if named not in (None, leader):
                    raise SpadesError(
                        f"{rules.seat_name(leader)} leads first, since these rules have "
                        f"opening_lead={rules.opening_lead} (rule 5.1)"
                    )
                return leader
            if named is not None:
                self._holds(named, lowest_club(rules))
                self.held.append(("Leader", lowest_club(rules)))
        if lowest_club(rules) in self.owner:
            return self.owner[lowest_club(rules)]
        # A card of the first trick whose seat is known tells who led it.
        for turn, (_, card) in zip(range(rules.players), cards, strict=False):
            if card in self.owner:
                return (self.owner[card] - turn) % rules.players
        return None

    # Replaying the moves

    def result(self) -> State | View:
        """Replay the whole text, and give the state or the one seat's view."""
        rules, has_all = self.rules, self.hands() is not None
        if len(self.given) > 1 and not has_all:
            raise SpadesError(
                f"{self.typed.where(self.typed.seats[1])}: some cards cannot be placed: give one "
                "seat's hand, or else every hand and every card that was exchanged"
            )
        state = self.replayed()
        if awaits_lowest_club(state) and self.leader is None:
            raise _who_leads(rules)
        state = self._ended(state)
        if has_all:
            return state
        if state.to_act in self.shown and Look() in legal_actions(state):
            state = apply(state, Look())  # Whoever types a hand has seen it.
        known = view(state, self.given[0] if self.given else None)
        if known.hand and not self.shown:
            where = self.typed.where(self.typed.seats[0])
            raise SpadesError(f"{where}: this hand is not hidden now, so give its cards")
        return known

    def replayed(self) -> State:
        """Make the moves on the deal, or else on a sampled deal that fits them."""
        faults = []
        for deck, moves in self._deals():
            state = self._dealt(deck)
            for index, (seat, action) in enumerate(moves):
                try:
                    state = self._after(state, index, seat, action)
                except IllegalActionError as error:
                    if error.reason is not Reason.CUSTOM_RULE or self._is_known(seat):
                        raise
                    faults.append((index, error))  # Another deal may keep that rule.
                    break
            else:
                return state
        raise max(faults, key=lambda fault: fault[0])[1]

    def _deals(self) -> Iterator[tuple[tuple[Card, ...], Iterable[tuple[int, Action]]]]:
        """Give decks that fit the text, each with the moves and a card for each unseen one."""
        moves = as_actions(self.rules, [(seat, action) for _, seat, action in self.moves])
        if hands := self.hands():
            yield stack_deck(self.start, hands), cast(Moves, moves)
            return
        constraints, rng = self._constraints(), Random(0)
        for _ in range(_MOST_DEALS):
            sample = SampledDeal(constraints, self.start.dealer, moves, (), rng)
            yield sample.deck, sample.filled(moves)

    def _constraints(self) -> Constraints:
        """Work out what the text tells of the unseen cards, and refuse it if no deal fits."""
        rules, seat = self.rules, self.given[0] if self.given else None
        constraints = Constraints(rules, seat, self.dealt[self.shown[0]] if self.shown else (), ())
        for where, by, action in self.moves:
            suits = constraints.suits[by]
            with located(where):
                constraints.learn(((by, action),))
                if not constraints.deals().is_possible():
                    lacking = suits & ~constraints.suits[by]
                    names = [suit for index, suit in enumerate(SUITS) if lacking >> index & 1]
                    shows = f"has no {listed(names)}" if names else "holds the cards for it"
                    raise SpadesError(
                        f"by the rules, '{action}' would mean that {rules.seat_name(by)} {shows}, "
                        "but no deal of the unseen cards fits that"
                    )
        for key, card in self.held:
            with self.typed.value(key):
                constraints.holds(self.owner[card], card)
                if not constraints.deals().is_possible():
                    raise SpadesError(f"no deal of the unseen cards gives that seat {card}")
        return constraints

    def _dealt(self, deck: tuple[Card, ...]) -> State:
        state = deal(self.start, deck=deck)
        with self.typed.value("Forfeits") as text:
            state = with_penalties(state, words.numbers_in(self.rules, text), None)
        with self.typed.value("Adjustments") as text:
            return with_penalties(state, None, words.numbers_in(self.rules, text))

    def _after(self, state: State, index: int, seat: int, action: Action) -> State:
        where, _, typed = self.moves[index]
        with located(where), self._hiding_samples():
            state = _after_unwritten(state, seat, action)
            if typed is None and not any(type(each) is Give for each in legal_actions(state)):
                # The usual message would name the sampled card.
                raise IllegalActionError(Reason.WRONG_PHASE, "no card can be given now")
            if seat == state.to_act and not self._is_known(seat):
                return apply(state, action)  # Without `by`, a message lists none of its choices.
            return apply(state, action, by=seat)

    def _is_known(self, seat: int | None) -> bool:
        return seat in self.shown or self.hands() is not None

    def _ended(self, state: State) -> State:
        """Make any claim, redeal or resignation."""
        with self.typed.value("Claim"), self._hiding_samples():
            if claim := self.claim:
                if not (claim.hand or self._is_known(claim.seat)):
                    raise ParseError("after the seat, write the cards that it showed")
                state = interrupted(
                    state, evolve(claim, hand=claim.hand or state.hands[claim.seat])
                )
        for key, event in ("Redeal", Redealt), ("Resigned", Resigned):
            with self.typed.value(key) as text:
                if text:
                    state = interrupted(state, event(words.seat_in(self.rules, text)))
        return state

    @contextmanager
    def _hiding_samples(self) -> Iterator[None]:
        """Keep the choices of a sampled hand out of an error."""
        try:
            yield
        except IllegalActionError as error:
            if not self._is_known(error.seat):
                error.allowed = ()
            raise


def _after_unwritten(state: State, seat: int, action: Action) -> State:
    """Make the moves that go without saying: a look before a bid, and answers to an exchange."""
    if isinstance(action, Bid) and not action.blind and Look() in legal_actions(state):
        return apply(state, Look())
    while Decline() in legal_actions(state):
        if seat != state.to_act or isinstance(action, Play):
            state = apply(state, Decline())
        else:
            return apply(state, Exchange()) if isinstance(action, Give) else state
    return state


def _who_leads(rules: Rules) -> SpadesError:
    return SpadesError(
        f"the text does not tell who holds {lowest_club(rules)}, which is led first: add a line "
        f"such as 'Leader: {rules.seat_name(1)}'"
    )
