import pickle
import re
import threading
import weakref
from collections import Counter
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from itertools import combinations_with_replacement, pairwise
from math import factorial, prod
from multiprocessing import get_context
from statistics import mean, stdev
from traceback import format_exception

import pytest
from attrs import astuple
from distributed import Client, LocalCluster
from hypothesis import given, settings

import spades
from spades import Bid, Phase, Rules, SpadesError, legal_actions, presets, records, testing
from spades.arena import BotError, Result, Totals, match
from spades.arena._match import _IN_FLIGHT
from spades.bots import ProgramBot, RandomBot
from tests.programs import Programs, soon

RANDOM = RandomBot()
# A table at which everyone holds one card, and a game is one round unless it is tied.
TINY = Rules(removed=Rules().deck[:-4], max_rounds=1)


def modest(view, rng):
    legal = legal_actions(view)
    return Bid(2) if Bid(2) in legal else rng.choice(legal)


def bidding(tricks):
    return lambda view, rng: Bid(tricks) if view.phase is Phase.BID else RANDOM(view, rng)


class StubbornError(Exception):
    """Pickle cannot send this to another process."""

    def __init__(self):
        super().__init__("no idea")
        self.lock = threading.Lock()


def flaky(view, rng):
    if len(view.tricks) == 5 and rng.random() < 0.05:
        raise StubbornError
    return RANDOM(view, rng)


def failure(a, b, rules=presets.BASIC, **options):
    with pytest.raises(BotError) as caught:
        match(a, b, rules, games=40, seed=1, **options)
    return caught.value


def result_of(pairs):
    halves = sum(each * count for each, count in enumerate(pairs))
    draws = halves % 2
    wins = halves // 2
    return Result(wins, 2 * sum(pairs) - wins - draws, draws, tuple(pairs), Totals(), Totals())


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "threads":
        with ThreadPoolExecutor(3) as pool:
            yield pool
    elif request.param == "processes":
        with ProcessPoolExecutor(2, get_context("spawn")) as pool:
            yield pool
    else:
        with (
            LocalCluster(
                n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            ) as cluster,
            Client(cluster) as client,
        ):
            yield client.get_executor(pure=False)


class Lazy(Executor):
    """Runs a call only when its result is asked for, and watches its futures."""

    def __init__(self):
        self.unfinished = []
        self.alive = weakref.WeakSet()

    def submit(self, function, /, *args):
        unfinished = self.unfinished

        class Deferred(Future):
            def result(self, timeout=None):
                self.set_result(function(*args))
                unfinished.remove(self)
                return super().result()

        unfinished.append(future := Deferred())
        self.alive.add(future)
        return future


# Fairness


@pytest.mark.parametrize("name", presets.names())
def test_a_bot_scores_exactly_half_against_itself(name):
    result = match(modest, modest, presets.get(name).replace(max_rounds=2), games=6, seed=name)
    assert (result.games, result.wins, result.losses, result.win_rate) == (6, 3, 3, 0.5)
    assert result.a == result.b


@pytest.mark.parametrize("rules", [presets.BASIC, presets.SOLO, presets.THREE_PLAYERS])
def test_each_bot_is_dealt_the_very_hands_that_the_other_is(rules):
    dealt = {"a": [], "b": []}

    def noting(side):
        def bot(view, rng):
            if view.phase is Phase.BID:
                dealt[side].append((view.seat, view.dealer, view.hand))
            return RANDOM(view, rng)

        return bot

    match(noting("a"), noting("b"), rules, games=6, seed=1, round_limit=1)
    assert Counter(dealt["a"]) == Counter(dealt["b"])
    assert len(set(dealt["a"])) == 3 * rules.players


@pytest.mark.parametrize("rules", [presets.BASIC, presets.SOLO, presets.THREE_PLAYERS])
def test_the_better_bot_wins_from_either_side_of_the_call(rules):
    rules = rules.replace(max_rounds=3)
    reckless = bidding(rules.hand_size)
    ours = match(modest, reckless, rules, games=10, seed=1)
    theirs = match(reckless, modest, rules, games=10, seed=1)
    assert (ours.wins, ours.losses, theirs.wins, theirs.losses) == (10, 0, 0, 10)
    assert (ours.a, ours.b) == (theirs.b, theirs.a)
    assert ours.pairs == theirs.pairs[::-1] == (0, 0, 0, 0, 5)


