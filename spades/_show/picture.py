"""A picture of the table, which notebooks show in place of a `repr`.

A state is drawn as a spectator sees it, so a picture shows no card that the `repr` does not.
"""

from collections.abc import Iterator
from typing import cast

from spades._core.cards import Card, Rank, Suit
from spades._core.game import view
from spades._core.rules import team_bidders
from spades._core.state import PublicState, State, View
from spades._show.scoresheet import short_bid

_WIDTH, _HEIGHT = 640, 440
_MIDDLE = 320, 186
_FELT, _PLATE, _BACK, _GOLD = "#1e6446", "#12422e", "#33558f", "#ffd166"
_CHALK, _INK, _RED = "#f4f1e8", "#1b1b22", "#c1272d"
_SYMBOLS = {Suit.CLUBS: "♣", Suit.DIAMONDS: "♦", Suit.HEARTS: "♥", Suit.SPADES: "♠", None: "★"}
# Which way each seat lies from the middle, clockwise from the viewer's.
_DIRECTIONS = {
    2: [(0, 1), (0, -1)],
    3: [(0, 1), (-1, 0), (1, 0)],
    4: [(0, 1), (-1, 0), (0, -1), (1, 0)],
}


def svg(shown: PublicState) -> str:
    """Draw the table from a seat, or with South at the bottom."""
    known = view(shown, None) if isinstance(shown, State) else cast(View, shown)
    players = known.rules.players
    viewer = (2 if players == 4 else 0) if known.seat is None else known.seat
    directions = [_DIRECTIONS[players][(seat - viewer) % players] for seat in range(players)]
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{_WIDTH}" height="{_HEIGHT}" '
        f'viewBox="0 0 {_WIDTH} {_HEIGHT}" font-family="sans-serif">',
        f"<title>{repr(shown)[1:-1]}</title>",
        _box(_WIDTH / 2, _HEIGHT / 2, _WIDTH, _HEIGHT, _FELT, radius=16),
        *_margins(known),
    ]
    for seat, (dx, dy) in enumerate(directions):
        parts += _seat(known, seat, _MIDDLE[0] + 225 * dx, _MIDDLE[1] + 118 * dy)
    for seat, card in known.trick:
        dx, dy = directions[seat]
        parts += _card(card, _MIDDLE[0] + 62 * dx, _MIDDLE[1] + 40 * dy)
    if known.offered:
        parts += _card(known.offered, *_MIDDLE)
    if known.to_act is None:
        parts.append(_text(*_MIDDLE, _outcome(known), 20, _GOLD))
    return "\n".join([*parts, *_hand(known.hand or ()), "</svg>"])


def _outcome(known: View) -> str:
    if known.winner is None:
        return "Waiting for the deal"
    how = " by resignation" if known.ending == "resignation" else ""
    return f"{known.rules.team_name(known.winner)} wins{how}"


def _margins(known: View) -> Iterator[str]:
    for team, score in enumerate(known.scores):
        line = f"{known.rules.team_name(team)}: {score.points}, bags {score.bags}"
        line += f", sets {score.sets}" if score.sets else ""
        line += f", {score.set_streak} set in a row" if score.set_streak else ""
        line += f", forfeit {known.forfeits[team]}" if known.forfeits[team] else ""
        line += f", adjustment {known.adjustments[team]:+}" if known.adjustments[team] else ""
        if known.rules.bidding == "team" and known.contracts[team] is not None:
            line += f", contract {known.contracts[team]}"
        yield _text(16, 26 + 18 * team, line, 13, anchor="start")
    yield _text(_WIDTH - 16, 26, f"Round {known.round_number}: {known.phase}", 13, anchor="end")
    if known.spades_broken:
        yield _text(_WIDTH - 16, 44, "Spades are broken", 13, anchor="end")


def _seat(known: View, seat: int, x: float, y: float) -> Iterator[str]:
    """Draw a seat's plate, and behind it the backs of any cards that are not shown."""
    backs = 0 if seat == known.seat and known.hand else known.hand_sizes[seat]
    side = 1 if y > _MIDDLE[1] else -1
    for index in range(backs):
        yield _box(x + 6 * (index - (backs - 1) / 2), y + 30 * side, 24, 34, _BACK, _CHALK, 3)
    yield _box(x, y, 140, 46, _PLATE, _GOLD if seat == known.to_act else "none", 8)
    name = known.rules.seat_name(seat) + (" (dealer)" if seat == known.dealer else "")
    yield _text(x, y - 4, name, 14, _GOLD if seat == known.to_act else _CHALK)
    if known.to_act is not None:
        yield _text(x, y + 14, f"{_bid(known, seat)}, won {known.tricks_won[seat]}", 12)


def _bid(known: View, seat: int) -> str:
    rules, bid = known.rules, known.bids[seat]
    is_first = seat == team_bidders(rules)[known.dealer][rules.team_of(seat)][0]
    is_hint = rules.bidding == "team" and is_first and bid and not (bid.blind or rules.is_nil(bid))
    return f"{'hint' if is_hint else 'bid'} {short_bid(rules, bid)}"


def _hand(cards: tuple[Card, ...]) -> Iterator[str]:
    step = min(46, 560 / max(len(cards) - 1, 1))
    for index, card in enumerate(cards):
        yield from _card(card, _WIDTH / 2 + step * (index - (len(cards) - 1) / 2), _HEIGHT - 56)


def _card(card: Card, x: float, y: float) -> Iterator[str]:
    is_red = card.suit in (Suit.DIAMONDS, Suit.HEARTS) or card.rank is Rank.BIG_JOKER
    colour = _RED if is_red else _INK
    rank = str(card) if card.suit is None else str(card)[0].replace("T", "10")
    yield _box(x, y, 44, 64, "#fff", "#888", 5)
    yield _text(x - 17, y - 12, rank, 17, colour, "start")
    yield _text(x - 17, y + 14, _SYMBOLS[card.suit], 24, colour, "start")


def _box(
    x: float, y: float, width: int, height: int, fill: str, edge: str = "none", radius: int = 0
) -> str:
    return (
        f'<rect x="{x - width / 2:g}" y="{y - height / 2:g}" width="{width}" height="{height}" '
        f'rx="{radius}" fill="{fill}" stroke="{edge}"/>'
    )


def _text(
    x: float, y: float, text: str, size: int, fill: str = _CHALK, anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}" '
        f'text-anchor="{anchor}">{text}</text>'
    )
