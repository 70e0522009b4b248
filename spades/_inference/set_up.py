"""Setting up a position in the middle of a round.

The position is checked, the tricks before it are invented, and the round is played from a deal.
"""

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from itertools import chain

from spades._core.actions import Bid
from spades._core.bidding import bids_itself, spades_bid
from spades._core.cards import SPADES, Card, Cards, Suit, as_cards, as_hand
from spades._core.errors import SpadesError, flag, one_each, whole, with_context
from spades._core.game import new_game
from spades._core.interruptions import with_penalties
from spades._core.legality import IllegalActionError
from spades._core.paper import checked_bids
from spades._core.play import first_leader, lowest_club, trick_winner
from spades._core.results import Score
from spades._core.rules import (
    Rules,
    check_cards,
    check_seat,
    clockwise_from,
    suit_indexes,
    without_narrowing,
)
from spades._core.state import State
from spades._core.words import counted, listed
from spades._inference.earlier_tricks import SUIT_INDEXES, Demands, PlannedTrick, Search, void
from spades._inference.invented_round import InventedRound, Position, keeping_custom_rules


def set_up(
    rules: Rules,
    *,
    hands: Iterable[Cards],
    bids: Iterable[Bid | int | None] | None,
    to_act: int,
    tricks_won: Iterable[int] | None = None,
    trick: Cards = (),
    dealer: int | None = None,
    scores: Iterable[Score | int] | None = None,
    round_number: int = 1,
    spades_broken: bool | None = None,
    forfeits: Iterable[int] | None = None,
    adjustments: Iterable[int] | None = None,
) -> State:
    """Make a state in `Phase.PLAY` from a position, by inventing legal play that leads to it.

    `hands` are the cards held now, and `trick` the cards on the table, from the lead on.
    `hands`, `bids` and `tricks_won` are indexed by seat; `bids` is `None` in a round that bids
    itself. Without `tricks_won`, the earlier tricks go to the seats that bid for them, where they
    can. A `dealer` is invented if none is given, but `bidding="team"` needs one. `forfeits` and
    `adjustments` are the penalties that wait for this round's score, by team.

    With three or four players, `spades_broken` follows from the cards, and a value that
    contradicts them is refused. With two, a missing spade may have been discarded in the draw,
    so it must be given wherever it can change which cards are legal.

    >>> hands = ["3H 2S", "4H KS", "2D AH", "3D 5H"]
    >>> set_up(Rules(), hands=hands, bids=[4, 3, 3, 2], tricks_won=[3, 3, 3, 2], to_act=SOUTH)
    <State: round 1, play: South to act, scores 0/0 0/0, bids 4 3 3 2, tricks 3 3 3 2>

    The invented tricks show as few voids as they can, and the same arguments give the same
    state. A position that no legal play reaches raises `SpadesError`: as a rule at once, and at
    worst when the search reaches its limit, after ten seconds or so. Under custom rules the
    invented round keeps those too, and the search may give up on a position that is possible.
    """
    start = new_game(
        rules, dealer=0 if dealer is None else dealer, scores=scores, round_number=round_number
    )
    position = _checked_position(rules, hands, trick, to_act, tricks_won)
    made, dealers = _checked_dealers(start, bids, is_given=dealer is not None)
    openers = _first_leaders(position, made, dealers)
    broken = _checked_broken(position, spades_broken)
    is_open = spades_broken is None
    if is_open and _breaking_matters(position):
        planned, is_open = _unambiguous_earlier_tricks(position, made, openers), False
    else:
        planned = _earlier_tricks(position, made, openers, broken)
    if planned is None:
        raise SpadesError(
            "the search reached its limit without finding legal play that leads to this "
            "position: there is probably none"
        )
    opener = openers[planned[0].leader if planned else position.leader]
    invented = InventedRound(position, made, opener, _cards_gone(position, planned))
    try:
        _, state = invented.played_out()
    except IllegalActionError as error:
        raise with_context(error, "the trick is illegal") from None
    if without_narrowing(rules) is not rules:
        state = keeping_custom_rules(invented, dealers, None if is_open else state.spades_broken)
    return with_penalties(state, forfeits, adjustments)


