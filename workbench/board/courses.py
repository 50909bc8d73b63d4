"""A map as one unit finds it: where the move rule lets it go, at what cost, and the mines that it meets."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache, cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from workbench.battlefield import Cell, HexGrid, Point, cells_along
from workbench.board.effects import Effect
from workbench.board.facts import UnitFacts
from workbench.board.mine_sites import Layout, layout_of
from workbench.board.roles.move import Step
from workbench.board.scene import Scene
from workbench.board.steps import StepSort, ruling, step_facts, steps_of
from workbench.engine import Length, Odds


class Travel(NamedTuple):
    """A path's length on the map, what it takes of the unit's allowance, and the moves that it needs."""

    length: float
    cost: float
    moves: int | None


class Course:
    def __init__(self, scene: Scene, unit: UnitFacts) -> None:
        self.scene, self.unit, self.grid = scene, unit, scene.field.grid
        self.steps = steps_of(scene)
        self.ruling = cache(partial(ruling, scene, unit))

    @cached_property
    def layout(self) -> Layout:
        return layout_of(self.scene)

    @cached_property
    def allowance(self) -> float | None:
        """What it may spend on a move, on average; None in a game without a rule for that."""
        move = self.scene.board.move
        if move is None:
            return None
        odds, scale = (
            self.scene.ask(move.allowance, self.scene.acting(self.unit)).odds(),
            self.scene.field.scale,
        )
        return float(odds.map(lambda far: scale.to_units(far) if isinstance(far, Length) else far).mean())

    def step(self, left: Cell, entered: Cell) -> Step:
        """The ruling on a step between cells that share a side."""
        return self.ruling(self._sort(left, entered))

    def hazard(self, sort: StepSort) -> Odds[Effect] | None:
        """What a step may do to the unit, if anything."""
        if not (rule := self.scene.board.move and self.scene.board.move.hazard):
            return None
        odds = self.scene.ask(rule, step_facts(self.scene, self.unit, sort)).odds()
        return odds if any(effect.severity for effect in odds) else None

    def sorts_on(self, path: Sequence[Point]) -> Iterator[tuple[Cell, StepSort]]:
        """Each cell that a path enters, with the sort of that step."""
        return ((cells[1], self._sort(*cells)) for cells in pairwise(cells_along(self.grid, path)))

    def hazards(self, path: Sequence[Point]) -> Iterator[tuple[list[Cell], Odds[Effect]]]:
        """The cells of each sort of bad going on a path, and what entering one does."""
        cells: dict[StepSort, list[Cell]] = defaultdict(list)
        for cell, sort in self.sorts_on(path):
            cells[sort].append(cell)
        return ((alike, odds) for sort, alike in cells.items() if (odds := self.hazard(sort)))

    def _sort(self, left: Cell, entered: Cell) -> StepSort:
        steps, start = self.steps, self.grid.index(left)
        first, last = np.searchsorted(steps.left, [start, start + 1])
        number = first + steps.entered[first:last].tolist().index(self.grid.index(entered))
        sort: StepSort = steps.sorts[steps.sort_of[number]]
        return sort

    def barred(self, path: Sequence[Point]) -> tuple[Cell, str] | None:
        """The first cell of a path that the unit cannot enter, and a sentence on why, with no full stop."""
        for left, entered in pairwise(cells_along(self.grid, path)):
            if (step := self.step(left, entered)).cost is None:
                reason = step.reason.rstrip(".")
                reason = reason if reason.startswith(self.unit.kind) else reason[:1].lower() + reason[1:]
                return entered, f"{self.unit.name} cannot pass {entered}: {reason}"
        return None

    def _priced(self, path: Sequence[Point]) -> tuple[float, list[Step], list[float]]:
        """A path's length, its steps, and what each costs. On a table they share the length equally."""
        steps = [self.step(*cells) for cells in pairwise(cells_along(self.grid, path))]
        by_tape = sum(math.dist(*leg) for leg in pairwise(path))
        length = len(steps) if isinstance(self.grid, HexGrid) else by_tape
        costs = [
            math.inf if step.cost is None else step.cost * length / len(steps) + step.toll for step in steps
        ]
        return length, steps, costs

    def distances_bought(self, path: Sequence[Point], spent: Sequence[float]) -> list[float]:
        """How far along an open path each amount of movement takes the unit."""
        length, _, costs = self._priced(path)
        marks = np.linspace(0, length, len(costs) + 1)
        return [round(float(far), 6) for far in np.interp(spent, np.cumsum([0, *costs]), marks)]

    def travel(self, path: Sequence[Point]) -> Travel:
        """A barred path has an infinite cost. A move always takes at least one step."""
        length, steps, costs = self._priced(path)
        if not self.allowance:
            return Travel(length, sum(costs), None)
        moves, left = 0, 0.0
        bonus: int | Fraction = 0
        for step, cost in zip(steps, costs, strict=True):
            bonus = min(bonus, step.bonus)
            if cost > left + bonus + 1e-9 or step.first_only or not moves:
                # On a table a move may end part of the way through a cell.
                spare = 0 if isinstance(self.grid, HexGrid) else max(left, 0)
                moves, left, bonus = moves + 1, self.allowance + spare, step.bonus
            left = -math.inf if step.halts else left - cost
        return Travel(length, sum(costs), moves)
