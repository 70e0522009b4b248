"""Run the conformance vectors against the library, and against the second referee."""

import contextlib
import json
import re
from importlib.resources import files
from pathlib import Path

import pytest

import spades
from tests.proofs.custom_rules import CUSTOM_RULES
from tests.proofs.referee import DEFAULTS, USUAL_CARDS, Referee, RefusalError, objections

RULES_PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
NUMBERED = re.findall(r"^- \*\*(\d+\.\d+)\*\*", RULES_PAGE.read_text("utf-8"), re.MULTILINE)
ITEMS = ("contract", "nil", "overtricks", "bag_penalty", "bonus")
CALLS = ("deal", "claim", "resign", "redeal", "penalize")

# What the vectors of release 1.0 did not have.
LATER_OPTIONS = {
    "blind_bid", "blind_bid_deficit", "exact_total", "blind_set_doubled", "ten_bid_penalty",
    "boston_bid_stake", "bags_reset", "boston_wins", "set_limit", "set_streak_limit",
    "interruptions", "custom",
}  # fmt: skip
LATER_WORDS = (
    r'"(blind \d+|contracts|sets|set_streaks|ending|forfeits|adjustments?|invalid_standing)"'
)
# What came with sections 9 and 10, by the option that a vector must name to use it.
WORDS_OF = {
    "interruptions": r'"(claim|resign|redeal|penalize|may_claim|claimed|forfeits|adjustments)"',
    "custom": r'"(custom|custom_rule)"',
}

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
    rare = [name for name in ("adjustment", "custom") if getattr(team, name)]
    return {name: getattr(team, name) for name in (*ITEMS, *rare)}


def standings(last_round, game):
    return {
        "items": last_round and [items_of(team) for team in last_round.items],
        "scores": [[score.points, score.bags] for score in game.scores],
        "sets": [score.sets for score in game.scores],
        "set_streaks": [score.set_streak for score in game.scores],
        "winner": game.winner,
        "ending": game.ending,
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
        self.rules = spades.Rules.from_dict(options, custom=CUSTOM_RULES.values())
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

    @refusals_as_text()
    def claim(self, *, seat):
        self.state = spades.claim(self.state, seat)

    @refusals_as_text()
    def resign(self, *, seat):
        self.state = spades.resign(self.state, seat)

    @refusals_as_text()
    def redeal(self, *, next_dealer=False):
        self.state = spades.redeal(self.state, next_dealer=next_dealer)

    @refusals_as_text()
    def penalize(self, *, team, **penalties):
        self.state = spades.penalize(self.state, team, **penalties)

    def tally(self, *, bids, tricks_won, **penalties):
        state = self.state
        bids = None if None in bids else [spades.parse_action(bid) for bid in bids]
        when = {"round_number": state.round_number, "dealer": state.dealer}
        scored = spades.score_round(self.rules, bids, tricks_won, state.scores, **when, **penalties)
        if scored.ending != "boston":  # Standings alone do not show a Boston.
            assert spades.game_winner(self.rules, scored.scores, scored.number) == scored.winner
        return standings(scored, scored)

    def facts(self):
        state = self.state
        views = [spades.view(state, seat) for seat in range(self.rules.players)]
        last = state.rounds[-1] if state.rounds else None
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
            "may_claim": [view.seat for view in views if spades.can_claim(view)],
            "claimed": [last.claimed_by, texts(last.claimed)] if last and last.claimed else None,
            "forfeits": list(state.forfeits),
            "adjustments": list(state.adjustments),
            **standings(last, state),
        }


def check_keys(given, known):
    if unknown := given.keys() - known:
        raise KeyError(unknown)


def options_of(vector):
    options = {**vector.get("options", {})}
    options.pop("interruptions", None)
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
    name, *others = sorted(step, key=lambda key: key == "refused")
    match step:
        case _ if name in CALLS and others in ([], ["refused"]):
            with outcome(step.get("refused")):
                getattr(game, name)(**step[name])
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


@pytest.mark.parametrize("option", WORDS_OF)
def test_a_program_without_sections_9_and_10_can_leave_out_their_vectors_by_option(option):
    for vector in VECTORS:
        steps = [{**step, "tally": None} for step in vector.get("steps", [])]
        if option not in vector.get("options", {}):
            assert not re.search(WORDS_OF[option], json.dumps(steps)), vector["name"]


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
        {"steps": [{"resign": {"seat": 1, "typo": 1}}]},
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
