"""Where a chain ends, and how often it visits each state first: the solution of v = start + vQ.

Only the sparse solver subtracts, so only its answer can be spoilt by a rare exit. Every rounded answer is
checked: all the chance that goes in must come out.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import chain
from typing import Any, NamedTuple

from workbench.engine.solving.provenance import FLOATING, record
from workbench.engine.solving.work import Budget

MOST_EXACT_STATES = 3000
MOST_EXACT_STATES_WITH_CYCLES = 120
# Moves times the bits of their chances, above which whole numbers take over a second or so.
MOST_EXACT_BITS = 6 * 10**9
ROUNDED_TOTAL = 2**96
TOLERANCE = 1e-11

_START, _LOST = -1, -2


class UnsolvableError(ArithmeticError):
    """Floating point cannot hold this chain's numbers."""


class Amounts(NamedTuple):
    """Weights by state number, out of `total`."""

    weights: dict[int, int]
    total: int


class Flow(NamedTuple):
    """`exits` is what reaches the states that have no moves. `visits` is empty unless it was asked for."""

    exits: Amounts
    visits: Amounts


class VisitCounter:
    def __init__(self, moves: dict[int, Amounts], budget: Budget) -> None:
        self._moves, self._budget = moves, budget
        self._size = sum(len(weights) for weights, _ in moves.values())
        self._leaving = {state: total - weights.get(state, 0) for state, (weights, total) in moves.items()}
        self._order = _forward_order(moves)
        self.loops = self._order is None or any(state in weights for state, (weights, _) in moves.items())
        self._bits = sum(map(int.bit_length, self._leaving.values()))
        if self._order is None:
            self.rounded = len(moves) > MOST_EXACT_STATES_WITH_CYCLES
        else:
            self.rounded = len(moves) > MOST_EXACT_STATES or self._size * self._bits > MOST_EXACT_BITS

    def __contains__(self, state: int) -> bool:
        return state in self._moves

    def flow(self, start: Amounts, with_visits: bool = False) -> Flow:
        self._budget.spend(2 * self._size)
        if not self.rounded:
            return self._eliminate(start, with_visits) if self._order is None else self._forward(start)
        record(FLOATING)
        first = {state: weight / start.total for state, weight in start.weights.items()}
        for solve in (
            (self._sparse, self._eliminate_floats) if self._order is None else (self._forward_floats,)
        ):
            if flow := self._checked(first, solve(first)):
                return flow
        raise UnsolvableError

    def _forward(self, start: Amounts) -> Flow:
        """One pass, since no state is entered again once left. The scale makes every division whole."""
        self._budget.spend(self._size * self._bits // 1000)
        scale = math.prod(self._leaving.values())
        arriving = defaultdict(int, {state: weight * scale for state, weight in start.weights.items()})
        visits = {}
        for state in self._order or ():
            if state in arriving:
                weights, total = self._moves[state]
                share = arriving[state] // self._leaving[state]
                visits[state] = share * total
                for target, weight in weights.items():
                    arriving[target] += share * weight
                del arriving[state]
        return Flow(Amounts(arriving, start.total * scale), Amounts(visits, start.total * scale))

    def _eliminate(self, start: Amounts, with_visits: bool) -> Flow:
        """Remove one state at a time, and send what led to it straight on to where it leads."""
        rows = {state: dict(weights) for state, (weights, _) in self._moves.items()}
        totals = {state: total for state, (_, total) in self._moves.items()}
        rows[_START], totals[_START] = dict(start.weights), start.total
        inflows = {}
        for state in self._moves:
            row = rows.pop(state)
            leaving = totals[state] - row.pop(state, 0)
            sources = [(source, other.pop(state)) for source, other in rows.items() if state in other]
            if with_visits:
                inflows[state] = [
                    (source, Fraction(weight * totals[state], totals[source] * leaving))
                    for source, weight in sources
                ]
            for source, share in sources:
                other = {target: weight * leaving for target, weight in rows[source].items()}
                for target, weight in row.items():
                    other[target] = other.get(target, 0) + share * weight
                total = totals[source] * leaving
                self._budget.spend(20 + len(other) * (4 + total.bit_length() ** 2 // 400_000))
                common = math.gcd(total, *other.values())
                rows[source] = {target: weight // common for target, weight in other.items()}
                totals[source] = total // common
        visits = _back_substituted(inflows, Fraction(1))
        scale = math.lcm(*(count.denominator for count in visits.values()))
        whole = {state: int(count * scale) for state, count in visits.items()}
        return Flow(Amounts(rows[_START], totals[_START]), Amounts(whole, scale))

    def _forward_floats(self, first: dict[int, float]) -> dict[int, float]:
        arriving, visits = defaultdict(float, first), {}
        for state in self._order or ():
            weights, total = self._moves[state]
            visits[state] = count = arriving[state] * (total / self._leaving[state])
            for target, weight in weights.items():
                arriving[target] += count * (weight / total)
        return visits

    def _sparse(self, first: dict[int, float]) -> dict[int, float]:
        import numpy as np
        from scipy.sparse import csc_array
        from scipy.sparse.linalg import splu

        places = {state: place for place, state in enumerate(self._moves)}
        entries = []
        for state, (weights, total) in self._moves.items():
            entries.append((places[state], places[state], self._leaving[state] / total))
            onward = (weights.keys() & places.keys()) - {state}
            entries += [(places[target], places[state], -weights[target] / total) for target in onward]
        rows, columns, values = np.array(entries).T
        matrix = csc_array((values, (rows.astype(int), columns.astype(int))), (len(places), len(places)))
        try:
            solution = splu(matrix).solve(np.array([first.get(state, 0.0) for state in places]))
        except RuntimeError:  # Singular, as far as floats can tell.
            return {}
        return dict(zip(places, solution.tolist(), strict=True))

    def _eliminate_floats(self, first: dict[int, float]) -> dict[int, float]:
        """As `_eliminate`. A state's chance of leaving is the sum of its ways out, never 1 less the rest."""
        rows = {_START: dict(first)}
        for state, (weights, total) in self._moves.items():
            rows[state] = {target: weight / total for target, weight in weights.items()}
            rows[state][_LOST] = (total - sum(weights.values())) / total
        leading_to = defaultdict(set)
        for source, row in rows.items():
            for target in row:
                leading_to[target].add(source)
        inflows = {}
        for state in self._moves:
            row = rows.pop(state)
            row.pop(state, None)
            if not (leaving := sum(row.values())):
                return {}
            sources = sorted(source for source in leading_to.pop(state, ()) if source in rows)
            self._budget.spend(3 * len(sources) * len(row))
            inflows[state] = [(source, rows[source].pop(state) / leaving) for source in sources]
            for target, chance in row.items():
                leading_to[target].update(sources)
                for source, share in inflows[state]:
                    rows[source][target] = rows[source].get(target, 0.0) + share * chance
        return _back_substituted(inflows, 1.0)

    def _checked(self, first: dict[int, float], visits: dict[int, float]) -> Flow | None:
        if not all(0 <= count < math.inf for count in visits.values()):
            return None
        exits: dict[int, float] = defaultdict(float)
        for state, count in visits.items():
            weights, total = self._moves[state]
            exits[_LOST] += count * ((total - sum(weights.values())) / total)
            for target in weights:
                if target not in self._moves:
                    exits[target] += count * (weights[target] / total)
        went_in, came_out = math.fsum(first.values()), math.fsum(exits.values())
        if not math.isclose(went_in, came_out, rel_tol=TOLERANCE):
            return None
        del exits[_LOST]
        return Flow(_rounded(exits, went_in / came_out), _rounded(visits, went_in / came_out))


def _rounded(amounts: Mapping[int, float], factor: float) -> Amounts:
    scaled = {state: int(Fraction(amount * factor) * ROUNDED_TOTAL) for state, amount in amounts.items()}
    return Amounts({state: weight for state, weight in scaled.items() if weight}, ROUNDED_TOTAL)


def _back_substituted(inflows: Mapping[int, list[tuple[int, Any]]], one: Any) -> dict[int, Any]:
    visits = {_START: one}
    for state, sources in reversed(list(inflows.items())):
        visits[state] = sum(visits[source] * share for source, share in sources)
    del visits[_START]
    return visits


def _forward_order(moves: dict[int, Amounts]) -> list[int] | None:
    """The states, each before all that it leads to. None if two lead back to one another."""
    waiting = Counter(chain.from_iterable(weights for weights, _ in moves.values()))
    ways_in = {state: waiting[state] - (state in weights) for state, (weights, _) in moves.items()}
    order = [state for state, count in ways_in.items() if not count]
    for state in order:
        for target in moves[state].weights:
            if target in ways_in:
                ways_in[target] -= 1
                if not ways_in[target]:
                    order.append(target)
    return order if len(order) == len(moves) else None
