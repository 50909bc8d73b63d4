"""Exploring a block without branching on a roll until its code depends on the face.

`max(0, red - hits(...) - hits(...))` needs two branches, not one for each pair of rolls. A roll is handed to
the code as a `Deferred`, which adds, subtracts and multiplies as a whole distribution. A comparison branches
on its answer, and any other use on the number itself. Where that would go wrong or gain nothing, the attempt
is abandoned and the block is explored roll by roll.
"""

import dataclasses
import math
import operator
from collections.abc import Callable, Hashable, Sequence
from enum import Enum
from fractions import Fraction
from itertools import compress, product, repeat
from types import NoneType
from typing import Any

from workbench.engine.ruleset.tables import Row
from workbench.engine.solving.tails import PosesAsInt, Undecided
from workbench.engine.solving.weights import Tally, Weights, combined, weights_of
from workbench.engine.solving.work import Budget
from workbench.engine.wording import fields_of

MOST_DECISIONS = 64
WORK_OF_AN_OPERATION = 30


class _Abandoned(BaseException):
    pass


class _Source:
    """One independent roll. Branching zeroes the weights that it rules out; a sum uses it up."""

    __slots__ = ("is_used_up", "owner", "weights")

    def __init__(self, owner: "Deferral", weights: Sequence[int]) -> None:
        self.owner, self.weights, self.is_used_up = owner, tuple(weights), False
        owner.sources.append(self)


class Deferred(PosesAsInt):
    """A whole number, given as its value for each face of a source."""

    __slots__ = ("_source", "_values")

    def __init__(self, source: _Source, values: tuple[int, ...]) -> None:
        self._source, self._values = source, values

    def __getattr__(self, name: str) -> Any:
        return getattr(_settled(self), name)

    def __bool__(self) -> bool:
        return bool(operator.ne(self, 0))

    def __neg__(self) -> Any:
        return _arithmetic(operator.mul, self, -1)


def _counts(source: _Source, values: Sequence[Any]) -> dict[Any, int]:
    if source.is_used_up:
        raise _Abandoned
    counts: dict[Any, int] = {}
    for value, weight in compress(zip(values, source.weights, strict=True), source.weights):
        counts[value] = counts.get(value, 0) + weight
    return counts


def _decided(source: _Source, values: Sequence[Any]) -> Any:
    """Branch on these values, and rule out the faces that give another."""
    if source.is_used_up:
        raise _Abandoned
    options = list(dict.fromkeys(compress(values, source.weights)))
    if len(options) == 1:
        return options[0]
    chosen = options[source.owner.decide(len(options))]
    source.weights = tuple(map(operator.mul, source.weights, map(operator.eq, values, repeat(chosen))))
    return chosen


def _settled(value: Any) -> Any:
    return _decided(value._source, value._values) if type(value) is Deferred else value


def _is_open(value: Any) -> bool:
    """Inside a nested block an outer roll is a constant, and so is one whose face is known."""
    if type(value) is not Deferred or not value._source.owner.is_running:
        return False
    weights = value._source.weights
    return bool(weights.count(0) < len(weights) - 1)


