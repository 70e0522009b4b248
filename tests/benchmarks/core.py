"""The core's speed and size, each beside its peer: `python -m tests.benchmarks.core`.

Each figure is the best of many short, interleaved runs, in CPU time, so that a busy machine slows
both sides alike.
"""

import compileall
import gc
import platform
import subprocess
import sys
import time
import tracemalloc
from functools import partial
from pathlib import Path
from random import Random

import pyspiel

import spades
from spades import (
    Rules,
    apply,
    deal,
    determinize,
    events,
    legal_actions,
    new_game,
    penalize,
    presets,
    redeal,
    view,
)
from spades._core.rules import changed_options
from tests.benchmarks.released import V1_1_0, released

RUNS = 40
ROUNDS = 100
NO_END = {"target": None, "floor": None, "max_rounds": 10_000}
ENDLESS = Rules(**NO_END)
STANDARD = changed_options(presets.STANDARD)
RELEASED = released(V1_1_0)
OPENSPIEL = pyspiel.load_game("spades")


def openspiel_child(rng):
    for _ in range(ROUNDS):
        state = OPENSPIEL.new_initial_state()
        while legal := state.legal_actions():
            state = state.child(rng.choice(legal))


def openspiel_in_place(rng):
    for _ in range(ROUNDS):
        state = OPENSPIEL.new_initial_state()
        while legal := state.legal_actions():
            state.apply_action(rng.choice(legal))


def rounds(start, rng, package=spades):
    deal, legal_actions, apply = package.deal, package.legal_actions, package.apply
    for _ in range(ROUNDS):
        state = deal(start, seed=rng.getrandbits(64))
        while legal := legal_actions(state):
            state = apply(state, rng.choice(legal))


def rounds_with_views(start, rng):
    for _ in range(ROUNDS):
        state = deal(start, seed=rng.getrandbits(64))
        while legal := legal_actions(view(state, state.to_act)):
            state = apply(state, rng.choice(legal))


def determinizations(views, rng):
    for known in views:
        determinize(known, rng)


def latest_events(state, since, rng):
    for _ in range(ROUNDS // 10):
        events(state, 0, since=since)


def game(rules, count, rng, package=spades):
    """Yield every state of so many random rounds."""
    state = package.new_game(rules)
    for _ in range(count):
        yield (state := package.deal(state, seed=rng.getrandbits(64)))
        while legal := package.legal_actions(state):
            yield (state := package.apply(state, rng.choice(legal)))


def fastest(*jobs):
    best = [float("inf")] * len(jobs)
    for _ in range(RUNS):
        for index, job in enumerate(jobs):
            # The same seed in every run, so that the least time is not merely the easiest deals'.
            rng = Random(0)
            start = time.process_time()
            job(rng)
            best[index] = min(best[index], time.process_time() - start)
    return best


def report(measure, ours, peer, unit, target):
    figures = f"{ours:9,.0f} {peer:9,.0f} {unit:9} {ours / peer:5.2f}x"
    print(f"{measure:58} {figures}  {target}")


def speed():
    start = new_game()
    jobs = (
        partial(rounds, start),
        partial(rounds, RELEASED.new_game(), package=RELEASED),
        partial(rounds_with_views, start),
    )
    ours, before, viewed, child, in_place = (
        ROUNDS / seconds for seconds in fastest(*jobs, openspiel_child, openspiel_in_place)
    )
    report("random rounds, against release 1.1.0", ours, before, "a second", "at least 0.9x")
    report("random rounds, against OpenSpiel's child()", ours, child, "a second", "")
    report("random rounds, against OpenSpiel's apply_action()", ours, in_place, "a second", "")
    report(
        "with a view before each move, against without", viewed, ours, "a second", "at least 0.7x"
    )
    ours, before = (
        partial(rounds, package.new_game(package.Rules(**STANDARD)), package=package)
        for package in (spades, RELEASED)
    )
    ours, before = (ROUNDS / seconds for seconds in fastest(ours, before))
    report("random rounds of STANDARD, against release 1.1.0", ours, before, "a second", "")


def views_as_json():
    def job(package):
        state = [*game(package.Rules(), 1, Random(1), package)][30]
        known = package.view(state, state.to_act)
        return lambda rng: [known.to_dict() for _ in range(ROUNDS)]

    ours, before = (ROUNDS / seconds for seconds in fastest(job(spades), job(RELEASED)))
    report(
        "View.to_dict in mid-round, against release 1.1.0", ours, before, "a second", "at least 4x"
    )


def long_game():
    """Play 999 rounds, each after a penalty and a redeal."""
    state, rng = new_game(ENDLESS), Random(1)
    for _ in range(999):
        state = deal(redeal(penalize(deal(state, seed=1), 0, adjustment=1)), seed=1)
        while legal := legal_actions(state):
            state = apply(state, rng.choice(legal))
    return state


def growth():
    late = long_game()
    starts = late, new_game(ENDLESS)
    moves = ROUNDS * 56
    last, first = (1e9 * t / moves for t in fastest(*(partial(rounds, s) for s in starts)))
    report("a move in round 1,000, against round 1", last, first, "ns", "at most 1.2x")

    jobs = []
    for start in starts:
        state = deal(start, seed=1)
        for _ in range(30):
            state = apply(state, legal_actions(state)[0])
        jobs.append(partial(latest_events, state, len(events(state, 0)) - 1))
    last, first = (1e6 * t / (ROUNDS // 10) for t in fastest(*jobs))
    report("the latest event in round 1,000, against round 1", last, first, "us", "about 1.0x")


def sampling():
    for name in ("BASIC", "STANDARD", "WHIZ", "TWO_PLAYERS"):
        rules = presets.get(name)
        states = (s for seed in range(10) for s in game(rules, 1, Random(seed)))
        views = [view(state, state.to_act) for state in states if state.to_act is not None]
        calls, played = fastest(partial(determinizations, views), partial(rounds, new_game(rules)))
        call, one_round = 1e6 * calls / len(views), 1e6 * played / ROUNDS
        report(
            f"determinize, against a random round ({name})", call, one_round, "us", "at most 1.0x"
        )


def state_size(package):
    rules = package.Rules(**NO_END)
    gc.collect()
    tracemalloc.start()
    kept = list(game(rules, 1000, Random(1), package))
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return size / len(kept)


def memory():
    ours, before = state_size(spades), state_size(RELEASED)
    report(
        "each state of 1,000 rounds, against release 1.1.0", ours, before, "bytes", "at most 1.0x"
    )


def import_time(module):
    program = (
        f"import sys, time; start = time.process_time(); import {module};"
        "print(time.process_time() - start); assert 'numpy' not in sys.modules"
    )
    return 1e3 * float(subprocess.check_output([sys.executable, "-c", program]))


def imports():
    # As pip does on installing, and has done for attrs.
    compileall.compile_dir(Path(spades.__file__).parent, quiet=1)
    runs = [(import_time("spades"), import_time("attrs")) for _ in range(RUNS)]
    ours, peer = map(min, zip(*runs, strict=True))
    report("import spades, with no NumPy, against import attrs", ours, peer, "ms", "at most 2.0x")


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    print(f"{'':58} {'ours':>9} {'peer':>9}")
    for part in (speed, views_as_json, growth, sampling, memory, imports):
        part()
