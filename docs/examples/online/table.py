"""A table as a value: a game, who sits where, and what each visitor may do to it.

Like a `State`, a table never changes. Each step returns a new one, so that the server can save it
first, and go on with the old one if the save fails.
"""

import hashlib
import secrets
from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import evolve, field, frozen

import spades

from .names import BOT_NAMES, MAX_NAME, cleaned, is_valid_name, normalized

MIN_TOKEN = 32

#: By key: those who have no page open, and whoever has kept the table waiting too long.
Away: TypeAlias = Mapping[str, Literal["left", "idle"]]


class RefusedError(Exception):
    """A request that the table turns down. The message is for whoever sent it."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def key_of(token: object) -> str:
    """Hash a visitor's secret token, so that a table's file cannot be used to take a seat."""
    if not (isinstance(token, str) and token.isascii() and len(token) >= MIN_TOKEN):
        raise RefusedError("malformed", f"a token is at least {MIN_TOKEN} random ASCII characters")
    return hashlib.sha256(token.encode()).hexdigest()


@frozen
class Player:
    """The person whom a seat belongs to."""

    name: str
    key: str = field(repr=False)
    #: Whether a bot plays for them until they come back.
    bot: bool = False


@frozen
class Table:
    """Everything about a table that is saved to disk."""

    state: spades.State
    seed: str = field(repr=False)
    host: str = field(repr=False)
    #: By seat. An empty seat is a bot's once the game has started.
    players: tuple[Player | None, ...]
    #: Counts the changes to the game. A move or a claim repeats it, so a duplicate is refused.
    turn: int = 0
    #: The name of the table at which the same people play again.
    rematch: str | None = None

    @classmethod
    def open(cls, rules: spades.Rules, host: str) -> "Table":
        """Make an empty table."""
        seed = secrets.token_hex()
        state = spades.new_game(rules, dealer=spades.first_dealer(rules, seed))
        return cls(state, seed, host, (None,) * rules.players)

    @property
    def started(self) -> bool:
        """Whether the first round has been dealt."""
        return self.turn > 0

    @property
    def awaited(self) -> str | None:
        """The key of the person whom the table is waiting for, if any."""
        if not self.started:
            return self.host
        player = None if self.state.to_act is None else self.players[self.state.to_act]
        return player.key if player and not player.bot else None

    def seat_of(self, key: str) -> int | None:
        """Find a visitor's seat; `None` for a watcher."""
        seats = (seat for seat, player in enumerate(self.players) if player and player.key == key)
        return next(seats, None)

    def is_member(self, key: str) -> bool:
        """Whether a visitor is the host or has a seat."""
        return key == self.host or self.seat_of(key) is not None

    def is_bot(self, seat: int) -> bool:
        """Whether it is up to a bot to play this seat."""
        player = self.players[seat]
        return player.bot if player else self.started

    def may_start(self, key: str, away: Away) -> bool:
        """The host starts the game; any player may, if the host is away."""
        in_charge = key == self.host or (self.host in away and self.is_member(key))
        return in_charge and not self.started

    def may_call_bot(self, key: str, seat: int, away: Away) -> bool:
        """A player may hand over their own seat, or that of one who is away."""
        player = self.players[seat]
        if player is None or player.bot or self.state.is_over:
            return False
        return player.key == key or (player.key in away and self.is_member(key))

    def may_free(self, key: str, seat: int, away: Away) -> bool:
        """Until the start, a player may free the seat of one who has left."""
        player = self.players[seat]
        has_left = player is not None and away.get(player.key) == "left"
        return has_left and self.is_member(key) and not self.started

    def may_rematch(self, key: str) -> bool:
        """The host or a player may ask for another game, once this one is over."""
        return self.state.is_over and self.is_member(key)

    def for_rematch(self, key: str) -> "Table":
        """Deal a new game to the same people. Each has their seat back, if a bot had it."""
        if not self.may_rematch(key):
            raise RefusedError(
                "not_allowed", "a player can ask for a rematch when the game is over"
            )
        players = tuple(player and evolve(player, bot=False) for player in self.players)
        return evolve(self.open(self.state.rules, self.host), players=players).dealt()

    def dealt(self) -> "Table":
        """Deal the next round."""
        return self._with_state(spades.deal(self.state, seed=self.seed))

    def moved(self, seat: int, action: spades.Action) -> "Table":
        """Make a seat's move, if the rules allow it."""
        return self._with_state(spades.apply(self.state, action, by=seat))

    def after(self, key: str, message: object, away: Away) -> "Table":
        """Carry out a visitor's message, or raise `RefusedError` or a `SpadesError`."""
        match message:
            case {"type": "sit", "seat": seat, "name": str(name)}:
                return self._sit(key, self._valid_seat(seat), name)
            case {"type": "stand"}:
                self._check_not_started()
                return self._with_player(self._own_seat(key), None)
            case {"type": "free", "seat": seat}:
                return self._free(key, self._valid_seat(seat), away)
            case {"type": "start", "seat": seat, "name": str(name)}:
                return self._sit(key, self._valid_seat(seat), name)._start(key, away)
            case {"type": "start"}:
                return self._start(key, away)
            case {"type": "move", "turn": turn, "action": str(action)} if type(turn) is int:
                return self.moved(self._acting_seat(key, turn), spades.parse_action(action))
            case {"type": "claim", "turn": turn} if type(turn) is int:
                return self._with_state(spades.claim(self.state, self._acting_seat(key, turn)))
            case {"type": "resign"}:  # It names no turn, since others may move in the meantime.
                return self._with_state(spades.resign(self.state, self._acting_seat(key)))
            case {"type": "bot", "seat": seat}:
                if not self.may_call_bot(key, self._valid_seat(seat), away):
                    why = "a player can give a bot their own seat, or that of one who is away"
                    raise RefusedError("not_allowed", why)
                return self._with_bot(seat, bot=True)
            case {"type": "back"}:
                if not self.is_bot(seat := self._own_seat(key)):
                    raise RefusedError("not_allowed", "you already have your seat")
                return self._with_bot(seat, bot=False)
        forms = (
            "sit (seat, name), stand, free (seat), start, move (turn, action), claim (turn), "
            "resign, bot (seat), back, rematch or ping"
        )
        raise RefusedError("malformed", f"a message is a JSON object whose type is {forms}")

    def _sit(self, key: str, seat: int, name: str) -> "Table":
        self._check_not_started()
        name = cleaned(name)
        if not is_valid_name(name):
            raise RefusedError("bad_name", f"a name is 1 to {MAX_NAME} characters that can be seen")
        if self.players[seat]:
            raise RefusedError("seat_taken", "that seat is taken")
        former = self.seat_of(key)
        table = self if former is None else self._with_player(former, None)
        bots = (bot for at, bot in enumerate(BOT_NAMES[len(self.players)]) if at != seat)
        others = (player.name for player in table.players if player)
        if normalized(name) in map(normalized, [*bots, *others]):
            raise RefusedError("bad_name", "another seat has that name: choose a different one")
        return table._with_player(seat, Player(name, key))

    def _free(self, key: str, seat: int, away: Away) -> "Table":
        self._check_not_started()
        if not self.may_free(key, seat, away):
            raise RefusedError("not_allowed", "a player can free the seat of one who has left")
        return self._with_player(seat, None)

    def _start(self, key: str, away: Away) -> "Table":
        self._check_not_started()
        if not self.may_start(key, away):
            raise RefusedError("not_allowed", "only the host can start the game")
        if key == self.host or self.seat_of(self.host) is not None or all(self.players):
            return self.dealt()
        # The host may only have stepped away to send the link, so a seat is kept for them.
        seat = self.players.index(None)
        is_taken = any(player and normalized(player.name) == "host" for player in self.players)
        name = BOT_NAMES[len(self.players)][seat] if is_taken else "Host"
        return self._with_player(seat, Player(name, self.host)).dealt()

    def _acting_seat(self, key: str, turn: int | None = None) -> int:
        seat = self._own_seat(key)
        if not self.started:
            raise RefusedError("not_allowed", "the game has not started")
        if turn not in (None, self.turn):
            raise RefusedError("stale", f"that move was for turn {turn}, and this is {self.turn}")
        if self.is_bot(seat):
            raise RefusedError("not_allowed", "a bot is playing for you: take your seat back first")
        return seat

    def _check_not_started(self) -> None:
        # Whoever could take a bot's seat later could look at its hand.
        if self.started:
            raise RefusedError("started", "the game has started, so the seats are fixed")

    def _own_seat(self, key: str) -> int:
        if (seat := self.seat_of(key)) is None:
            raise RefusedError("no_seat", "you have no seat at this table")
        return seat

    def _valid_seat(self, seat: object) -> int:
        if type(seat) is not int or not 0 <= seat < len(self.players):
            raise RefusedError("malformed", f"a seat is a number from 0 to {len(self.players) - 1}")
        return seat

    def _with_state(self, state: spades.State) -> "Table":
        return evolve(self, state=state, turn=self.turn + 1)

    def _with_player(self, seat: int, player: Player | None) -> "Table":
        return evolve(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def _with_bot(self, seat: int, *, bot: bool) -> "Table":
        player = self.players[seat]
        return self._with_player(seat, player and evolve(player, bot=bot))