def _cards_gone(position: Position, planned: Sequence[PlannedTrick]) -> list[Card]:
    """Give each winner the highest card left of its suit, and the other seats the lowest."""
    rules, left = position.rules, position.gone
    cards: list[Card] = []
    for leader, suits, winner in planned:
        plays: dict[int, Card] = {}
        for seat in clockwise_from(rules, leader):
            is_lowest_club = not (cards or plays) and rules.opening_lead == "lowest_club"
            plays[seat] = left[suits[seat]].pop(-1 if seat == winner and not is_lowest_club else 0)
        cards += [plays[seat] for seat in range(rules.players)]
    return [*cards, *chain(*left)]


# Checking the position


def _checked_position(
    rules: Rules, hands: Iterable[Cards], trick: Cards, to_act: int, won: Iterable[int] | None
) -> Position:
    """Return a position whose cards and tricks add up."""
    now = [as_hand("a hand", hand) for hand in one_each("hands", hands, rules.players, "seat")]
    table = as_cards("trick", trick)
    if len(table) >= rules.players:
        raise SpadesError(
            f"an unfinished trick has at most {counted(rules.players - 1, 'card')}, "
            f"not {len(table)}"
        )
    check_cards(rules, "the position", [card for cards in (*now, table) for card in cards])
    to_act = check_seat(rules, to_act, "to_act")
    leader, size, name = (to_act - len(table)) % rules.players, len(now[to_act]), rules.seat_name
    if not 1 <= size <= rules.hand_size:
        raise SpadesError(
            f"{name(to_act)} is to act, so must hold from 1 to {rules.hand_size} cards, not {size}"
        )
    held = [sorted(hand, key=rules.deck.index) for hand in now]
    for turn, card in enumerate(table):
        held[(leader + turn) % rules.players].append(card)
    for seat, hand in enumerate(now):
        if len(held[seat]) != size:
            has_played = len(held[seat]) > len(hand)
            raise SpadesError(
                f"{name(to_act)} is to act with {counted(size, 'card')}, so {name(seat)}"
                f"{', who has played to the trick,' if has_played else ''} must hold "
                f"{size - has_played}, not {len(hand)}"
            )
    tricks_won = None if won is None else _checked_tricks(rules, won, size, leader)
    return Position(rules, held, leader, table, tricks_won)


def _checked_tricks(rules: Rules, won: Iterable[int], left: int, leader: int) -> tuple[int, ...]:
    tricks = tuple(
        whole(f"{rules.seat_name(seat)}'s tricks", count, 0, rules.hand_size)
        for seat, count in enumerate(one_each("tricks_won", won, rules.players, "seat"))
    )
    if sum(tricks) + left != rules.hand_size:
        raise SpadesError(
            f"tricks_won adds up to {sum(tricks)}, but with {counted(left, 'trick')} to go "
            f"it must be {rules.hand_size - left}"
        )
    if any(tricks) and not tricks[leader]:
        raise SpadesError(f"{rules.seat_name(leader)} is on lead but has won no trick (rule 5.3)")
    return tricks


def _checked_dealers(
    start: State, bids: Iterable[Bid | int | None] | None, is_given: bool
) -> tuple[tuple[Bid | None, ...], list[State]]:
    """Return the bids, and the start of the game for each dealer with whom they are legal."""
    rules, number = without_narrowing(start.rules), start.round_number
    if rules.bidding == "team" and not (is_given or bids_itself(rules, number)):
        raise SpadesError("a team's second bid is its contract, so give the dealer (rule 3.10)")
    entries = None if bids is None else one_each("bids", bids, rules.players, "seat")
    starts, faults = [], []
    for dealer in [start.dealer] if is_given else range(rules.players):
        try:
            made, _ = checked_bids(rules, entries, start.scores, number, dealer)
            starts.append(new_game(rules, dealer=dealer, scores=start.scores, round_number=number))
        except SpadesError as fault:
            faults.append(fault)
    if not starts:
        raise faults[0]
    return made, starts


