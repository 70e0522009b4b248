"""Run the conformance vectors against the library, and against the second referee."""

import contextlib
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

import spades
from tests.proofs.referee import DEFAULTS, USUAL_CARDS, Referee, RefusalError, objections

RULES_PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
NUMBERED = re.findall(r"^- \*\*(\d+\.\d+)\*\*", RULES_PAGE.read_text("utf-8"), re.MULTILINE)
ITEMS = ("contract", "nil", "overtricks", "bag_penalty", "bonus")

# What the vectors of release 1.0 did not have.
LATER_OPTIONS = {
    "blind_bid", "blind_bid_deficit", "exact_total", "blind_set_doubled", "ten_bid_penalty",
    "boston_bid_stake", "bags_reset", "boston_wins", "set_limit", "set_streak_limit",
}  # fmt: skip
LATER_WORDS = (
    r'"(blind \d+|contracts|sets|set_streaks|ending|forfeits|adjustments?|invalid_standing)"'
)

FILES = {
    path.name: json.loads(path.read_text(encoding="utf-8"))
    for path in sorted((files("spades") / "conformance").iterdir(), key=str)
    if path.name.endswith(".json")
}
VECTORS = [vector for content in FILES.values() for vector in content["vectors"]]


def text(value):
    return None if value is None else str(value)


def texts(values):
    return [text(value) for value in values]


def items_of(team):
    adjustment = {"adjustment": team.adjustment} if team.adjustment else {}
    return {name: getattr(team, name) for name in ITEMS} | adjustment


def standings(last_round, scores, winner):
    return {
        "items": last_round and [items_of(team) for team in last_round.items],
        "scores": [[score.points, score.bags] for score in scores],
        "sets": [score.sets for score in scores],
        "set_streaks": [score.set_streak for score in scores],
        "winner": winner,
        "ending": last_round and last_round.ending,
    }


def gifts_seen(view):
    actions = [action for _, action in view.actions]
    gifts = [a for a in actions if a is None or isinstance(a, spades.Give)]
    return [gift and str(gift.card) for gift in gifts]


@contextlib.contextmanager
def refusals_as_text():
    try:
        yield
    except spades.InvalidRulesError as error:
        raise RefusalError("invalid_rules") from error
    except spades.IllegalActionError as error:
        raise RefusalError(error.reason.value) from error


class Library:
    """The library's public API, in the same plain terms as `Referee`."""

    @refusals_as_text()
    def __init__(
        self,
        options,
        *,
        dealer=0,
        lot=None,
        round_number=1,
        scores=None,
        sets=None,
        set_streaks=None,
    ):
        self.rules = spades.Rules(**options)
        zeros = [0 for _ in self.rules.teams]
        columns = scores or [[0, 0] for _ in zeros], sets or zeros, set_streaks or zeros
        try:
            self.state = spades.new_game(
                self.rules,
                dealer=dealer if lot is None else spades.first_dealer(self.rules, lot),
                round_number=round_number,
                scores=[
                    spades.Score(*score, *counts) for score, *counts in zip(*columns, strict=True)
                ],
            )
        except spades.SpadesError as error:
            raise RefusalError("invalid_standing") from error

    @refusals_as_text()
    def deal(self, *, deck=None, seed=None, cut=0):
        cards = deck and [spades.Card(card) for card in deck]
        self.state = spades.deal(self.state, deck=cards, seed=seed, cut=cut)

    @refusals_as_text()
    def move(self, seat, action):
        self.state = spades.apply(self.state, spades.parse_action(action), by=seat)

    def tally(self, *, bids, tricks_won, **penalties):
        state = self.state
        bids = None if None in bids else [spades.parse_action(bid) for bid in bids]
        when = {"round_number": state.round_number, "dealer": state.dealer}
        scored = spades.score_round(self.rules, bids, tricks_won, state.scores, **when, **penalties)
        if scored.ending != "boston":  # Standings alone do not show a Boston.
            assert spades.game_winner(self.rules, scored.scores, scored.number) == scored.winner
        return standings(scored, scored.scores, scored.winner)

    def facts(self):
        state = self.state
        views = [spades.view(state, seat) for seat in range(self.rules.players)]
        return {
            "deck": texts(self.rules.deck),
            "hand_size": self.rules.hand_size,
            "teams": [list(team) for team in self.rules.teams],
            "round_number": state.round_number,
            "dealer": state.dealer,
            "phase": state.phase.value,
            "turn": state.to_act,
            "legal": texts(spades.legal_actions(state)),
            "hands": [texts(hand) for hand in state.hands],
            "hidden": [view.seat for view in views if view.hand is None],
            "offered": [text(view.offered) for view in views],
            "discarded": [texts(view.discarded) for view in views],
            "bids": texts(state.bids),
            "contracts": list(state.contracts),
            "gifts_seen": [gifts_seen(view) for view in views],
            "trick": [[seat, str(card)] for seat, card in state.trick],
            "tricks_won": list(state.tricks_won),
            **standings(state.rounds[-1] if state.rounds else None, state.scores, state.winner),
        }


