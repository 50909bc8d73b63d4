"""One line of sight, or a line to every cell, measured by the same code."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np
import shapely

from workbench.battlefield import Battlefield, SightLine, SightRules, Terrain, Unit, sight_line, sight_map
from workbench.battlefield.floor_plans import FloorPlan, floor_plan
from workbench.battlefield.ground import Ground
from workbench.battlefield.sight import Viewpoint
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point
from workbench.board.facts import UnitFacts

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

    from workbench.board.roles.sight import LineMeasure
    from workbench.board.scene import Scene

End = Literal["observer", "target"]
ENDS: tuple[End, End] = ("observer", "target")


class Crossings(NamedTuple):
    """For each line: whether it is blocked, its depth in each kind of area, and the walls of each kind."""

    blocked: Mask
    depths: dict[str, Floats]
    walls: dict[str, Floats]

    def depth(self, kind: str) -> Floats:
        return self.depths.get(kind, np.zeros(len(self.blocked)))


class Indoors(NamedTuple):
    """For one end of each line: the building that it is in, as its place among the areas, or else -1.

    `way_out` is how far the line runs from that end to the building's wall, and is 0 outdoors.
    """

    area: Indices
    way_out: Floats


class Sweep:
    """The line from an observer to a target; or, with one of them `tried` in every cell, all those lines.

    Every array has an entry for each line.
    """

    def __init__(self, scene: "Scene", observer: Unit, target: Unit, tried: End | None = None) -> None:
        self.scene, self.field, self.tried = scene, scene.field, tried
        self.units: dict[End, Unit] = {"observer": observer, "target": target}
        self._standing: dict[End, tuple[list[UnitFacts], Indices]] = {}
        self._indoors: dict[End, Indoors] = {}
        self._measured: dict[LineMeasure, np.ndarray] = {}

    def __len__(self) -> int:
        return len(self.field.grid.cells) if self.tried else 1

    def measured(self, measure: "LineMeasure") -> np.ndarray:
        if measure not in self._measured:
            self._measured[measure] = np.asarray(measure(self))
        return self._measured[measure]

    def points(self, end: End) -> Floats:
        if end == self.tried:
            return self.field.grid.centres
        return np.broadcast_to(np.array(self.units[end].at, dtype=float), (len(self), 2))

    @cached_property
    def offsets(self) -> Floats:
        return self.points("target") - self.points("observer")

    @cached_property
    def lengths(self) -> Floats:
        lengths: Floats = np.hypot(*self.offsets.T)
        return lengths

    @cached_property
    def distances(self) -> Floats:
        """Ranges as the map counts them."""
        fixed, other = ENDS[::-1] if self.tried == "observer" else ENDS
        return self.field.grid.distances(self.units[fixed].at, self.points(other))

    def bearings(self, end: End) -> Floats:
        """Degrees from a unit's facing to the other. One that is tried everywhere is turned to face it."""
        if end == self.tried:
            return np.zeros(len(self))
        across, down = self.offsets.T if end == "observer" else -self.offsets.T
        degrees = (np.degrees(np.arctan2(across, -down)) - self.units[end].facing).round(7)
        return np.where(self.lengths > 0, 180 - (180 - degrees) % 360, 0).round(7)

    # The ends.

    def standing(self, end: End) -> tuple[list[UnitFacts], Indices]:
        """The unit on each sort of place, and the sort for each line."""
        if end not in self._standing:
            unit = self.units[end]
            if end == self.tried:
                marks: list[ArrayLike] = [_terrain_codes(self.field.ground)]
                marks += [self.plan.of_cells + 1] if self.plan else []
                centres = self.field.grid.centres
                marks += [
                    np.hypot(*(centres - marker.at).T) <= marker.radius for marker in self.scene.markers
                ]
                firsts, sorts = distinct(marks, len(self))
                self._standing[end] = [self.tried_in(cell) for cell in firsts.tolist()], sorts
            else:
                self._standing[end] = [self.scene.unit(unit)], np.zeros(len(self), dtype=np.intp)
        return self._standing[end]

    def tried_in(self, cell: int) -> UnitFacts:
        assert self.tried
        x, y = self.field.grid.centres[cell].tolist()
        self.scene._terrain[x, y] = self.field.ground.cells[cell]  # Known already, and slow to look up.
        return self.scene.unit(replace(self.units[self.tried], at=(x, y)))

    def of_unit(self, end: End, read: Callable[[UnitFacts], float]) -> Floats:
        """A figure for the unit at one end of each line."""
        units, sorts = self.standing(end)
        return np.array([read(unit) for unit in units], dtype=float)[sorts]

    @cached_property
    def levels(self) -> tuple[Floats, Floats]:
        """How far off the ground the observer is, and the target."""
        observer, target = (self.of_unit(end, lambda unit: unit.level) for end in ENDS)
        return observer, target

    @cached_property
    def eyes(self) -> tuple[Floats, Floats]:
        """The level of each end of each line."""
        eye = self.scene.sight_rules.eye
        observer, target = (self.of_unit(end, lambda unit: unit.elevation + unit.level + eye) for end in ENDS)
        return observer, target

    @cached_property
    def plan(self) -> FloorPlan | None:
        kinds = self.scene.building_kinds
        return floor_plan(self.field.ground, kinds) if kinds else None

    def indoors(self, end: End) -> Indoors:
        if not (plan := self.plan):
            return Indoors(np.full(len(self), -1), np.zeros(len(self)))
        if end not in self._indoors:
            points = self.points(end)
            areas = plan.of_cells if end == self.tried else np.repeat(plan.areas_at(points[:1]), len(self))
            headings = self.offsets / np.maximum(self.lengths, TOLERANCE)[:, None]
            headings *= 1 if end == "observer" else -1
            way_out = np.zeros(len(self))
            for area in np.unique(areas[areas >= 0]).tolist():
                inside = np.flatnonzero(areas == area)
                way_out[inside] = plan.way_out(area, points[inside], headings[inside])
            self._indoors[end] = Indoors(areas, np.minimum(way_out, self.lengths))
        return self._indoors[end]

    @cached_property
    def between_buildings(self) -> Floats:
        """The least distance between the buildings that the ends are in; infinite unless both are in one."""
        gaps = np.full(len(self), np.inf)
        first, second = (self.indoors(end).area for end in ENDS)
        if self.plan and len(both := np.flatnonzero((first >= 0) & (second >= 0))):
            firsts, pairs = distinct([first[both], second[both]], len(both))
            shapes = self.plan.shapes[first[both][firsts]], self.plan.shapes[second[both][firsts]]
            gaps[both] = np.asarray(shapely.distance(*shapes))[pairs]
        return gaps

    # Between them.

    @cached_property
    def crossings(self) -> Crossings:
        """What lies on each line, as the game measures it."""
        if self.tried is None:
            return _of_one_line(self.scene.sight_line(*(self.standing(end)[0][0] for end in ENDS)))
        return self.across(self.scene.sight_field, self.scene.sight_rules, self.levels)

    def across(self, terrain: Battlefield, rules: SightRules, levels: tuple[Floats, Floats]) -> Crossings:
        """What lies on each line over a redrawn copy of the terrain."""
        (start, end), (here, there) = (self.units[end].at for end in ENDS), levels
        if self.tried is None:
            return _of_one_line(sight_line(terrain, _eye(start, here[0]), _eye(end, there[0]), rules))
        if self.tried == "observer":
            start, here, there, rules = end, there, here, rules.reversed()
        return _to_every_cell(_SameGround(terrain.ground, terrain), start, here[0], there.tobytes(), rules)

    @cached_property
    def lining(self) -> dict[str, Floats]:
        """For each kind of wall, how many of them cross each line just before the target."""
        scene, ground = self.scene, self.scene.sight_field.ground
        if not (reach := scene.map_units(scene.line_rules.lining_reach)) or not ground.walls[1]:
            return {}
        fixed, other = (1, 0) if self.tried == "observer" else (0, 1)
        origin, rules = self.units[ENDS[fixed]].at, scene.sight_rules
        view = Viewpoint(ground, origin, float(self.eyes[fixed][0]), replace(rules, clear_within=0.0))
        rays = view.rays(self.points(ENDS[other]), self.eyes[other])
        ray, wall, along = view.walls_met(rays)
        to_target = along if fixed else rays.lengths[ray] - along
        from_observer = rays.lengths[ray] - to_target
        lined = (to_target <= reach + TOLERANCE) & (from_observer > rules.margins[0] + TOLERANCE)
        kinds = np.array([terrain.kind for terrain in view.walls])[wall]
        return {
            kind: np.bincount(ray[lined & (kinds == kind)], minlength=len(self)).astype(float)
            for kind in view.wall_kinds
        }


