"""The limit on one exact answer. It counts work, so it falls in the same place on any machine.

A unit is about 0.1 microseconds. A cached result costs what it did when it was worked out, once for each
answer that uses it, so a warm cache changes the time that an answer takes but never the verdict.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from workbench.engine.solving.cache import Cache, forget_everything
from workbench.engine.solving.provenance import watching
from workbench.engine.solving.weights import Weights

MOST_WORK = 50_000_000
MOST_OUTCOMES_KEPT = 1_500_000
OUTCOMES_TO_AN_ENTRY = 5

_allowance: ContextVar[int | None] = ContextVar("allowance", default=None)
_meter: ContextVar["Meter | None"] = ContextVar("meter", default=None)
_outcomes_kept = 0


class Exhausted(BaseException):
    """The budget ran out. Not an Exception, so that a rule's own `except Exception` cannot swallow it."""


class Cost:
    """The work of one result, and the results that it used. `bound` counts a shared one at each use."""

    __slots__ = ("bound", "own", "parts")

    def __init__(self, own: int, parts: tuple["Cost", ...]) -> None:
        self.own, self.parts = own, parts
        self.bound: int = own + sum(part.bound for part in parts)


class Solved(NamedTuple):
    weights: Weights
    cost: Cost


class Meter:
    """Adds up the work of distinct results."""

    def __init__(self) -> None:
        self.spent = 0
        self._counted: set[Cost] = set()

    def count(self, cost: Cost) -> None:
        pending = [cost]
        while pending:
            if (cost := pending.pop()) not in self._counted:
                self._counted.add(cost)
                self.spent += cost.own
                pending += cost.parts


class Budget(Meter):
    def __init__(self) -> None:
        super().__init__()
        self.limit = allowance()
        self._used: list[Cost] = []
        self._in_results = 0

    def spend(self, work: int) -> None:
        self.spent += work
        if self.spent > self.limit:
            raise Exhausted

    def reuse(self, cost: Cost) -> None:
        self._used.append(cost)
        if cost not in self._counted:
            before = self.spent
            self.count(cost)
            self._in_results += self.spent - before
            self.spend(0)

    def solve(self, cache: Cache[Solved], key: Hashable, compute: Callable[[], Weights]) -> Solved:
        """Work out a result, and keep it with its cost and its reads."""
        global _outcomes_kept
        first, before = len(self._used), self.spent - self._in_results
        with watching() as reads:
            outcomes, weights, total, listed, _ = compute()
        cost = Cost(self.spent - self._in_results - before, tuple(set(self._used[first:])))
        self._used[first:] = [cost]
        self._counted.add(cost)
        self._in_results += cost.own
        solved = Solved(Weights(outcomes, weights, total, listed, frozenset(reads)), cost)
        cache.keep(key, solved, solved.weights.reads)
        _outcomes_kept += len(outcomes) + OUTCOMES_TO_AN_ENTRY
        return solved

    def recall(self, cache: Cache[Solved], key: Hashable, compute: Callable[[], Weights]) -> Weights:
        if entry := cache.find(key):
            self.reuse(entry[0].cost)
            return entry[0].weights
        return self.solve(cache, key, compute).weights


def make_room() -> None:
    """Empty the caches if they are full: all at once and between answers, so that nothing counts twice."""
    global _outcomes_kept
    if _outcomes_kept > MOST_OUTCOMES_KEPT and _meter.get() is None:
        forget_everything()
        _outcomes_kept = 0


def allowance() -> int:
    return min(_allowance.get() or MOST_WORK, MOST_WORK)


@contextmanager
def allowing(work: int) -> Iterator[None]:
    """Give each answer inside the block a smaller budget, for a question that asks for many."""
    token = _allowance.set(work)
    try:
        yield
    finally:
        _allowance.reset(token)


@contextmanager
def metering() -> Iterator[Meter]:
    """Count the work that the answers inside the block would take, together, from a cold start."""
    make_room()
    meter = Meter()
    token = _meter.set(meter)
    try:
        yield meter
    finally:
        _meter.reset(token)


def report(cost: Cost | int) -> None:
    if meter := _meter.get():
        if isinstance(cost, Cost):
            meter.count(cost)
        else:
            meter.spent += cost
