"""Setting up games from a few lines of text, and playing them at random."""

from contextlib import contextmanager
from functools import reduce

import pytest
from hypothesis import strategies as st

import spades
from spades import Rules, Score, apply, deal, legal_actions, parse_action, parse_cards
from spades import testing as strategies
from spades._core.history import after_entry
from tests.proofs.custom_rules import CUSTOM_RULES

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
    return reduce(after_entry, history, state)


def random_game(state, seed, rounds, interruptions=False):
    """Every state of a game played at random, until it ends or so many rounds are over."""
    return strategies._random_game(state, seed, rounds, interruptions)


@st.composite
def games(draw, rules=None, rounds=2, interruptions=False):
    chosen = draw(strategies.rules() if rules is None else rules)
    points = st.sampled_from([0, -100, 100, 250, 490])
    scores = [Score(draw(points), 0) for _ in chosen.teams]
    dealer = draw(st.integers(0, chosen.players - 1))
    start = spades.new_game(chosen, dealer=dealer, scores=scores)
    return random_game(start, draw(st.integers(0, 10**6)), rounds, interruptions)


@st.composite
def house_games(draw):
    """Games with interruptions, and often with custom rules."""
    rules = draw(strategies.rules())
    # With long hands, hardly any sampled deal keeps the rule "last-card".
    names = [name for name in CUSTOM_RULES if name != "last-card" or rules.hand_size < 3]
    chosen = draw(st.lists(st.sampled_from(names), max_size=3, unique=True))
    rules = rules.replace(custom=[CUSTOM_RULES[name] for name in chosen])
    return draw(games(st.just(rules), interruptions=True))


def viewers(state):
    return [*range(state.rules.players), None]