def _first_leaders(
    position: Position, bids: tuple[Bid | None, ...], starts: Sequence[State]
) -> dict[int, State]:
    """Map each seat that can have led the first trick to a start of the game that lets it."""
    rules, name = position.rules, position.rules.seat_name
    if rules.opening_lead == "lowest_club":
        holders = [seat for seat, hand in enumerate(position.held) if lowest_club(rules) in hand]
        if holders and position.tricks_played:
            raise SpadesError(f"{lowest_club(rules)} must be led to the first trick (rule 5.1)")
        leaders = dict.fromkeys(holders or range(rules.players), starts[0])
    else:
        leaders = {first_leader(rules, start.dealer, bids): start for start in reversed(starts)}
    if not position.tricks_played and position.leader not in leaders:
        raise SpadesError(
            f"the first trick is led by {listed(map(name, sorted(leaders)))}, "
            f"not {name(position.leader)} (rule 5.1)"
        )
    return leaders


def _checked_broken(position: Position, given: bool | None) -> bool | None:
    """Say whether the finished tricks must hold a spade. `None` leaves it to the search."""
    if given is None:
        return None
    rules = position.rules
    is_on_table = any(rules.suit_of(card) is Suit.SPADES for card in position.trick)
    may_be_gone = bool(position.tricks_played and position.gone[SPADES])
    if flag("spades_broken", given) and not (is_on_table or may_be_gone):
        raise SpadesError("spades_broken is True, but no spade can have been played")
    if not given and (is_on_table or (may_be_gone and rules.players > 2)):
        raise SpadesError("spades_broken is False, but a spade has been played")
    return given if rules.players == 2 and not is_on_table else None


def _breaking_matters(position: Position) -> bool:
    """Can one of two players come to lead, holding a spade and another suit, before any spade?"""
    rules, suit = position.rules, suit_indexes(position.rules)
    if rules.players > 2 or not rules.must_break_spades:
        return False
    leaders, followers = position.held[position.leader], position.held[1 - position.leader]

    def has_choice(hand: Sequence[Card]) -> bool:
        return len({suit[card] == SPADES for card in hand}) == 2

    def search(leaders: Sequence[Card], followers: Sequence[Card], leads: Sequence[Card]) -> bool:
        """Looking two tricks ahead is enough: a leader that can lose the lead at all can lose it at
        once.
        """
        for lead in leads:
            following = [card for card in followers if suit[card] == suit[lead]]
            for reply in following or followers:
                if SPADES not in (suit[lead], suit[reply]):
                    left = [
                        [c for c in hand if c not in (lead, reply)] for hand in (leaders, followers)
                    ]
                    on_lead, other = left[::-1] if trick_winner(rules, [lead, reply]) else left
                    is_first = len(leaders) == len(position.held[0])
                    if has_choice(on_lead) or (is_first and search(on_lead, other, on_lead)):
                        return True
        return False

    if position.trick:
        return search(leaders, followers, position.trick)
    return has_choice(leaders) or search(leaders, followers, leaders)


# Finding the earlier tricks


def _unambiguous_earlier_tricks(
    position: Position, bids: Sequence[Bid | None], openers: Collection[int]
) -> list[PlannedTrick] | None:
    """Find the earlier tricks, if they are proved impossible either with a spade or without."""
    found = []
    for broken in (False, True):
        with suppress(SpadesError):
            found.append(_earlier_tricks(position, bids, openers, broken))
    if len(found) > 1:
        raise SpadesError(
            "with two players the cards do not tell whether spades are broken, and here that "
            "changes the legal cards: pass spades_broken=True or spades_broken=False (rule 5.4)"
        )
    return found[0] if found else _earlier_tricks(position, bids, openers, None)


