from collections import Counter
from contextlib import nullcontext, suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    BLIND_NIL,
    EAST,
    NORTH,
    SOUTH,
    WEST,
    Bid,
    CustomRule,
    IllegalActionError,
    Phase,
    Rules,
    Score,
    SpadesError,
    apply,
    deal,
    determinize,
    legal_actions,
    new_game,
    parse_cards,
    presets,
    records,
    set_up,
    undo,
    view,
)
from spades._inference.earlier_tricks import Search
from tests.house import MUST_BEAT, NO_ONES
from tests.invariants import check_invariants
from tests.proofs.custom_rules import NO_NIL_WITH_ACE
from tests.tables import after, games, legal, miniature, random_game, refused, replayed

ENDING = {
    "hands": ["3H 2S", "4H KS", "2D AH", "3D 5H"],
    "bids": [4, 3, 3, 2],
    "tricks_won": [3, 3, 3, 2],
    "to_act": SOUTH,
}
LOWEST_CLUB = Rules(opening_lead="lowest_club")


def ending(rules=presets.BASIC, **changes):
    return set_up(rules, **ENDING | changes)


def position_of(state):
    return {
        "hands": state.hands,
        "bids": state.bids,
        "to_act": state.to_act,
        "tricks_won": state.tricks_won,
        "trick": [card for _, card in state.trick],
        "dealer": state.dealer,
        "scores": state.scores,
        "round_number": state.round_number,
        "spades_broken": state.spades_broken,
        "forfeits": state.forfeits,
        "adjustments": state.adjustments,
    }


def voids(state):
    """Each seat and suit that the play shows to be void: by a discard, or by a forced spade."""
    rules, shown, broken = state.rules, set(), False
    for number, plays in enumerate([*(trick.plays for trick in state.tricks), state.trick]):
        for turn, (seat, card) in enumerate(plays):
            suit, led = rules.suit_of(card), rules.suit_of(plays[0][1])
            shown |= {(seat, led)} if suit is not led else set()
            held_back = (not turn and not broken and rules.must_break_spades) or (
                not number and not rules.spades_on_first_trick and (not turn or suit is not led)
            )
            if suit == "spades" and held_back:
                shown |= {(seat, other) for other in ("clubs", "diamonds", "hearts")}
            broken |= suit == "spades"
    return shown


def check_set_up_again(real, without=()):
    position = {name: value for name, value in position_of(real).items() if name not in without}
    state = set_up(real.rules, **position)
    assert {name: position_of(state)[name] for name in position} == position
    assert state.contracts == real.contracts
    check_invariants(state)
    when = {"dealer": state.dealer, "scores": state.scores, "round_number": state.round_number}
    again = replayed(new_game(real.rules, **when), state.history)
    assert (again, legal_actions(again)) == (state, legal_actions(state))
    return state


def in_play(states):
    return [state for state in states if state.phase is Phase.PLAY]


