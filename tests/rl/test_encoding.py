import re
from hashlib import sha256
from pathlib import Path
from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import spades
from spades import Bid, Look, Rules, Score, SpadesError, View, presets, rl, testing
from spades.rl._encoding import layout

MANUAL = Path(__file__).parents[2] / "docs" / "encoding.md"


def blocks(view):
    return rl.encode(view).view(layout(view.rules))[0]


def cards(rules, block):
    return " ".join(str(rules.deck[place]) for place in block.nonzero()[0])


def random_round(rules, dealer=0, scores=None):
    """Yield each state of a round, in which blind nils and exchanges are common."""
    rng = Random(1)
    state = spades.deal(spades.new_game(rules, dealer=dealer, scores=scores), seed=1)
    while legal := spades.legal_actions(state):
        yield state
        # `random` alone is promised to stay the same in every version of Python.
        choice = legal[-1] if len(legal) == 2 < rules.players else None
        state = spades.apply(state, choice or legal[int(rng.random() * len(legal))])
    yield state


def uneven(rules):
    return [Score(150 * team - 48, team + 2) for team in range(len(rules.teams))]


def test_a_position_in_play_reads_as_the_manual_says():
    rules = presets.BASIC
    view = View.from_table(
        rules,
        seat=spades.EAST,
        dealer=spades.WEST,
        hand="2C 3C 4C 5C 6C 7C 2H 3H QH AH 2S 3S",
        actions=[
            *[(0, "3"), (1, "nil"), (2, "4"), (3, "5")],
            *[(2, "AD"), (3, "4S"), (0, "2D"), (1, "3D")],
            *[(3, "JH"), (0, "4H")],
        ],
        scores=[-125, 500],
        round_number=11,
    )
    seen = blocks(view)
    assert seen["phase"].tolist() == [0, 0, 0, 0, 1, 0]
    assert seen["dealer"].tolist() == seen["winning"].tolist() == [0, 0, 1, 0]
    assert seen["to_act"].tolist() == [1, 0, 0, 0]
    assert cards(rules, seen["hand"]) == "2C 3C 4C 5C 6C 7C 2H 3H QH AH 2S 3S"
    assert np.argwhere(seen["bids"]).tolist() == [[0, 0], [1, 4], [2, 5], [3, 3]]
    assert np.argwhere(seen["tricks_won"]).tolist() == [[0, 0], [1, 0], [2, 1], [3, 0]]
    assert [cards(rules, row) for row in seen["trick"]] == ["", "", "JH", "4H"]
    assert seen["suit_led"].tolist() == [0, 0, 1, 0]
    assert cards(rules, seen["beats"]) == "QH AH 2S 3S"
    assert [cards(rules, row) for row in seen["played"]] == ["3D", "AD", "JH 4S", "2D 4H"]
    assert cards(rules, seen["when"] == np.float32(1 / 13)) == "2D 3D AD 4S"
    assert cards(rules, seen["when"] == np.float32(2 / 13)) == "4H JH"
    assert np.argwhere(seen["voids"]).tolist() == [[2, 1]]
    assert cards(rules, seen["leads"]) == "AD JH"
    assert seen["spades_broken"].tolist() == [1]
    assert seen["points"] == pytest.approx([0.5, -0.2])
    assert seen["bags"] == pytest.approx([0, 1 / 3])
    assert seen["round"].tolist() == [0.5]
    assert not seen["hidden"].any()
    assert not seen["blind"].any()


def test_an_exchange_shows_its_cards_to_the_partners_alone():
    rules = presets.STANDARD.replace(removed=Rules().deck[:-12])
    start = spades.new_game(rules, dealer=spades.WEST, scores=[0, 100])
    hands = ["3S 4S AS", "5S 6S 7S", "8S 9S TS", "JS QS KS"]
    state = spades.deal(start, deck=spades.stack_deck(start, hands))
    hidden = blocks(spades.view(state, spades.NORTH))
    assert (hidden["hidden"].tolist(), cards(rules, hidden["hand"])) == ([1], "")
    moves = "blind nil, 1, look, 1, 1, exchange, give AS, give 4S, give 8S, give 4S"
    for move in moves.split(", "):
        state = spades.apply(state, spades.parse_action(move))
    north, east = (blocks(spades.view(state, seat)) for seat in (spades.NORTH, spades.EAST))
    assert (cards(rules, north["given"]), cards(rules, north["received"])) == ("4S AS", "4S 8S")
    assert (cards(rules, east["given"]), cards(rules, east["received"])) == ("", "")
    assert east["answers"].tolist() == east["blind"].tolist() == [0, 0, 0, 1]


def test_a_draw_shows_a_seat_its_own_cards_and_both_seats_choices():
    rules = presets.TWO_PLAYERS
    state = spades.deal(spades.new_game(rules, dealer=0), deck=rules.deck)
    for move in "keep", "discard", "discard":
        state = spades.apply(state, spades.parse_action(move))
    seen = blocks(spades.view(state, 0))
    assert [cards(rules, seen[b]) for b in ("hand", "discarded", "offered")] == ["5C", "4C", "8C"]
    assert seen["draws"][:, :3].tolist() == [[-1, 0, 0], [1, -1, 0]]


