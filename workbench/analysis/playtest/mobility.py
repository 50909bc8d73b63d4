"""Where a unit can go, by the move rule's word on each sort of step."""

import math
from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache
from heapq import heappop, heappush
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.referee import Chances, Referee
from workbench.battlefield import Marker, Table
from workbench.board.effects import Severity
from workbench.board.facts import UnitFacts
from workbench.board.fingerprints import merged
from workbench.board.roles.move import Step, StepFacts
from workbench.board.scene import Scene
from workbench.board.steps import Steps, StepSort, step_costs, step_facts, steps_of

# How many cells out of its way a unit will go to avoid a known mine, or a sure mishap.
DETOUR = 40
MOST_CELLS_RANKED = 3_000
_SLACK = 1e-9


class Ruling(NamedTuple):
    sort: StepSort
    step: Step
    hazard: Chances | None


class Leg(NamedTuple):
    """One step of a move: the cell entered, the distance, and what it takes of the allowance."""

    cell: int
    length: float
    cost: float
    ruling: Ruling


class Purse(NamedTuple):
    """What is `left` of a move's allowance, and the `bonus` that all its steps so far have earned."""

    left: float
    bonus: float = math.inf
    begun: bool = False

    def after(self, leg: Leg) -> "Purse | None":
        """None if the step cannot be taken."""
        step = leg.ruling.step
        left, bonus = round(self.left - leg.cost, 9), min(self.bonus, float(step.bonus))
        if (step.first_only and self.begun) or step.cost is None:
            return None
        return Purse(left, bonus, True) if left + bonus >= 0 or (step.minimum and not self.begun) else None


class Way:
    """Steps that can all be paid for, with the `purse` that they leave."""

    __slots__ = ("cells", "cost", "is_safe", "legs", "length", "purse")

    def __init__(self, legs: list[Leg], purse: Purse) -> None:
        self.legs, self.purse, self.cells = legs, purse, [leg.cell for leg in legs]
        self.length, self.cost = sum(leg.length for leg in legs), sum(leg.cost for leg in legs)
        self.is_safe = not any(leg.ruling.hazard for leg in legs)


class Reach:
    """The cells in which one move can end, each with the risk run on the way, and the way itself."""

    def __init__(self) -> None:
        self.risks: dict[int, float] = {}
        self.last_legs: dict[int, tuple[int, Leg, Purse]] = {}
        self.rankings: dict[Hashable, list[int]] = {}
        self._ways: dict[int, Way] = {}

    def ranked(self, score: Callable[[int], float], aim: Hashable) -> list[int]:
        """The cells, lowest score and risk first. `rankings` keeps them for the next unit with that aim."""
        order = [
            cell for _, cell in sorted([(score(cell) + risk, cell) for cell, risk in self.risks.items()])
        ]
        if len(self.rankings) * len(order) < MOST_CELLS_RANKED:
            self.rankings[aim] = order
        return order

    def way_to(self, end: int) -> Way:
        if (way := self._ways.get(end)) is None:
            legs, cell = [], end
            while cell in self.last_legs:
                cell, leg, _ = self.last_legs[cell]
                legs.append(leg)
            way = self._ways[end] = Way(legs[::-1], self.last_legs[end][2])
        return way


def cost_of(step: Step, length: float) -> float:
    return math.inf if step.cost is None else float(step.cost) * length + float(step.toll)