def _earlier_tricks(
    position: Position, bids: Sequence[Bid | None], openers: Collection[int], broken: bool | None
) -> list[PlannedTrick] | None:
    """Find tricks that lead to a position, the first led by one of the openers.

    If there are none, this raises `SpadesError`. If the search gives up, it returns `None`.
    """
    rules, demands = position.rules, _demands_of(position, bids)
    if broken:
        demands = demands._replace(must_break=True)
    elif broken is False:
        demands = demands._replace(cards=(*demands.cards[:SPADES], 0))
    led = [suit_indexes(rules)[card] for card in position.trick]
    visible = sum(
        void((position.leader + turn) % rules.players, led[0])
        for turn, suit in enumerate(led)
        if suit != led[0]
    )
    # If no earlier spade is available, a spade lead is illegal. Leave it to `apply` to report that.
    may_lead = demands.has_only_spades(position.leader) or (
        demands.tricks and demands.cards[SPADES]
    )
    lead = led[0] if led and may_lead else None
    shares = (
        [position.tricks_won]
        if position.tricks_won
        else [_wins_as_bid(position, bids), demands.wins]
    )
    for wins in shares:
        search = Search(rules, openers)
        found = search.with_fewest_voids(
            demands._replace(wins=wins), position.leader, lead, visible
        )
        if found is not None:
            return found
    if search.gave_up:
        return None
    gone = [counted(count, suit[:-1]) for count, suit in zip(demands.cards, Suit, strict=True)]
    raise SpadesError(
        f"no legal play leads to this position: the {listed(gone, 'and')} that are gone "
        f"cannot make {counted(demands.tricks, 'trick')} {_cause(rules, demands)}"
    )


def _demands_of(position: Position, bids: Sequence[Bid | None]) -> Demands:
    rules, tricks, voids = position.rules, position.tricks_played, 0
    spades: list[int | None] = []
    for seat, (hand, bid) in enumerate(zip(position.held, bids, strict=True)):
        suits = [suit_indexes(rules)[card] for card in hand]
        voids += sum(void(seat, suit) for suit in SUIT_INDEXES if suit not in suits)
        count, held = spades_bid(rules, bid) if bid else None, suits.count(SPADES)
        if count is not None and not held <= count <= held + tricks:
            raise SpadesError(
                f"{rules.seat_name(seat)} cannot have been dealt the {counted(count, 'spade')} "
                f"that it bid, and have {held} after {counted(tricks, 'trick')} (rule 3.5)"
            )
        spades.append(None if count is None else count - held)
    cards, any_wins = tuple(map(len, position.gone)), (tricks,) * rules.players
    return Demands(tricks, cards, any_wins, tuple(spades), voids)


def _wins_as_bid(position: Position, bids: Sequence[Bid | None]) -> tuple[int, ...]:
    """Share out the tricks: one to the leader, and each next to the seat that needs it most."""
    rules, wins, seat = position.rules, [0] * len(bids), position.leader
    for _ in range(position.tricks_played):
        wins[seat] += 1
        wants = [
            (not rules.is_nil(bid), (bid.tricks if bid else 0) - won)
            for bid, won in zip(bids, wins, strict=True)
        ]
        seat = wants.index(max(wants))
    return tuple(wins)


def _cause(rules: Rules, demands: Demands) -> str:
    """Name the first requirement that counting the cards shows to be impossible."""
    any_spades = demands._replace(spades=(None,) * rules.players)
    if not any_spades.have_enough_cards(rules):
        return "if each seat followed the suits that it still holds (rule 5.2)"
    if not demands.have_enough_cards(rules):
        return "if each seat was dealt the spades that it bid (rule 3.5)"
    broken = any_spades._replace(must_break=rules.must_break_spades and demands.cards[SPADES] > 0)
    if not broken.have_enough_cards(rules):
        return "in which a seat was free to break spades (rule 5.4)"
    return "with these winners, under these rules"
