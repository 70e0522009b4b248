"""Writing a round as the few lines that players type."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import cast
from urllib.parse import quote

from spades import (
    Bid,
    Claimed,
    Decline,
    Exchange,
    Give,
    Look,
    Play,
    Redealt,
    Resigned,
    Rules,
    SpadesError,
    State,
    View,
    deal,
    new_game,
    presets,
)
from spades._core.cards import by_suit, spelled
from spades._core.state import SeenActions, deck_of, history_of, rounds_of, start_of
from spades._inference.constraints import awaits_lowest_club, dealt_to
from spades.records._writing import public_actions

# A key and its value. One with no value is left out.
_Lines = Iterator[tuple[str, str]]


def to_text(value: State | View) -> str:
    """Write the round in progress, or else the last one, as `from_text` reads it.

    The text of a state shows every hand, and that of a view only what its seat knows. With no such
    round, or with two players, this raises `SpadesError`.

    >>> print(records.to_text(view(apply(deal(new_game(), seed=7), Bid(3)), SOUTH)), end="")
    Rules: basic
    Dealer: North
    South: ♠AKJ7 ♥AKQ ♦J932 ♣AT
    Bids: 3
    """
    if not isinstance(value, State | View):
        raise TypeError(f"a round is that of a State or a View, not {type(value).__name__}")
    check_no_draw(value.rules)
    if isinstance(value, State):
        lines = _of_state(value)
    else:
        lines = _of_finished_round(value) if value.to_act is None else _of_view(value)
    return "".join(f"{key}: {text}\n" for key, text in (*_rules(value.rules), *lines) if text)


def check_no_draw(rules: Rules) -> None:
    """Refuse a round of two players."""
    if rules.players == 2:
        raise SpadesError(
            "a round of two players has no text, since the draw has no short form: "
            "use a record, with records.dumps and records.loads"
        )


def _of_state(state: State) -> _Lines:
    last = next((each for each in reversed(rounds_of(state)) if each.end.to_act is not None), None)
    if last is None:
        raise SpadesError("there is no round to write: this game has not been dealt yet")
    rules, end, name = state.rules, last.end, state.rules.seat_name
    yield from _start(end, end.forfeits, end.adjustments)
    for seat, hand in enumerate(deal(new_game(rules, dealer=end.dealer), deck=deck_of(end)).hands):
        yield name(seat), by_suit(hand)
    moves = [entry for entry in history_of(last) if isinstance(entry, tuple)][1:]
    yield from _moves(rules, cast(SeenActions, moves))
    match last.interruption:
        case Claimed(seat):
            yield "Claim", name(seat)
        case Redealt(dealer):
            yield "Redeal", name(dealer)
        case Resigned(seat):
            yield "Resigned", name(seat)


def _of_view(view: View) -> _Lines:
    yield from _start(view, view.forfeits, view.adjustments)
    if view.seat is not None:
        hand = dealt_to(view.seat, view.hand, view.actions)
        yield view.rules.seat_name(view.seat), by_suit(hand) if hand else "hidden"
    leader = view.to_act if awaits_lowest_club(view) else None
    yield from _moves(view.rules, view.actions, leader)


def _of_finished_round(view: View) -> _Lines:
    """Write what a view keeps of its last round, which has no hands and no exchange."""
    if not (rounds := view.rounds):
        raise SpadesError("there is no round to write: this view has no finished round")
    rules, last = view.rules, rounds[-1]
    assert last.dealer is not None
    scores = rounds[-2].scores if rounds[1:] else start_of(view)[2]
    start = new_game(rules, dealer=last.dealer, scores=scores, round_number=last.number)
    yield from _start(start, last.forfeits, [items.adjustment for items in last.items])
    yield from _moves(rules, tuple(public_actions(rules, last)))
    if last.claimed_by is not None:
        yield "Claim", f"{rules.seat_name(last.claimed_by)} {spelled(last.claimed)}"


def _rules(rules: Rules) -> _Lines:
    """Name the nearest preset, and the options that differ from it."""

    def changes(preset: str) -> list[str]:
        usual = presets.get(preset).to_dict()
        return [
            f"{name}={' '.join(value) if isinstance(value, list) else str(value).lower()}"
            for name, value in rules.to_dict().items()
            if value != usual[name] and name != "custom"
        ]

    nearest = min(presets.names(), key=lambda preset: len(changes(preset)))
    yield "Rules", ", ".join([nearest.lower(), *changes(nearest)])
    # A name may hold a comma or a semicolon, so it is escaped as in a URL.
    yield "Custom", ", ".join(quote(rule.name, safe=":") for rule in rules.custom)


def _start(table: State | View, forfeits: Iterable[int], adjustments: Iterable[int]) -> _Lines:
    yield "Round", str(table.round_number) if table.round_number > 1 else ""
    yield "Dealer", table.rules.seat_name(table.dealer)
    if any(score.points or score.bags for score in table.scores):
        yield "Scores", ", ".join(f"{score.points}/{score.bags}" for score in table.scores)
    for key, numbers in {
        "Sets": [score.sets for score in table.scores],
        "Set streaks": [score.set_streak for score in table.scores],
        "Forfeits": [*forfeits],
        "Adjustments": [*adjustments],
    }.items():
        yield key, ", ".join(map(str, numbers)) if any(numbers) else ""


def _moves(rules: Rules, moves: SeenActions, leader: int | None = None) -> _Lines:
    bids = [_bid(rules, action) for _, action in moves if isinstance(action, Bid)]
    # Any other look is implied by the bid that follows it.
    yield "Bids", ", ".join([*bids, "look"] if moves and moves[-1][1] == Look() else bids)
    yield "Exchange", ", ".join(_exchange(rules, moves))
    plays = [(seat, action.card) for seat, action in moves if isinstance(action, Play)]
    leader = plays[0][0] if plays else leader
    if rules.opening_lead == "lowest_club" and leader is not None:
        yield "Leader", rules.seat_name(leader)
    cards, size = [card for _, card in plays], rules.players
    yield "Tricks", ", ".join(spelled(cards[at : at + size]) for at in range(0, len(cards), size))


def _bid(rules: Rules, bid: Bid) -> str:
    return str(bid) if bid.blind or rules.is_nil(bid) else str(bid.tricks)


def _exchange(rules: Rules, moves: SeenActions) -> Iterator[str]:
    swaps = [move for move in moves if isinstance(move[1], Exchange | Decline | Give | None)]
    for seat, run in groupby(swaps, key=lambda move: move[0]):
        actions = [action for _, action in run]
        cards = [str(a.card) if a else "?" for a in actions if isinstance(a, Give | None)]
        answer = "accepts" if Exchange() in actions else "declines"
        yield f"{rules.seat_name(seat)} {' '.join(cards) or answer}"