def distinct(columns: "Iterable[ArrayLike]", count: int) -> tuple[Indices, Indices]:
    """The first of each distinct row of some columns of whole numbers from 0 up, and which each row is."""
    codes, size = np.zeros(count, dtype=np.intp), 1
    for column in map(np.asarray, columns):
        if size * (width := int(column.max(initial=0)) + 1) > 2**60:
            codes, size = np.unique(codes, return_inverse=True)[1], count
        codes, size = codes * width + column, size * width
    if size > 8 * count:
        _, firsts, sorts = np.unique(codes, return_index=True, return_inverse=True)
        return firsts, sorts
    # A table of every possible code is quicker than sorting.
    first_with = np.full(size, -1)
    first_with[codes[::-1]] = np.arange(count)[::-1]
    used = first_with >= 0
    return first_with[used], (np.cumsum(used) - 1)[codes]


@dataclass(frozen=True)
class _SameGround:
    """A battlefield as a cache's key: equal to any other with the same ground, wherever the units are."""

    ground: Ground
    battlefield: Battlefield = field(compare=False)


def _eye(at: Point, level: float) -> Unit:
    return Unit("eye", "eye", at, level=float(level))


def _of_one_line(line: SightLine) -> Crossings:
    depths = {part.kind: np.array([line.depth(part.kind)]) for part in line.stretches if part.length}
    walls = Counter(part.kind for part in line.stretches if not part.length)
    return Crossings(
        np.array([line.blocked]), depths, {kind: np.array([float(n)]) for kind, n in walls.items()}
    )


@lru_cache(maxsize=6)
def _to_every_cell(
    on: _SameGround, at: Point, level: float, far_levels: bytes, rules: SightRules
) -> Crossings:
    found = sight_map(on.battlefield, _eye(at, level), rules, np.frombuffer(far_levels))
    return Crossings(found.blocked, found.depths, found.walls)


@lru_cache(maxsize=4)
def _terrain_codes(ground: Ground) -> Indices:
    numbers: dict[Terrain, int] = {}
    return np.array([numbers.setdefault(terrain, len(numbers)) for terrain in ground.cells], dtype=np.intp)
