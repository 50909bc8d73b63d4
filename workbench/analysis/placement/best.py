"""The legal placement of a template that does the most good."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely

from workbench.adapters.templates import Aim, Aiming, NoAttackError, Severity, Shot, TemplateAdapter
from workbench.analysis.placement.strikes import Salvo, settled
from workbench.battlefield import Coverage, HexGrid
from workbench.battlefield.types import Floats, Indices, Mask
from workbench.engine.errors import IllegalError

PIVOT_STEP = 0.25
TURNING_STEP = 5
# The search stops at squares this small a share of the template's reach.
FINEST = 1 / 1000
_FIRST_SQUARES_ACROSS = 24
_SPOTS_A_ROUND = 100_000
_SQUARES_KEPT = 64, 1500
_QUARTERS = np.array([[-1, -1], [-1, 1], [1, -1], [1, 1]])
_A_HAIR = 1e-9


@dataclass(frozen=True)
class Goal:
    """The mean number of enemies that fare this badly or worse, less `friend_cost` for each such friend."""

    severity: Severity
    friend_cost: float


def best_aim(adapter: TemplateAdapter[Any], shot: Shot[Any], by: Coverage | None, goal: Goal) -> Aim:
    """The shot's own aim stands unless another is better."""
    aiming = adapter.aiming(shot.options)
    if aiming is Aiming.ON_TARGET:
        return _best_target(adapter, shot, by, goal)
    shot = settled(adapter, shot)
    search, arc = _Search(Salvo(adapter, shot, by), goal), adapter.arc(shot)
    step = PIVOT_STEP if aiming is Aiming.PIVOTS else TURNING_STEP
    turns = [0.0] if arc is None else sorted({*np.arange(-arc[1], arc[1], step).tolist(), arc[1]}, key=abs)
    facings = [((arc[0] if arc else 0) + turn) % 360 for turn in turns]
    for facing in facings if aiming is Aiming.PIVOTS else search.distinct(facings):
        if aiming is Aiming.PIVOTS:
            search.consider(np.array([shot.aim.at]), facing)
        else:
            search.cover_the_map(facing)
    return search.best


def _best_target(adapter: TemplateAdapter[Any], shot: Shot[Any], by: Coverage | None, goal: Goal) -> Aim:
    scores = {}
    enemies = [unit for unit in shot.field.units if unit.side != shot.side]
    for unit in sorted(enemies, key=lambda each: each.name != shot.aim.target):
        aim = Aim(unit.at, target=unit.name)
        with suppress(NoAttackError, IllegalError):
            scores[aim] = round(_Search(Salvo(adapter, shot.aimed(aim), by), goal).score, 12)
    if not scores:
        raise NoAttackError("No enemy can be attacked.")
    return max(scores, key=scores.__getitem__)


