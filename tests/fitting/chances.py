"""Fit `win_chances` to games of `HeuristicBot`: `python -m tests.fitting.chances`.

It rewrites the numbers in `spades/bots/_chances.py`. The bot plays by the guesses below, so the
result does not depend on the last fit. Fit again whenever the bot changes.
"""

from spades import play_game, presets
from spades.bots import HeuristicBot, _chances, win_chances
from tests.fitting.tuning import Constants, log_loss

CHANCES = Constants(
    _chances, PACE=9.0, SWING=3.5, NIL_SWING=0.4, SWAP_SWING=2.0, SWAP_GROWTH=0.9, SOLO_SWING=0.4,
    LAST_ROUND=0.7, BAGS=0.9, BAGS_SPREAD=1.4, FLOOR_RISK=1.0, SET_RATE=0.1,
)  # fmt: skip
#: Each table plays `GAMES` games for each time that it is listed.
TABLES = [
    *[presets.BASIC, presets.STANDARD] * 4,
    presets.BASIC.replace(zero_bid="forbidden", max_rounds=6),
    presets.TOURNAMENT,
    presets.SOLO.replace(target=200),
    presets.THREE_PLAYERS.replace(target=300),
]
GAMES, ROUND_LIMIT = 600, 40


def finished_games(rules, games, seed):
    """Yield the last states of games between bots of equal strength."""
    for game in range(games):
        bots = [HeuristicBot()] * rules.players
        end = play_game(bots, rules, seed=f"{seed}/{game}", round_limit=ROUND_LIMIT)
        if end.is_over:
            yield end


def chances_in(end):
    """List the teams' chances after each round of a game but its last."""
    return [win_chances(end.rules, each.scores, each.number + 1) for each in end.rounds[:-1]]


def fit(ends):
    # The rounds of a game share their winner, so a game is one observation.
    # It counts for a third of the sum of their losses, which is about what it tells.
    CHANCES.tune(
        " ".join(CHANCES.guesses),
        lambda: [sum(log_loss(each[end.winner]) for each in chances_in(end)) / 3 for end in ends],
    )


def main():
    CHANCES.reset()
    tables = enumerate(TABLES)
    fit([end for n, rules in tables for end in finished_games(rules, GAMES, f"chances/{n}")])
    CHANCES.write()


if __name__ == "__main__":
    main()
