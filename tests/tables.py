"""Setting up games from a few lines of text, and playing them at random."""

from contextlib import contextmanager
from random import Random

import pytest
from hypothesis import strategies as st

import spades
from spades import Rules, Score, apply, deal, legal_actions, parse_action, parse_cards
from spades import testing as strategies

USUAL = Rules().deck


def miniature(cards, rules=None, **options):
    """Rules whose deck is just these cards."""
    kept = parse_cards(cards)
    removed = [card for card in USUAL if card not in kept]
    return (rules or Rules()).replace(removed=removed, **options)


def table(hands, *, scores=None, dealer=None, **options):
    """Deal hands that are set apart by `/`. The last seat deals, so seat 0 bids first."""
    each = hands.split("/")
    rules = miniature(" ".join(each), players=len(each), **options)
    dealer = len(each) - 1 if dealer is None else dealer
    state = spades.new_game(rules, dealer=dealer, scores=scores)
    return deal(state, deck=spades.stack_deck(state, each))


def after(state, actions):
    """Apply actions that are set apart by commas."""
    for text in filter(str.strip, actions.split(",")):
        state = apply(state, parse_action(text))
    return state


def legal(state):
    return ", ".join(map(str, legal_actions(state)))


def spelled(cards):
    return " ".join(map(str, cards))


def refusal(state, text, by=None):
    """The reason and the message with which an action is refused, by default to the seat to act."""
    with pytest.raises(spades.IllegalActionError) as caught:
        apply(state, parse_action(text), by=state.to_act if by is None else by)
    return f"{caught.value.reason}: {caught.value}"


@contextmanager
def refused(message, kind=spades.SpadesError):
    """Expect exactly this message."""
    with pytest.raises(kind) as caught:
        yield
    assert str(caught.value) == message


def replayed(state, history):
    for entry in history:
        if isinstance(entry[0], int):
            state = apply(state, entry[1], by=entry[0])
        else:
            state = deal(state, deck=entry)
    return state


def random_game(state, seed, rounds):
    """Every state of a game played at random, until it ends or so many rounds are over."""
    rng, last = Random(seed), state.round_number + rounds
    states = [state]
    while not state.is_over and state.round_number < last:
        actions = legal_actions(state)
        state = apply(state, rng.choice(actions)) if actions else deal(state, seed=seed)
        states.append(state)
    return states


@st.composite
def games(draw, rules=None, rounds=2):
    chosen = draw(strategies.rules() if rules is None else rules)
    points = st.sampled_from([0, -100, 100, 250, 490])
    scores = [Score(draw(points), 0) for _ in chosen.teams]
    dealer = draw(st.integers(0, chosen.players - 1))
    start = spades.new_game(chosen, dealer=dealer, scores=scores)
    return random_game(start, draw(st.integers(0, 10**6)), rounds)


def viewers(state):
    return [*range(state.rules.players), None]
