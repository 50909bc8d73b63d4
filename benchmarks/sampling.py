"""Rolling a Stargrunt duel many times: drawing sub-rules from their odds, against running each of them."""

import time
from collections import Counter

import workbench as wb
from benchmarks.measuring import report
from workbench.engine.solving.cache import forget_everything
from workbench.engine.solving.rolling import RandomDice, Roller

GAMES, GAMES_ROLLED = 10_000, 500
duel = wb.ruleset("stargrunt").duel


def main():
    exact = duel.odds(**duel.example)
    forget_everything()
    started = time.process_time()
    sampled = duel.simulate(GAMES, seed=1, **duel.example)
    ours = (time.process_time() - started) / GAMES

    inputs = duel.definition.read(duel.ruleset, (), duel.example)
    roller = Roller(duel.ruleset, duel.definition, RandomDice(1), tracing=False)
    started = time.process_time()
    rolled = Counter(roller.outcomes(inputs, GAMES_ROLLED))
    peer = (time.process_time() - started) / GAMES_ROLLED

    for outcome, chance in exact.items():
        low, high = sampled.interval(outcome, 0.999)
        assert low <= chance <= high and abs(rolled[outcome] / GAMES_ROLLED - chance) < 0.08
    report("One sampled duel", ours, "rolling every die", peer, target=15)