@settings(max_examples=settings().max_examples // 2)
@given(
    games(rounds=1, interruptions=True).filter(in_play),
    st.integers(0, 999),
    st.sets(st.sampled_from(["dealer", "tricks_won"])),
)
def test_any_position_of_a_real_game_can_be_set_up(game, index, without):
    states = in_play(game)
    needed = {"dealer"} if game[0].rules.bidding == "team" else set()
    check_set_up_again(states[index % len(states)], without - needed)


TWO = {"hands": ["AS KS 2H", "3C 4C QS"], "bids": [6, 6], "tricks_won": [5, 5], "to_act": 0}


def test_two_players_must_say_whether_spades_are_broken():
    with pytest.raises(SpadesError, match="pass spades_broken=True or spades_broken=False"):
        set_up(presets.TWO_PLAYERS, **TWO)
    states = [set_up(presets.TWO_PLAYERS, **TWO, spades_broken=each) for each in (False, True)]
    assert [*map(legal, states)] == ["play 2H", "play 2H, play KS, play AS"]


def lines_of_play(state):
    """Every way to finish the round."""
    return {action: lines_of_play(apply(state, action)) for action in legal_actions(state)}


def test_two_players_are_asked_about_spades_exactly_where_it_changes_a_legal_card():
    rules = miniature(
        "2C 3C 4C 5C 6C 2D 3D 4D 5D 2H 3H 4H 5H 6H 2S 3S 4S 5S 6S 7S", presets.TWO_PLAYERS
    )
    asked = Counter()
    for seed in range(30):
        for real in in_play(random_game(new_game(rules), seed, 1))[2:]:
            position, futures = position_of(real), []
            for broken in (False, True):
                with suppress(SpadesError):
                    state = set_up(rules, **position | {"spades_broken": broken})
                    assert state.spades_broken == broken
                    futures.append(lines_of_play(state))
            assert lines_of_play(real) in futures
            matters = futures[0] != futures[-1]
            asked[matters] += 1
            with pytest.raises(SpadesError, match="pass spades_b") if matters else nullcontext():
                state = set_up(rules, **position | {"spades_broken": None})
                assert lines_of_play(state) == lines_of_play(real)
    assert min(asked[True], asked[False]) > 20


def test_spades_broken_may_not_contradict_the_cards():
    assert ending(spades_broken=True).spades_broken
    with refused("spades_broken is False, but a spade has been played"):
        ending(spades_broken=False)
    dealt = after(deal(new_game(), seed=1), "3,3,3,3")
    with refused("spades_broken is True, but no spade can have been played"):
        set_up(dealt.rules, **position_of(dealt) | {"spades_broken": True})


SMALL = "2C 3C 4C 5C 2D 3D 4D 2H 3H 2S 3S 4S"


@pytest.mark.parametrize(
    "rules",
    [
        *map(presets.get, presets.names()),
        miniature(SMALL, LOWEST_CLUB, must_break_spades=True),
        miniature(SMALL, LOWEST_CLUB, players=3, spades_on_first_trick=False),
        miniature(
            "2C 2H 3H 2S 3S 4S 5S 6S 7S", LOWEST_CLUB, players=3, spades_on_first_trick=False
        ),
        miniature(SMALL, exact_total=False, opening_lead="high_bidder"),
        miniature(SMALL, presets.MIRROR),
    ],
)
def test_a_position_shows_no_more_voids_than_the_game_that_it_came_from(rules):
    is_small = rules.hand_size < 5
    for seed in range(3 if is_small else 1):
        for real in in_play(random_game(new_game(rules), seed, 1))[:: 2 if is_small else 11]:
            assert len(voids(check_set_up_again(real))) <= len(voids(real))


def test_a_late_position_that_leaves_little_freedom_is_found():
    position = {"bids": [1, 0, 0, 0], "tricks_won": [1, 4, 2, 5], "trick": "6C 7D JD"}
    state = set_up(presets.WHIZ, hands=["8C", "", "", ""], to_act=NORTH, **position)
    assert state.tricks_won == (1, 4, 2, 5)


def test_the_lowest_club_may_have_been_ruffed_before_tricks_in_which_all_followed():
    hands = ["AC", "AD", "AH", "AS"]
    rules = miniature("AC AD AH AS 2C 3C 4C 2S 2D 3D 4D 5D 2H 3H 4H 5H", LOWEST_CLUB)
    state = set_up(rules, hands=hands, bids=[1] * 4, tricks_won=[1, 1, 1, 0], to_act=NORTH)
    assert len(voids(state)) == 1


def test_a_seat_that_has_won_nothing_may_have_led_to_the_only_ruff():
    gone = parse_cards("4D 3D 7S JD KC 4C 3C 7C QH KH TH 2H")
    rest = [card for card in presets.BASIC.deck if card not in gone]
    east = [card for card in rest if card.suit != "diamonds"][::3]
    others = [card for card in rest if card not in east]
    hands = [others[::3], east, others[1::3], others[2::3]]
    assert ending(hands=hands, tricks_won=[0, 2, 1, 0], dealer=NORTH).tricks[0].winner == EAST


def test_no_void_is_shown_where_all_can_have_followed_suit():
    assert not voids(ending(hands=["2C", "2D", "2H", "2S"], tricks_won=[3, 3, 3, 3]))


def test_one_void_is_shown_where_one_will_do():
    assert len(voids(ending(hands=["2C", "3C", "2H", "2S"], tricks_won=[3, 3, 3, 3]))) == 1


def test_a_position_is_a_state_like_any_other():
    state = ending(
        presets.STANDARD, hands=["3H 2S", "4H KS", "2D", "3D 5H"], trick="AH", to_act=WEST
    )
    assert state.trick == ((SOUTH, *parse_cards("AH")),)
    assert records.loads(records.dumps(state)) == state
    assert undo(state).to_act == SOUTH
    assert view(determinize(view(state, WEST), Random(1)), WEST) == view(state, WEST)


def test_the_same_position_gives_the_same_state_however_it_is_written():
    assert ending() == ending(hands=[set(parse_cards(hand)) for hand in ENDING["hands"]])
    assert ending() == ending(hands=[hand.split()[::-1] for hand in ENDING["hands"]])
    assert ending(scores=iter([120, 31])).scores == (Score(120, 0), Score(31, 1))


def test_tricks_that_are_not_given_go_to_those_who_bid_for_them():
    assert ending(tricks_won=None, bids=[5, 0, 2, 4]).tricks_won == (5, 0, 2, 4)


def test_tricks_that_nobody_bid_for_are_kept_from_a_nil():
    assert ending(tricks_won=None, bids=[2, 0, 2, 1]).tricks_won == (4, 0, 4, 3)


def after_a_ruff(gone):
    """North is on lead, and only East can have played the spade among the cards that are gone."""
    hands = ["AC AH AS", "2D 3D 4D", "KC KH KS", "QC QH QS"]
    rules = miniature(" ".join([*hands, gone]))
    return set_up(rules, hands=hands, bids=[1, 0, 1, 1], to_act=NORTH)


def test_a_nil_takes_an_invented_trick_if_it_must():
    assert after_a_ruff("2C 3C 4C 2S 2H 3H 4H 5H").tricks_won == (1, 1, 0, 0)


def test_blind_bids_are_made_unseen_and_a_swap_is_declined():
    behind = [Score(0, 0), Score(200, 0)]
    state = ending(presets.STANDARD, bids=[4, 3, BLIND_NIL, 2], scores=behind)
    assert state.bids[SOUTH] == BLIND_NIL
    six = Bid(6, blind=True)
    rules = Rules(bidding="team", blind_bid=6)
    assert ending(rules, bids=[six, 3, six, 5], scores=behind, dealer=NORTH).contracts == (6, 5)


def test_a_round_that_bids_itself_needs_no_bids_and_no_dealer():
    rules = Rules(first_round_bids_itself=True, bidding="team")
    assert ending(rules, bids=None, tricks_won=None).tricks_won == (3, 3, 3, 2)


def test_a_mirror_round_that_bids_itself_tells_nothing_of_the_spades():
    assert ending(presets.MIRROR.replace(first_round_bids_itself=True), bids=None).to_act == SOUTH


@pytest.mark.parametrize("dealer", [EAST, WEST])
def test_the_given_dealer_and_round_number_are_kept(dealer):
    state = ending(dealer=dealer, round_number=5)
    assert (state.dealer, state.round_number) == (dealer, 5)


def test_the_high_bidder_led_the_first_invented_trick():
    state = ending(Rules(opening_lead="high_bidder"), bids=[2, 3, 5, 2], dealer=NORTH)
    assert state.tricks[0].plays[0][0] == SOUTH


def test_the_invented_dealer_is_one_for_whom_the_bids_are_legal():
    rules = Rules(exact_total=False, blind_nil=True)
    assert ending(rules, bids=[6, 4, 3, BLIND_NIL]).dealer == WEST


FULL = [presets.BASIC.deck[seat::4] for seat in range(4)]
GONE = "no legal play leads to this position: the "


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"tricks_won": [6, 3, 0, 2]}, "South is on lead but has won no trick (rule 5.3)"),
        ({"tricks_won": [3, 3, 3, 3]}, "tricks_won adds up to 12, but with 2 tricks to go it must be 11"),
        ({"tricks_won": [6, 5]}, "tricks_won must hold one for each seat: 4, not 2"),
        ({"tricks_won": [3, 14, 3, 2]}, "East's tricks must be from 0 to 13, not 14"),
        ({"hands": ["3H", "4H"]}, "hands must hold one for each seat: 4, not 2"),
        ({"rules": Rules(exact_total=False), "bids": [4, 3, 3, 3], "dealer": EAST}, "East and West cannot bid 3 and 3: the contracts may not add up to the tricks in a round (rule 3.12)"),
        ({"bids": [7, 5]}, "bids must hold one for each seat: 4, not 2"),
        ({"bids": [0, 3, 0, 2]}, "North and South cannot bid 0 and 0: partners may not both bid nil (rule 3.3)"),
        ({"hands": ["3H", "4H KS", "2D AH", "3D 5H"]}, "South is to act with 2 cards, so North must hold 2, not 1"),
        ({"trick": "6H"}, "South is to act with 2 cards, so East, who has played to the trick, must hold 1, not 2"),
        ({"hands": [""] * 4}, "South is to act, so must hold from 1 to 13 cards, not 0"),
        ({"trick": "6H 7H 8H 9H"}, "an unfinished trick has at most 3 cards, not 4"),
        ({"trick": "AH BJ"}, "cards in the position are not in this game: BJ; doubled: AH"),
        ({"to_act": 4}, "to_act must be from 0 to 3, not 4"),
        ({"rules": Rules(bidding="team")}, "a team's second bid is its contract, so give the dealer (rule 3.10)"),
        ({"hands": FULL, "tricks_won": None, "dealer": NORTH}, "the first trick is led by West, not South (rule 5.1)"),
        ({"hands": FULL, "tricks_won": None, "rules": LOWEST_CLUB}, "the first trick is led by North, not South (rule 5.1)"),
        ({"hands": ["3H 2S", "4H KS", "2C AH", "3D 5H"], "rules": LOWEST_CLUB}, "2C must be led to the first trick (rule 5.1)"),
        ({"rules": presets.WHIZ, "bids": [0, 0, 12, 0]}, "South cannot have been dealt the 12 spades that it bid, and have 0 after 11 tricks (rule 3.5)"),
    ],
)  # fmt: skip
def test_a_position_with_a_simple_fault_is_refused_with_its_cause(changes, message):
    with refused(message):
        ending(**changes)


