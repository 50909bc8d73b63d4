"""Lines of sight in bulk, so that an adapter works out one line and the whole map with the same code."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
import shapely

from workbench.battlefield import Battlefield, SightLine, SightRules, Unit, sight_line, sight_map
from workbench.battlefield.ground import Ground, Terrain, edges_of
from workbench.battlefield.types import TOLERANCE, Floats, Indices, Mask, Point
from workbench.engine.solving.provenance import USER_CODE, Read, record, watching

Role = Literal["observer", "target"]

_MOST_ANSWERS = 200_000
_OTHER_END = {"start": "end", "end": "start", "both ends": "both ends"}


class Answers:
    """Asks a question once for each distinct row of some columns, and remembers what each answer read."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, dict[tuple[float, ...], tuple[float, frozenset[Read]]]] = {}
        self._reads: dict[frozenset[Read], frozenset[Read]] = {}

    def each(self, ask: Callable[..., Any], given: tuple[Hashable, ...], *columns: Any) -> Floats:
        """`ask(*given, *row)` for each row. The answer must depend on nothing else."""
        table = np.column_stack(columns).astype(float)
        codes = np.zeros(len(table), dtype=np.intp)
        for column in table.T:
            values, numbers = np.unique(column, return_inverse=True)
            codes = codes * len(values) + numbers
            if codes.max(initial=0) > 2**40:
                codes = np.unique(codes, return_inverse=True)[1]
        _, firsts, places = np.unique(codes, return_index=True, return_inverse=True)
        if sum(map(len, self._kept.values())) > _MOST_ANSWERS:
            self._kept.clear()
        kept = self._kept.setdefault((ask, given), {})
        found = []
        for row in map(tuple, table[firsts].tolist()):
            if (answer := kept.get(row)) is None:
                with watching() as watched:
                    value = float(ask(*given, *row))
                reads = frozenset(watched)
                answer = value, self._reads.setdefault(reads, reads)
                if USER_CODE not in reads:
                    kept[row] = answer
            found.append(answer)
        for reads in {reads for _, reads in found}:
            record(*reads)
        return np.array([value for value, _ in found], dtype=float)[places]


class Sight(NamedTuple):
    """For each line: its range, whether it is blocked, each kind's depth, and the walls of each kind met."""

    distances: Floats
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


@dataclass(frozen=True, eq=False)
class Sweep:
    """The line from an observer to a target; or, with one of them `tried` in every cell, all those lines.

    Every array has an entry for each line.
    """

    field: Battlefield
    observer: Unit
    target: Unit
    tried: Role | None = None

    def __len__(self) -> int:
        return len(self.field.grid.cells) if self.tried else 1

    def unit(self, role: Role) -> Unit:
        return self.observer if role == "observer" else self.target

    def points(self, role: Role) -> Floats:
        if role == self.tried:
            return self.field.grid.centres
        return np.broadcast_to(np.array(self.unit(role).at, dtype=float), (len(self), 2))

    @cached_property
    def lengths(self) -> Floats:
        lengths: Floats = np.hypot(*(self.points("target") - self.points("observer")).T)
        return lengths

    def underfoot(self, role: Role, ask: Callable[[Terrain], float]) -> Floats:
        """A figure for the terrain at one end of each line."""
        if role != self.tried:
            return np.full(len(self), ask(self.field.terrain(self.unit(role))), dtype=float)
        terrains, places = _distinct_terrain(self.field.ground)
        return np.array([ask(terrain) for terrain in terrains], dtype=float)[places]

    def line(self, rules: SightRules, levels: Any = None, over: Battlefield | None = None) -> SightLine:
        """The one line between the units where they stand. The arguments are those of `sight`."""
        heights = levels or (self.observer.level, self.target.level)
        start, end = (
            (unit.at, float(np.ravel(level)[0]))
            for unit, level in zip((self.observer, self.target), heights, strict=True)
        )
        return _line(_Terrain.of(over or self.field), start, end, rules)

    def sight(self, rules: SightRules, levels: Any = None, over: Battlefield | None = None) -> Sight:
        """What lies on each line, which starts at the observer.

        `levels` holds the observer's and the target's height off the ground for each line, if not their
        own. `over` is a redrawn copy of the terrain to use in place of the map's.
        """
        if self.tried is None:
            line = self.line(rules, levels, over)
            depths = {each.kind: np.array([line.depth(each.kind)]) for each in line.stretches if each.length}
            walls = Counter(each.kind for each in line.stretches if not each.length)
            return Sight(
                np.array([self.field.distance(self.observer, self.target)]),
                np.array([line.blocked]),
                depths,
                {kind: np.array([float(count)]) for kind, count in walls.items()},
            )
        fixed, (here, there) = self.observer, levels or (self.observer.level, self.target.level)
        if self.tried == "observer":
            clear_at: Any = _OTHER_END[rules.clear_at]
            fixed, here, there, rules = self.target, there, here, replace(rules, clear_at=clear_at)
        far_levels = np.ravel(there).astype(float).tobytes()
        return _map(_Terrain.of(over or self.field), (fixed.at, float(np.ravel(here)[0])), far_levels, rules)

    def indoors(self, role: Role, kinds: frozenset[str]) -> Indoors:
        """Where one end of each line is inside an area of these kinds."""
        plan, points = _floor_plan(self.field.ground, kinds), self.points(role)
        areas = plan.of_cells if role == self.tried else np.repeat(plan.areas_at(points[:1]), len(self))
        others = self.points("target" if role == "observer" else "observer")
        headings = (others - points) / np.maximum(self.lengths, TOLERANCE)[:, None]
        way_out = np.zeros(len(self))
        for area in np.unique(areas[areas >= 0]).tolist():
            inside = np.flatnonzero(areas == area)
            way_out[inside] = plan.way_out(area, points[inside], headings[inside])
        return Indoors(areas, np.minimum(way_out, self.lengths))

    def gap_between(self, first: Indices, second: Indices, kinds: frozenset[str]) -> Floats:
        """The least distance between each pair of the areas that `indoors` gave."""
        shapes = _floor_plan(self.field.ground, kinds).shapes
        return np.asarray(shapely.distance(shapes[first], shapes[second]), dtype=float)


