"""Short games for the tests to play."""

import sys
from pathlib import Path
from random import Random

import spades
from spades import presets, records
from spades._cli.rules import as_toml

SAMPLE = Path(__file__).parents[2] / "docs" / "examples" / "scores.csv"
PROGRAM = [sys.executable, "-m", "spades"]

LOW_CARDS = [rank + suit for rank in "23456789T" for suit in "CDHS"]
#: Four tricks to a round, and three rounds.
SHORT = spades.Rules(removed=LOW_CARDS, max_rounds=3, target=None, floor=None)
#: The same, with a hidden hand and an exchange in every round.
SECRETIVE = SHORT.replace(blind_nil=True, exchange=True, exchange_deficit=None)
ONE_ROUND = {name: presets.get(name).replace(max_rounds=1) for name in presets.names()}


def stacked_round(rules, hands, actions):
    """West deals these hands, and then the actions are made."""
    state = spades.new_game(rules, dealer=spades.WEST)
    state = spades.deal(state, deck=spades.stack_deck(state, hands))
    for action in actions.split():
        state = spades.apply(state, spades.parse_action(action))
    return state


#: South has ruffed the first trick, and holds the three other spades.
CLAIMABLE = stacked_round(
    SHORT.replace(opening_lead="left"),
    ["JC QC KC AC", "JD QD KD AD", "JS QS KS AS", "JH QH KH AH"],
    "1 1 2 1 JC JD JS JH",
)


def rules_file(rules):
    Path("rules.toml").write_text(as_toml(rules))
    return "rules.toml"


def last_choices(path, limit=10_000):
    """Answer each question about a saved game with its last legal action."""
    for _ in range(limit):
        yield spades.legal_actions(records.load(path))[-1]


def interrupted(answers):
    """Give these answers, and then press Ctrl-C."""
    yield from answers
    raise KeyboardInterrupt


def states(rules, seed=1):
    """List every state of a game between random players."""
    rng, found = Random(seed), [spades.new_game(rules)]
    while not (state := found[-1]).is_over:
        legal = spades.legal_actions(state)
        after = spades.apply(state, rng.choice(legal)) if legal else spades.deal(state, seed=seed)
        found.append(after)
    return found
