"""Outcomes with whole-number weights: the form in which the engine keeps every distribution."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from workbench.engine.solving.provenance import Read

# Outcomes with their weights, grouped by the total that those weights are out of.
Tally = dict[int, dict[Any, int]]


class Weights(NamedTuple):
    """The weights may sum to less than `total`; the rest is the leftover chance.

    Outcomes from index `listed` on stand for a cut endless tail. They are never shown as outcomes, but
    they carry the tail's exact chance and mean through whatever a rule does next.
    """

    outcomes: tuple[Any, ...]
    weights: tuple[int, ...]
    total: int
    listed: int
    reads: frozenset[Read] = frozenset()


def weights_of(counts: Mapping[Any, int]) -> Weights:
    return Weights(tuple(counts), tuple(counts.values()), sum(counts.values()), len(counts))


def merged(listed: Tally, tail: Tally) -> Weights:
    """The tallies over one common total, in lowest terms."""
    total = math.lcm(*listed, *tail)
    shown, hidden = _rescaled(listed, total), _rescaled(tail, total) if tail else {}
    weights = (*shown.values(), *hidden.values())
    common = math.gcd(total, *weights)
    if common > 1:
        weights = tuple([each // common for each in weights])
    return Weights((*shown, *hidden), weights, total // common, len(shown))


def add_to(tally: Tally, outcome: Any, weight: int, total: int) -> None:
    group = tally.setdefault(total, {})
    group[outcome] = group.get(outcome, 0) + weight


def _rescaled(tally: Tally, common_total: int) -> dict[Any, int]:
    weights: dict[Any, int] = {}
    for total, group in tally.items():
        factor = common_total // total
        for outcome, weight in group.items():
            if weight:
                weights[outcome] = weights.get(outcome, 0) + weight * factor
    return weights