def test_the_seed_alone_decides_the_result():
    first, again, other = (match(modest, RANDOM, games=4, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_a_game_that_reaches_the_limit_on_rounds_is_a_draw():
    result = match(modest, RANDOM, presets.STANDARD, games=4, seed=1, round_limit=2)
    assert (result.wins, result.losses, result.draws, result.win_rate) == (0, 0, 4, 0.5)
    assert result.pairs == (0, 0, 2, 0, 0)
    assert result.a.rounds == result.b.rounds == 8


# Partners


def test_two_partners_sit_opposite_and_play_the_hands_that_the_other_side_does():
    dealt = {name: [] for name in ("a0", "a1", "b0", "b1")}

    def noting(name):
        def bot(view, rng):
            if view.phase is Phase.BID:
                dealt[name].append((view.seat, view.hand))
            return RANDOM(view, rng)

        return bot

    a0, a1, b0, b1 = map(noting, dealt)
    result = match((a0, a1), [b0, b1], games=2, seed=1, round_limit=1)
    seats = {name: [seat for seat, _ in hands] for name, hands in dealt.items()}
    assert seats == {"a0": [0, 1], "a1": [2, 3], "b0": [1, 0], "b1": [3, 2]}
    assert (dealt["a0"], dealt["a1"]) == (dealt["b0"][::-1], dealt["b1"][::-1])
    assert result == match(RANDOM, RANDOM, games=2, seed=1, round_limit=1)


def test_the_partner_that_fails_is_named():
    message = str(failure((modest, bidding(14)), modest))
    assert message.startswith("bot a[1] failed")
    assert "play_game([a[0], b, a[1], b], rules" in message


# Figures


@pytest.mark.parametrize(("pairs", "student"), [(2, 12.706), (4, 3.182), (10, 2.262)])
def test_the_margin_has_students_interval_over_pairs_of_games(pairs, student):
    rules = presets.BASIC.replace(max_rounds=1)
    margins = [
        match(modest, RANDOM, rules, games=2 * n, seed=1, round_limit=1).margin * n
        for n in range(1, pairs + 1)
    ]
    leads = [after - before for before, after in pairwise([0, *margins])]
    result = match(modest, RANDOM, rules, games=2 * pairs, seed=1, round_limit=1)
    low, high = result.margin_interval
    assert (low + high) / 2 == pytest.approx(result.margin) == mean(leads)
    assert (high - low) / 2 == pytest.approx(student * stdev(leads) / pairs**0.5, rel=0.01)
    assert pickle.loads(pickle.dumps(result)).margin_interval == (low, high)


def test_a_margin_has_no_interval_without_two_pairs_to_compare():
    assert match(modest, RANDOM, TINY, games=2, seed=1).margin_interval is None
    assert result_of([1, 0, 2, 0, 1]).margin_interval is None


def test_figures_match_a_count_by_hand():
    # One card each. Both of a's seats bid nil, and both of b's bid 1, so b is always set. In
    # one game of a pair a holds the ace, and takes a bag on a failed nil.
    rules = TINY.replace(double_nil=True)
    result = match(bidding(0), bidding(1), rules, games=10, seed=1)
    assert result.a == Totals(rounds=10, points=5 * 200 + 5 * 1, nils=20, nils_made=15, bags=5)
    assert result.b == Totals(rounds=10, points=-200, contracts=10)
    assert (result.a.points_per_round, result.a.bags_per_round) == (100.5, 0.5)
    assert (result.a.nil_rate, result.a.contract_rate) == (0.75, None)
    assert (result.b.nil_rate, result.b.contract_rate) == (None, 0)
    assert str(result).splitlines() == [
        "10 games: a won 10, lost 0 and drew 0",
        "win rate 100.0% (95% interval 51.1% to 100.0%)",
        "margin +120.5 points a round (95% interval +120.5 to +120.5)",
        "                           a             b",
        "points a round         100.5         -20.0",
        "contracts made      none bid    0.0% of 10",
        "nils made        75.0% of 20      none bid",
        "bags a round            0.50          0.00",
    ]


def test_bags_are_counted_even_if_they_score_nothing_and_never_pile_up():
    rules = TINY.replace(zero_bid="plain", overtrick_points=0, bag_limit=1, bag_penalty=0)
    result = match(bidding(0), bidding(0), rules, games=2, seed=1, round_limit=3)
    assert result.a == Totals(rounds=6, bags=3)


def test_a_contract_is_not_made_just_because_being_set_is_free():
    rules = TINY.replace(solo=True, set_penalty="none")
    result = match(bidding(1), bidding(1), rules, games=2, seed=1)
    assert result.a == Totals(rounds=4, points=10, contracts=4, contracts_made=1)


def test_a_hint_is_no_part_of_the_contract():
    def hinting(view, rng):
        """Hint at the only trick, and then contract for none."""
        is_first = view.phase is Phase.BID and view.bids[view.rules.partner_of(view.seat)] is None
        return bidding(int(is_first))(view, rng)

    rules = TINY.replace(bidding="team", zero_bid="plain")
    result = match(hinting, bidding(1), rules, games=2, seed=1)
    assert result.a == Totals(rounds=2, points=1, bags=1)
    assert result.b == Totals(rounds=2, points=10 - 10, contracts=2, contracts_made=1)


def test_a_blind_number_is_one_contract_and_no_nil():
    def blind(view, rng):
        return legal_actions(view)[-1]

    result = match(blind, blind, TINY.replace(blind_bid=1, blind_bid_deficit=None), games=2, seed=1)
    assert result.a == Totals(rounds=2, points=20 - 20, contracts=2, contracts_made=1)


def test_every_bag_is_counted_though_a_penalty_resets_the_count():
    rules = Rules(zero_bid="plain", bag_limit=3, bags_reset=True)
    assert match(bidding(0), bidding(0), rules, games=2, seed=1, round_limit=1).a.bags == 13


@pytest.mark.parametrize("failed_nil_tricks", ["help", "bags", "ignored"])
def test_the_bags_are_those_that_the_rules_score(failed_nil_tricks):
    def nil_or_two(view, rng):
        is_nil = view.phase is Phase.BID and view.seat < 2
        return Bid(0) if is_nil else modest(view, rng)

    # At a million points a bag, the points show how many bags the rules counted.
    rules = Rules(failed_nil_tricks=failed_nil_tricks, bag_limit=None, overtrick_points=10**6)
    totals = match(nil_or_two, nil_or_two, rules, games=20, seed=1, round_limit=1).a
    assert totals.bags == round(totals.points / 10**6) > 0


def test_a_round_that_bids_itself_has_no_contracts():
    result = match(RANDOM, RANDOM, TINY.replace(first_round_bids_itself=True), games=2, seed=1)
    assert result.a == Totals(rounds=2, points=10)


@settings(max_examples=40)
@given(testing.rules())
def test_a_match_can_be_played_under_any_rules(rules):
    result = match(modest, RANDOM, rules, games=2, seed=1, round_limit=3)
    assert result.games == 2 * sum(result.pairs) == 2
    assert {type(total) for total in astuple(result.a + result.b)} == {int}
    assert pickle.loads(pickle.dumps(result)) in {result}


# The interval


def test_with_no_split_pairs_the_margin_is_that_of_agresti_and_coull():
    centre = (81 + 1.9207) / (263 + 3.8415)
    margin = 1.96 * (centre * (1 - centre) / (263 + 3.8415)) ** 0.5
    expected = 81 / 263 - margin, centre + margin
    assert result_of([182, 0, 0, 0, 81]).interval == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("count", [1, 5, 1000])
@pytest.mark.parametrize("halves", range(5))
def test_the_interval_has_width_even_if_every_pair_ends_alike(count, halves):
    result = result_of([count * (each == halves) for each in range(5)])
    low, high = result.interval
    assert 0 <= low <= result.win_rate <= high <= 1
    assert high - low > 3 / (count + 4)


def test_the_interval_is_narrower_when_pairing_cancels_the_luck():
    split, swept = result_of([10, 0, 80, 0, 10]), result_of([50, 0, 0, 0, 50])
    assert split.win_rate == swept.win_rate
    assert swept.interval[0] < split.interval[0] < split.interval[1] < swept.interval[1]


@pytest.mark.parametrize("count", [1, 3, 10, 40])
@pytest.mark.parametrize(
    "chances",
    [(0.25, 0.5, 0.25), (0.05, 0.9, 0.05), (0, 0.9, 0.1), (0.04, 0.32, 0.64), (0, 0.04, 0.96)],
)
def test_the_interval_holds_the_true_rate_about_95_times_in_100(count, chances):
    truth, covered = chances[1] / 2 + chances[2], 0
    for outcomes in combinations_with_replacement(range(3), count):
        lost, split, won = counts = [outcomes.count(wins) for wins in range(3)]
        low, high = result_of([lost, 0, split, 0, won]).interval
        ways = factorial(count) / prod(map(factorial, counts))
        covered += (low <= truth <= high) * ways * prod(map(pow, chances, counts))
    assert covered > 0.94


# Executors


def test_every_executor_gives_the_same_result_and_progress(executor):
    calls = []
    rules = presets.STANDARD.replace(max_rounds=2)
    result = match(
        modest,
        RANDOM,
        rules,
        games=12,
        seed=1,
        executor=executor,
        progress=lambda *call: calls.append((*call, threading.current_thread())),
    )
    assert result == match(modest, RANDOM, rules, games=12, seed=1)
    assert calls == [(done, 12, threading.current_thread()) for done in range(2, 13, 2)]


def test_every_executor_reports_the_same_failure_with_the_bots_traceback(executor):
    here, there = failure(RANDOM, flaky), failure(RANDOM, flaky, executor=executor)
    assert (str(there), there.seed, there.record) == (str(here), here.seed, here.record)
    for error in here, there:
        assert "in flaky" in "".join(format_exception(error))


def test_a_program_plays_on_every_executor_and_is_gone_while_that_is_still_open(executor, tmp_path):
    programs = Programs(tmp_path)
    bot, rules = ProgramBot(programs.command(), timeout=60), Rules(max_rounds=1)
    result = match(bot, RANDOM, rules, games=6, seed=1, executor=executor)
    assert result == match(lambda view, _: legal_actions(view)[0], RANDOM, rules, games=6, seed=1)
    assert programs.started
    assert soon(lambda: not programs.running)
    crashing = ProgramBot(programs.command("sys.exit(3)"), timeout=60)
    with pytest.raises(BotError, match=r"bot b\[1\] failed.*crashed"):
        match(bot, (bot, crashing), games=2, seed=1, executor=executor)
    assert soon(lambda: not programs.running)


def test_a_long_match_holds_only_so_many_futures():
    executor, held = Lazy(), []

    def count(done, total):
        held.append(len(executor.alive))

    games = 2 * _IN_FLIGHT + 100
    result = match(RANDOM, RANDOM, TINY, games=games, seed=1, executor=executor, progress=count)
    assert result.games == games
    assert 1 < max(held) <= _IN_FLIGHT


def test_a_failure_cancels_the_games_still_waiting():
    executor = Lazy()
    with pytest.raises(BotError):
        match(flaky, RANDOM, games=10**12, seed=1, executor=executor)
    assert executor.unfinished
    assert all(future.cancelled() for future in executor.unfinished)


@pytest.mark.parametrize("during", ["a", "progress"])
def test_ctrl_c_cancels_the_games_still_waiting(during):
    def interrupt(*_):
        raise KeyboardInterrupt

    executor = Lazy()
    arguments = {"a": RANDOM, "b": RANDOM, during: interrupt}
    with pytest.raises(KeyboardInterrupt):
        match(**arguments, games=10**12, seed=1, executor=executor)
    assert executor.unfinished
    assert all(future.cancelled() for future in executor.unfinished)


# Bots that fail


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        (flaky, "raised StubbornError('no idea')"),
        (bidding(14), "made an illegal move"),
        (lambda view, rng: "bid 3", "made no move"),
    ],
)
def test_the_call_in_the_message_repeats_the_failure(bot, complaint):
    error = failure(modest, bot)
    assert str(error).startswith("bot b failed")
    assert complaint in str(error)
    assert repr(error.seed) in str(error)
    call = re.search(r"play_game\(.*\)", str(error))[0]
    with pytest.raises(SpadesError) as again:
        eval(f"spades.{call}", {"spades": spades, "a": modest, "b": bot, "rules": presets.BASIC})
    assert str(again.value) in str(error)