def test_cards_of_the_wrong_type_are_refused_by_name():
    with refused("a hand must be a list or a tuple, not 1", TypeError):
        ending(hands=[1, 2, 3, 4])
    with refused("trick must be a list or a tuple, not 1", TypeError):
        ending(trick=1)


def one_trick_on(gone, rules=presets.BASIC, **changes):
    """Everybody holds every suit after a trick of these cards."""
    rest = [card for card in rules.deck if card not in parse_cards(gone)]
    position = {"hands": [rest[seat::4] for seat in range(4)], "tricks_won": [0, 0, 1, 0]}
    return ending(rules, **position | changes)


def test_cards_that_make_no_legal_tricks_are_refused():
    with refused(
        f"{GONE}3 clubs, 0 diamonds, 1 heart and 0 spades that are gone cannot make 1 trick "
        "if each seat followed the suits that it still holds (rule 5.2)"
    ):
        one_trick_on("2C 3C 4C 2H")
    with pytest.raises(SpadesError, match="in which a seat was free to break spades"):
        one_trick_on("2S 3S 4S 5S", presets.STANDARD)
    with pytest.raises(SpadesError, match="if each seat was dealt the spades that it bid"):
        one_trick_on("2C 3C 4C 5C", presets.WHIZ, bids=[0, 0, 4, 0])
    with pytest.raises(SpadesError, match="cannot make 1 trick with these winners"):
        after_a_ruff("2C 3C 4C 2S")


