"""Replaying a record's rounds through the rules."""

from random import Random
from typing import Any

from spades import (
    Action,
    Card,
    Claimed,
    Decline,
    IllegalActionError,
    Keep,
    ParseError,
    Penalized,
    Play,
    Redealt,
    Resigned,
    Rules,
    SpadesError,
    State,
    View,
    apply,
    deal,
    legal_actions,
    parse_cards,
    stack_deck,
    view,
)
from spades._core.cards import as_hand
from spades._core.errors import whole
from spades._core.events import Interruption
from spades._core.game import under
from spades._core.history import after_entry
from spades._core.refusals import game_over
from spades._core.rules import check_cards, check_seat, clockwise_from, without_narrowing
from spades._core.scoreboard import Scoreboard
from spades._core.state import Moves, between_rounds
from spades._core.words import quoted
from spades._inference.constraints import Constraints
from spades._inference.from_table import Report, after_any_look, as_actions, at_action, view_from
from spades._inference.sampling import SampledDeal
from spades.records._documents import array, fields, located, mapping

# The record of a state


def replayed_state(state: State, record: dict[str, Any]) -> State:
    """Go from the start of a game to the state that a record holds."""
    for entry in record["rounds"]:
        with located(f"round {state.round_number}"):
            if _is_interruption(entry):
                state = interrupted(state, _interruption(state.rules, entry))
            else:
                state = _after_round(state, fields(entry, ("deck", "actions")))
    return state


def _after_round(state: State, given: dict[str, Any]) -> State:
    rules, entries = state.rules, array("actions", given["actions"])
    state = deal(state, deck=_cards(given, "deck"))
    moves = enumerate(_moves(rules, [each for each in entries if not _is_interruption(each)]))
    for entry in entries:
        if _is_interruption(entry):
            state = interrupted(state, _interruption(rules, entry))
            continue
        index, (seat, action) = next(moves)
        try:
            state = apply(state, action, by=seat)
        except SpadesError as error:
            raise at_action(rules, index, (seat, action), error) from None
    return state


# The record of a view


def replayed_view(start: State, record: dict[str, Any]) -> View:
    """Go from the start of a game to the view that a record holds.

    All that a view keeps of the past is its scoreboard, so that is what is built here.
    """
    rules, board = start.rules, Scoreboard(start.round_number, start.dealer, start.scores)
    with located("record"):
        seat = view(start, record["seat"]).seat
    for entry in record["rounds"]:
        with located(f"round {board.round_number}"):
            board = _entered(rules, board, seat, entry)
    state = between_rounds(rules, board, None)
    with located(f"round {board.round_number} (current)"):
        if record["current"] is not None:
            return _current_round(state, seat, record["current"])
        if any(board.forfeits):
            raise SpadesError("a forfeit is given only during a round (rule 9.4)")
    return view(state, seat)


def _entered(rules: Rules, board: Scoreboard, seat: int | None, entry: object) -> Scoreboard:
    """Check a finished round or an interruption, and enter it on the scoreboard."""
    if board.winner is not None:
        raise game_over(between_rounds(rules, board, None), None)
    start = between_rounds(without_narrowing(rules), board.alone(), None)
    if _is_interruption(entry):
        event = _interruption(rules, entry)
        if isinstance(event, Claimed):
            raise ParseError("a claim belongs among the actions of its round")
        # The view does not hold a round that was interrupted, so any deal stands in for it.
        interrupted(deal(start, deck=rules.deck), event)
        return board.after_interruption(rules, event)
    moves, claim = _finished_round(rules, entry)
    # Custom rules are asked again only where the record tells all that the seat saw.
    is_whole = not (claim or rules.exchange or rules.players == 2)
    state = deal(start, deck=_stand_in_deck(start, moves, claim))
    for index, (by, action) in enumerate(moves):
        try:
            # The record leaves out the draw and the exchange, so keep and decline stand in.
            while (legal := legal_actions(state)) and isinstance(legal[0], Keep | Decline):
                state = apply(state, legal[0])
            if is_whole and by == seat and state.rules is not rules:
                after_any_look(under(state, rules), by, action)
            state = after_any_look(state, by, action)
        except SpadesError as error:
            raise at_action(rules, index, (by, action), error) from None
    if claim is None:
        return board.after_round(rules, state.rounds[0].bids, state.rounds[0].tricks)
    _check_claim(under(state, rules), claim)
    return board.after_round(rules, state.bids, state.tricks, claim.seat, state.hands[claim.seat])


