"""The library and the second referee score the same rounds on paper."""

from hypothesis import assume, given
from hypothesis import strategies as st

import spades
import spades.testing
from tests.proofs.referee import (
    Referee,
)
from tests.proofs.side_by_side import counts, custom_names, generators, refusal, starts
from tests.proofs.test_conformance import Library


@given(rules=spades.testing.rules(), custom=custom_names, rng=generators)
def test_library_and_referee_agree_on_rounds_that_end_at_the_limits(rules, custom, rng):
    """Random play seldom makes a high contract, or lands on the target or in a tie."""
    # The scores are chosen after the bids, so no bid may depend on them.
    options = rules.to_dict() | {"blind_nil_deficit": None, "blind_bid_deficit": None}
    options["custom"] = custom
    for _ in range(10):
        number = rng.randint(1, (rules.max_rounds or 1) + 1)
        referee = Referee(options, round_number=number)
        referee.deal(seed=rng.getrandbits(32))
        while referee.phase != "play":
            referee.move(referee.turn, rng.choice(referee.legal_actions()))
        takers = rng.choices(referee.seats, k=3)
        winners = rng.choices(takers, k=rules.hand_size)
        paper = {"bids": referee.bids, "tricks_won": [winners.count(s) for s in referee.seats]}
        paper["forfeits"] = [rng.choice([0, 0, 0, 1, 3]) for _ in referee.teams]
        paper["adjustments"] = [rng.choice([0, 0, -25, 10]) for _ in referee.teams]

        limits = [rules.target or 0, rules.floor or 0, 0]
        scores = [
            [rng.choice(limits) + rng.choice([-1, 0, 0, 1]) - gain, 0]
            for gain, _ in referee.tally(**paper)["scores"]
        ]
        start = {"round_number": number, "scores": scores, **counts(referee.rules, rng)}
        expected = Referee(options, **start).tally(**paper)
        assert Library(options, **start).tally(**paper) == expected, (start, paper)


def can_be_bid(referee, bids):
    """Whether some legal bidding, with looks where they are needed, leaves these bids."""
    referee.deal(seed=1)
    while referee.phase == "draw":
        referee.move(referee.turn, "keep")
    while referee.phase == "bid":
        seat = referee.turn
        if referee.is_hidden(seat) and not bids[seat].startswith("blind"):
            referee.move(seat, "look")
        if refusal(referee.move, seat, bids[seat]):
            return False
    return referee.bids == bids


@given(rules=spades.testing.rules(), rng=generators, data=st.data())
def test_paper_takes_exactly_the_bids_that_could_have_been_made(rules, rng, data):
    assume(rules.bidding not in ("whiz", "mirror"))  # Their bids depend on the deal.
    options = rules.to_dict() | {"first_round_bids_itself": False}
    start = data.draw(starts(options))
    library, seats, size = Library(options, **start), range(rules.players), rules.hand_size
    for _ in range(20):
        numbers = [rng.randint(1, size), rng.randint(1, max(1, size // 3))]
        pool = ["nil", "blind nil", *[f"bid {n}" for n in numbers] * 3, f"blind {numbers[0]}"]
        bids = rng.choices(pool, k=rules.players)
        if rules.players == 4 and rng.random() < 0.3:
            bids[0] = bids[2] = pool[-1]
        try:
            taken = bool(library.tally(bids=bids, tricks_won=[size * (s == 0) for s in seats]))
        except spades.SpadesError:
            taken = False
        assert taken == can_be_bid(Referee(options, **start), bids), bids
