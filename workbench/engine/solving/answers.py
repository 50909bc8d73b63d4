"""One exact answer, within one budget: from the cache if it is there, or else a refusal that says why not."""

import traceback
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import IllegalError, TooLargeError
from workbench.engine.solving.branching import WORK_OF_A_RULE
from workbench.engine.solving.cache import Cache, one_question
from workbench.engine.solving.diagnosis import advice, site_in
from workbench.engine.solving.enumeration import Explorer, key_of
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.visits import UnsolvableError
from workbench.engine.solving.weights import Weights
from workbench.engine.solving.work import Budget, Exhausted, Solved, allowance, make_room, report

if TYPE_CHECKING:
    from workbench.engine.ruleset.rulesets import Ruleset
    from workbench.engine.writing.definitions import Definition

# A rule that asks for another's odds pays for them from its own budget.
_budget: ContextVar[Budget | None] = ContextVar("budget", default=None)
_refusals: Cache[str] = Cache(1000)


def enumerate_rule(rules: "Ruleset", definition: "Definition", inputs: dict[str, Any]) -> Weights:
    if outer := _budget.get():
        return _solve(rules, definition, inputs, outer, []).weights
    key, limit = key_of(definition, inputs), allowance()
    known = rules.cache.find(key)
    if known and known[0].cost.bound <= limit:
        report(known[0].cost)
        return known[0].weights
    if len(_refusals) and (refused := _refusals.find((rules.cache, key, limit))):
        report(limit)
        raise TooLargeError(refused[0])
    make_room()
    budget, explorers = Budget(), list[Explorer]()
    token = _budget.set(budget)
    try:
        with one_question(), watching() as reads:
            solved = _solve(rules, definition, inputs, budget, explorers)
    except Exhausted as stop:
        stopped_at = site_in(reversed(list(traceback.walk_tb(stop.__traceback__))[2:]))
        cure = advice(explorers[-1].blamed, stopped_at)
        error = _too_large(definition, "has too many possibilities to work out exactly", cure)
        _refusals.keep((rules.cache, key, limit), str(error), frozenset(reads))
        report(limit)
        raise error from None
    except IllegalError:
        report(WORK_OF_A_RULE)
        raise
    finally:
        _budget.reset(token)
    report(solved.cost)
    return solved.weights


def _solve(
    rules: "Ruleset", definition: "Definition", inputs: dict[str, Any], budget: Budget, tried: list[Explorer]
) -> Solved:
    # Recursion whose inputs never repeat, such as a running total, ends only if rare branches are cut.
    for unrolling in (False, True):
        tried.append(Explorer(rules, definition, budget, unrolling))
        try:
            solved = tried[-1].weigh(rules, definition, inputs)
        except RecursionError:
            continue
        except UnsolvableError:
            raise _too_large(definition, "ends too rarely for floating point", "Give it a limit.") from None
        assert solved is not None
        return solved
    raise _too_large(definition, "calls itself too deeply, or without end", "Write it with play.repeat.")


def _too_large(definition: "Definition", problem: str, cure: str) -> TooLargeError:
    """A player cannot rewrite a shipped rule, so only a user's own is told how."""
    name = definition.name
    estimate = f"{name}.simulate(10_000, seed=1, ...)"
    if definition.shipped or not cure:
        return TooLargeError(f"{name} {problem}. Estimate it with {estimate}.")
    return TooLargeError(f"{name} {problem}. {cure} Or estimate it with {estimate}.")