def terrain_kinds_on(field: Battlefield) -> set[str]:
    return {area.kind for area in field.areas if area.kind} | {field.open_ground}


@dataclass(frozen=True)
class _Terrain:
    """A battlefield as a cache's key: equal to any other with the same ground, wherever the units are."""

    ground: Ground
    battlefield: Battlefield = dataclasses.field(compare=False)

    @classmethod
    def of(cls, field: Battlefield) -> "_Terrain":
        return cls(field.ground, field)


def _eye(at: Point, level: float) -> Unit:
    return Unit("eye", "eye", at, level=level)


@lru_cache(maxsize=256)
def _line(on: _Terrain, start: tuple[Point, float], end: tuple[Point, float], rules: SightRules) -> SightLine:
    return sight_line(on.battlefield, _eye(*start), _eye(*end), rules)


@lru_cache(maxsize=6)
def _map(on: _Terrain, start: tuple[Point, float], far_levels: bytes, rules: SightRules) -> Sight:
    levels: Any = np.frombuffer(far_levels)
    found = sight_map(on.battlefield, _eye(*start), rules, levels if np.ptp(levels) else float(levels[0]))
    # Depths come first: the short cut to blocking alone takes only one level.
    depths = dict(found.depths)
    return Sight(found.distances, found.blocked, depths, found.walls)


@lru_cache(maxsize=4)
def _distinct_terrain(ground: Ground) -> tuple[list[Terrain], Indices]:
    numbers: dict[Terrain, int] = {}
    places = [numbers.setdefault(terrain, len(numbers)) for terrain in ground.cells]
    return list(numbers), np.array(places, dtype=np.intp)


class _FloorPlan:
    def __init__(self, ground: Ground, kinds: frozenset[str]) -> None:
        self._grid = ground.grid
        shapes = [
            shapely.union(shapely.Polygon(area.polygon), ground.grid.region(area.cells))
            if area.cells
            else shapely.Polygon(area.polygon)
            for area in ground.areas
        ]
        self.shapes = np.array(shapes, dtype=object)
        shapely.prepare(self.shapes)
        self._has_kind = np.array([bool(area.kind) for area in ground.areas], dtype=bool)
        self._is_building = np.array([area.kind in kinds for area in ground.areas] + [False])
        self._tree = shapely.STRtree(self.shapes)
        self._walls = {n: edges_of([shapes[n]]) for n in np.flatnonzero(self._is_building).tolist()}

    def areas_at(self, points: Floats) -> Indices:
        spots, areas = self._tree.query(np.asarray(shapely.points(points)), "intersects")
        topmost = np.full(len(points), -1, dtype=np.intp)
        np.maximum.at(topmost, spots[self._has_kind[areas]], areas[self._has_kind[areas]])
        return np.where(self._is_building[topmost], topmost, -1)

    @cached_property
    def of_cells(self) -> Indices:
        return self.areas_at(self._grid.centres)

    def way_out(self, area: int, points: Floats, headings: Floats) -> Floats:
        starts, ends, _ = self._walls[area]
        (wall_x, wall_y), (dx, dy) = (ends - starts).T, headings.T[:, :, None]
        to_x, to_y = starts[:, 0] - points[:, :1], starts[:, 1] - points[:, 1:]
        # Walls run anticlockwise, so this is positive where a line leaves through one.
        leaving = dx * wall_y - dy * wall_x
        divisor = np.where(leaving > TOLERANCE, leaving, np.nan)
        along_line, along_wall = (to_x * wall_y - to_y * wall_x) / divisor, (to_x * dy - to_y * dx) / divisor
        met = (along_line >= -TOLERANCE) & (np.abs(along_wall - 0.5) <= 0.5 + TOLERANCE)
        nearest = np.where(met, along_line, np.inf).min(axis=1)
        nearest = np.where(np.isfinite(nearest), nearest.clip(0), 0)
        # A line that runs along the wall itself is outside from the start.
        halfway = points + headings * nearest[:, None] / 2
        return np.where(shapely.contains_xy(self.shapes[area], *halfway.T), nearest, 0)


@lru_cache(maxsize=4)
def _floor_plan(ground: Ground, kinds: frozenset[str]) -> _FloorPlan:
    return _FloorPlan(ground, kinds)
