"""The bots against their targets: `python -m tests.benchmarks.strength [MATCH ...]`.

Each match is played under `BASIC` and `STANDARD`. `released` is the `HeuristicBot` of 1.1.0,
`mixed` is today's with that one as its partner, and `nonil` forbids a bid of 0. `tournament`
counts the contracts that `HeuristicBot` makes under `TOURNAMENT`.

The matches of `SearchBot` take over an hour of CPU time in all. A bot's time is CPU time, over
all of its moves and over those not forced.
"""

import argparse
import time
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from spades import arena, legal_actions, play_game, presets
from spades.bots import HeuristicBot, RandomBot, SearchBot
from tests.benchmarks.plain import careful_bot, plain_bot
from tests.benchmarks.released import Released

RELEASED = Released("HeuristicBot")
BOTS = {
    "random": RandomBot(),
    "plain": plain_bot,
    "careful": careful_bot,
    "heuristic": HeuristicBot(),
    "search": SearchBot(),
    "released": RELEASED,
    "mixed": (HeuristicBot(), RELEASED),
}
# The games of each match, and the share that the first bot should win.
MATCHES = {
    "plain-plain": (200, None),
    "careful-careful": (200, None),
    "heuristic-heuristic": (600, None),
    "heuristic-random": (400, 0.99),
    "heuristic-plain": (400, 0.65),
    "heuristic-careful": (400, 0.65),
    "heuristic-released": (1000, 0.60),
    "heuristic-released-nonil": (1000, 0.55),
    "mixed-released": (1000, 0.53),
    "tournament": (100, None),
    "search-plain": (100, 0.80),
    "search-careful": (100, 0.80),
    "search-heuristic": (200, 0.65),
}
# The games in which the first bot of a match is timed.
WATCHED = {"heuristic-released": 10, "search-heuristic": 2}


def watch(bot, rules, seed, games):
    """Describe a bot's time for a move, and a table's bids, in self-play."""
    times, unforced, totals = [], [], []

    def timed(view, rng):
        start = time.process_time()
        action = bot(view, rng)
        times.append(1000 * (time.process_time() - start))
        if len(legal_actions(view)) > 1:
            unforced.append(times[-1])
        return action

    play_game([bot] * 4, rules, seed=seed, round_limit=1)  # Compiling is not counted.
    for game in range(games):
        rounds = play_game([timed] * 4, rules, seed=f"{seed}/{game}").rounds
        totals += [sum(each.contracts) for each in rounds]
    return (
        f"{mean(times):.2f} ms a move, {mean(unforced):.2f} if not forced, "
        f"at most {max(times):.0f}; a table bids {mean(totals):.2f}"
    )


def contracts_made(rules, games, seed):
    """Describe the contracts that `HeuristicBot` makes against itself, blind and not."""
    made = {False: [], True: []}
    for game in range(games):
        for each in play_game([HeuristicBot()] * 4, rules, seed=f"{seed}/{game}").rounds:
            for team, (seat, _) in enumerate(rules.teams):
                made[each.bids[seat].blind].append(each.made[team])
    seen, blind = made.values()
    return (
        f"made {mean(seen):.1%} of {len(seen)} contracts that were not blind (target: 80%), "
        f"and {sum(blind)} of {len(blind)} that were"
    )


def report(name, rules, games, seed, executor):
    first, second, *variant = name.split("-")
    if variant:
        rules = rules.replace(zero_bid="forbidden", blind_nil=False, exchange=False)
    usual_games, target = MATCHES[name]
    games = games or usual_games
    result = arena.match(
        BOTS[first], BOTS[second], rules, games=games, seed=seed, executor=executor
    )
    print(result)
    if target:
        print(f"target: {target:.0%} of games")
    if first == second or name in WATCHED:
        watched = WATCHED.get(name, games // 10)
        print(f"{first}: {watch(BOTS[first], rules, seed, watched)}")
    if name == "heuristic-heuristic":
        print("targets: 80% of contracts, 70% of nils, and a table bids 11 to 12.5")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("matches", nargs="*", help=f"any of {', '.join(MATCHES)}; by default, all")
    parser.add_argument("--rules", nargs="+", default=["BASIC", "STANDARD"])
    parser.add_argument("--games", type=int)
    parser.add_argument("--effort", type=int, default=SearchBot().effort)
    parser.add_argument("--seed", default="report")
    parser.add_argument("--processes", type=int)
    options = parser.parse_args()
    if unknown := [name for name in options.matches if name not in MATCHES]:
        parser.error(f"no such match: {', '.join(unknown)}")
    BOTS["search"] = SearchBot(effort=options.effort)
    with ProcessPoolExecutor(options.processes) as executor:
        for name in options.matches or MATCHES:
            if name == "tournament":
                games = options.games or MATCHES[name][0]
                print(f"\nTOURNAMENT: {contracts_made(presets.TOURNAMENT, games, options.seed)}")
                continue
            for preset in options.rules:
                print(f"\n{name}, {preset}", flush=True)
                report(name, presets.get(preset), options.games, options.seed, executor)


if __name__ == "__main__":
    main()