class _Search:
    """Branch and bound over squares of the map.

    No aim in a square can cover more than the template grown by half the square's diagonal, nor less than
    the template shrunk by as much. A square is quartered for as long as that leaves room to beat the best.
    """

    def __init__(self, salvo: Salvo, goal: Goal) -> None:
        self._salvo, self._goal = salvo, goal
        self._worth = np.full((len(salvo.friendly), len(salvo.zones), len(salvo.rolls)), np.nan)
        self._reach = salvo.adapter.reach(salvo.shot)
        self.best = salvo.shot.aim
        self.score = float(self._scores(np.array([self.best.at]), self.best.facing)[0])

    def distinct(self, facings: list[float]) -> list[float]:
        """Without those that only turn the template onto itself, as a right angle does a square."""
        shapes = {}
        for facing in reversed(facings):
            turned = (zone.template.turned(facing).shape for zone in self._salvo.zones)
            outlines = (shapely.get_coordinates(each).round(6).tolist() for each in turned)
            shapes[tuple(frozenset((x, y) for x, y in each) for each in outlines)] = facing
        return list(shapes.values())[::-1]

    def _values(self, rows: Indices, columns: Indices, zones: Indices) -> Floats:
        """What each hit adds to its aim's score."""
        salvo, landings = self._salvo, rows % len(self._salvo.landings)
        cases = np.ravel_multi_index((columns, zones, salvo.roll_of[landings]), self._worth.shape)
        for case in np.unique(cases[np.isnan(self._worth.flat[cases])]):
            column, zone, roll = map(int, np.unravel_index(case, self._worth.shape))
            chance = float(salvo.prospects(column, zone, roll).at_least[self._goal.severity])
            self._worth.flat[case] = chance * (-self._goal.friend_cost if salvo.friendly[column] else 1)
        values: Floats = self._worth.flat[cases] * salvo.chances[landings]
        return values

    def _by_aim(self, rows: Indices, values: Floats, aims: Floats) -> Floats:
        return np.asarray(np.bincount(rows // len(self._salvo.landings), values, len(aims)), dtype=float)

    def _scores(self, aims: Floats, facing: float) -> Floats:
        if not self._worth.size:
            return np.zeros(len(aims))
        rows, columns, zones = self._salvo.hits(self._salvo.spots(aims), facing)
        return self._by_aim(rows, self._values(rows, columns, zones), aims)

    def _bounds(self, aims: Floats, facing: float, slack: float) -> Floats:
        spots = self._salvo.spots(aims)
        maybe, surely = (self._salvo.under(spots, facing, each) for each in (slack, -slack))
        pairs = np.unique(np.concatenate(maybe))
        rows, columns = np.divmod(pairs, len(self._salvo.friendly))
        most, placed = np.full(len(pairs), -np.inf), np.zeros(len(pairs), dtype=bool)
        for zone, (possible, certain) in enumerate(zip(maybe, surely, strict=True)):
            at = np.searchsorted(pairs, possible)
            at = at[~placed[at]]
            most[at] = np.maximum(most[at], self._values(rows[at], columns[at], np.full(len(at), zone)))
            placed |= np.isin(pairs, certain)
        return self._by_aim(rows, np.where(placed, most, np.maximum(most, 0)), aims)

    def _in_range(self, aims: Floats, slack: float = 0) -> Mask:
        if self._reach is None:
            return np.ones(len(aims), dtype=bool)
        return np.asarray(np.hypot(*(aims - self._reach[0]).T) <= self._reach[1] + slack)

    def consider(self, aims: Floats, facing: float) -> Floats:
        scores = self._scores(aims, facing)
        legal = np.where(self._in_range(aims), scores, -np.inf)
        if len(aims) and legal.max() > self.score + _A_HAIR:
            x, y = aims[legal.argmax()].tolist()
            self.best, self.score = Aim((x, y), facing), float(legal.max())
        return scores

    def cover_the_map(self, facing: float) -> None:
        salvo, grid = self._salvo, self._salvo.shot.field.grid
        if not self._worth.size:
            return
        batch = max(_SPOTS_A_ROUND // len(salvo.landings), 1)
        if isinstance(grid, HexGrid):
            for start in range(0, len(grid.centres), batch):
                self.consider(grid.centres[start : start + batch], facing)
            return
        size = max(grid.size) / _FIRST_SQUARES_ACROSS
        across, down = (np.arange(size / 2, extent + size / 2, size) for extent in grid.size)
        squares = np.stack(np.meshgrid(across, down), axis=-1).reshape(-1, 2)
        finest = max(max(zone.template.reach for zone in salvo.zones) * FINEST, 1e-3)
        kept = int(np.clip(batch // 4, *_SQUARES_KEPT))
        while len(squares) and size > finest:
            slack = size / np.sqrt(2)
            scores = self.consider(np.minimum(squares.round(4), grid.size), facing)
            bounds = self._bounds(squares, facing, slack)
            on_the_map = (squares - size / 2 < grid.size).all(axis=1)
            open_ = np.flatnonzero(
                (bounds > self.score + _A_HAIR) & self._in_range(squares, slack) & on_the_map
            )
            likeliest = open_[np.argsort(-(bounds + scores)[open_], kind="stable")[:kept]]
            size /= 2
            squares = (squares[likeliest, None] + _QUARTERS * size / 2).reshape(-1, 2)