@pytest.mark.parametrize("name", presets.names())
def test_turning_the_table_changes_no_observation(name):
    rules = presets.get(name)
    scores = uneven(rules)
    turned = random_round(rules, 1, scores[-1:] + scores[:-1])
    for state, other in zip(random_round(rules, 0, scores), turned, strict=True):
        for seat in range(rules.players):
            moved = spades.view(other, (seat + 1) % rules.players)
            assert np.array_equal(rl.encode(spades.view(state, seat)), rl.encode(moved))


@pytest.mark.parametrize("name", presets.names())
def test_every_action_in_a_round_changes_what_its_seat_observes(name):
    rules = presets.get(name)
    states = [*random_round(rules, scores=uneven(rules))][:-1]
    assert len({rl.encode(spades.view(s, s.to_act)).tobytes() for s in states}) == len(states)


@settings(max_examples=60)
@given(testing.states(), st.data())
def test_an_observation_fits_its_space_and_ignores_the_unseen_cards(state, data):
    seat = data.draw(st.integers(0, state.rules.players - 1))
    view = spades.view(state, seat)
    assert rl.encode(view) in rl.env(state.rules).observation_space("player_0")["observation"]
    if state.to_act is not None:
        guess = spades.determinize(view, Random(0))
        assert np.array_equal(rl.encode(spades.view(guess, seat)), rl.encode(view))


def test_the_largest_scores_stay_within_the_space():
    rules, most = Rules(bag_limit=None), 2**63 - 1
    state = spades.new_game(rules, scores=[Score(most, most), Score(-most, 0)], round_number=most)
    seen = blocks(spades.view(state, 0))
    assert [*seen["points"], *seen["bags"], *seen["round"]] == [1, -1, 1, 0, 1]


def test_an_observation_is_the_callers_to_change():
    view = spades.view(spades.new_game(), 0)
    rl.encode(view)[:] = 7
    assert rl.encode(view).max() == 1


def test_only_a_seats_view_can_be_encoded():
    with pytest.raises(TypeError, match="must be a View, not State"):
        rl.encode(spades.new_game())
    with pytest.raises(SpadesError, match="spectator"):
        rl.encode(spades.view(spades.new_game(), None))
    with pytest.raises(TypeError, match="must be a Rules"):
        rl.actions("basic")


def test_the_manual_lists_the_blocks_in_order_with_their_shapes():
    rows = re.findall(r"^\| `([a-z_]+)` \| ([^|]+) \|", MANUAL.read_text("utf-8"), re.MULTILINE)
    exchange, two = ("answers", "given", "received"), ("offered", "discarded", "draws")
    later = "contracts", "sets", "set_streak"
    for rules, absent in [
        (presets.STANDARD, two + later),
        (presets.TWO_PLAYERS, exchange + later),
        (presets.STANDARD.replace(bidding="team", set_limit=3, set_streak_limit=2), two),
    ]:
        size = {"C": len(rules.deck), "P": rules.players, "T": len(rules.teams)}
        size |= {"H": rules.hand_size, "(H+1)": rules.hand_size + 1}
        documented = [
            (name, np.float32, tuple(size.get(part) or int(part) for part in shape.split(", ")))
            for name, shape in rows
            if name not in absent
        ]
        assert np.dtype(documented) == layout(rules)


@pytest.mark.parametrize("name", presets.names())
def test_the_manual_gives_each_presets_sizes(name):
    rules = presets.get(name)
    sizes = len(rl.encode(spades.view(spades.new_game(rules), 0))), len(rl.actions(rules))
    row = r"`{}`.* \| {} \| {} \|".format(name, *sizes)
    assert re.search(row, MANUAL.read_text("utf-8"))


def test_a_hint_a_blind_six_and_the_sets_read_as_the_manual_says():
    view = View.from_table(
        presets.TOURNAMENT.replace(set_streak_limit=2),
        seat=spades.EAST,
        dealer=spades.WEST,
        hand="3C 4C 5C 6C 7C 8C 3H 4H QH AH 3S 4S 5S",
        actions=[(0, "blind 6"), (1, "3"), (3, "5")],
        scores=[Score(-80, 0, sets=2, set_streak=2), Score(50, 0, sets=1)],
    )
    seen = blocks(view)
    assert np.argwhere(seen["bids"]).tolist() == [[0, 3], [1, 6], [2, 5], [3, 6]]
    assert seen["blind"].tolist() == [0, 1, 0, 1]
    assert np.argwhere(seen["contracts"]).tolist() == [[0, 5], [1, 6]]
    assert seen["sets"] == pytest.approx([1 / 4, 2 / 5])
    assert seen["set_streak"].tolist() == [0, 0.5]