def test_an_illegal_card_on_the_table_is_refused_as_play_would():
    with refused("the trick is illegal: West must follow hearts: play 5H", IllegalActionError):
        ending(hands=["3H 2S", "4H KS", "2D", "5H"], trick="AH 3D", to_act=NORTH)
    hands = [[card for card in hand if str(card) != "2S"] for hand in FULL]
    with pytest.raises(IllegalActionError, match="West may not lead a spade until"):
        ending(presets.STANDARD, hands=hands, tricks_won=None, trick="2S", to_act=NORTH)


def test_the_search_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr("spades._inference.earlier_tricks._MOST_TRIES", 2)
    monkeypatch.setattr("spades._inference.earlier_tricks._TRIES_PER_CHOICE", 2)
    with refused(
        "the search reached its limit without finding legal play that leads to this position: "
        "there is probably none"
    ):
        ending()


def test_a_search_that_gives_up_does_not_settle_whether_spades_are_broken(monkeypatch):
    search = Search.with_fewest_voids

    def gives_up_on_spades(self, demands, *others):
        self._tries = 10**9 if demands.must_break else 0
        return search(self, demands, *others)

    monkeypatch.setattr(Search, "with_fewest_voids", gives_up_on_spades)
    with pytest.raises(SpadesError, match="pass spades_broken=True or spades_broken=False"):
        set_up(presets.TWO_PLAYERS, **TWO)


