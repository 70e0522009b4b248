"""The JSON frames sent to a page. All facts of the game come from a `View` and its events."""

from collections.abc import Sequence, Set
from typing import Any

from attrs import asdict

import spades
from spades import presets

from .names import BOT_NAMES
from .table import Away, RefusedError, Table

# Rules keep a preset's name if they differ only in these options, which the home page's form sets.
_LENGTH = {"target", "max_rounds"}
_HOUSE_RULES = {
    "blind_nil", "blind_nil_deficit", "must_break_spades",
    "exchange", "exchange_bid", "exchange_deficit",
}  # fmt: skip


def table_frame(table: Table, key: str, away: Away, present: Set[str]) -> dict[str, Any]:
    """Describe the table to one visitor, with all that they may do next."""
    rules = table.state.rules
    unseated = {each for each in {table.host, *present} - {key} if table.seat_of(each) is None}
    return {
        "type": "table",
        "turn": table.turn,
        "may_start": table.may_start(key, away),
        "unseated": {"host": table.host in unseated, "guests": len(unseated - {table.host})},
        "may_rematch": table.may_rematch(key),
        "rematch": table.rematch and f"/tables/{table.rematch}",
        "seats": [
            {
                "place": rules.seat_name(seat),
                "bot_name": BOT_NAMES[rules.players][seat],
                "partner": rules.partner_of(seat),
                "name": player and player.name,
                "bot": table.is_bot(seat),
                "away": player is not None and away.get(player.key) == "left",
                "idle": player is not None and away.get(player.key) == "idle",
                "may_call_bot": table.may_call_bot(key, seat, away),
                "may_free": table.may_free(key, seat, away),
            }
            for seat, player in enumerate(table.players)
        ],
        "view": _view(spades.view(table.state, table.seat_of(key))),
    }


def table_summary(table: Table, key: str) -> dict[str, Any]:
    """Describe a table for the list on the home page."""
    return {
        "names": [player.name for player in table.players if player],
        "round_number": table.state.round_number if table.started else None,
        "your_turn": table.started and table.awaited == key,
    } | _nearest_preset(table.state.rules)


def error_frame(error: Exception) -> dict[str, Any]:
    """Say why a request was refused. The library's errors are safe for the seat that acted."""
    frame: dict[str, Any] = {"type": "error", "reason": "malformed", "message": str(error)}
    match error:
        case RefusedError():
            frame |= {"reason": error.reason}
        case spades.IllegalActionError():
            allowed = [str(action) for action in error.allowed]
            frame |= {"reason": error.reason, "rule": error.rule, "allowed": allowed}
        case spades.InvalidRulesError():
            frame |= {"options": error.options}
    return frame


def events_since_deal(events: Sequence[spades.Event]) -> list[dict[str, Any]]:
    """Return the events from the last deal on."""
    deals = [at for at, event in enumerate(events) if isinstance(event, spades.Dealt)]
    return [event.to_dict() for event in events[max(deals, default=0) :]]


def describe_rules(rules: spades.Rules) -> dict[str, Any]:
    """Explain the rules, and name the preset that they come from, if any."""
    return _nearest_preset(rules) | {"sentences": spades.explain(rules)}


def _nearest_preset(rules: spades.Rules) -> dict[str, Any]:
    options = rules.to_dict()

    def changes(preset: str) -> set[str]:
        usual = presets.get(preset).to_dict()
        return {name for name in options if options[name] != usual[name]} - _LENGTH

    near = [name for name in presets.names() if changes(name) <= _HOUSE_RULES]
    preset = min(near, key=lambda name: len(changes(name)), default=None)
    changed = preset is None or bool(changes(preset))
    return {"preset": preset, "changed": changed}


def _view(view: spades.View) -> dict[str, Any]:
    # A round's last card clears the table, but its trick should still be seen.
    rounds = view.rounds
    just_scored = rounds and view.to_act is None and view.ending != "resignation"
    tricks = rounds[-1].tricks if just_scored else view.tricks
    why = spades.restriction(view)
    return view.to_dict() | {
        "teams": view.rules.teams,
        "bidders": [view.rules.bidders(dealer) for dealer in range(view.rules.players)],
        "hand_size": view.rules.hand_size,
        "zero_is_nil": view.rules.is_nil(spades.NIL),
        "can_claim": spades.can_claim(view),
        "restriction": why and {"reason": why.reason, "rule": why.rule, "message": why.message},
        "last_trick": spades.TrickWon(tricks[-1]).to_dict()["trick"] if tricks else None,
        "rounds": [_round(played) for played in rounds],
    }


def _round(played: spades.Round) -> dict[str, Any]:
    # Every frame has every round, so the cards are left out.
    return {
        "number": played.number,
        "bids": [bid and str(bid) for bid in played.bids],
        "tricks_won": played.tricks_won,
        "items": [asdict(items) | {"total": items.total} for items in played.items],
        "scores": [asdict(score) for score in played.scores],
        "contracts": played.contracts,
        "ending": played.ending,
    }
