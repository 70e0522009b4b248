"""One person's game against bots: its deals, the bots' moves, undo, and its file."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from random import Random

import spades
from spades import Action, Card, Phase, SpadesError, State, View, records
from spades._cli.arena.bots import NamedBot
from spades._cli.common.files import SaveFile, load_with_tags, save_anew
from spades._cli.common.names import as_tags, players
from spades._cli.common.options import check_rules, rules_named
from spades._cli.terminal.words import own_seat
from spades._show.names import Names
from spades._values.errors import BotError


class Game:
    """A game in progress, saved after every change if it has a file.

    A deal depends on the seed and the round alone, and a bot's generator on the seed and the
    number of moves made. So no hint, undo or break changes what comes next.
    """

    def __init__(self, rules: str | None, seed: str | None, file: str | None, names: Names) -> None:
        self._file = None if file is None else SaveFile(file)
        self._seed = secrets.token_hex() if seed is None else seed
        if self._file and self._file.path.is_file():
            self.state, tags = _resumed(self._file.path, rules, seed)
        else:
            chosen, tags = rules_named(rules), {}
            self.state = spades.new_game(chosen, dealer=spades.first_dealer(chosen, self._seed))
        self.names = players(self.state.rules, names, tags)
        self._tags = tags | as_tags(self.state.rules, names)
        # A record has no seed, so a deal that is undone must be made again from its deck.
        self._decks = _decks(self.state)
        #: The person's seat.
        self.seat = own_seat(self.state.rules)

    @property
    def view(self) -> View:
        """What the person knows."""
        return spades.view(self.state, self.seat)

    def act(self, action: Action) -> None:
        """Make the person's move."""
        self._become(spades.apply(self.state, action, by=self.seat))

    def advance(self, bot: NamedBot) -> None:
        """Deal, or let the bot move."""
        if self.state.phase is Phase.DEAL:
            deck = self._decks.get(self.state.round_number)
            self._become(spades.deal(self.state, deck=deck, seed=None if deck else self._seed))
            return
        try:
            after = spades.apply(self.state, self.choice_of(bot))
        except Exception as error:
            raise SpadesError(f"the bot {bot.name} failed: {_told(error)}") from None
        self._become(after)

    def choice_of(self, bot: NamedBot) -> Action:
        """Ask a bot what the seat to act should do."""
        # Derived one way, so that the generator tells the bot nothing about the deal.
        key = f"{len(self.state.history)}/{self._seed}".encode(errors="backslashreplace")
        return bot(spades.view(self.state, self.state.to_act), Random(sha256(key).digest()))

    def undo(self) -> bool:
        """Take back the person's latest move and all that followed, if there is one."""
        earlier = self._before_last_move()
        if earlier is not None:
            self._become(earlier)
        return earlier is not None

    def keep(self) -> Path | None:
        """Give the file that holds the game, making a new one if moves would else be lost."""
        if self._file:
            with suppress(OSError, SpadesError):
                self._become(self.state)
                return self._file.path
        return None if self._before_last_move() is None else save_anew(self.state, self._tags)

    def _before_last_move(self) -> State | None:
        """Find the moment of the person's latest move, if they have made one."""
        state = self.state
        while state.history:
            if (state := spades.undo(state)).to_act == self.seat:
                return state
        return None

    def _become(self, state: State) -> None:
        self.state = state
        if self._file:
            self._file.write(records.dumps(state, tags=self._tags).encode())


def _resumed(path: Path, rules: str | None, seed: str | None) -> tuple[State, dict[str, str]]:
    state, tags = load_with_tags(path)
    if not isinstance(state, State):
        raise SpadesError(f"{path} holds one seat's view, which is too little to play on from")
    check_rules(rules, state.rules, str(path))
    if seed is not None and (decks := _decks(state)):
        first = min(decks)
        seeded = spades.deal(spades.new_game(state.rules, round_number=first), seed=seed)
        if _decks(seeded)[first] != decks[first]:
            raise SpadesError(
                f"{path} holds a game with another seed: resume it without --seed, "
                "or save to another file"
            )
    return state, tags


def _decks(state: State) -> dict[int, tuple[Card, ...]]:
    """Give the deck of each round that has been dealt, by the round's number."""
    first = state.rounds[0].number if state.rounds else state.round_number
    cards = (tuple(item for item in entry if isinstance(item, Card)) for entry in state.history)
    return dict(enumerate(filter(None, cards), first))


def _told(error: Exception) -> str:
    """Name a bot's fault. A refusal's own words would show the person that bot's cards."""
    if isinstance(error, spades.IllegalActionError):
        rule = f", rule {error.rule}" if error.rule else ""
        return f"it made an illegal move ({error.reason}{rule})"
    return str(error) if isinstance(error, BotError) else f"{type(error).__name__}: {error}"