def test_the_record_stops_at_the_turn_of_the_bot_that_failed():
    views = []

    def watched(view, rng):
        views.append(view)
        return flaky(view, rng)

    state = records.loads(failure(watched, modest).record)
    assert spades.view(state, state.to_act) == views[-1]


def test_a_failure_survives_pickling_and_keeps_the_hands_out_of_logs():
    error = failure(lambda view, rng: spades.Bid(99), RANDOM)
    copy = pickle.loads(pickle.dumps(error))
    assert type(copy) is BotError
    assert (str(copy), copy.seed, copy.record) == (str(error), error.seed, error.record)
    assert repr(copy) == f"BotError({str(error)!r})"


@pytest.mark.parametrize(
    ("change", "kind", "message"),
    [
        ({"games": 5}, SpadesError, "games must be even"),
        ({"games": 0}, SpadesError, "games must be at least 2"),
        ({"games": 2.0}, TypeError, "games must be a whole number"),
        ({"seed": None}, TypeError, "seed must be"),
        ({"round_limit": 0}, SpadesError, "round_limit must be at least 1"),
        ({"a": RandomBot}, TypeError, "bot a must be"),
        ({"b": "random"}, TypeError, "bot b must be"),
        ({"a": (RANDOM, RandomBot)}, TypeError, r"bot a\[1\] must be"),
        ({"a": [RANDOM] * 3}, SpadesError, "a must hold one for each partner: 2, not 3"),
        ({"b": [RANDOM] * 2, "rules": presets.SOLO}, SpadesError, "have no partners"),
        ({"rules": "basic"}, TypeError, "rules must be a Rules"),
        ({"executor": 4}, TypeError, "executor must be"),
        ({"executor": ThreadPoolExecutor}, TypeError, "executor must be"),
        ({"progress": True}, TypeError, "progress must be"),
    ],
)
def test_a_bad_argument_is_named(change, kind, message):
    with pytest.raises(kind, match=message):
        match(**{"a": RANDOM, "b": RANDOM, "games": 2, "seed": 1} | change)
