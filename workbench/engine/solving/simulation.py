"""Estimating a rule's odds by rolling it many times."""

import random
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import TooLargeError, WorkbenchError
from workbench.engine.solving.answers import enumerate_rule
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.jobs import run_jobs
from workbench.engine.solving.odds import Odds
from workbench.engine.solving.provenance import ENDLESS, SAMPLED, Read, record, record_all, watching
from workbench.engine.solving.rolling import RandomDice, Roller
from workbench.engine.solving.weights import weights_of
from workbench.engine.solving.work import allowance, allowing, report
from workbench.engine.writing.kinds import Amount

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition
    from workbench.engine.writing.rules import Rule

# Each batch has a seed of its own, so the result does not depend on where the batches run.
ROLLS_IN_A_BATCH = 2500
TRIALS = Amount(int, 1, 100_000_000)
ROLLS_IN_AN_ESTIMATE = 5000
IMPATIENCE = 20
# Odds are sought at these uses of one call, with a budget in proportion, so that rare calls waste little.
USES_AT_WHICH_TO_SOLVE = frozenset([2, 8, 32, 128, 512])
WORK_FOR_EACH_USE = 25_000
MOST_WORK_FOR_A_CALL = 5_000_000
WORK_OF_A_STEP = 30
MOST_CALLS_KEPT = 100_000
# A tail this light may be left out of a draw, since no number of rolls that is allowed could show it.
NEGLIGIBLE_TAIL = 1e-9


class _Call:
    """A sub-rule with its arguments. It holds the objects whose ids are in its key."""

    __slots__ = ("held", "outcomes", "running", "uses")

    def __init__(self, held: object) -> None:
        self.held, self.uses = held, 0
        self.outcomes: tuple[Any, ...] = ()
        self.running: list[float] = []


class Sampler(Roller):
    """Draws a sub-rule's outcome from its exact odds. What it draws never depends on what was cached."""

    def __init__(self, rules: "Ruleset", definition: "Definition", source: RandomDice) -> None:
        super().__init__(rules, definition, source, tracing=False)
        self._calls: dict[Hashable, _Call] = {}
        self._odds: dict[Hashable, tuple[object, Odds[Any]]] = {}
        self._uniform = source.uniform

    def run(self, rule: "Rule[..., Any] | str", /, *args: Any, **kwargs: Any) -> Any:
        named = rule if type(rule) is str else id(rule)
        key: tuple[object, ...] = (named, id(self._definition), id(self._rules), args)
        if kwargs:
            key += tuple(kwargs.items())
        try:
            call = self._calls.get(key)
        except TypeError:  # A list or a dict among the arguments.
            return super().run(rule, *args, **kwargs)
        if call is None:
            if len(self._calls) == MOST_CALLS_KEPT:
                self._calls.clear()
            call = self._calls[key] = _Call((rule, self._definition, self._rules))
        if not call.outcomes:
            call.uses += 1
            if call.uses in USES_AT_WHICH_TO_SOLVE:
                self._solve(call, rule, args, kwargs)
            if not call.outcomes:
                return super().run(rule, *args, **kwargs)
        self._tick()
        return call.outcomes[bisect_right(call.running, self._uniform())]

    def odds(self, rule: "Rule[..., Any]", /, *args: Any, **kwargs: Any) -> Odds[Any]:
        key = (id(rule), id(self._definition), id(self._rules), args, *kwargs.items())
        try:
            known = self._odds.get(key)
        except TypeError:
            return super().odds(rule, *args, **kwargs)
        if known is None:
            if len(self._odds) == MOST_CALLS_KEPT:
                self._odds.clear()
            held = rule, self._definition, self._rules
            known = self._odds[key] = held, super().odds(rule, *args, **kwargs)
        self._tick()
        return known[1]

    def _solve(self, call: _Call, rule: "Rule[..., Any] | str", args: Any, kwargs: Any) -> None:
        try:
            with allowing(min(call.uses * WORK_FOR_EACH_USE, MOST_WORK_FOR_A_CALL)):
                rules, definition = self._rules.resolve(rule, self._definition)
                odds = enumerate_rule(rules, definition, definition.convert(rules, args, kwargs))
        except WorkbenchError:  # Too large, or refused on some branch: rolling it shows which.
            return
        running = list(accumulate(odds.weights[: odds.listed]))
        if running and running[-1] / odds.total >= 1 - NEGLIGIBLE_TAIL and ENDLESS not in odds.reads:
            call.outcomes, call.running = odds.outcomes, [weight / running[-1] for weight in running]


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