def _finished_round(rules: Rules, entry: object) -> tuple[Moves, Claimed | None]:
    """Read a finished round's bids and cards, and the claim that ends it, if one does."""
    entries = array("actions", fields(entry, ("actions",))["actions"])
    if not (entries and _is_interruption(entries[-1])):
        return _moves(rules, entries), None
    if not isinstance(claim := _interruption(rules, entries[-1]), Claimed):
        raise ParseError("in the record of a view, only a claim stands among the actions")
    return _moves(rules, entries[:-1]), claim


def _stand_in_deck(start: State, moves: Moves, claim: Claimed | None) -> tuple[Card, ...]:
    """Deal each seat what it played. After a claim, sample the cards that nobody showed."""
    rules = start.rules
    if claim is None:
        hands = [
            [action.card for by, action in moves if by == seat and isinstance(action, Play)]
            for seat in range(rules.players)
        ]
        return stack_deck(start, hands)
    turns = clockwise_from(rules, start.dealer + 1) * rules.hand_size if rules.players == 2 else ()
    draw = tuple((seat, Keep()) for seat in turns)
    constraints = Constraints(rules, None, (), ())
    constraints.learn((*draw, *moves))
    for card in claim.hand:
        constraints.holds(claim.seat, card)
    if not constraints.deals().is_possible():
        raise SpadesError("no deal fits the cards played and the claim")
    return SampledDeal(constraints, start.dealer, draw, (), Random(0)).deck


def _check_claim(state: State, claim: Claimed) -> None:
    """Two players may be sure by their discards (rule 9.1), which a finished round leaves out."""
    try:
        interrupted(state, claim)
    except IllegalActionError as error:
        is_on_lead = state.tricks and not state.trick
        if not (state.rules.players == 2 and is_on_lead and error.rule == "9.1"):
            raise


def _current_round(state: State, seat: int | None, entry: object) -> View:
    """Rebuild the view of the round in progress from what the seat has seen."""
    given = fields(entry, ("to_act", "hand", "offered", "drawn", "discarded", "actions"))
    report = Report.given(
        state.rules,
        seat,
        hand=None if given["hand"] is None else _cards(given, "hand"),
        actions=array("actions", given["actions"]),
        offered=given["offered"],
        drawn=_cards(given, "drawn"),
        discarded=_cards(given, "discarded"),
        to_act=whole("to_act", given["to_act"]),
    )
    return view_from(state, report)


# The parts of a round


def _cards(given: dict[str, Any], key: str) -> tuple[Card, ...]:
    with located(key):
        return parse_cards(given[key])


def _moves(rules: Rules, entries: list[Any]) -> Moves:
    """Read a round's `(seat, action)` pairs, none of which may be hidden."""
    moves: list[tuple[int, Action]] = []
    for seat, action in as_actions(rules, entries):
        if action is None:
            number = len(moves) + 1
            raise ParseError(f"action {number} is null, as only a view's current round may have")
        moves.append((seat, action))
    return tuple(moves)


def _is_interruption(entry: object) -> bool:
    """Tell an event from a round or an action."""
    return isinstance(entry, dict) and "type" in mapping(entry)


def _interruption(rules: Rules, entry: Any) -> Interruption:
    """Read what an event's `to_dict` gives."""
    match str(kind := mapping(entry)["type"]).lower():
        case "claimed":
            given = fields(entry, ("type", "seat", "hand"))
            check_cards(rules, "the claim", hand := as_hand("hand", given["hand"]))
            return Claimed(check_seat(rules, given["seat"]), hand)
        case "resigned":
            return Resigned(check_seat(rules, fields(entry, ("type", "seat"))["seat"]))
        case "redealt":
            return Redealt(check_seat(rules, fields(entry, ("type", "dealer"))["dealer"], "dealer"))
        case "penalized":
            given = fields(entry, ("type", "team", "forfeit", "adjustment"))
            return Penalized(*(whole(key, given[key]) for key in ("team", "forfeit", "adjustment")))
    raise ParseError(f"type must be claimed, resigned, redealt or penalized, not {quoted(kind)}")


def interrupted(state: State, event: Interruption) -> State:
    """Make the transition that an event stands for, and refuse one that it would not have given."""
    if isinstance(event, Claimed) and set(event.hand) != set(state.hands[event.seat]):
        name = state.rules.seat_name(event.seat)
        raise SpadesError(f"the claim does not show the cards that {name} has left (rule 9.1)")
    after = after_entry(state, event)
    if isinstance(event, Redealt) and event.dealer != after.dealer:
        raise SpadesError("after a redeal, the deal stays or passes one seat left (rule 9.3)")
    return after
