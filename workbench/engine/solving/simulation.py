"""Estimating a rule's odds by rolling it many times."""

import random
from collections import Counter
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import TooLargeError
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.jobs import run_jobs
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import SAMPLED, Read, record, record_all, watching
from workbench.engine.solving.rolling import RandomDice
from workbench.engine.solving.sampling import Sampler
from workbench.engine.solving.weights import weights_of
from workbench.engine.solving.work import allowance, allowing, report
from workbench.engine.writing.kinds import Amount

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from workbench.engine.writing.rules import Rule

# Each batch has a seed of its own, so the result does not depend on where the batches run.
ROLLS_IN_A_BATCH = 2500
TRIALS = Amount(int, 1, 100_000_000)
ROLLS_IN_AN_ESTIMATE = 5000
IMPATIENCE = 20
WORK_OF_A_STEP = 30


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
        sampler = Sampler(rule.ruleset, rule.definition, RandomDice(f"{seed}/{first}"))
        with one_question(), watching() as batch_reads:
            outcomes = Counter(sampler.outcomes(values, min(ROLLS_IN_A_BATCH, trials - first)))
        report(sampler.steps_taken * WORK_OF_A_STEP)
        return outcomes, batch_reads

    counts: Counter[Any] = Counter()
    with one_question(), watching() as reads:
        values = rule.definition.read(rule.ruleset, (), inputs)
        for batch, batch_reads in run_jobs(roll_batch, range(0, trials, ROLLS_IN_A_BATCH), executor):
            counts.update(batch)
            record_all(batch_reads)
        record(SAMPLED)
    weights = weights_of(counts)._replace(reads=frozenset(reads))
    return Odds(weights, rule.title_for(values), rule.source, trials)


def estimate(
    rule: "Rule[..., Any]", inputs: dict[str, Any], seed: int | str = 0, trials: int = ROLLS_IN_AN_ESTIMATE
) -> Odds[Any]:
    return simulate(rule, trials, seed, None, inputs)


def odds_or_estimate(rule: "Rule[..., Any]", inputs: dict[str, Any]) -> Odds[Any]:
    """The exact odds or, if the rule is too large for them, a seeded sample, whose `trials` says so."""
    return Estimator(rule).odds(inputs)


class Estimator:
    """Answers one rule many times. Once a case has proved too large, the rest are given up on sooner."""

    def __init__(self, rule: "Rule[..., Any]") -> None:
        self._rule = rule
        self.cases_sampled = 0

    def odds(self, inputs: dict[str, Any]) -> Odds[Any]:
        try:
            with allowing(allowance() // (IMPATIENCE if self.cases_sampled else 1)):
                return self._rule.odds(**inputs)
        except TooLargeError:
            self.cases_sampled += 1
        return estimate(self._rule, inputs)