CALL_BREAK = presets.SOLO.replace(custom=[MUST_BEAT])


@pytest.mark.parametrize(
    ("rules", "without"),
    [
        (CALL_BREAK, ()),
        (miniature(SMALL, CALL_BREAK), ("dealer", "tricks_won")),
        (miniature(SMALL, presets.MIRROR, custom=[MUST_BEAT]), ()),
        (miniature(SMALL, CALL_BREAK, players=3, opening_lead="lowest_club"), ()),
        (miniature(f"{SMALL} 5H 6H 5S 6S", CALL_BREAK, players=2), ()),
    ],
)
def test_a_real_position_is_reached_by_play_that_keeps_a_custom_rule(rules, without):
    is_small = rules.hand_size < 5
    for seed in range(2 if is_small else 1):
        for real in in_play(random_game(new_game(rules), seed, 1))[:: 1 if is_small else 13]:
            check_set_up_again(real, without)


@pytest.mark.parametrize("seat", range(4))
def test_the_invented_deal_keeps_a_custom_rule_of_bids(seat):
    bids = [0 if each == seat else 3 for each in range(4)]
    state = ending(Rules(custom=[NO_NIL_WITH_ACE]), bids=bids)
    assert state.bids[seat] == Bid(0)
    assert (seat, *parse_cards("AS")) not in [play for t in state.tricks for play in t.plays]


def test_the_invented_dealer_is_one_for_whom_the_bids_keep_a_custom_rule():
    def allows(known, bid):
        return bid.tricks > 2 or known.seat == known.dealer

    assert ending(Rules(custom=[CustomRule("board", "Bid 3.", allows_bid=allows)])).dealer == WEST


LIMIT = "the search reached its limit without finding play that leads to this position and keeps"


def test_a_bid_or_a_card_that_a_custom_rule_never_allows_is_named(monkeypatch):
    monkeypatch.setattr("spades._inference.invented_round._FEW_TRIES", 9)
    with refused(f"{LIMIT} the custom rule 'no-ones': East may not bid 1"):
        ending(Rules(custom=[NO_ONES]), bids=[4, 1, 3, 2])
    with refused(f"{LIMIT} the custom rule 'must-beat': East may not play 2H"):
        ending(CALL_BREAK, hands=["2S", "KH", "2D AH", "3D 5H"], trick="3H 2H")


def test_a_position_that_only_a_custom_rule_makes_impossible_is_refused(monkeypatch):
    monkeypatch.setattr("spades._inference.invented_round._MOST_TRIES", 150)
    monkeypatch.setattr("spades._inference.invented_round._FEW_TRIES", 9)
    rules = miniature("2H 3H 4H 5H AH 2C 3C 4C", CALL_BREAK)
    with refused(f"{LIMIT} the custom rule 'must-beat'"):
        set_up(rules, hands=["2C", "AH", "3C", "4C"], bids=[1] * 4, to_act=NORTH, dealer=WEST)
