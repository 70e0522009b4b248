"""A claim is open only if the seat takes every trick, whatever the others hold and do.

The seat is held to one plan, which needs no knowledge of the other hands: it always leads its
last legal card in deck order. Every reply of every other seat is then tried, its partner's too.
`python -m tests.proofs.test_claims` checks many more positions than the tests do, and counts them.
"""

from collections import Counter
from itertools import combinations, islice
from random import Random

import pytest

from spades import (
    Phase,
    apply,
    bots,
    can_claim,
    deal,
    determinize,
    legal_actions,
    new_game,
    presets,
    view,
)
from spades._core.game import state_from_view
from tests.tables import after, miniature, random_game, table

MOST_LAYOUTS = 90  # As many as three hands of two cards have.
TWELVE = "2C 3C 4C 2D 2H 3H 4H 5H 2S 3S 4S 5S"
SIXTEEN = f"{TWELVE} 5C 3D 6H 6S"
BREAK = {"must_break_spades": True}
SMALL_TABLES = {
    "four": miniature(TWELVE),
    "four, spades must be broken": miniature(TWELVE, **BREAK, spades_on_first_trick=False),
    "four, top trumps": miniature(f"{TWELVE[:-6]} 5C", top_trumps="BJ 2D", solo=True, **BREAK),
    "four, the exchange": miniature(TWELVE, exchange=True, exchange_deficit=None, **BREAK),
    "four, longer hands": miniature(SIXTEEN, opening_lead="lowest_club"),
    "three": miniature(TWELVE, players=3),
    "three, top trumps": miniature(TWELVE[6:], players=3, top_trumps="BJ LJ 2H", **BREAK),
    "two": miniature(SIXTEEN, players=2),
    "two, top trumps": miniature(SIXTEEN, players=2, top_trumps="2C 2S", **BREAK),
}


def after_a_trick(state):
    """Every state that finishing the trick can give."""
    for action in legal_actions(state):
        following = apply(state, action)
        yield from after_a_trick(following) if following.trick else [following]


def takes_every_trick(state):
    seat, level = state.to_act, [state]
    wanted = state.tricks_won[seat] + len(state.hands[seat])
    while level[0].to_act is not None:
        if any(each.to_act != seat for each in level):
            return False
        led = [apply(each, legal_actions(each)[-1]) for each in level]
        ends = [end for each in led for end in after_a_trick(each)]
        if ends[0].to_act is None:
            return all(end.rounds[-1].tricks_won[seat] == wanted for end in ends)
        level = [*{(end.hands, end.to_act, end.spades_broken): end for end in ends}.values()]
    raise AssertionError("the round is over")


def unseen_by(known):
    played = [card for trick in known.tricks for _, card in trick.plays]
    return [c for c in known.rules.deck if c not in (*known.hand, *known.discarded, *played)]


def shares(cards, size, count):
    """Every way to give so many hands of this size from the cards."""
    if not count:
        yield []
        return
    for hand in combinations(cards, size):
        for rest in shares([card for card in cards if card not in hand], size, count - 1):
            yield [hand, *rest]


def layouts(state):
    """The state with the unseen cards laid out in every way, or else itself and a few samples."""
    seat, known, rng = state.to_act, view(state, state.to_act), Random(0)
    every = shares(unseen_by(known), len(known.hand), state.rules.players - 1)
    found = [*islice(every, MOST_LAYOUTS + 1)]
    if len(found) > MOST_LAYOUTS:
        return [state, *(determinize(known, rng) for _ in range(3))]
    nothing = ((),) * state.rules.players
    hands = ([*others[:seat], known.hand, *others[seat:]] for others in found)
    return [state_from_view(known, state.rules.deck, each, nothing) for each in hands]


def check(leads):
    """Check each different position of these, and count them."""
    counts, done = Counter(), set()
    for state in leads:
        known = view(state, state.to_act)
        if (key := (known.hand, *unseen_by(known), known.spades_broken)) not in done:
            done.add(key)
            counts["positions"] += 1
            if can_claim(known):
                counts["open"] += 1
                counts["open before the last trick"] += len(known.hand) > 1
                for each in layouts(state):
                    counts["layouts"] += 1
                    assert takes_every_trick(each), (known, each.hands)
    return counts


def is_lead(state):
    return state.phase is Phase.PLAY and not state.trick


def random_leads(rules, deals):
    for seed in range(deals):
        yield from filter(is_lead, random_game(new_game(rules), seed, 1))


def leads_between_bots(rules, seed):
    state, bot, rng = deal(new_game(rules), seed=seed), bots.HeuristicBot(), Random(seed)
    while state.to_act is not None:
        if is_lead(state):
            yield state
        state = apply(state, bot(view(state, state.to_act), rng))


@pytest.mark.parametrize("rules", SMALL_TABLES.values(), ids=SMALL_TABLES)
def test_every_open_claim_on_a_small_deck_is_sure(rules):
    counts = check(random_leads(rules, deals=45))
    assert 0 < counts["open before the last trick"] < counts["open"] < counts["positions"]


@pytest.mark.parametrize("name", ["JOKERS_DEUCES", "THREE_PLAYERS"])
def test_every_open_claim_between_bots_on_a_full_deck_is_sure(name):
    leads = (lead for seed in range(8) for lead in leads_between_bots(presets.get(name), seed))
    assert check(leads)["open"]


def test_the_check_finds_the_layout_in_which_a_claim_would_fail():
    hands = "AD AH 2H/2D KH 4C/3D 3H 5C/4D 6C 7C"
    state = after(table(hands, opening_lead="left"), "1,1,1,1, AD,2D,3D,4D")
    assert takes_every_trick(state)
    assert not all(map(takes_every_trick, layouts(state)))


if __name__ == "__main__":
    print(
        "Small decks:", sum((check(random_leads(r, 300)) for r in SMALL_TABLES.values()), Counter())
    )
    rounds = [check(leads_between_bots(presets.STANDARD, seed)) for seed in range(200)]
    print("Full deals:", sum(rounds, Counter()))
    early = sum(bool(counts["open before the last trick"]) for counts in rounds)
    print(f"A claim was open before the last trick in {early} of {len(rounds)} rounds between bots")