@pytest.mark.parametrize(
    ("order", "first_two", "contracts"),
    [("left", [0, 1], []), ("dealer", [3, 0], []), ("teams", [0, 2], [[0, 4]])],
)
def test_bids_are_encoded_by_seat_under_any_bidding_order(order, first_two, contracts):
    rules = Rules(bidding="team", bidding_order=order)
    state = spades.deal(spades.new_game(rules, dealer=spades.WEST), seed=1)
    state = spades.apply(spades.apply(state, Bid(3)), Bid(4))
    seen = blocks(spades.view(state, spades.NORTH))
    assert (seen["bids"][first_two, [3, 4]].tolist(), seen["bids"].sum()) == ([1, 1], 2)
    assert np.argwhere(seen["contracts"]).tolist() == contracts
    assert layout(rules) == layout(Rules(bidding="team"))


BLIND_NUMBERS = Bid(12, blind=True), Bid(13, blind=True)


@pytest.mark.parametrize(
    ("old", "options", "new_actions", "new_numbers"),
    [
        (presets.BASIC, {"blind_bid": 12}, (Look(), *BLIND_NUMBERS), 0),
        (presets.STANDARD, {"blind_bid": 12}, BLIND_NUMBERS, 0),
        (presets.STANDARD, {"bidding": "team"}, (), 2 * 14),
        (presets.TWO_PLAYERS, {"set_limit": 3, "set_streak_limit": 2}, (), 2 + 2),
        (presets.BASIC, {"exact_total": False, "bags_reset": True, "boston_wins": "bid"}, (), 0),
    ],
)
def test_a_new_option_only_appends(old, options, new_actions, new_numbers):
    new = old.replace(**options)
    assert rl.actions(new) == rl.actions(old) + new_actions
    before, after = (
        rl.encode(spades.view(spades.deal(spades.new_game(rules), seed=1), 1)).tolist()
        for rules in (old, new)
    )
    assert after == before + [0] * new_numbers


# Trained policies depend on these. If one changes, the encoding needs a new version.
VERSION_1 = {
    "BASIC": (785, 66, "a717648c5286ddbf"),
    "STANDARD": (893, 122, "ac560ad2f98ed751"),
    "INTERNET": (785, 68, "cfbd59514fdffbba"),
    "SUICIDE": (785, 68, "e77137404d30426f"),
    "WHIZ": (785, 68, "cfbd59514fdffbba"),
    "MIRROR": (785, 66, "25a245a7566377d4"),
    "JOKERS": (893, 122, "61609503a1342897"),
    "JOKERS_DEUCES": (893, 122, "6b0d48dffebadd3b"),
    "TOURNAMENT": (815, 75, "e3906a8bf3e72d88"),
    "SOLO": (789, 66, "18bddfc3d256ece9"),
    "THREE_PLAYERS": (661, 69, "81c44f6c0aaa8822"),
    "TWO_PLAYERS": (635, 68, "8ae3fbe11b721bb4"),
}


def fingerprint(rules):
    digest = sha256(" ".join(map(str, rl.actions(rules))).encode())
    for state in random_round(rules, scores=uneven(rules)):
        for seat in range(rules.players):
            digest.update(rl.encode(spades.view(state, seat)).astype("<f4").tobytes())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", VERSION_1)
def test_version_1_of_the_encoding_never_changes(name):
    env = rl.env(presets.get(name))
    (inputs,) = env.observation_space("player_0")["observation"].shape
    assert env.metadata["name"] == "spades_v1"
    assert (inputs, env.action_space("player_0").n, fingerprint(presets.get(name))) == VERSION_1[
        name
    ]


# Whole episodes under rules that no preset has, as release 1.0.0 gave them.
EPISODES_1 = [
    (
        {"zero_bid": "plain", "min_team_bid": 4, "cap_team_bid": True, "ten_bid_bonus": 100},
        "01fc34abe19cb7e5",
    ),
    ({"first_round_bids_itself": True, "boston_bonus": 50, "bag_limit": None}, "dca6ebaa5e762b71"),
    (
        {"blind_nil": True, "exchange": True, "exchange_deficit": None, "exchange_cards": 3},
        "22648d7d608ab49c",
    ),
    ({"top_trumps": ("BJ", "LJ", "2D", "2S"), "opening_lead": "high_bidder"}, "d655f822e0f667ad"),
    ({"solo": True, "blind_nil": True, "opening_lead": "lowest_club"}, "ed3afb135082470d"),
    ({"players": 2, "set_penalty": "shortfall"}, "8c9f5bc17be031b7"),
]


def episodes_fingerprint(rules):
    digest, rng = sha256(), Random(1)
    for episode in "round", "game":
        env = rl.env(rules, episode=episode, round_limit=2)
        env.reset(seed=1)
        for _ in env.agent_iter():
            seen, *outcome = env.last()
            digest.update(seen["observation"].astype("<f4").tobytes())
            digest.update(seen["action_mask"].tobytes() + repr(outcome).encode())
            legal = seen["action_mask"].nonzero()[0]
            env.step(legal[int(rng.random() * len(legal))] if len(legal) else None)
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(("options", "expected"), EPISODES_1)
def test_version_1_keeps_its_masks_and_rewards_under_other_rules_of_1_0(options, expected):
    assert episodes_fingerprint(Rules(**options)) == expected
