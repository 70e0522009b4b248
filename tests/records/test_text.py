"""A round as text."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spades import (
    BLIND_NIL,
    NIL,
    SOUTH,
    Bid,
    Card,
    CustomRule,
    IllegalActionError,
    Look,
    Phase,
    Play,
    Reason,
    Rules,
    Score,
    SpadesError,
    State,
    View,
    deal,
    legal_actions,
    new_game,
    parse_cards,
    presets,
    records,
    redeal,
    view,
)
from spades.records import from_text, to_text
from tests.records.games import CUSTOM, eventful_games
from tests.tables import random_game, refused, viewers

ROUND = """\
Rules: standard, target=300
Dealer: West
Scores: 253/3, 180/0
South: ♠AKJ4 ♥AK93 ♦Q2 ♣876
Bids: 3, nil, 4, 2
Tricks: 5C 9C 7C QC, 4H 2H 5H
"""
HAND, TRICKS = "♠AKJ4 ♥AK93 ♦Q2 ♣876", "5C 9C 7C QC, 4H 2H 5H"
KNOWN = View.from_table(
    presets.STANDARD.replace(target=300),
    seat=SOUTH,
    dealer=3,
    scores=[253, 180],
    hand="AS KS JS 4S AH KH 9H 3H QD 2D 8C 6C",
    actions=zip(
        [0, 1, 2, 3, 0, 1, 2, 3, 3, 0, 1],
        ["3", "nil", "4", "2", "5C", "9C", "7C", "QC", "4H", "2H", "5H"],
        strict=True,
    ),
)
ALL_HANDS = "N: QT9.2.AKJT9.5432; E: 876.8765.876.JT9; W: 532.QJT4.543.AKQ\n"
SWAP = f"Rules: standard; Dealer: W; Scores: 0, 200; S: {HAND}; Bids: 3, 4, blind nil, 2\n"


def test_a_typed_round_is_the_view_of_its_seat_and_is_written_the_same():
    assert (from_text(ROUND), to_text(KNOWN)) == (KNOWN, ROUND)


@pytest.mark.parametrize(
    "typed",
    [
        str.lower,
        str.upper,
        lambda text: text.replace("\n", "; "),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-16"),
        lambda text: text.encode("utf-8-sig"),
        lambda text: "\n".join(reversed(text.split("\n"))),
        lambda text: text.replace(" ", "\u00a0").replace(":", "\u200b\uff1a\t"),
        lambda text: re.sub("([♠♥♦♣])", "\\1\ufe0f", text),
        lambda text: f"\u201c{text.strip()}\u201d",
        lambda text: f"```text\n# What now?\n{text}```",
        lambda text: re.sub("(?m)^(.*?:)", r"> **\1**", text),
        lambda text: re.sub("(?m)^(?=.)", "- ", text),
        lambda text: re.sub("(?m)(?<=.)$", ". # a note; and more", text),
    ],
)
def test_it_reads_the_same_however_it_was_pasted(typed):
    assert from_text(typed(ROUND)) == KNOWN


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("standard, target=300", "\u201cStandard\u201d target = \u201c300\u201d exchange=yes"),
        ("Dealer: West", "dealer w"),
        ("Scores: 253/3, 180/0", "Score: 253 180"),
        ("253/3, 180/0", "E-W: 180, North/South 253 / 3"),
        ("253/3, 180/0", "NS=253 EW=180"),
        ("South: ", "North: ?\nS: "),
        ("South: ♠AKJ4 ♥AK93 ♦Q2 ♣876", "S: AKJ4.AK93.Q2.876"),
        (HAND, "\n♠ A K J 4\n♥ A K 9 3\n♦ Q 2\n♣ 8 7 6"),
        (HAND, "\nS: AKJ4\nH: AK93\nD: Q2\nC: 876"),
        (HAND, "S: AKJ4; H: AK93; Diamonds: Q2; Clubs: 876"),
        (HAND, "\nS: AKJ4 H: AK93 D: Q2 C: 876"),
        ("3, nil, 4, 2", "3-0-4-2"),
        ("3, nil, 4, 2", "N 3, E nil, South bids 4, W: 2"),
        ("3, nil, 4, 2", "\nNorth: 3\nEast: nil\nS: 4\nWest: 2"),
        ("Tricks", "Leader: North\nTricks"),
        (TRICKS, "5♣ 9♣ 7♣ Q♣ / 4♥ 2♥ 5♥"),
        (TRICKS, "♣5 9 7 Q, ♥4 2 5,"),
        (TRICKS, "5C, 9C, 7C, QC, 4H, 2H, 5H"),
        (TRICKS, "5C 9C 7C QC 4H 2H 5H"),
        (TRICKS, "5C 9C 7C QC; 4H 2H 5H"),
        (TRICKS, "5C-9C-7C-QC, 4H-2H-5H"),
        (TRICKS, "5C 9C 7C QC, 4H\n2H 5H"),
        (TRICKS, "5C\n9C\n7C\nQC\n4H\n2H\n5H"),
        (TRICKS, "\n1. 5C, 9C, 7C, QC\n2) 4H, 2H, 5H"),
        (f"Tricks: {TRICKS}", "Trick 1: 5C 9C 7C QC\nTrick 2: 4H 2H 5H"),
    ],
)
def test_it_reads_the_same_however_it_was_typed(old, new):
    assert old in ROUND
    assert from_text(ROUND.replace(old, new)) == KNOWN


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("5H\n", "9C\n", "line 6, trick 2: 9C is played twice: it is also in trick 1"),
        ("7C", "2D", "line 6, trick 1: South must follow clubs: play 6C, 7C or 8C"),
        (
            TRICKS,
            "5C 9D 7C QC\n4C 2C 3C",
            "line 7, trick 2: East revoked: it did not follow clubs in trick 1, but now plays 3C",
        ),
        (
            "9C 7C",
            "7C 9C",
            "line 6, trick 1: East does not hold 7C, which is South's (North leads: opening_lead=left)",
        ),
        ("7C", "3C", "line 6, trick 1: South does not hold 3C"),
        ("5C", "BJ", "line 6, trick 1: cards in this line are not in this game: BJ"),
        (
            "5C",
            "5S",
            "line 6, trick 1: by the rules, 'play 5S' would mean that North has no clubs, diamonds or hearts",
        ),
        (" QC,", ",", "line 6, trick 1: a trick has 4 cards, not 3"),
        (" QC,", "\n", "line 6, trick 1: a trick has 4 cards, not 3"),
        (", 4H", "\n3. 4H", "line 7: trick 3 does not start here"),
        ("QC", "1C", "line 6: '1C' is not a card"),
        (TRICKS, "N 5C, E 9C, S 7C", "line 6: 'N' is not a card"),
        ("4, 2", "4", "line 6, trick 1: the bids come first, and there is none for West"),
        ("4, 2", "4, 2, 1", "line 5: 'bid 1' is one bid too many"),
        ("4, 2", "14, 2", "line 5: South may not bid 14"),
        ("4, 2", "-, 2", "line 5: cannot read '-, 2': write it as in 3, nil, blind nil, 4"),
        ("3, nil, 4, 2", "3 N 4 2", "line 5: name the seat of every bid or of none"),
        ("3, nil, 4, 2", "E 3, S 4", "line 5: West dealt, so this bid is North's"),
        ("nil", "blind nil", "line 5: 'blind nil' is not open to East"),
        ("♣876", "♣86", "line 4: South's hand has 12 cards, not 13: give it as it was dealt"),
        (HAND, "hidden", "line 4: this hand is not hidden now, so give its cards"),
        (
            "3, nil, 4, 2\nTricks: " + TRICKS,
            "look " * 500,
            "500 actions are more than one round can have",
        ),
        ("♣876", "♣877", "line 4: cards in South's hand are doubled: 7C"),
        ("♣876", "♣8xx", "line 4: '♠AKJ4 ♥AK93 ♦Q2 ♣8xx' is not a hand"),
        ("Bids", f"North: {HAND}\nBids", "line 5: North does not hold AS, which is South's"),
        ("Bids", "N: QT9.2.AKJT9.5432\nBids", "line 5: some cards cannot be placed"),
        ("Bids", f"Seat 2: {HAND}\nBids", "line 5: South's hand is given twice"),
        ("Bids", "Dealer: East\nBids", "line 5: Dealer is given twice: it is also on line 2"),
        ("Bids", "Bdis", "line 5: unknown key 'bdis': did you mean 'Bids'?"),
        ("Rules", "Help!\nRules", "line 1: 'Help!' has no key"),
        ("Dealer: West\n", "", "the dealer is missing: add a line such as 'Dealer: North'"),
        ("West", "1", "line 2: '1' is not a seat at this table: write North, East, South or West"),
        ("253/3, 180/0", "253-180", "line 3: cannot read '253-180'"),
        ("253/3, 180/0", "us 253, them 180", "line 3: cannot read 'us 253, them 180'"),
        ("253/3, 180/0", "NS 253, 180", "line 3: name each team once, or none"),
        ("253/3, 180/0", "253/3", "line 3: this line must hold one for each team: 2, not 1"),
        ("253/3", "253/13", "line 3: a team cannot carry 13 bags"),
        (
            "300\nDealer: West\nScores: 253/3",
            "300, bag_limit=5\nDealer: W\nScores: 253",
            "line 3: under these rules, write the bags too",
        ),
        ("target", "targte", "line 1: unknown option 'targte': did you mean 'target'?"),
        ("300", "300, target=400", "line 1: 'target' is given twice"),
        ("standard", "two players", "line 1: a round of two players has no text"),
        ("Bids", "Round: 0\nBids", "line 5: the round's number must be at least 1"),
        ("Bids", "Round: two\nBids", "line 5: 'two' is not a whole number"),
        ("Bids", "Sets: 1, 0\nBids", "line 5: a team's sets must be 0 while set_limit is None"),
        ("Bids", "Forfeits: -1, 0\nBids", "line 5: "),
        ("Bids", "Custom: os:system\nBids", "line 5: the custom rule 'os:system' was not given"),
        (
            "Bids",
            "Leader: East\nBids",
            "line 5: North leads first, since these rules have opening_lead=left",
        ),
        ("Bids", "Exchange: North\nBids", "line 5: after a seat, write 'declines', or the cards"),
        ("Bids", "Exchange: East ? ?\nBids", "line 5: no card can be given now"),
        (
            "Bids",
            "Claim: South\nBids",
            "line 5: South may not claim, since a claim is made on lead",
        ),
        ("Bids", "Claim: West\nBids", "line 5: after the seat, write the cards that it showed"),
        (
            "Bids",
            "Redeal: South\nBids",
            "line 5: after a redeal, the deal stays or passes one seat left",
        ),
    ],
)
def test_a_slip_gets_its_line_and_its_cause(old, new, message):
    with pytest.raises(SpadesError, match=f"^{re.escape(message)}"):
        from_text(ROUND.replace(old, new))


def test_the_first_slip_is_the_one_that_is_told():
    with pytest.raises(IllegalActionError, match=r"^line 6, trick 1: South must follow") as caught:
        from_text(ROUND.replace("7C QC", "AS QC"))  # South would then lead 4H, which it lacks.
    assert (caught.value.reason, caught.value.allowed[0]) == (
        Reason.MUST_FOLLOW_SUIT,
        Play(Card("6C")),
    )


def test_a_refusal_holds_no_sampled_card():
    with pytest.raises(IllegalActionError, match="West must give the partner a card") as caught:
        from_text(
            "Rules: exchange=true, exchange_deficit=none; Dealer: N; Bids: 1 1 1 1; Exchange: East ? ?, West ?; Tricks: 2C"
        )
    assert caught.value.allowed == ()


def test_no_outcome_depends_on_the_sampled_deal(monkeypatch):
    def outcome(text):
        try:
            return from_text(text)
        except SpadesError as error:
            return str(error), getattr(error, "allowed", ())

    texts = [damaged(Random(seed)) for seed in range(100)]
    first = [*map(outcome, texts)]
    monkeypatch.setattr("spades.records._from_text.Random", lambda _: Random(1))
    assert [*map(outcome, texts)] == first


def test_three_hands_tell_the_fourth_and_give_a_state():
    state = from_text(ROUND + ALL_HANDS)
    assert (type(state), view(state, SOUTH)) == (State, KNOWN)
    assert from_text(ROUND.replace(f"South: {HAND}", ALL_HANDS)) == state


def test_the_cards_of_a_whole_round_tell_every_hand():
    state = random_game(new_game(presets.JOKERS), seed=1, rounds=1)[-1]
    same = from_text(re.sub("(North|East|South|West): .*", "", to_text(state)))
    assert (same.rounds, to_text(same)) == (state.rounds, to_text(state))
    assert to_text(from_text(to_text(view(state, 0)))) == to_text(state)


def test_a_hand_that_is_typed_has_been_looked_at():
    start = "Rules: internet; Dealer: West; Bids: 3, blind nil; South: "
    seen, hidden = from_text(start + HAND), from_text(start + "hidden")
    assert (set(seen.hand), seen.actions[-1]) == (set(parse_cards(HAND)), (SOUTH, Look()))
    assert (seen.bids[:2], NIL in legal_actions(seen)) == ((Bid(3), BLIND_NIL), True)
    assert (hidden.seat, legal_actions(hidden)) == (SOUTH, (Look(), BLIND_NIL))
    assert from_text(start + "?").seat is None


def test_an_exchange_is_declined_if_the_text_goes_on_without_it():
    assert from_text(SWAP).phase is Phase.EXCHANGE
    assert from_text(SWAP + "Tricks: 5C") == from_text(
        SWAP + "Exchange: South declines; Tricks: 5C"
    )
    swapped = from_text(SWAP + "Exchange: South gives AS, KS, North 2C 3C")
    assert (swapped.phase, set(swapped.hand)) == (Phase.PLAY, set(parse_cards("J4.AK93.Q2.87632")))


def test_the_lead_of_the_lowest_club_is_told_by_a_known_card_or_by_its_key():
    start = f"Rules: opening_lead=lowest_club; Dealer: W; S: {HAND}; Bids: 3 3 3 3\n"
    assert from_text(start + "Tricks: 2C 7C").to_act == 3
    assert from_text(start + "Leader: West").to_act == 3
    for unknown in "", "Tricks: 2C":
        with pytest.raises(SpadesError, match="does not tell who holds 2C, which is led first"):
            from_text(start + unknown)


def test_three_players_sit_in_numbered_seats():
    text = "Rules: three players; Dealer: 2; Scores: 10 \u221220 30; Seat 1: AKQJT.AKQJ.AKQJ.AKQJ; Bids: 3"
    known = from_text(text)
    assert (known.seat, known.to_act, known.scores[1]) == (1, 1, Score(-20, 0))
    with refused("line 1: 'South' is not a seat at this table: write Seat 0, Seat 1 or Seat 2"):
        from_text(text.replace("Seat 1", "South"))


def test_custom_rules_are_named_and_kept_by_every_seat(monkeypatch):
    monkeypatch.setattr("spades.records._from_text._MOST_DEALS", 20)
    odd = CustomRule(" Bob's *rule*; no. 1, # é ", "Anything goes.")
    state = deal(new_game(Rules(custom=[odd, *CUSTOM])), seed=1)
    assert from_text(to_text(state), custom=[*CUSTOM, odd]).rules == state.rules
    text = f"Custom: no-ones; Dealer: W; S: {HAND}\nBids: "
    with pytest.raises(IllegalActionError, match=r"^line 2: South may not bid 1, since the custom"):
        from_text(text + "2 2 1", custom=CUSTOM)
    with pytest.raises(IllegalActionError, match=r"^line 2: North may not bid 1, since the custom"):
        from_text(text + "1", custom=CUSTOM)


def test_what_has_no_text_is_refused():
    with pytest.raises(SpadesError, match=r"two players has no text.*records\.dumps"):
        to_text(deal(new_game(presets.TWO_PLAYERS), seed=1))
    for value in new_game(), view(redeal(deal(new_game(), seed=1)), 0):
        with pytest.raises(SpadesError, match="there is no round to write"):
            to_text(value)
    for function in to_text, from_text:
        with pytest.raises(TypeError, match="not Rules"):
            function(Rules())


def test_a_text_past_the_limit_is_refused():
    assert from_text(ROUND.ljust(65_536)) == KNOWN
    with refused("too large: a typed round may have at most 65,536 bytes"):
        from_text(ROUND.ljust(65_537))


@settings(max_examples=40)
@given(eventful_games(players=(3, 4)), st.randoms(use_true_random=True))
def test_any_round_reads_back(states, rng):
    dealt = [index for index, state in enumerate(states) if state.to_act is not None]
    for state in (states[-1], states[rng.choice(dealt)]) if dealt else ():
        same = from_text(text := to_text(state), custom=CUSTOM)
        assert (type(same), to_text(same)) == (State, text)
        known = view(state, rng.choice(viewers(state)))
        if known.to_act is not None:
            assert view(same, known.seat) == known
        if known.to_act is not None or known.rounds:
            same = from_text(to_text(known), custom=CUSTOM)
            same = view(same, known.seat) if isinstance(same, State) else same
            assert same.rounds == known.rounds[-1:] if known.to_act is None else same == known


WORDS = [
    *[
        "\n",
        ";",
        ",",
        ":",
        ".",
        "-",
        "/",
        "?",
        "#",
        "=",
        "0",
        "1",
        "13",
        "99",
        "N",
        "E",
        "S",
        "W",
        "♠",
        "♥",
        "2C",
        "AS",
        "QC",
        "7C",
        "BJ",
        "nil",
        "blind",
        "look",
        "hidden",
        "declines",
    ],
    *("", " ", "\0", "\x1b", "\ud800", "٣", "²", "9" * 30, "Seat 1", "West ? ?", "South AS"),
    *("players=3", "opening_lead=lowest_club", "bidding=mirror", "solo=true", "Trick 2:"),
    *(f"\n{key}: " for key in ("Exchange", "Leader", "Claim", "Redeal", "Resigned", "Forfeits")),
]


def damaged(rng):
    text = rng.choice([ROUND, ROUND + ALL_HANDS, SWAP + "Exchange: S AS KS, N 2C 3C; Tricks: 5C"])
    parts = re.findall(r"\w+|.|\n", text)
    for _ in range(rng.randint(1, 3)):
        at = rng.randrange(len(parts) + 1)
        parts[at : at + rng.choice([0, 1, 1, 4])] = rng.choices(WORDS + parts, k=rng.randrange(3))
    return "".join(parts)


def test_any_damaged_text_is_read_or_refused():
    rng, read = Random(1), 0
    for text in (damaged(rng) for _ in range(500)):
        try:
            value = from_text(text)
        except SpadesError as error:
            assert str(error).isprintable()  # noqa: PT017
            assert re.match(r"line \d|the dealer is missing|the text does not tell", str(error))  # noqa: PT017
        else:
            read += 1
            assert records.loads(records.dumps(value)) == value
    assert read > 20
