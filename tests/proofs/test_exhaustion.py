"""Walk every line of play from chosen miniature deals.

The counts in `node_counts.json` come from the second referee, not from the library. After a
change to the walks, `python -m tests.proofs.test_exhaustion` has the referee count them again.
"""

import copy
import json
from pathlib import Path

import pytest

from spades import Score, apply, deal, legal_actions, new_game, presets
from tests.invariants import check_invariants
from tests.proofs.referee import Referee
from tests.tables import after, miniature

DATA = Path(__file__).with_name("node_counts.json")
WALKS = json.loads(DATA.read_text())


def rules_of(walk):
    return miniature(walk["deck"], presets.get(walk["preset"]), **walk.get("options", {}))


def count(root, children):
    """The number of positions at each depth, to the end of the round."""
    counts, level = [], [root]
    while level:
        counts.append(len(level))
        level = [child for node in level for child in children(node)]
    return counts


def checked_children(state):
    check_invariants(state)
    if state.to_act is None:
        played = state.rounds[-1]
        assert sum(played.tricks_won) == state.rules.hand_size
        if state.rules.overtrick_points == 1:
            assert all(score.bags == score.points % 10 for score in played.scores)
    return [apply(state, action) for action in legal_actions(state)]


@pytest.mark.parametrize("walk", WALKS, ids=lambda walk: f"{walk['preset']}: {walk['from']}")
def test_every_line_of_play_keeps_the_invariants_and_the_count(walk):
    start = new_game(rules_of(walk), scores=[Score(points, 0) for points in walk["points"]])
    root = after(deal(start, deck=walk["deck"]), walk["actions"])
    assert count(root, checked_children) == walk["nodes"]


def test_every_preset_is_walked():
    assert {walk["preset"] for walk in WALKS} == set(presets.names())


def referees_children(game):
    for action in game.legal_actions():
        child = copy.deepcopy(game, {id(game.rules): game.rules})
        child.move(child.turn, action)
        yield child


def referees_count(walk):
    game = Referee(rules_of(walk).to_dict(), scores=[[points, 0] for points in walk["points"]])
    game.deal(deck=walk["deck"].split())
    for action in filter(None, walk["actions"].split(", ")):
        game.move(game.turn, action)
    return count(game, referees_children)


if __name__ == "__main__":
    lines = (json.dumps(walk | {"nodes": referees_count(walk)}) for walk in WALKS)
    DATA.write_text("[\n  " + ",\n  ".join(lines) + "\n]\n")
