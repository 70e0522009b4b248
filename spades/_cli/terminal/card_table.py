"""A view, drawn as a card table."""

from rich.align import Align
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.panel import Panel
from rich.styled import Styled
from rich.table import Column, Table
from rich.text import Text

from spades import Card, Give, Phase, Play, Suit, View, legal_actions, restriction
from spades._cli.terminal.console import Terminal
from spades._cli.terminal.narration import cited
from spades._cli.terminal.standings import contracts, scores
from spades._cli.terminal.words import bid_name, bid_role, spaced
from spades._show.names import Names, seat_names
from spades._values.words import counted

_FELT_WIDTH = 46
_SIDE_WIDTH = 31
_RED_SUITS = (Suit.DIAMONDS, Suit.HEARTS)


def draw(terminal: Terminal, view: View, names: Names) -> RenderableType:
    """Draw the seats and the trick, the score and the last trick, and the seat's own cards."""
    felt = Panel(
        _felt(terminal, view, names),
        title=f"Round {view.round_number}",
        subtitle="spades broken" if view.spades_broken and view.rules.must_break_spades else None,
        border_style="green",
        width=_FELT_WIDTH,
    )
    side = Group(scores(view, names), Text(), _last_trick(terminal, view, names))
    below = contracts(view, names), _restriction(terminal, view, names), _hand(terminal, view)
    if terminal.width < _FELT_WIDTH + _SIDE_WIDTH + 2:
        return Group(side, felt, *below)
    both = Table.grid(Column(width=_FELT_WIDTH), Column(), padding=(0, 2))
    both.add_row(felt, side)
    return Group(both, *below)


def _felt(terminal: Terminal, view: View, names: Names) -> Table:
    """Put the viewer at the bottom, and the others clockwise from there."""
    players = view.rules.players
    places = {2: ("near", "far"), 3: ("near", "left", "right")}.get(
        players, ("near", "left", "far", "right")
    )
    nearest = players // 2 if view.seat is None else view.seat
    seats = {place: (nearest + turn) % players for turn, place in enumerate(places)}
    played = dict(view.trick)

    def player(place: str) -> Text:
        return _player(view, seats[place], names) if place in seats else Text()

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


def _player(view: View, seat: int, names: Names) -> Text:
    name = Text(
        seat_names(view.rules, names)[seat], "bold green" if seat == view.to_act else "bold"
    )
    role = Text(", dealer" if seat == view.dealer else "", "dim")
    status = (
        counted(view.hand_sizes[seat], "card") if view.phase is Phase.DRAW else _bid(view, seat)
    )
    if view.phase is Phase.PLAY:
        status += f", won {view.tricks_won[seat]}"
    return Text.assemble(name, role, "\n", status)


def _bid(view: View, seat: int) -> str:
    rules, bid = view.rules, view.bids[seat]
    if bid is None:
        return "no bid"
    if bid.blind or rules.is_nil(bid):
        return bid_name(rules, bid).removesuffix(" nil")
    role = bid_role(rules, view.dealer, seat, bid)
    return f"{'bid' if role == 'own' else role} {bid.tricks}"


def _last_trick(terminal: Terminal, view: View, names: Names) -> RenderableType:
    if not view.tricks:
        return Group()
    trick = view.tricks[-1]
    table = Table.grid(Column(), Column(justify="right"), Column(), padding=(0, 1))
    for seat, card in trick.plays:
        won = "won" if seat == trick.winner else ""
        table.add_row(seat_names(view.rules, names)[seat], terminal.card(card), won)
    return Group(Text("Last trick", "dim"), table)


def _restriction(terminal: Terminal, view: View, names: Names) -> RenderableType:
    """Say why the seat has fewer choices than it might expect."""
    if found := restriction(view):
        why, _, _ = found.message.partition(":")  # The choices that follow are in sight anyway.
        return Styled(cited(terminal, view.rules, names, why, found.rule), "dim")
    return Group()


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
