"""Hypothesis strategies for testing code that is built on `spades`.

They shrink toward the basic game, at its start.
"""

from random import Random
from typing import Any

from spades import (
    InvalidRulesError,
    Phase,
    Rules,
    Score,
    State,
    View,
    apply,
    can_claim,
    claim,
    deal,
    legal_actions,
    new_game,
    penalize,
    redeal,
    resign,
    view,
)
from spades._core.cards import JOKERS, USUAL_CARDS
from spades._core.options import OPTIONS, Option
from spades._core.rules import hands_in_deck
from spades._extras import needs

with needs("testing", "spades.testing"):
    from hypothesis import strategies as st

__all__ = ["rules", "states", "views"]

# A range this wide is of points, which tables mostly count in tens.
_POINTS_RANGE = 100


def _values(option: Option) -> st.SearchStrategy[Any]:
    """Draw what an option's declaration allows, and tables are likely to use."""
    if option.usual is None:
        return st.sampled_from(option.choices[1:] or [not option.default])
    low, high = option.usual
    numbers = st.integers(low, high)
    if high - low >= _POINTS_RANGE:
        numbers = st.integers(low // 10, high // 10).map(lambda tens: 10 * tens) | numbers
    return numbers | st.none() if option.takes_none and option.default is not None else numbers


_OPTIONS = {
    name: _values(option)
    for name, option in OPTIONS.items()
    if name not in ("players", "top_trumps", "removed", "custom")
}
# Options that others depend on come first, so that those can still be switched on.
_ORDER = sorted(
    _OPTIONS, key=lambda name: (name not in ("solo", "double_nil", "max_rounds"), name == "target")
)


# Few rules drawn at random would ever reach these phases.
_NEEDED_FOR: dict[Phase, dict[str, Any]] = {
    Phase.DRAW: {"players": 2},
    Phase.EXCHANGE: {"players": 4, "exchange": True, "exchange_deficit": None, "exchange_cards": 1},
    Phase.OVER: {"max_rounds": 1},
}
_MOST_ROUNDS = 8


def rules() -> st.SearchStrategy[Rules]:
    """Draw any rules that `Rules` accepts, miniature decks and top trumps included.

    >>> from hypothesis import given, settings
    >>> @settings(max_examples=5)
    ... @given(spades.testing.rules())
    ... def test_every_hand_has_a_card(rules):
    ...     assert rules.hand_size >= 1
    >>> test_every_hand_has_a_card()
    """
    return _rules({})


def states(
    rules: Rules | st.SearchStrategy[Rules] | None = None, *, interruptions: bool = False
) -> st.SearchStrategy[State]:
    """Draw states in every phase, reached by legal play under these rules, or under any.

    With `interruptions`, the play may also have claims, resignations, redeals and penalties.

    >>> from hypothesis import given, settings
    >>> @settings(max_examples=5)
    ... @given(spades.testing.states())
    ... def test_a_record_comes_back_whole(state):
    ...     assert records.loads(records.dumps(state)) == state
    >>> test_a_record_comes_back_whole()
    """
    return _states(st.just(rules) if isinstance(rules, Rules) else rules, interruptions)


def views(
    rules: Rules | st.SearchStrategy[Rules] | None = None, *, interruptions: bool = False
) -> st.SearchStrategy[View]:
    """Draw views of such states: the acting seat's, another seat's or a spectator's.

    >>> from hypothesis import given, settings
    >>> @settings(max_examples=5)
    ... @given(spades.testing.views(presets.WHIZ))
    ... def test_a_spectator_has_no_move(view):
    ...     assert view.seat is not None or not legal_actions(view)
    >>> test_a_spectator_has_no_move()
    """
    return _views(states(rules, interruptions=interruptions))


@st.composite
def _rules(draw: st.DrawFn, start: dict[str, Any]) -> Rules:
    players = start.get("players", draw(st.sampled_from([4, 4, 4, 3, 2])))
    chosen = draw(_tables(players)).replace(**start)
    for name in _ORDER:
        if draw(st.sampled_from([False, False, True] if OPTIONS[name].usual else [False, True])):
            value = draw(_OPTIONS[name])
            try:
                chosen = chosen.replace(**{name: value})
            except InvalidRulesError:
                continue  # Skip only this option. A filter would discard the whole example.
    return chosen


@st.composite
def _tables(draw: st.DrawFn, players: int) -> Rules:
    cards = st.sampled_from(JOKERS) | st.sampled_from(USUAL_CARDS)
    top_trumps = draw(st.just([]) | st.lists(cards, max_size=4, unique=True))
    table = Rules(players=players, top_trumps=top_trumps)
    if draw(st.booleans()):
        usual = [card for card in USUAL_CARDS if card not in top_trumps]
        Random(draw(st.integers(0, 999))).shuffle(usual)
        size = hands_in_deck(players) * draw(st.integers(2 if len(top_trumps) > 3 else 1, 6))
        table = table.replace(removed=usual[size - len(top_trumps) :])
    return table


@st.composite
def _states(draw: st.DrawFn, given: st.SearchStrategy[Rules] | None, interruptions: bool) -> State:
    # Choose the phase first, or short phases would rarely be drawn.
    phase = draw(st.sampled_from([Phase.DEAL, Phase.PLAY, Phase.BID, *_NEEDED_FOR, Phase.PLAY]))
    chosen = draw(_rules(_NEEDED_FOR.get(phase, {})) if given is None else given)
    limits = chosen.bag_limit or 10, chosen.set_limit or 1, chosen.set_streak_limit or 1
    counts = (st.integers(0, limit - 1) for limit in limits)
    score = st.builds(Score, st.integers(-200, 500), *counts)
    scores = draw(st.none() | st.tuples(*[score] * len(chosen.teams)))
    state = new_game(chosen, dealer=draw(st.integers(0, chosen.players - 1)), scores=scores)
    seed, rounds = draw(st.integers(0, 2**32)), draw(st.integers(1, 3))
    rounds = _MOST_ROUNDS if phase is Phase.OVER else rounds
    game = _random_game(
        state, seed, rounds, interruptions and draw(st.sampled_from([False, True, True]))
    )
    fitting = [each for each in game if each.phase is phase] or game
    # A number from a fixed range stays valid while the rules around it shrink.
    return fitting[draw(st.integers(0, 999)) % len(fitting)]


def _random_game(state: State, seed: int, rounds: int, interruptions: bool = False) -> list[State]:
    """List every state of a game played at random, until it ends or so many rounds are over."""
    rng, game, end = Random(seed), [state], state.round_number + rounds
    while not state.is_over and state.round_number < end:
        if interruptions and (interrupted := _interrupted(state, rng)):
            state = interrupted
        elif legal := legal_actions(state):
            state = apply(state, rng.choice(legal))
        else:
            state = deal(state, seed=seed)
        game.append(state)
    return game


def _interrupted(state: State, rng: Random) -> State | None:
    """Now and then interrupt the game: about twice a round, and seldom so as to cut it short."""
    rules, seat = state.rules, state.to_act
    if seat is not None and can_claim(view(state, seat)) and rng.random() < 0.7:
        return claim(state, seat)
    # Between rounds there is only one moment, so it gets the chance of many.
    roll = rng.random() * (10 if seat is None else len(rules.deck) + rules.players)
    if roll < 0.15:
        return resign(state, rng.randrange(rules.players))
    if roll < 0.5 and seat is not None:
        return redeal(state, next_dealer=rng.random() < 0.5)
    if roll < 2:
        forfeit = 0 if seat is None else rng.randint(0, 3)
        team, points = rng.randrange(len(rules.teams)), rng.choice([0, -50, -5, 20])
        return penalize(state, team, forfeit=forfeit, adjustment=points)
    return None


@st.composite
def _views(draw: st.DrawFn, any_state: st.SearchStrategy[State]) -> View:
    state = draw(any_state)
    seats = [*range(state.rules.players), None]
    return view(state, draw(st.just(state.to_act) | st.sampled_from(seats)))