def check_keys(given, known):
    if unknown := given.keys() - known:
        raise KeyError(unknown)


def options_of(vector):
    options = vector.get("options", {})
    check_keys(options, DEFAULTS)  # Or a misspelt option would pass as a refused one.
    if "miniature" not in vector:
        return options
    removed = [card for card in USUAL_CARDS if card not in vector["miniature"]]
    return options | {"removed": removed}


def outcome(refused):
    """Expect a refusal with this reason, or no refusal if there is no reason."""
    if refused is None:
        return contextlib.nullcontext()
    return pytest.raises(RefusalError, match=f"^{refused}$")


def check(facts, expected):
    assert {name: facts[name] for name in expected} == expected


def take(game, step):
    match step:
        case {"deal": deal, **rest} if rest.keys() <= {"refused"}:
            with outcome(step.get("refused")):
                game.deal(**deal)
        case {"moves": moves, **rest} if rest.keys() <= {"refused"}:
            for seat, action in moves:
                with outcome(step.get("refused")):
                    game.move(seat, action)
        case {"tally": tally, "expect": expected, **rest} if not rest:
            check(game.tally(**tally), expected)
        case {"expect": expected, **rest} if not rest:
            check(game.facts(), expected)
        case _:
            raise KeyError(step)


def run(implementation, vector):
    body = "refused" if "refused" in vector else "steps"
    check_keys(vector, {"name", "rules", "options", "miniature", "start", body})
    with outcome(vector.get("refused")):
        game = implementation(options_of(vector), **vector.get("start", {}))
    for step in vector["steps"] if body == "steps" else []:
        take(game, step)


@pytest.mark.parametrize("implementation", [Library, Referee])
@pytest.mark.parametrize("vector", VECTORS, ids=lambda vector: vector["name"])
def test_the_vector_holds(vector, implementation):
    run(implementation, vector)


def test_every_numbered_rule_has_a_vector_and_no_vector_cites_another():
    assert {rule for vector in VECTORS for rule in vector["rules"]} == set(NUMBERED)


def test_refused_options_break_the_rules_that_they_cite_and_no_others():
    refused = [vector for vector in VECTORS if vector.get("refused") == "invalid_rules"]
    cited = {vector["name"]: set(vector["rules"]) for vector in refused}
    assert {v["name"]: objections(options_of(v)) for v in refused} == cited


def test_a_program_that_knows_only_the_first_options_meets_nothing_else_that_is_new():
    """Such a program leaves out the vectors that name other options, and runs the rest."""
    for vector in VECTORS:
        options = vector.get("options", {})
        if not LATER_OPTIONS & options.keys() and options.get("bidding") != "team":
            assert not re.search(LATER_WORDS, json.dumps(vector)), vector["name"]


def test_no_two_vectors_share_a_name():
    assert len({vector["name"] for vector in VECTORS}) == len(VECTORS)


@pytest.mark.parametrize("name", FILES)
def test_the_file_is_in_the_format_that_this_runner_knows(name):
    assert FILES[name].keys() == {"format", "vectors"}
    assert FILES[name]["format"] == 1


@pytest.mark.parametrize(
    "vector",
    [
        {"steps": [], "typo": 1},
        {"refused": "invalid_rules", "options": {"typo": 1}},
        {"steps": [], "start": {"typo": 1}},
        {"steps": [{"typo": 1}]},
        {"steps": [{"deal": {"seed": 1, "typo": 1}}]},
        {"steps": [{"deal": {"seed": 1}, "typo": 1}]},
        {"steps": [{"moves": [], "typo": 1}]},
        {
            "steps": [
                {
                    "tally": {"bids": ["bid 3"] * 4, "tricks_won": [4, 3, 3, 3], "typo": 1},
                    "expect": {},
                }
            ]
        },
        {"steps": [{"expect": {}, "typo": 1}]},
        {"steps": [{"expect": {"typo": 1}}]},
    ],
    ids=json.dumps,
)
def test_a_vector_with_an_unknown_key_fails(vector):
    with pytest.raises((KeyError, TypeError), match="typo"):
        run(Library, vector)


@pytest.mark.parametrize(
    "vector",
    [
        {"refused": "invalid_rules"},
        {"steps": [{"expect": {"phase": "play"}}]},
        {"steps": [{"deal": {"seed": 1}, "refused": "wrong_phase"}]},
        {"steps": [{"moves": [[0, "nil"]], "refused": "game_over"}]},
    ],
    ids=json.dumps,
)
def test_a_vector_that_is_not_true_fails(vector):
    with pytest.raises((AssertionError, pytest.fail.Exception)):
        run(Library, vector)