def _arithmetic(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    if _is_open(left) and _is_open(right):
        if left._source is right._source:
            return Deferred(left._source, tuple(map(operation, left._values, right._values)))
        return left._source.owner.combine(operation, left, right)
    if _is_open(left) and type(right := _settled(right)) in (int, bool):
        return Deferred(left._source, tuple(map(operation, left._values, repeat(right))))
    if _is_open(right) and type(left := _settled(left)) in (int, bool):
        return Deferred(right._source, tuple(map(operation, repeat(left), right._values)))
    return operation(_settled(left), _settled(right))


def _give_operators() -> None:
    def both_ways(name: str, apply: Callable[[Any, Any], Any]) -> None:
        setattr(Deferred, f"__{name}__", lambda self, other: apply(self, other))
        setattr(Deferred, f"__r{name}__", lambda self, other: apply(other, self))

    def deferring(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
        return lambda left, right: _arithmetic(operation, left, right)

    def comparing(operation: Callable[[Any, Any], Any]) -> Callable[..., Any]:
        def compare(self: Deferred, other: Any) -> Any:
            if type(other := _settled(other)) not in (int, bool, float, Fraction):
                return operation(_settled(self), other)
            return _decided(self._source, tuple(map(operation, self._values, repeat(other))))

        return compare

    def settling(function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda *values: function(*map(_settled, values))

    for name in ("add", "sub", "mul"):
        both_ways(name, deferring(getattr(operator, name)))
    for name in ("truediv", "floordiv", "mod", "pow", "and", "or", "xor", "lshift", "rshift"):
        both_ways(name, settling(getattr(operator, f"__{name}__")))
    both_ways("divmod", settling(divmod))
    for name in ("lt", "le", "gt", "ge", "eq", "ne"):
        setattr(Deferred, f"__{name}__", comparing(getattr(operator, name)))
    for name in ("index", "int", "float", "hash", "repr", "format", "abs", "round", "floor", "ceil", "trunc"):
        setattr(Deferred, f"__{name}__", settling(getattr(int, f"__{name}__")))


_give_operators()


class Deferral:
    """One attempt on one block. Like the explorer, it replays its decisions and advances the last."""

    def __init__(self, budget: Budget, sums: dict[Hashable, Weights]) -> None:
        self._budget, self._sums = budget, sums
        self._decisions: list[list[int]] = []
        self.is_running = False
        self._start()

    def _start(self) -> None:
        self.sources: list[_Source] = []
        self._at, self._total = 0, 1

    def explore(self, block: Callable[[], Any], most_branches: int) -> Weights | None:
        tally = Tally()
        self.is_running = True
        try:
            for _ in range(most_branches):
                self._start()
                self._tally(block(), tally)
                while self._decisions and self._decisions[-1][0] == self._decisions[-1][1] - 1:
                    self._decisions.pop()
                if not self._decisions:
                    return tally.merged()
                self._decisions[-1][0] += 1
        except (_Abandoned, Undecided, Exception):  # If the error is the rule's own, it comes again.
            pass
        finally:
            self.is_running = False
        return None

    def roll(self, choices: Weights) -> Any:
        self._budget.spend(3 * WORK_OF_AN_OPERATION)
        if not choices.is_complete or len(self.sources) > 16 * MOST_DECISIONS:
            raise _Abandoned
        self._total *= choices.total
        source, outcomes = _Source(self, choices.weights), choices.outcomes
        if len(outcomes) > 1 and set(map(type, outcomes)) == {int}:
            return Deferred(source, outcomes)
        return outcomes[_decided(source, range(len(outcomes)))]

    def decide(self, options: int) -> int:
        self._budget.spend(WORK_OF_AN_OPERATION + options)
        if self._at == len(self._decisions):
            if self._at == MOST_DECISIONS:
                raise _Abandoned
            self._decisions.append([0, options])
        self._at += 1
        return self._decisions[self._at - 1][0]

    def combine(self, operation: Callable[[Any, Any], Any], left: Deferred, right: Deferred) -> Deferred:
        if left._source.is_used_up or right._source.is_used_up:
            raise _Abandoned
        key = operation, left._values, left._source.weights, right._values, right._source.weights
        if key not in self._sums:
            self._budget.spend(2 * len(left._values) * len(right._values))
            first, second = (weights_of(_counts(side._source, side._values)) for side in (left, right))
            self._sums[key] = combined(first, second, operation)
        left._source.is_used_up = right._source.is_used_up = True
        return Deferred(_Source(self, self._sums[key].weights), self._sums[key].outcomes)

    def _tally(self, outcome: Any, tally: Tally) -> None:
        """The open numbers of a tuple are independent, so all their combinations are counted at once."""
        is_tuple = type(outcome) is tuple or (isinstance(outcome, tuple) and hasattr(outcome, "_make"))
        parts = list(outcome) if is_tuple else [outcome]
        sources = [part._source for part in parts if type(part) is Deferred]
        parts = [
            part if _is_open(part) and sources.count(part._source) == 1 else _plain(part) for part in parts
        ]
        columns = [_counts(p._source, p._values) if type(p) is Deferred else {p: 1} for p in parts]
        shown = [part._source for part in parts if type(part) is Deferred]
        rest = [sum(each.weights) for each in self.sources if not each.is_used_up and each not in shown]
        self._budget.spend(WORK_OF_AN_OPERATION + 2 * math.prod(map(len, columns)))
        weights = [math.prod(rest)]
        for column in columns:
            weights = [weight * ways for weight in weights for ways in column.values()]
        outcomes: Any = product(*columns) if is_tuple else columns[0]
        if is_tuple and type(outcome) is not tuple:
            outcomes = map(outcome._make, outcomes)
        group = tally.groups.setdefault(self._total, {})
        counts = dict(zip(outcomes, weights, strict=True))
        for shared in group.keys() & counts.keys():
            counts[shared] += group[shared]
        group.update(counts)


def _plain(value: Any) -> Any:
    """The value with no `Deferred` left in it."""
    value = _settled(value)
    if isinstance(value, int | float | str | Fraction | Enum | Row | NoneType):
        return value
    if type(value) in (tuple, frozenset):
        return type(value)(map(_plain, value))
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_plain, value))
    if dataclasses.is_dataclass(value) and not isinstance(value, type) and (fields := fields_of(value)):
        return dataclasses.replace(value, **{name: _plain(field) for name, field in fields.items()})
    raise _Abandoned
