"""Estimating a rule's odds by rolling it many times."""

import random
from collections import Counter
from typing import TYPE_CHECKING, Any

from workbench.engine.solving.jobs import run_jobs
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import Read, record, watching
from workbench.engine.solving.rolling import RandomDice, Roller
from workbench.engine.solving.weights import weights_of
from workbench.engine.writing.kinds import Amount

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from workbench.engine.writing.rules import Rule

# Each batch has a seed of its own, so the result does not depend on where the batches run.
ROLLS_IN_A_BATCH = 1000
TRIALS = Amount(int, 1, 100_000_000)


def simulate(
    rule: "Rule[..., Any]",
    trials: int,
    seed: int | str | None,
    executor: "Executor | None",
    inputs: dict[str, Any],
) -> Odds[Any]:
    trials = TRIALS.read(trials, "The number of rolls")
    seed = random.getrandbits(64) if seed is None else seed

    def roll_batch(first: int) -> tuple[Counter[Any], set[Read]]:
        roller = Roller(rule.ruleset, rule.definition, RandomDice(f"{seed}/{first}"), tracing=False)
        with watching() as batch_reads:
            count = min(ROLLS_IN_A_BATCH, trials - first)
            return Counter(roller.outcome(values) for _ in range(count)), batch_reads

    counts: Counter[Any] = Counter()
    with watching() as reads:
        values = rule.definition.read(rule.ruleset, (), inputs)
        for batch, batch_reads in run_jobs(roll_batch, range(0, trials, ROLLS_IN_A_BATCH), executor):
            counts.update(batch)
            record(*batch_reads)
    weights = weights_of(counts)._replace(reads=frozenset(reads))
    return Odds(weights, rule.title_for(values), rule.source, trials)
