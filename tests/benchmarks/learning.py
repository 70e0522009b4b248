"""The learning environments beside OpenSpiel's: `python -m tests.benchmarks.learning`.

A step is one action, and then the next seat's observation and mask. Dealing and scoring are timed
too. Choosing the actions is not: each side replays random legal actions that it recorded first,
and OpenSpiel's deals are recorded with them. Each figure is the best of interleaved runs, in CPU
time. Threads are timed by the clock, so they need idle cores.
"""

import time
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pyspiel
from open_spiel.python.observation import make_observation

from spades import presets, rl
from tests.benchmarks.released import V1_1_0, released

RUNS = 15
TABLES = 256
ROUNDS = 50
STEPS = 5 * 56
OPENSPIEL = pyspiel.load_game("spades")


def vector(rules, n=TABLES, episode="round"):
    """Give the number of steps in a run, and a function that does it."""
    tables, rng, script = rl.vector_env(rules, n, episode=episode), np.random.default_rng(0), []
    batch = tables.reset(seed=0)
    for _ in range(STEPS):
        script.append((rng.uniform(1, 2, batch.action_mask.shape) * batch.action_mask).argmax(1))
        batch = tables.step(script[-1])

    def run():
        batch = tables.reset(seed=0)
        for actions in script:
            batch = tables.step(
                actions
            )  # Holding the last batch, as a learner does, costs a little.
        return batch

    return n * STEPS, run


def pettingzoo(package, rules):
    env, rng, script = package.env(rules), Random(0), []

    def run(choose):
        for seed in range(ROUNDS):
            env.reset(seed=seed)
            for _ in env.agent_iter():
                seen, _, terminated, _, _ = env.last()
                env.step(None if terminated else choose(seen))

    def record(seen):
        script.append(rng.choice(seen["action_mask"].nonzero()[0].tolist()))
        return script[-1]

    run(record)
    return len(script), lambda: run(lambda seen, actions=iter(script): next(actions))  # noqa: B008


def openspiel(observe):
    rng, script = Random(0), []
    for _ in range(ROUNDS):
        state, cards, actions = OPENSPIEL.new_initial_state(), [], []
        while legal := state.legal_actions():
            made = cards if state.is_chance_node() else actions
            made.append(rng.choice(legal))
            state.apply_action(made[-1])
        script.append((cards, actions))

    def run():
        for cards, actions in script:
            state = OPENSPIEL.new_initial_state()
            for card in cards:
                state.apply_action(card)
            for action in actions:
                observe(state)
                state.apply_action(action)
            state.returns()

    return sum(len(actions) for _, actions in script), run


def usual_calls(state):
    """These give lists, which a learner would still have to turn into arrays."""
    return state.observation_tensor(), state.legal_actions_mask()


def into_arrays():
    """OpenSpiel's quickest way from Python to a batch: its observer fills an array, with no list."""
    observer, size, row = make_observation(OPENSPIEL), OPENSPIEL.num_distinct_actions(), 0
    observations = np.empty((TABLES, len(observer.tensor)), np.float32)
    masks = [memoryview(mask) for mask in np.empty((TABLES, size), np.uint8)]
    empty = bytes(size)

    def observe(state):
        nonlocal row
        row = (row + 1) % TABLES
        observer.set_from(state, state.current_player())
        observations[row], mask = observer.tensor, masks[row]
        mask[:] = empty
        for action in state.legal_actions():
            mask[action] = 1

    return observe


def rates(contenders, clock=time.process_time):
    """Give each contender's steps a second."""
    best = dict.fromkeys(contenders, 0)
    for _ in range(RUNS):
        for name, (steps, run) in contenders.items():
            start = clock()
            run()
            best[name] = max(best[name], steps / (clock() - start))
    return best


def against_openspiel():
    theirs = {"usual calls": openspiel(usual_calls), "quickest way": openspiel(into_arrays())}
    ours = {
        f"{name}, {n} tables, {episode}s": vector(presets.get(name), n, episode)
        for name, n, episode in [
            ("BASIC", TABLES, "round"),
            ("STANDARD", TABLES, "round"),
            ("BASIC", TABLES, "game"),
            ("STANDARD", TABLES, "game"),
            ("BASIC", 16, "round"),
            ("BASIC", 10 * TABLES, "round"),
        ]
    }
    found = rates(theirs | ours)
    for name in theirs:
        print(f"OpenSpiel, its {name}: {found[name]:,.0f} steps/s")
    print("rl.vector_env (target 10x OpenSpiel with 256 tables, goal 20x)")
    for name in ours:
        ratios = ", ".join(f"{found[name] / found[peer]:4.1f}x its {peer}" for peer in theirs)
        print(f"  {name:30} {found[name]:9,.0f} steps/s: {ratios}")


def against_release():
    old = released(V1_1_0)
    print("rl.env (target 2x release 1.1.0)")
    for name in "BASIC", "STANDARD":
        now, before = pettingzoo(rl, presets.get(name)), pettingzoo(old.rl, old.presets.get(name))
        now, before = rates({"now": now, "before": before}).values()
        print(f"  {name:8} {now:,.0f} steps/s, 1.1.0 {before:,.0f}: {now / before:.2f}x")


def threads():
    print("Two threads, each with tables of its own")
    for n in TABLES, 10 * TABLES:
        (steps, one), (_, other) = vector(presets.BASIC, n), vector(presets.BASIC, n)
        with ThreadPoolExecutor(2) as pool:

            def both(runs=(one, other)):
                return [job.result() for job in [pool.submit(run) for run in runs]]

            single, double = rates(
                {1: (steps, one), 2: (2 * steps, both)}, time.perf_counter
            ).values()
        print(
            f"  {n:4} tables each {double:,.0f} steps/s, one {single:,.0f}: {double / single:.2f}x"
        )


def memory():
    print("Peak memory of the tables and two batches, in whole games")
    for n in TABLES, 10 * TABLES:
        tracemalloc.start()
        tables = rl.vector_env(presets.BASIC, n, episode="game")
        batch = tables.reset(seed=0)
        for _ in range(STEPS):
            batch = tables.step(batch.action_mask.argmax(1))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        print(f"  {n:4} tables {peak / 1e6:.1f} MB, {peak / n / 1e3:.1f} kB a table")


if __name__ == "__main__":
    against_openspiel()
    against_release()
    threads()
    memory()
