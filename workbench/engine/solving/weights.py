"""Outcomes with whole-number weights: the form in which the engine keeps every distribution."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from workbench.engine.solving.cache import pure
from workbench.engine.solving.provenance import FLOATING, Read, record
from workbench.engine.solving.tails import Undecided, Unlisted, as_one

# Packing weights into one number pays only while that number is short.
LONGEST_RUN = 64


class Weights(NamedTuple):
    """The weights may sum to less than `total`; the rest is the leftover chance.

    Outcomes from index `listed` on hold an `Unlisted` number. They are never shown as outcomes, but they
    carry an endless tail's exact chance and mean through whatever a rule does next.
    """

    outcomes: tuple[Any, ...]
    weights: tuple[int, ...]
    total: int
    listed: int
    reads: frozenset[Read] = frozenset()

    def pairs(self) -> Iterator[tuple[Any, int]]:
        return zip(self.outcomes, self.weights, strict=True)

    @property
    def is_complete(self) -> bool:
        return sum(self.weights[: self.listed]) == self.total


def weights_of(counts: Mapping[Any, int], total: int = 0) -> Weights:
    return Weights(tuple(counts), tuple(counts.values()), total or sum(counts.values()), len(counts))


class Tally:
    """Collects outcomes whose weights are out of different totals."""

    __slots__ = ("groups", "tail")

    def __init__(self) -> None:
        self.groups: dict[int, dict[Any, int]] = {}
        self.tail: list[tuple[Any, int, int]] = []

    def add(self, outcome: Any, weight: int, total: int) -> None:
        group = self.groups.setdefault(total, {})
        try:
            group[outcome] = group.get(outcome, 0) + weight
        except Undecided:
            self.tail.append((outcome, weight, total))

    def add_result(self, function: Callable[..., Any], arguments: Any, weight: int, total: int) -> None:
        """Where a tail leaves the result open its chance is left over, and the rest are no longer exact."""
        try:
            outcome = function(*arguments)
        except Undecided:
            record(FLOATING)
        else:
            self.add(outcome, weight, total)

    def merged(self) -> Weights:
        """Over one common total, in lowest terms."""
        groups = self.groups
        total = math.lcm(*groups, *{out_of for _, _, out_of in self.tail}) if self.tail else math.lcm(*groups)
        if len(groups) == 1 and total in groups:
            counts = groups[total]
        else:
            counts = {}
            for out_of, group in groups.items():
                factor = total // out_of
                for outcome, weight in group.items():
                    counts[outcome] = counts.get(outcome, 0) + weight * factor
        outcomes, weights = tuple(counts), tuple(counts.values())
        if self.tail:
            tail = [(outcome, weight * (total // out_of)) for outcome, weight, out_of in self.tail]
            if all(type(outcome) is Unlisted for outcome, _ in tail):
                tail = [as_one(tail)]
            outcomes += tuple(outcome for outcome, _ in tail)
            weights += tuple(weight for _, weight in tail)
        if (common := math.gcd(total, *weights)) > 1:
            weights = tuple([weight // common for weight in weights])
        return Weights(outcomes, weights, total // common, len(counts))


def mapped(source: Weights, change: Callable[[Any], Any]) -> Weights:
    """The distribution of a function of the outcome."""
    outcomes, weights, total, listed, _ = source
    counts: dict[Any, int] = {}
    for outcome, weight in zip(map(change, outcomes[:listed]), weights, strict=False):
        counts[outcome] = counts.get(outcome, 0) + weight
    if listed == len(outcomes):
        return weights_of(counts, total)
    tally = Tally()
    tally.groups[total] = counts
    for outcome, weight in zip(outcomes[listed:], weights[listed:], strict=True):
        tally.add_result(change, (outcome,), weight, total)
    return tally.merged()


@pure
def run_of(lowest: int, count: int) -> tuple[int, ...]:
    return tuple(range(lowest, lowest + count))


def is_a_run(faces: tuple[Any, ...]) -> bool:
    """Whether they are consecutive whole numbers, rising. Their sum shows up a float among them."""
    if not 0 < len(faces) <= LONGEST_RUN or type(faces[0]) is not int:
        return False
    run = run_of(faces[0], len(faces))
    return faces is run or (faces == run and type(faces[-1]) is type(sum(faces)) is int)


def raised_to(run: Weights, low: int) -> Weights:
    """A run of whole numbers, with all those under `low` counted as `low`."""
    faces, weights, total, _, reads = run
    if (merged := low - faces[0] + 1) <= 1:
        return run
    weights = (sum(weights[:merged]), *weights[merged:])
    return Weights(run_of(low, len(weights)), weights, total, len(weights), reads)


@pure
def _convolved(left: tuple[int, ...], right: tuple[int, ...]) -> tuple[int, ...]:
    """As one product of whole numbers, each of which holds a weight in every `width` bits."""
    width = (sum(left) * sum(right)).bit_length()
    first = second = 0
    for weight in left:
        first = first << width | weight
    for weight in right:
        second = second << width | weight
    product, mask = first * second, (1 << width) - 1
    return tuple(
        [product >> shift & mask for shift in range((len(left) + len(right) - 2) * width, -1, -width)]
    )


def combined(left: Weights, right: Weights, combine: Callable[[Any, Any], Any]) -> Weights:
    """The distribution of a function of two independent outcomes."""
    total = left.total * right.total
    if combine in (operator.add, operator.sub) and is_a_run(left.outcomes) and is_a_run(right.outcomes):
        adds = combine is operator.add
        weights = _convolved(left.weights, right.weights if adds else right.weights[::-1])
        lowest = combine(left.outcomes[0], right.outcomes[0 if adds else -1])
        return Weights(run_of(lowest, len(weights)), weights, total, len(weights), left.reads)
    counts: dict[Any, int] = {}
    lefts, rights, count_of = list(left.pairs()), list(right.pairs()), counts.get
    listed_rights = rights[: right.listed]
    for first, ways in lefts[: left.listed]:
        for second, weight in listed_rights:
            outcome = combine(first, second)
            counts[outcome] = count_of(outcome, 0) + ways * weight
    if left.listed == len(lefts) and right.listed == len(rights):
        return weights_of(counts, total)
    tally = Tally()
    tally.groups[total] = counts
    for place, (first, ways) in enumerate(lefts):
        for second, weight in rights[right.listed if place < left.listed else 0 :]:
            tally.add_result(combine, (first, second), ways * weight, total)
    return tally.merged()
