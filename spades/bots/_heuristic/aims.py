"""What a seat is trying to do, and how hard: each aim counts for what it is worth to the game."""

from enum import Enum

from . import weights
from .forecast import NEGLIGIBLE, Forecast, expect
from .hand_value import likely_tricks
from .seats import tricks_count
from .turn import Turn


class Aim(Enum):
    """What a seat may be trying to do."""

    WIN = "take tricks, for the team's contract or to set another"
    DUCK = "lose tricks, to avoid bags or to hand them over"
    HELP = "see the partner take tricks, since a nil's own would not serve"
    NIL = "make its own nil"
    COVER = "protect its partner's nil"
    ATTACK = "break an opponent's nil"


def forecast_of(turn: Turn) -> Forecast:
    """Forecast the rest of the round."""
    expected = expect(turn.view, turn.seat, likely_tricks(turn))
    return Forecast(turn.view, turn.seat, turn.view, expected, turn.sure_tricks())


def aims_of(turn: Turn) -> dict[Aim, float]:
    """Give the change in the chance of winning the game that each aim could bring."""
    forecast, aims = forecast_of(turn), dict.fromkeys(Aim, 0.0)
    survives = weights.NIL_SURVIVES ** (forecast.left / turn.rules.hand_size)
    nils = dict.fromkeys(forecast.nils, survives)
    for nil in nils:
        gain = forecast.worth(nils | {nil: 1}) - forecast.worth(nils | {nil: 0})
        aim = Aim.NIL if nil == turn.seat else Aim.COVER if nil == turn.partner else Aim.ATTACK
        aims[aim] += max(-gain if aim is Aim.ATTACK else gain, 0)

    # Each further trick matters as much as it is in doubt.
    doubts = [chance * (1 - chance) for chance in forecast.at_least]
    total = sum(doubts)
    shares = {n: doubt / total for n, doubt in enumerate(doubts) if doubt > NEGLIGIBLE * total}
    worths = forecast.worths({*shares, *(n - 1 for n in shares)}, nils)
    gains = [share * (worths[n] - worths[n - 1]) for n, share in shares.items()]
    win = sum(gain for gain in gains if gain > 0)
    aims[Aim.WIN if tricks_count(turn.view, turn.seat) and win > aims[Aim.NIL] else Aim.HELP] = win
    aims[Aim.DUCK] = win - sum(gains)
    return aims
