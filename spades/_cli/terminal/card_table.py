"""A view, drawn as a card table."""

from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from spades import Card, Give, Phase, Play, Suit, View, legal_actions
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.words import bid_name, spaced
from spades._values.words import counted

_FELT_WIDTH = 46
_SIDE_WIDTH = 31
_RED_SUITS = (Suit.DIAMONDS, Suit.HEARTS)


def draw(terminal: Terminal, view: View) -> RenderableType:
    """Draw the seats and the trick, the score and the last trick, and the seat's own cards."""
    felt = Panel(
        _felt(terminal, view),
        title=f"Round {view.round_number}",
        subtitle="spades broken" if view.spades_broken and view.rules.must_break_spades else None,
        border_style="green",
        width=_FELT_WIDTH,
    )
    side = Group(_scores(view), Text(), _last_trick(terminal, view))
    if terminal.width < _FELT_WIDTH + _SIDE_WIDTH + 2:
        return Group(side, felt, _hand(terminal, view))
    both = Table.grid(Column(), Column(width=_SIDE_WIDTH), padding=(0, 2))
    both.add_row(felt, side)
    return Group(both, _hand(terminal, view))


def _felt(terminal: Terminal, view: View) -> Table:
    """Put the viewer at the bottom, and the others clockwise from there."""
    players = view.rules.players
    places = {2: ("near", "far"), 3: ("near", "left", "right")}.get(
        players, ("near", "left", "far", "right")
    )
    nearest = players // 2 if view.seat is None else view.seat
    seats = {place: (nearest + turn) % players for turn, place in enumerate(places)}
    played = dict(view.trick)

    def player(place: str) -> Text:
        return _player(view, seats[place]) if place in seats else Text()

    def card(place: str) -> RenderableType:
        if place not in seats:
            return Text()
        seat = seats[place]
        return Align.center(_face(terminal, played[seat]) if seat in played else Text(".", "dim"))

    felt = Table.grid(_column(), expand=True)
    middle = Table.grid(_column(3), _column(1), _column(1), _column(1), _column(3), expand=True)
    middle.add_row(player("left"), card("left"), "", card("right"), player("right"))
    if "far" in seats:
        felt.add_row(player("far"))
    felt.add_row(card("far"))
    felt.add_row(middle)
    felt.add_row(card("near"))
    felt.add_row(player("near"))
    return felt


def _column(ratio: int = 1) -> Column:
    return Column(justify="center", vertical="middle", overflow="fold", ratio=ratio)


def _player(view: View, seat: int) -> Text:
    name = Text(view.rules.seat_name(seat), "bold green" if seat == view.to_act else "bold")
    role = Text(", dealer" if seat == view.dealer else "", "dim")
    bid = view.bids[seat]
    if view.phase is Phase.DRAW:
        status = counted(view.hand_sizes[seat], "card")
    elif bid is None:
        status = "no bid"
    else:
        said = bid_name(view.rules, bid)
        status = f"bid {said}" if said.isdecimal() else said.removesuffix(" nil")
    if view.phase is Phase.PLAY:
        status += f", won {view.tricks_won[seat]}"
    return Text.assemble(name, role, "\n", status)


def _scores(view: View) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column(overflow="fold")
    for heading in ("Score", "Bags"):
        table.add_column(heading, justify="right", overflow="fold")
    for team, score in enumerate(view.scores):
        style = "bold" if view.seat in view.rules.teams[team] else None
        table.add_row(view.rules.team_name(team), str(score.points), str(score.bags), style=style)
    return table


def _last_trick(terminal: Terminal, view: View) -> RenderableType:
    if not view.tricks:
        return Group()
    trick = view.tricks[-1]
    table = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
    for seat, card in trick.plays:
        won = "won" if seat == trick.winner else ""
        table.add_row(view.rules.seat_name(seat), terminal.card(card), won)
    return Group(Text("Last trick", "dim"), table)


def _hand(terminal: Terminal, view: View) -> RenderableType:
    if view.seat is None:
        return Group()
    choices = [action for action in legal_actions(view) if isinstance(action, Play | Give)]
    playable = [action.card for action in choices]
    rows = Table.grid(Column(style="dim", overflow="fold"), Column(overflow="fold"), padding=(0, 1))
    if view.hand is None:
        rows.add_row("Hand", "face down")
    elif view.hand:
        faces = [
            _face(terminal, card, shaded=bool(playable) and card not in playable)
            for card in view.hand
        ]
        rows.add_row("Hand", Columns(faces))
    if view.phase is Phase.PLAY and playable:
        rows.add_row("Playable", terminal.with_cards(f" {spaced(playable)}"))
    if view.phase is Phase.DRAW and view.discarded:
        rows.add_row("Discarded", terminal.with_cards(f" {spaced(view.discarded)}"))
    if view.offered:
        rows.add_row("Offered", _face(terminal, view.offered))
    return rows


def _face(terminal: Terminal, card: Card, *, shaded: bool = False) -> Text:
    """Draw a card in its own ink on white, or on grey."""
    ink = "red3" if card.suit in _RED_SUITS else "grey0"
    paper = "grey58" if shaded else "grey100"
    return Text.assemble((f"{terminal.card(card).plain:>3} ", f"{ink} on {paper}"), justify="left")
