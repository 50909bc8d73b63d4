"""How often a chain is expected to visit each state before it ends: the solution of v = start + vQ."""

from collections import defaultdict
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from workbench.engine.solving.clock import Clock
from workbench.engine.solving.provenance import FLOATING, record

MOST_EXACT_STATES = 3000
MOST_EXACT_STATES_WITH_CYCLES = 120


class Moves(NamedTuple):
    """Where one state leads: weights by the next state's number, out of `total`."""

    weights: dict[int, int]
    total: int


class VisitCounter:
    def __init__(self, moves: dict[int, Moves], clock: Clock) -> None:
        self._moves, self._clock = moves, clock
        onward = {state: (weights.keys() & moves.keys()) - {state} for state, (weights, _) in moves.items()}
        try:
            self._order: list[int] | None = list(TopologicalSorter(onward).static_order())[::-1]
        except CycleError:
            self._order = None
        self.loops = self._order is None or any(state in weights for state, (weights, _) in moves.items())
        most = MOST_EXACT_STATES_WITH_CYCLES if self._order is None else MOST_EXACT_STATES
        self.rounded = len(moves) > most

    def __contains__(self, state: int) -> bool:
        return state in self._moves

    def visits(self, start: dict[int, Fraction]) -> dict[int, Fraction]:
        if self.rounded:
            return self._in_floats(start)
        return self._by_elimination(start) if self._order is None else self._forward(start, self._order)

    def _forward(self, start: dict[int, Fraction], order: list[int]) -> dict[int, Fraction]:
        """One pass suffices when no state is entered again once it has been left."""
        arriving = defaultdict(Fraction, start)
        visits = {}
        for state in order:
            if state in arriving:
                self._clock.check()
                weights, total = self._moves[state]
                per_weight = arriving[state] / (total - weights.get(state, 0))
                visits[state] = per_weight * total
                for target, weight in weights.items():
                    if target != state and target in self._moves:
                        arriving[target] += per_weight * weight
        return visits

    def _by_elimination(self, start: dict[int, Fraction]) -> dict[int, Fraction]:
        """Gaussian elimination on sparse rows: visits[state] = start[state] + the sum of its inflows."""
        inflows: dict[int, dict[int, Fraction]] = {state: defaultdict(Fraction) for state in self._moves}
        for state, (weights, total) in self._moves.items():
            for target in weights.keys() & inflows.keys():
                inflows[target][state] = Fraction(weights[target], total)
        visits = defaultdict(Fraction, start)
        order = list(inflows)
        for place, state in enumerate(order):
            row = inflows[state]
            leaving = 1 - row.pop(state, Fraction(0))
            visits[state] /= leaving
            for source in row:
                row[source] /= leaving
            for later in order[place + 1 :]:
                if share := inflows[later].pop(state, None):
                    self._clock.check()
                    visits[later] += share * visits[state]
                    for source, chance in row.items():
                        inflows[later][source] += share * chance
        for state in reversed(order):
            visits[state] += sum(chance * visits[source] for source, chance in inflows[state].items())
        return visits

    def _in_floats(self, start: dict[int, Fraction]) -> dict[int, Fraction]:
        import numpy as np
        from scipy.sparse import csc_array, eye_array
        from scipy.sparse.linalg import spsolve

        record(FLOATING)
        places = {state: place for place, state in enumerate(self._moves)}
        edges = np.array(
            [
                (places[target], places[state], weight / total)
                for state, (weights, total) in self._moves.items()
                for target, weight in weights.items()
                if target in places
            ]
        ).reshape(-1, 3)
        size = len(places)
        inflows = csc_array((edges[:, 2], (edges[:, 0].astype(int), edges[:, 1].astype(int))), (size, size))
        first = np.array([float(start.get(state, 0)) for state in places])
        solution = spsolve(eye_array(size, format="csc") - inflows, first)
        return {
            state: Fraction(float(count)) for state, count in zip(places, solution, strict=True) if count > 0
        }