class Mobility:
    """The map as it is to units that move alike, and know of the same mines."""

    def __init__(self, steps: Steps, rulings: list[Ruling], mined: frozenset[int], spacing: float) -> None:
        self._steps, self._rulings = steps, rulings
        self._costs = step_costs(steps, [ruling.step for ruling in rulings])
        mishaps = np.array([_chance_of_mishap(ruling.hazard) for ruling in rulings])
        self._risks = DETOUR * spacing * (mishaps[steps.sort_of] + np.isin(steps.entered, list(mined)))
        self._exits: dict[int, list[tuple[Leg, float]]] = {}
        self.reach = lru_cache(maxsize=1500)(self._reach)
        self.costs_to = lru_cache(maxsize=350)(self._costs_to)

    def exits(self, cell: int) -> list[tuple[Leg, float]]:
        if cell not in self._exits:
            steps = self._steps
            chosen = slice(*np.searchsorted(steps.left, [cell, cell + 1]))
            columns = (steps.entered, steps.lengths, self._costs, steps.sort_of, self._risks)
            self._exits[cell] = [
                (Leg(entered, length, cost, self._rulings[sort]), risk)
                for entered, length, cost, sort, risk in zip(
                    *(c[chosen].tolist() for c in columns), strict=True
                )
            ]
        return self._exits[cell]

    def leg(self, left: int, entered: int) -> Leg:
        return next(leg for leg, _ in self.exits(left) if leg.cell == entered)

    def _reach(self, start: int, purse: Purse) -> Reach:
        reach, best = Reach(), {start: 0.0}
        queue = [(0.0, start, purse, 0.0, False)]
        while queue:
            effort, cell, purse, risked, halted = heappop(queue)
            if cell in reach.risks:
                continue
            reach.risks[cell] = risked
            for leg, risk in () if halted else self.exits(cell):
                total = effort + leg.cost + risk
                if total < best.get(leg.cell, math.inf) - _SLACK and (after := purse.after(leg)):
                    best[leg.cell], reach.last_legs[leg.cell] = total, (cell, leg, after)
                    heappush(queue, (total, leg.cell, after, risked + risk, leg.ruling.step.halts))
        return reach

    @cached_property
    def _backwards(self) -> csr_array:
        steps, open_ = self._steps, np.isfinite(self._costs)
        weights = (self._costs + self._risks + _SLACK)[open_]
        size = int(steps.left.max(initial=0)) + 1
        return csr_array((weights, (steps.entered[open_], steps.left[open_])), shape=(size, size))

    def _costs_to(self, goal: tuple[int, ...]) -> list[float]:
        """From every cell, the least cost and risk of getting to any cell of the goal."""
        costs: list[float] = dijkstra(self._backwards, indices=goal, min_only=True).round(6).tolist()
        return costs


def _chance_of_mishap(hazard: Chances | None) -> float:
    odds = hazard.odds if hazard else []
    return sum(chance for effect, chance in odds if effect.severity > Severity.UNHARMED)


class Terrain:
    """Each unit's mobility. Ways are planned round the markers that were on the map at the start."""

    def __init__(self, referee: Referee) -> None:
        self._referee, self._move = referee, referee.board.move
        rules = [rule for rule in (self._move.step, self._move.hazard) if rule] if self._move else []
        named = merged(*[referee.named(rule, StepFacts) for rule in rules] + [{}] * (2 - len(rules)))
        self.feels_markers = "markers" in named
        self._view = referee.view(named.get("unit", {}))
        self._found: dict[Hashable, Mobility] = {}
        self._alike: dict[Hashable, Mobility] = {}
        field = referee.scene.field
        self._bare = Scene(referee.scene.rules, field)
        self.as_the_crow_flies = lru_cache(maxsize=500)(self._as_the_crow_flies)

    def _as_the_crow_flies(self, cell: int) -> list[float]:
        centres = self._bare.field.grid.centres
        distances: list[float] = np.hypot(*(centres - centres[cell]).T).round(6).tolist()
        return distances

    def ruling(self, unit: UnitFacts, sort: StepSort) -> Ruling:
        if self._move is None:
            return Ruling(sort, Step(), None)
        facts = step_facts(unit._scene, unit, sort)
        answer = self._referee.ask(self._move.step, facts)
        step = answer.outcomes[0] if answer.outcomes else Step(None, reason=answer.refusal)
        hazard = self._move.hazard and step.cost is not None and self._referee.ask(self._move.hazard, facts)
        return Ruling(sort, step, hazard if hazard and _does_something(hazard) else None)

    def mobility(self, piece: Piece, markers: tuple[Marker, ...], mined: frozenset[int]) -> Mobility:
        markers = markers if self.feels_markers else ()
        if (found := self._found.get(key := (piece.seen_as(self._view), markers, mined))) is None:
            self._bare.markers, grid = markers, self._bare.field.grid
            steps = steps_of(self._bare, diagonal=isinstance(grid, Table))
            rulings = [self.ruling(piece.facts, sort) for sort in steps.sorts]
            if (alike := (tuple(rulings), markers, mined)) not in self._alike:
                self._alike[alike] = Mobility(steps, rulings, mined, grid.spacing)
                self._referee.entries += len(grid.cells)
            found = self._found[key] = self._alike[alike]
        return found


def _does_something(hazard: Chances) -> bool:
    return any(effect.severity or effect.sets or effect.adds for effect in hazard.outcomes)
